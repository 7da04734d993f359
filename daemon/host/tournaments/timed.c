#include "daemon/host/tournaments/timed.h"

#include <stdlib.h>

#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/tournament/scorecards.h"
#include "storage/tables/scorecards.h"

/* Long enough to gather a few players to choose among. */
#define PAIRING_DELAY (3 * SECOND)
#define STANDINGS_DELAY (10 * SECOND)

static const char *clock_of(const struct loaded_tournament *tournament)
{
    return network_of(tournament->host, tournament->row.venue.channel);
}

int64_t timed_duration(const struct loaded_tournament *tournament)
{
    return option_number(tournament->state.options, DURATION_OPTION, USUAL_DURATION);
}

int64_t timed_time_left(const struct loaded_tournament *tournament)
{
    struct host *host = tournament->host;
    int64_t left = timer_due_at(host->db, TIME_UP_TIMER, tournament->row.number) -
                   host_clock(host, clock_of(tournament));
    return left > 0 ? left : 0;
}

/* A timer that is set already is left alone, so that a stream of results cannot put it off. */
static void ring_within(const struct loaded_tournament *tournament, const char *kind, int64_t delay)
{
    struct host *host = tournament->host;
    if (!timer_exists(host->db, kind, tournament->row.number))
        timer_set(host->db, &(struct timer){kind, tournament->row.number, WALL_CLOCK, host->date + delay});
}

static void pair_and_show_soon(const struct loaded_tournament *tournament)
{
    ring_within(tournament, TOURNAMENT_TIMER, PAIRING_DELAY);
    ring_within(tournament, STANDINGS_TIMER, STANDINGS_DELAY);
}

/* The state with scorecards in place of its fixtures. */
static bool read_scorecards(struct loaded_tournament *tournament)
{
    struct db *db = tournament->host->db;
    struct tournament_state *state = &tournament->state;
    if (!loaded_tournament_read_entrants(tournament)) return false;
    state->scorecards = scorecards_stored(db, tournament->row.number, state->entrant_count);
    state->fixtures_unread = fixtures_counted(db, tournament->row.number);
    return db_trouble(db) == DB_FINE;
}

static void count_fixture(const struct loaded_tournament *tournament, const struct fixture *fixture)
{
    struct db *db = tournament->host->db;
    const int players[] = {fixture->white, fixture->black};
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        struct scorecard card = scorecard_find(db, tournament->row.number, players[i]);
        tournament->state.format->count_fixture(&card, players[i], fixture);
        scorecard_store(db, tournament->row.number, players[i], &card);
    }
}

static void pair_waiting(struct loaded_tournament *tournament, struct host_events *events)
{
    struct tournament_state *state = &tournament->state;
    struct fixtures pairings;
    struct new_games games = {0};
    if (timed_time_left(tournament) == 0 || !state->format->next_pairings(state, &pairings)) return;
    tournament_add_pairings(tournament, pairings, &games);
    for (int i = state->fixture_count - pairings.count; i < state->fixture_count; i++)
        count_fixture(tournament, &state->fixtures[i]);
    tournament_add_event(tournament, events, (struct tournament_event){GAMES_SET_UP, .games = games});
}

void timed_start(struct loaded_tournament *tournament, struct host_events *events)
{
    struct host *host = tournament->host;
    const char *clock = clock_of(tournament);
    tournament->row.stage = STAGE_PLAYING;
    timer_set(host->db, &(struct timer){TIME_UP_TIMER, tournament->row.number, clock,
                                        host_clock(host, clock) + timed_duration(tournament)});
    tournament_add_event(tournament, events, (struct tournament_event){.type = STANDINGS_CHANGED});
    pair_waiting(tournament, events);
}

void timed_stop(const struct loaded_tournament *tournament)
{
    struct db *db = tournament->host->db;
    timer_cancel(db, TIME_UP_TIMER, tournament->row.number);
    timer_cancel(db, STANDINGS_TIMER, tournament->row.number);
    scorecards_drop(db, tournament->row.number);
}

/* Games in play go on, and their results find the tournament over. */
static struct host_result end(struct host *host, int64_t number)
{
    struct loaded_tournament *tournament = loaded_tournament_read(host, number);
    if (!tournament || !timed_is_running(tournament)) return NOT_REFUSED;
    struct host_events events = {0};
    tournament_end(tournament, tournament->state.fixture_count > 0 ? STAGE_COMPLETE : STAGE_DESERTED);
    const struct tournament_event *event = tournament_event_make(
        tournament,
        (struct tournament_event){TOURNAMENT_ENDED, .going_on = tournament_games_begun(tournament, NOBODY)});
    tournament_abort_unbegun_games(tournament, &events, event);
    host_add_event(host, &events, (struct host_event){.tournament = event});
    return tournament_finish(tournament, &events);
}

struct host_result host_time_up(struct host *host, const struct timer *timer)
{
    return end(host, timer->subject);
}

/* A large batch's games are set up a few at a time, and the next batch waits for the last of them. */
struct host_result timed_timer_due(struct loaded_tournament *tournament)
{
    struct host_events events = {0};
    if (!read_scorecards(tournament)) return NOT_REFUSED;
    if (tournament->state.format->is_over(&tournament->state))
        return end(tournament->host, tournament->row.number);
    tournament_set_up_more(tournament, &events);
    if (events.count > 0)
        ring_within(tournament, TOURNAMENT_TIMER, 0);
    else
        pair_waiting(tournament, &events);
    return tournament_finish(tournament, &events);
}

struct host_result host_standings_due(struct host *host, const struct timer *timer)
{
    struct loaded_tournament *tournament = loaded_tournament_read_row(host, timer->subject);
    if (!tournament || !timed_is_running(tournament) || !read_scorecards(tournament)) return NOT_REFUSED;
    struct host_events events = {0};
    tournament_add_event(tournament, &events, (struct tournament_event){.type = STANDINGS_CHANGED});
    return host_finish(host, &events);
}

void timed_take_result(struct loaded_tournament *tournament, struct host_events *events,
                       struct fixture *fixture, const struct game_event *ended)
{
    enum fixture_result result = result_of_game(ended);
    fixture->is_early =
        result == FIXTURE_DRAWN && !ended->cause && ended->loaded->state.turns < 2 * EARLY_DRAW_TURNS;
    tournament_set_result(tournament, fixture, result);
    count_fixture(tournament, fixture);
    if (fixture_is_forfeit(fixture) && loaded_tournament_read_entrants(tournament))
        tournament_withdraw_absentees(tournament, events,
                                      tournament->state.format->on_result(&tournament->state, fixture));
    pair_and_show_soon(tournament);
    loaded_tournament_save(tournament);
}

static bool is_same_card(const struct scorecard *a, const struct scorecard *b)
{
    return a->points == b->points && a->games == b->games && a->wins == b->wins &&
           a->wins_running == b->wins_running && a->colour_balance == b->colour_balance &&
           a->last_fixture == b->last_fixture && a->last_opponent == b->last_opponent &&
           a->drew_last == b->drew_last && a->had_white_last == b->had_white_last &&
           a->is_playing == b->is_playing;
}

void timed_follow_change(const struct loaded_tournament *tournament)
{
    struct db *db = tournament->host->db;
    const struct tournament_state *state = &tournament->state;
    if (!timed_is_running(tournament) || state->scorecards) return;
    const struct scorecard *stored = scorecards_stored(db, tournament->row.number, state->entrant_count);
    struct scorecard *cards = scorecards_of(state);
    for (int i = 1; i <= state->entrant_count; i++)
        if (!is_same_card(&cards[i], &stored[i])) scorecard_store(db, tournament->row.number, i, &cards[i]);
    free(cards);
    pair_and_show_soon(tournament);
}
