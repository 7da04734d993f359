#include "daemon/chat/tournament/progress.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/tournament/announcements.h"
#include "daemon/chat/tournament/tournament.h"
#include "daemon/chat/tournament/words.h"
#include "daemon/tournament/pairing_job.h"

/* Ahead of the computer's turns: a whole field is waiting. */
enum { PAIRING_RANK = -1 };

static void begin_round(struct contest *contest);

static void finish(struct contest *contest, enum tournament_stage how)
{
    contest_end(contest, how);
    tell_finish(contest);
}

static void end_round(struct contest *contest, bool had_games)
{
    struct host *host = contest->host;
    struct tournament *it = &contest->it;
    if (contest->event.rounds_paired == contest->event.rounds) {
        finish(contest, STAGE_COMPLETE);
        return;
    }
    if (had_games) tell_round_over(contest);
    if (!had_games || it->break_time == 0) {
        begin_round(contest);
        return;
    }
    const char *network = network_of(host, it->venue.channel);
    it->stage = STAGE_BREAK;
    it->break_ends = host_clock(host, network) + it->break_time;
    timer_set(host->db, &(struct timer){TOURNAMENT_TIMER, it->number, network, it->break_ends});
}

static void open_round(struct contest *contest, struct fixtures round)
{
    struct event *event = &contest->event;
    struct new_games games = {0};
    contest_add_round(contest, round, &games);
    while (contest->it.plays_together && event->rounds_paired < event->rounds &&
           event_next_round(event, &round))
        contest_add_round(contest, round, &games);
    if (round.count > 0) tell_pairings(contest);
    for (size_t i = 0; i < games.count; i++)
        tell_new_game(contest, &games.items[i]);
    if (games.count == 0 && db_trouble(contest->host->db) == DB_FINE) end_round(contest, false);
}

static struct bytes pairing_question(const struct contest *contest)
{
    struct buffer question = {.arena = contest->event.arena};
    pairing_ask(&question, &contest->event);
    return buffer_bytes(&question);
}

static void begin_round(struct contest *contest)
{
    struct tournament *it = &contest->it;
    struct fixtures round;
    if (it->format != FORMAT_KNOCKOUT && event_present(&contest->event) < FEWEST_ENTRANTS) {
        finish(contest, STAGE_DESERTED);
    } else if (it->format == FORMAT_SWISS) {
        it->stage = STAGE_PAIRING;
        job_add(
            contest->host->db,
            &(struct job){.kind = PAIRING_JOB, .subject = it->number, .detail = pairing_question(contest)},
            PAIRING_RANK);
    } else if (event_next_round(&contest->event, &round)) {
        open_round(contest, round);
    }
}

void pairing_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    (void)abandoned;
    pairing_answer(job->detail, result);
}

void pairing_finish(struct host *host, const struct job *job, struct bytes result)
{
    struct contest *contest = contest_load(host, job->subject);
    if (!contest || contest->it.stage != STAGE_PAIRING) return;
    struct bytes question = pairing_question(contest);
    struct fixtures round;
    /* Someone may have joined or left, or a result been corrected, while the worker paired. */
    if (question.length != job->detail.length ||
        memcmp(question.data, job->detail.data, question.length) != 0)
        begin_round(contest);
    else if (pairing_read(result, &contest->event, &round))
        open_round(contest, round);
    else
        finish(contest, STAGE_UNPAIRABLE);
    contest_save(contest);
}

int rounds_wanted(const struct contest *contest)
{
    const struct event *event = &contest->event;
    if (event->format != FORMAT_SWISS) return format_rounds(event->format, event->entrant_count);
    return event->rounds ? event->rounds : swiss_usual_rounds(event->entrant_count);
}

void start_tournament(struct contest *contest, int rounds, struct message_builder *builder,
                      const struct origin *origin)
{
    timer_cancel(contest->host->db, TOURNAMENT_TIMER, contest->it.number);
    if (!contest_start(contest, rounds)) return;
    add_start(builder, contest);
    announce(contest, builder, origin);
    begin_round(contest);
    contest_save(contest);
}

/* Nobody is there to be asked, so a field too small for its rounds plays as many as it can. */
static void start_on_time(struct contest *contest)
{
    int players = contest->event.entrant_count;
    if (players < FEWEST_ENTRANTS) {
        finish(contest, STAGE_DESERTED);
        return;
    }
    struct message_builder *builder = message_new(contest->host, 0);
    int wanted = rounds_wanted(contest), most = format_rounds(contest->it.format, players);
    if (wanted > most)
        message_add_line(builder, "%d rounds are too many for %d players, so there will be %d.", wanted,
                         players, most);
    start_tournament(contest, wanted > most ? most : wanted, builder, NULL);
}

void tournament_ring(struct host *host, const struct timer *timer)
{
    struct contest *contest = contest_load(host, timer->subject);
    if (!contest) return;
    if (contest->it.stage == STAGE_OPEN)
        start_on_time(contest);
    else if (contest->it.stage == STAGE_BREAK)
        begin_round(contest);
    contest_save(contest);
}

static void withdraw_if_absent(struct contest *contest, int number)
{
    struct entrant *entrant = event_entrant(&contest->event, number);
    if (entrant->presence != PRESENT || event_no_shows(&contest->event, number) < NO_SHOWS_TO_WITHDRAW)
        return;
    contest_withdraw(contest, entrant, STAYED_AWAY);
    tell_absence(contest, number);
}

static void settle_match(struct contest *contest, const struct fixture *ended)
{
    struct match match = match_on_board(&contest->event, ended->round, ended->board);
    struct new_games games = {0};
    if (match.state == MATCH_NEEDS_REPLAY) contest_add_replay(contest, &match, &games);
    if (games.count > 0) tell_new_game(contest, games.items);
    if (match.state == MATCH_NEEDS_LOT && contest_break_tie(contest, &match)) tell_lot(contest, match.last);
}

static void follow_result(struct contest *contest, const struct fixture *ended)
{
    if (contest->it.format == FORMAT_KNOCKOUT) {
        settle_match(contest, ended);
    } else if (fixture_is_forfeit(ended) && contest->event.rounds_paired < contest->event.rounds) {
        if (fixture_winner(ended) != ended->white) withdraw_if_absent(contest, ended->white);
        if (fixture_winner(ended) != ended->black) withdraw_if_absent(contest, ended->black);
    }
    if (event_pending(&contest->event) == 0) end_round(contest, true);
}

void tournament_hear_ending(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    struct contest *contest = game->tournament ? contest_open(host, game->tournament) : NULL;
    struct fixture fixture;
    if (!contest || stage_is_over(contest->it.stage) ||
        !fixture_awaiting(host->db, game->tournament, game->number, &fixture))
        return;
    contest_take_result(contest, &fixture, result_of_game(loaded));
    bool has_sequel = contest->it.format == FORMAT_KNOCKOUT || fixture_is_forfeit(&fixture) ||
                      !fixtures_are_pending(host->db, game->tournament);
    if (has_sequel && contest_read_event(contest)) follow_result(contest, &fixture);
    contest_save(contest);
}

static struct loaded_game *open_game_of(const struct contest *contest, const struct fixture *fixture)
{
    struct loaded_game *loaded =
        fixture->result == FIXTURE_PENDING ? loaded_game_read(contest->host, fixture->game) : NULL;
    return loaded && game_is_open(&loaded->game) ? loaded : NULL;
}

/* What the tournament does to a game moves nobody's rating. */
static void close_game(const struct contest *contest, struct loaded_game *loaded, struct outcome outcome,
                       const char *why)
{
    struct message_builder *builder = message_new(contest->host, loaded->game.number);
    buffer_add_text(&builder->text, why);
    loaded->game.is_rated = false;
    tell_ending(contest->host, loaded, outcome, builder, NULL);
}

void forfeit_games_of(const struct contest *contest, int entrant, bool even_begun)
{
    const struct event *event = &contest->event;
    for (const struct fixture *it = event->fixtures; it < event->fixtures + event->fixture_count; it++) {
        struct loaded_game *loaded = fixture_has(it, entrant) ? open_game_of(contest, it) : NULL;
        if (!loaded || (game_has_begun(&loaded->game) && !even_begun)) continue;
        enum seat other = it->white == entrant ? SEAT_B : SEAT_A;
        bool other_plays =
            event_entrant(event, other == SEAT_A ? it->white : it->black)->presence == PRESENT ||
            (loaded->game.seats[other].marks & MARK_READY);
        struct buffer why = {.arena = event->arena};
        styled_add(&why, "%p is no longer in *%s*.", player_numbered(contest, entrant), contest->it.name);
        close_game(contest, loaded,
                   (struct outcome){other_plays ? player_of_seat(&loaded->game, other) : 0, CLOSED_FORFEIT,
                                    ENDING_NONE},
                   why.data);
    }
}

void cancel_tournament(struct contest *contest, struct message_builder *builder, const struct origin *origin)
{
    const struct event *event = &contest->event;
    timer_cancel(contest->host->db, TOURNAMENT_TIMER, contest->it.number);
    contest_end(contest, STAGE_CANCELLED);
    contest_save(contest);
    struct buffer why = {.arena = event->arena};
    styled_add(&why, "*%s* has been cancelled.", contest->it.name);
    int going_on = 0;
    for (const struct fixture *it = event->fixtures; it < event->fixtures + event->fixture_count; it++) {
        struct loaded_game *loaded = open_game_of(contest, it);
        if (loaded && game_has_begun(&loaded->game))
            going_on++;
        else if (loaded)
            close_game(contest, loaded, (struct outcome){.closing = CLOSED_ABORTED}, why.data);
    }
    if (going_on > 0)
        message_add_line(builder, "%d game%s in progress may be played out, but will not count in it.",
                         going_on, plural(going_on));
    announce(contest, builder, origin);
}

void drop_needless_replay(const struct contest *contest, const struct fixture *corrected)
{
    if (contest->it.format != FORMAT_KNOCKOUT) return;
    struct match match = match_on_board(&contest->event, corrected->round, corrected->board);
    struct loaded_game *loaded = open_game_of(contest, match.last);
    if (loaded)
        close_game(contest, loaded, (struct outcome){.closing = CLOSED_ABORTED},
                   "A corrected result has settled this match.");
}
