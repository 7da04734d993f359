#include "daemon/host/community/ladder.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/moderation_log.h"
#include "daemon/host/people/preferences.h"

#define TIDIED_EVERY (7 * DAY)

static struct host_result check_place(struct host *host, const struct actor *actor)
{
    return actor->is_direct ? community_refuse(host, REFUSED_NEEDS_CHANNEL, 0) : access_check(host, actor);
}

static void set_timer(struct host *host, const struct loaded_ladder *ladder)
{
    timer_set(host->db,
              &(struct timer){LADDER_TIMER, ladder->row.number, network_of(host, ladder->row.venue.channel),
                              ladder->now + TIDIED_EVERY});
}

static void add_move(struct host *host, struct rung_moves *moves, struct rung_move move)
{
    moves->items = arena_make_room(host_arena(host), moves->items, moves->count, sizeof move);
    moves->items[moves->count++] = move;
}

/* Those between the two each go down one. */
static void move_up(struct loaded_ladder *ladder, size_t from, size_t to)
{
    struct rung climber = *rung_at(ladder, from);
    memmove(rung_at(ladder, to + 1), rung_at(ladder, to), (from - to) * sizeof climber);
    *rung_at(ladder, to) = climber;
}

static void take_off(struct host *host, struct loaded_ladder *ladder, size_t number)
{
    struct rung *rung = rung_at(ladder, number);
    rung_remove(host->db, ladder->row.number, rung->person.id);
    size_t below = ladder->rungs.count-- - number;
    memmove(rung, rung + 1, below * sizeof *rung);
    memmove(&ladder->places[number - 1], &ladder->places[number], below * sizeof *ladder->places);
}

static void note_activity(const struct loaded_ladder *ladder, struct rung *rung)
{
    rung->idle_from = rung_is_away(ladder, rung) ? rung->away_until : ladder->now;
}

struct host_result host_ladder_join(struct host *host, const struct actor *actor)
{
    struct host_result result = check_place(host, actor);
    if (host_refused(result)) return result;
    struct loaded_ladder *ladder = ladder_at(host, &actor->venue);
    size_t own = rung_number(ladder, actor->person.id), count = ladder->rungs.count;
    if (own) return community_refuse(host, REFUSED_ON_LADDER_ALREADY, (int64_t)own);
    if (count >= MOST_RUNGS) return community_refuse(host, REFUSED_LADDER_FULL, MOST_RUNGS);

    if (!ladder->row.number) ladder_store(host->db, &ladder->row);
    if (!timer_exists(host->db, LADDER_TIMER, ladder->row.number)) set_timer(host, ladder);
    struct rung rung = {.person = actor->person,
                        .place = count ? rung_at(ladder, count)->place + 1 : 1,
                        .away_until = vacation_of(host->db, actor->person.id).ends};
    note_activity(ladder, &rung);
    rung_store(host->db, ladder->row.number, &rung);
    struct community_event event = {.type = LADDER_JOINED, .ladder = ladder->row};
    add_move(host, &event.moves, (struct rung_move){actor->person, 0, count + 1});
    return community_finish(host, event);
}

static void begin_rests(struct host *host, const struct loaded_ladder *ladder, struct ladder_game *game,
                        enum ladder_verdict verdict)
{
    bool has_climbed = verdict == CHALLENGER_WON || verdict == DEFENDER_GAVE_WAY;
    game->is_open = false;
    game->challenger_free = ladder->now + (has_climbed ? 0 : CHALLENGER_REST);
    game->defender_free = ladder->now + (verdict == RUNG_UNDECIDED ? SHORT_REST : DEFENDER_REST);
    game->pair_free = ladder->now + PAIR_REST;
    ladder_game_store(host->db, ladder->row.number, game);
}

static void count_result(struct tally *challenger, struct tally *defender, enum ladder_verdict verdict)
{
    if (verdict == RUNG_DRAWN) {
        challenger->draws++;
        defender->draws++;
    } else {
        (verdict == DEFENDER_WON ? defender : challenger)->wins++;
        (verdict == DEFENDER_WON ? challenger : defender)->losses++;
    }
}

/* Rungs count as they stand now, not as they stood at the challenge. */
static void decide(struct host *host, struct host_events *events, struct loaded_ladder *ladder,
                   struct ladder_game *game, enum ladder_verdict verdict)
{
    size_t lower = rung_number(ladder, game->challenger), upper = rung_number(ladder, game->defender);
    if (!lower || !upper) verdict = RUNG_UNDECIDED;
    begin_rests(host, ladder, game, verdict);
    if (verdict == RUNG_UNDECIDED) return;

    struct rung challenger = *rung_at(ladder, lower), defender = *rung_at(ladder, upper);
    count_result(&challenger.tally, &defender.tally, verdict);
    note_activity(ladder, &challenger);
    if (verdict != DEFENDER_GAVE_WAY) note_activity(ladder, &defender);
    rung_store(host->db, ladder->row.number, &challenger);
    rung_store(host->db, ladder->row.number, &defender);
    *rung_at(ladder, lower) = challenger;
    *rung_at(ladder, upper) = defender;
    if ((verdict == CHALLENGER_WON || verdict == DEFENDER_GAVE_WAY) && upper < lower)
        move_up(ladder, lower, upper);
    ladder_save_order(host, ladder);

    struct community_event event = {.type = LADDER_DECIDED, .ladder = ladder->row, .verdict = verdict};
    add_move(host, &event.moves,
             (struct rung_move){challenger.person, lower, rung_number(ladder, game->challenger)});
    add_move(host, &event.moves,
             (struct rung_move){defender.person, upper, rung_number(ladder, game->defender)});
    community_add_event(host, events, event);
}

/* A game that has begun goes on, but no longer for a rung. */
static void give_up(struct host *host, struct host_events *events, struct loaded_ladder *ladder,
                    struct ladder_game *game, const struct person *leaver)
{
    bool defends = same_text(game->defender, leaver->id);
    struct loaded_game *loaded = loaded_game_read(host, game->game);
    if (loaded && loaded->game.stage < GAME_PLAYING)
        game_close(host, events, loaded, ABORTED,
                   (struct game_event){.why = defends ? WHY_DECLINED : WHY_CANCELLED,
                                       .by = *leaver,
                                       .seat = defends ? SEAT_B : SEAT_A});
    decide(host, events, ladder, game, defends ? DEFENDER_GAVE_WAY : RUNG_UNDECIDED);
}

struct host_result host_ladder_leave(struct host *host, const struct actor *actor)
{
    if (actor->is_direct) return community_refuse(host, REFUSED_NEEDS_CHANNEL, 0);
    struct loaded_ladder *ladder = ladder_at(host, &actor->venue);
    const char *person = actor->person.id;
    size_t own = rung_number(ladder, person);
    if (!own) return community_refuse(host, REFUSED_NOT_ON_LADDER, 0);

    struct host_events events = {0};
    for (size_t i = 0; i < ladder->games.count; i++) {
        struct ladder_game *it = &ladder->games.items[i];
        if (it->is_open && (same_text(it->challenger, person) || same_text(it->defender, person)))
            give_up(host, &events, ladder, it, &actor->person);
    }
    rung_remove(host->db, ladder->row.number, person);
    struct community_event event = {.type = LADDER_LEFT, .ladder = ladder->row};
    add_move(host, &event.moves, (struct rung_move){actor->person, own, 0});
    community_add_event(host, &events, event);
    return host_finish(host, &events);
}

struct host_result host_ladder_challenge(struct host *host, const struct actor *actor,
                                         const struct person *defender, struct army_choice army)
{
    struct host_result result = check_place(host, actor);
    if (host_refused(result)) return result;
    struct loaded_ladder *ladder = ladder_at(host, &actor->venue);
    result = ladder_check_challenge(host, ladder, actor->person.id, defender);
    if (host_refused(result)) return result;

    /* In the channel itself: a challenge in some old thread could be missed, and cost the defender a rung. */
    struct actor in_channel = *actor;
    in_channel.venue.thread = NULL;
    return host_challenge(host, &in_channel,
                          (struct challenge){
                              .variant = variant_find(ladder->row.variant),
                              .first = FIRST_BY_LOT,
                              .control = {.time = ladder->row.turn_time, .is_per_turn = true},
                              .is_rated = ladder->row.is_rated,
                              .army = army,
                              .opponent = *defender,
                              .marks = MARK_LADDER,
                          });
}

struct host_result host_ladder_set_terms(struct host *host, const struct actor *actor,
                                         const struct variant *variant, struct time_control control,
                                         bool is_rated)
{
    struct host_result result = check_place(host, actor);
    if (!host_refused(result)) result = channel_check_settable(host, actor);
    if (!host_refused(result)) result = variant_check_allowed(host, variant, actor->venue.channel, actor);
    if (host_refused(result)) return result;
    /* With a live clock a defender could accept while the challenger sleeps, and with none never move. */
    if (!control.is_per_turn || !clock_is_in_range(control))
        return community_refuse(host, REFUSED_LADDER_CLOCK, 0);

    struct ladder_row row = {.venue = {actor->venue.community, actor->venue.channel, NULL},
                             .variant = variant->name,
                             .turn_time = control.time,
                             .is_rated = is_rated};
    ladder_store(host->db, &row);
    moderation_log(host, actor,
                   (struct moderation_act){.command = "ladder set",
                                           .detail = arena_format(host_arena(host), "%s %s %s", variant->name,
                                                                  clock_typed(control).text,
                                                                  is_rated ? "rated" : "unrated")});
    return community_finish(
        host, (struct community_event){.type = LADDER_TERMS_SET, .ladder = row, .by = actor->person});
}

/* From the bottom up, so that each idle player goes down one rung at most, and never below another. */
static void sink_idle(struct loaded_ladder *ladder)
{
    for (size_t number = ladder->rungs.count; number > 1; number--)
        if (rung_is_idle(ladder, rung_at(ladder, number - 1), IDLE_AFTER) &&
            !rung_is_idle(ladder, rung_at(ladder, number), IDLE_AFTER))
            move_up(ladder, number, number - 1);
}

static bool is_gone(struct host *host, const struct loaded_ladder *ladder, const struct rung *rung)
{
    return rung_is_idle(ladder, rung, IDLE_AFTER) &&
           (rung_is_idle(ladder, rung, DROPPED_AFTER) || rung_is_banned(host, ladder, rung));
}

struct host_result host_ladder_week_over(struct host *host, const struct timer *timer)
{
    struct community_event event = {.type = LADDER_TIDIED};
    if (!ladder_find(host->db, timer->subject, &event.ladder)) return NOT_REFUSED;
    struct loaded_ladder *ladder = ladder_at(host, &event.ladder.venue);
    struct rungs before = rungs_of(host->db, timer->subject);
    /* The leader has nobody to challenge, so waiting is not held against them. */
    if (before.count > 1 && !rung_is_banned(host, ladder, rung_at(ladder, 1))) {
        note_activity(ladder, rung_at(ladder, 1));
        rung_store(host->db, timer->subject, rung_at(ladder, 1));
    }
    for (size_t number = before.count; number > 0; number--)
        if (is_gone(host, ladder, rung_at(ladder, number))) take_off(host, ladder, number);
    sink_idle(ladder);
    ladder_save_order(host, ladder);
    ladder_games_prune(host->db, timer->subject, ladder->now);
    if (ladder->rungs.count > 0 || ladder->games.count > 0) set_timer(host, ladder);

    for (size_t from = 1; from <= before.count; from++) {
        const struct person *person = &before.items[from - 1].person;
        size_t to = rung_number(ladder, person->id);
        if (!to || to > from) add_move(host, &event.moves, (struct rung_move){*person, from, to});
    }
    return event.moves.count > 0 ? community_finish(host, event) : NOT_REFUSED;
}

/* `last` is the ladder of the win before, if any. */
static struct loaded_ladder *ladder_of_win(struct host *host, struct loaded_ladder *last,
                                           const char *community, const struct won_challenge *win)
{
    return last && same_text(last->row.venue.channel, win->channel)
               ? last
               : ladder_at(host, &(struct venue){community, win->channel, NULL});
}

struct ladder_wins ladder_wins_to_void(struct host *host, const struct actor *moderator, const char *cheat,
                                       int64_t since)
{
    const char *community = moderator->venue.community;
    struct won_challenges all = won_challenges_of(host->db, cheat, community, since);
    struct ladder_wins wins = {all.items, .community = community, .cheat = cheat};
    struct loaded_ladder *ladder = NULL;
    for (size_t i = 0; i < all.count; i++) {
        ladder = ladder_of_win(host, ladder, community, &all.items[i]);
        size_t own = rung_number(ladder, cheat), judge = rung_number(ladder, moderator->person.id);
        if (!own) continue;
        if (judge > own && judge <= rung_number(ladder, all.items[i].defender))
            wins.kept++;
        else
            wins.items[wins.count++] = all.items[i];
    }
    return wins;
}

static void void_win(struct host *host, struct loaded_ladder *ladder, const char *cheat,
                     const struct won_challenge *win)
{
    struct game_row game;
    if (!game_find(host->db, win->game, &game)) return;
    /* So that it is not taken back twice. */
    game.seats[SEAT_A].marks &= ~(unsigned)MARK_LADDER;
    game_store(host->db, &game);
    size_t own = rung_number(ladder, cheat), beaten = rung_number(ladder, win->defender);
    struct rung *winner = rung_at(ladder, own);
    winner->tally.wins -= winner->tally.wins > 0;
    rung_store(host->db, ladder->row.number, winner);
    if (!beaten) return;
    struct rung *loser = rung_at(ladder, beaten);
    loser->tally.losses -= loser->tally.losses > 0;
    rung_store(host->db, ladder->row.number, loser);
    for (size_t number = own; number < beaten && number < own + LADDER_REACH; number++)
        move_up(ladder, number + 1, number);
}

void ladder_void_wins(struct host *host, struct host_events *events, struct ladder_wins wins)
{
    for (size_t i = 0; i < wins.count;) {
        struct loaded_ladder *ladder = ladder_of_win(host, NULL, wins.community, &wins.items[i]);
        size_t from = rung_number(ladder, wins.cheat);
        if (!from) return; /* the database has failed */
        const char *channel = wins.items[i].channel;
        for (; i < wins.count && same_text(wins.items[i].channel, channel); i++)
            void_win(host, ladder, wins.cheat, &wins.items[i]);
        ladder_save_order(host, ladder);
        size_t to = rung_number(ladder, wins.cheat);
        struct community_event event = {.type = LADDER_WINS_VOIDED, .ladder = ladder->row};
        add_move(host, &event.moves, (struct rung_move){rung_at(ladder, to)->person, from, to});
        if (to > from) community_add_event(host, events, event);
    }
}

void ladder_follow_challenge(struct host *host, struct host_events *events, const struct game_event *event)
{
    (void)events;
    const struct game_row *game = &event->loaded->game;
    if (!game_is_for_rung(game)) return;
    ladder_game_store(host->db, ladder_in_channel(host->db, game->seats[SEAT_A].venue.channel),
                      &(struct ladder_game){.game = game->number,
                                            .challenger = game->seats[SEAT_A].person.id,
                                            .defender = game->seats[SEAT_B].person.id,
                                            .is_open = true});
}

static enum ladder_verdict verdict_of(struct host *host, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    struct outcome outcome = event->loaded->outcome;
    if (event->type == CHALLENGE_CLOSED) {
        bool was_refused =
            (event->why == WHY_DECLINED || event->why == WHY_CANCELLED) && event->seat == SEAT_B;
        /* Nobody loses by a challenge that could not be posted, or that they were not allowed to answer. */
        const struct game_seat *defender = &game->seats[SEAT_B];
        bool was_ignored = event->why == WHY_NOBODY_ACCEPTED && game->is_prompt_shown &&
                           !is_banned(host, defender->venue.community, defender->person.id);
        return was_refused || was_ignored ? DEFENDER_GAVE_WAY : RUNG_UNDECIDED;
    }
    if (outcome.winner) return seat_of_player(game, outcome.winner) == SEAT_A ? CHALLENGER_WON : DEFENDER_WON;
    return outcome.closing == CLOSED_ABORTED ? RUNG_UNDECIDED : RUNG_DRAWN;
}

static void take_name(struct loaded_ladder *ladder, const struct person *person)
{
    size_t number = rung_number(ladder, person->id);
    if (number) rung_at(ladder, number)->person.name = person->name;
}

void ladder_follow_game_end(struct host *host, struct host_events *events, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    if (!game_is_for_rung(game)) return;
    struct loaded_ladder *ladder = ladder_at(host, &game->seats[SEAT_A].venue);
    take_name(ladder, &game->seats[SEAT_A].person);
    take_name(ladder, &game->seats[SEAT_B].person);
    for (size_t i = 0; i < ladder->games.count; i++) {
        struct ladder_game *it = &ladder->games.items[i];
        if (it->game == game->number && it->is_open)
            decide(host, events, ladder, it, verdict_of(host, event));
    }
}

void ladder_follow_vacation(struct host *host, struct host_events *events, const struct game_event *event)
{
    (void)events;
    int64_t now = host_clock(host, network_of(host, event->by.id));
    rungs_note_vacation(host->db, event->by.id, now, now + event->amount);
}
