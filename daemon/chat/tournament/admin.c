/* What organisers and moderators do: start, cancel and correct. */
#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/tournament/announcements.h"
#include "daemon/chat/tournament/handlers.h"
#include "daemon/chat/tournament/progress.h"
#include "daemon/chat/tournament/selection.h"
#include "daemon/chat/tournament/words.h"

static bool expect_playable(const struct request *request, const struct contest *contest, int rounds)
{
    const char *name = contest->it.name;
    int players = contest->event.entrant_count, most = format_rounds(contest->it.format, players);
    if (rounds <= most) return true;
    struct message_builder *builder = answer_new(request);
    builder->is_private = true;
    message_add_line(
        builder,
        "%d rounds are too many for %d players, who can play at most %d. Wait for more players, or "
        "{tournament start %s rounds %d}.",
        rounds, players, most, name, most);
    message_add_button(builder, ACTION_MAIN,
                       arena_format(host_arena(request->host), "Start with %d round%s", most, plural(most)),
                       "tournament start =%" PRId64 " rounds %d", contest->it.number, most);
    answer_with(request, builder);
    return false;
}

static bool expect_startable(const struct request *request, const struct contest *contest, int rounds_asked)
{
    const struct tournament *it = &contest->it;
    if (it->stage != STAGE_OPEN)
        return refuse(request, "*%s* has started already. Its rounds follow by themselves.", it->name);
    if (rounds_asked && it->format != FORMAT_SWISS)
        return refuse(request, "`rounds` is for a Swiss, and *%s* is a %s.", it->name,
                      system_words(it->format));
    return contest->event.entrant_count >= FEWEST_ENTRANTS ||
           refuse(request, "*%s* needs at least %d players, and has %d. To enter: {tournament join %s}",
                  it->name, FEWEST_ENTRANTS, contest->event.entrant_count, it->name);
}

void run_tournament_start(struct request *request)
{
    struct contest *contest = take_tournament(request, WANT_UNSTARTED, "rounds");
    int rounds = 0;
    if (!contest || !expect_manager(request, contest) ||
        !take_count(request, "rounds", 1, MOST_SWISS_ROUNDS, &rounds) || !expect_end(request) ||
        !expect_startable(request, contest, rounds))
        return;
    if (rounds == 0) rounds = rounds_wanted(contest);
    if (!expect_playable(request, contest, rounds) || !expect_commitment_posted(request, contest)) return;
    contest->it.seed = request->message->id;
    start_tournament(contest, rounds, message_new(request->host, 0), &request->origin);
}

void run_tournament_cancel(struct request *request)
{
    struct contest *contest = take_tournament(request, WANT_UNFINISHED, NULL);
    if (!contest || !expect_manager(request, contest) || !expect_end(request)) return;
    struct message_builder *builder = message_new(request->host, 0);
    message_add_line(builder, "%p has cancelled *%s*.", &request->sender, contest->it.name);
    cancel_tournament(contest, builder, &request->origin);
}

static bool take_result(struct request *request, enum fixture_result *result)
{
    static const struct {
        const char *word;
        enum fixture_result result;
    } others[] = {
        {"white", FIXTURE_WHITE_WON},   {"black", FIXTURE_BLACK_WON},    {"draw", FIXTURE_DRAWN},
        {"½-½", FIXTURE_DRAWN},         {"0.5-0.5", FIXTURE_DRAWN},      {"1/2", FIXTURE_DRAWN},
        {"=", FIXTURE_DRAWN},           {"+-", FIXTURE_BLACK_FORFEITED}, {"-+", FIXTURE_WHITE_FORFEITED},
        {"0-0", FIXTURE_BOTH_FORFEITED}};
    for (*result = FIXTURE_WHITE_WON; *result <= FIXTURE_VOID; ++*result)
        if (take_if(request, journal_results[*result])) return true;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (take_if(request, others[i].word)) return *result = others[i].result, true;
    return refuse_usage(request, "Give the result, with White first; + and - are forfeits.");
}

static int64_t take_game_number(struct request *request)
{
    int64_t number = 0;
    const char *word = peek_word(request);
    if (word && *word == '#' && read_integer(word + 1, 1, INT64_MAX, &number)) take_word(request);
    return number;
}

static struct fixture *fixture_of_game(struct request *request, int64_t number, struct contest **contest)
{
    struct game_row game;
    bool is_here = game_find(request->host->db, number, &game) && game.tournament &&
                   same_text(game.seats[SEAT_A].venue.channel, request->message->channel);
    *contest = is_here ? contest_load(request->host, game.tournament) : NULL;
    for (int i = 0; *contest && i < (*contest)->event.fixture_count; i++)
        if ((*contest)->event.fixtures[i].game == number) return &(*contest)->event.fixtures[i];
    refuse(request, "#%" PRId64 " is no game of a tournament in this channel.", number);
    return NULL;
}

static struct fixture *take_fixture_of_players(struct request *request, struct contest **contest)
{
    *contest = take_tournament(request, WANT_ANY, NULL);
    if (!*contest) return NULL;
    const struct event *event = &(*contest)->event;
    const struct person *white = take_mention(request), *black = take_mention(request);
    if (!black) return refuse_usage(request, "Name the game."), NULL;
    for (int i = event->fixture_count - 1; i >= 0; i--) {
        struct fixture *it = &event->fixtures[i];
        if (it->black != NOBODY && same_text(event_entrant(event, it->white)->person, white->id) &&
            same_text(event_entrant(event, it->black)->person, black->id))
            return it;
    }
    refuse(request, "%p has not had White against %p in *%s*.", white, black, (*contest)->it.name);
    return NULL;
}

static struct fixture *take_fixture(struct request *request, struct contest **contest)
{
    int64_t number = take_game_number(request);
    if (number) return fixture_of_game(request, number, contest);
    if (request->message->mention_count > 0) return take_fixture_of_players(request, contest);
    if (request->origin.thread_game) return fixture_of_game(request, request->origin.thread_game, contest);
    return refuse_usage(request, "Name the game."), NULL;
}

static int halves_for(struct fixture fixture, enum fixture_result result, int entrant)
{
    fixture.result = result;
    return result == FIXTURE_DRAWN ? 1 : fixture_winner(&fixture) == entrant ? HALVES_PER_WIN : 0;
}

static bool favours(const struct entrant *entrant, const struct fixture *fixture, enum fixture_result result)
{
    return entrant && fixture_has(fixture, entrant->number) &&
           halves_for(*fixture, result, entrant->number) >
               halves_for(*fixture, fixture->result, entrant->number);
}

static bool expect_correctable(const struct request *request, const struct contest *contest,
                               const struct fixture *fixture, enum fixture_result result)
{
    const struct event *event = &contest->event;
    if (!same_text(request->message->channel, contest->it.venue.channel))
        return refuse(request, "A result is corrected in its tournament's channel.");
    if (fixture->result == FIXTURE_PENDING && stage_is_over(contest->it.stage))
        return refuse(request, "*%s* was cancelled before that game had a result.", contest->it.name);
    if (fixture->result == FIXTURE_PENDING)
        return refuse(request, "That game is not over. To end it: {adjudicate #%" PRId64 " RESULT}",
                      fixture->game);
    if (fixture->result == result) return refuse(request, "That is its result already.");
    if (favours(event_find(event, request->sender.id), fixture, result))
        return refuse(request, "That would raise your own score. Ask another moderator.");
    if (event->format != FORMAT_KNOCKOUT || match_takes_correction(event, fixture, result)) return true;
    return refuse(request,
                  fixture->round < event->rounds_paired
                      ? "The next round has been drawn from that result, so in a knockout it has to stand."
                      : "In a knockout, a correction has to name a winner.");
}

void run_tournament_correct(struct request *request)
{
    struct contest *contest = NULL;
    struct fixture *fixture = take_fixture(request, &contest);
    enum fixture_result result;
    if (!fixture || !take_result(request, &result) || !expect_end(request) ||
        !expect_correctable(request, contest, fixture, result))
        return;
    struct message_builder *builder = message_new(request->host, 0);
    message_add_line(builder, "%p corrects a result in *%s*, %s: @%p *%s* @%p, in place of %s.",
                     &request->sender, contest->it.name, round_words(contest, fixture->round),
                     player_numbered(contest, fixture->white), result_text(result),
                     player_numbered(contest, fixture->black), result_text(fixture->result));
    if (fixture->game)
        styled_add(&builder->text, " The record of #%" PRId64 " itself stays as it is.", fixture->game);
    contest_correct(contest, fixture, result, request->sender.id);
    contest_save(contest);
    if (stage_is_over(contest->it.stage) && contest->it.stage != STAGE_CANCELLED)
        add_outcome(builder, contest);
    announce(contest, builder, &request->origin);
    drop_needless_replay(contest, fixture);
}
