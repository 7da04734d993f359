#include "daemon/host/tournaments/games.h"

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/for_tournaments.h"
#include "daemon/host/tournaments/holds.h"
#include "daemon/host/tournaments/matches.h"
#include "daemon/tournament/formats/formats.h"
#include "daemon/tournament/record/record.h"
#include "storage/tables/schedule.h"

#define LIVE_READY_TIME (5 * MINUTE)
#define APPOINTMENT_READY_TIME (15 * MINUTE)
/* The opponent's time for scoring runs out meanwhile. */
#define TIMED_READY_TIME MINUTE

/* Setting a game up takes about two milliseconds, most of it for its chain, so a large round is done a few at
 * a time. Until then a game is only a reserved number, which is all that the pairings and the record need. */
enum { SET_UP_AT_ONCE = 4, ABORTED_AT_ONCE = 16 };

static void continue_soon(const struct loaded_tournament *tournament)
{
    struct host *host = tournament->host;
    timer_set(host->db, &(struct timer){TOURNAMENT_TIMER, tournament->row.number, WALL_CLOCK, host->date});
}

int64_t tournament_ready_time(const struct loaded_tournament *tournament)
{
    const struct tournament_row *row = &tournament->row;
    int64_t chosen = option_number(tournament->state.options, OPTION_READY, 0);
    if (chosen) return chosen;
    if (format_of_code(row->format)->is_timed) return TIMED_READY_TIME;
    if (format_of_code(row->format)->plays_by_appointment) return APPOINTMENT_READY_TIME;
    return row->control.is_per_turn ? row->control.time : LIVE_READY_TIME;
}

static struct game_seat seat_for(const struct loaded_tournament *tournament, int number, int64_t pause)
{
    const struct entrant *entrant = entrant_numbered(&tournament->state, number);
    return (struct game_seat){.person = entrant_person(entrant),
                              .venue = tournament->row.venue,
                              .army = entrant->army,
                              .pause_left = pause};
}

/* White has seat a. `pauses` is how long vacations may stop each seat's clock. */
static void set_up_game(struct loaded_tournament *tournament, struct fixture *fixture,
                        const int64_t pauses[2], struct new_games *games)
{
    const struct tournament_row *row = &tournament->row;
    const struct terms terms = {.number = fixture->game,
                                .variant = tournament->variant,
                                .first = FIRST_A,
                                .control = clock_of_fixture(tournament, fixture),
                                .is_rated = row->is_rated,
                                .has_thread = true,
                                .tournament = row->number,
                                .timeout = tournament_ready_time(tournament)};
    const struct game_seat seats[2] = {seat_for(tournament, fixture->white, pauses[SEAT_A]),
                                       seat_for(tournament, fixture->black, pauses[SEAT_B])};
    struct new_game game = {.round = fixture->round};
    game.loaded = game_set_up(tournament->host, &terms, seats, &game.commitment);
    if (!game.loaded) return;
    fixture->game = game.loaded->game.number;
    games->items = arena_make_room(tournament->state.arena, games->items, games->count, sizeof game);
    games->items[games->count++] = game;
}

/* Storing many pairings takes up most of a transaction's time, so then only one game is set up with them. */
static size_t set_up_with_pairings(const struct loaded_tournament *tournament)
{
    enum { MANY_GAMES = 100 };
    const struct tournament_state *state = &tournament->state;
    int games = state->entrant_count / 2 * (tournament->row.plays_together ? state->rounds : 1);
    return games > MANY_GAMES ? 1 : SET_UP_AT_ONCE;
}

static void add_fixture(struct loaded_tournament *tournament, struct fixture due, const int64_t pauses[2],
                        struct new_games *games)
{
    struct tournament_state *state = &tournament->state;
    struct fixture *fixture = fixture_add(state, due);
    bool has_game = entrant_is_present(state, due.white) && entrant_is_present(state, due.black);
    if (has_game && games->count < set_up_with_pairings(tournament) && !state->format->plays_by_appointment &&
        !tournament_holds_games(tournament))
        set_up_game(tournament, fixture, pauses, games);
    else if (has_game)
        fixture->game = game_reserve(tournament->host->db, tournament->row.number);
    tournament_write_pair(&tournament->lines, state, fixture);
    fixture_store(tournament->host->db, tournament->row.number, fixture);
}

/* A separate pass, because the record has these results after the whole list of pairings. */
static void forfeit_those_without_games(struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    for (int i = 0; i < state->fixture_count; i++) {
        struct fixture *fixture = &state->fixtures[i];
        if (fixture->result == FIXTURE_PENDING && fixture->game == 0)
            tournament_set_result(tournament, fixture,
                                  forfeit_result(entrant_is_present(state, fixture->white),
                                                 entrant_is_present(state, fixture->black)));
    }
}

static int64_t pause_for_a_round(const struct loaded_tournament *tournament)
{
    return tournament->row.allows_vacations ? LONGEST_TOURNAMENT_PAUSE : 0;
}

void tournament_add_pairings(struct loaded_tournament *tournament, struct fixtures pairings,
                             struct new_games *games)
{
    int64_t pause = pause_for_a_round(tournament);
    tournament_write_round(&tournament->lines, ++tournament->state.rounds_paired);
    for (int i = 0; i < pairings.count; i++)
        add_fixture(tournament, pairings.items[i], (const int64_t[]){pause, pause}, games);
    forfeit_those_without_games(tournament);
    if (games->count == set_up_with_pairings(tournament)) continue_soon(tournament);
}

static void set_up_reserved(struct loaded_tournament *tournament, struct host_events *events,
                            struct fixtures reserved, int entrant)
{
    int64_t pause = pause_for_a_round(tournament);
    struct new_games games = {0};
    for (struct fixture *it = reserved.items; it < reserved.items + reserved.count; it++)
        if (entrant == NOBODY || fixture_has(it, entrant))
            set_up_game(tournament, it, (const int64_t[]){pause, pause}, &games);
    if (games.count > 0)
        tournament_add_event(tournament, events, (struct tournament_event){GAMES_SET_UP, .games = games});
}

static struct fixtures fixtures_at(const struct loaded_tournament *tournament, enum game_stage stage,
                                   int most)
{
    return fixtures_with_games_at(tournament->host->db, tournament->row.number, stage, most);
}

void tournament_set_up_more(struct loaded_tournament *tournament, struct host_events *events)
{
    if (tournament_holds_games(tournament) || tournament->state.format->plays_by_appointment) return;
    struct fixtures reserved = fixtures_at(tournament, GAME_RESERVED, SET_UP_AT_ONCE);
    set_up_reserved(tournament, events, reserved, NOBODY);
    if (reserved.count == SET_UP_AT_ONCE) continue_soon(tournament);
}

void tournament_set_up_games_of(struct loaded_tournament *tournament, struct host_events *events, int entrant)
{
    const struct tournament_state *state = &tournament->state;
    bool has_reserved = false;
    for (int i = 0; i < state->fixture_count && !has_reserved; i++)
        has_reserved = state->fixtures[i].result == FIXTURE_PENDING &&
                       fixture_has(&state->fixtures[i], entrant) &&
                       game_is_reserved(tournament->host->db, state->fixtures[i].game);
    if (has_reserved)
        set_up_reserved(tournament, events, fixtures_at(tournament, GAME_RESERVED, state->fixture_count),
                        entrant);
}

struct loaded_game *tournament_set_up_to_end(struct loaded_tournament *tournament, struct fixture fixture)
{
    struct new_games games = {0};
    set_up_game(tournament, &fixture, (const int64_t[]){0, 0}, &games);
    return games.count > 0 ? games.items[0].loaded : NULL;
}

void tournament_add_replay(struct loaded_tournament *tournament, const struct fixture *drawn,
                           struct fixture replay, struct new_games *games)
{
    /* A replay is part of the same round, so each player keeps what was left of their vacation time. */
    struct game_row game = {0};
    game_find(tournament->host->db, drawn->game, &game);
    const int64_t pauses[2] = {game.seats[SEAT_B].pause_left, game.seats[SEAT_A].pause_left};
    tournament_write_replay(&tournament->lines, drawn);
    add_fixture(tournament, replay, pauses, games);
    forfeit_those_without_games(tournament);
}

/* White is player 1. */
enum fixture_result result_of_game(const struct game_event *ended)
{
    const struct loaded_game *loaded = ended->loaded;
    const struct tournament_event *cause = ended->cause;
    if (cause && cause->type == ARBITER_ACTED && cause->fixture.game == loaded->game.number)
        return cause->fixture.result;
    struct outcome outcome = loaded->outcome;
    bool was_played = game_is_ready(&loaded->game);
    if (outcome.winner != 0 && was_played) return outcome.winner == 1 ? FIXTURE_WHITE_WON : FIXTURE_BLACK_WON;
    if (outcome.winner != 0 || outcome.closing == CLOSED_FORFEIT)
        return forfeit_result(outcome.winner == 1, outcome.winner == 2);
    return outcome.closing != CLOSED_ABORTED && loaded->variant->allows_draws ? FIXTURE_DRAWN : FIXTURE_VOID;
}

void tournament_set_result(struct loaded_tournament *tournament, struct fixture *fixture,
                           enum fixture_result result)
{
    fixture->result = result;
    tournament_write_result(&tournament->lines, fixture);
    fixture_store(tournament->host->db, tournament->row.number, fixture);
}

struct games_going_on tournament_games_begun(const struct loaded_tournament *tournament, int entrant)
{
    struct games_going_on going_on = {0};
    for (int i = 0; i < tournament->state.fixture_count; i++) {
        const struct fixture *fixture = &tournament->state.fixtures[i];
        struct game_row game;
        if (fixture->result != FIXTURE_PENDING || (entrant != NOBODY && !fixture_has(fixture, entrant)))
            continue;
        if (!game_find(tournament->host->db, fixture->game, &game) || !game_is_ready(&game)) continue;
        going_on.count++;
        going_on.last = game.number;
    }
    return going_on;
}

/* While a tournament runs, a fixture is pending for just as long as its game is open. */
static struct loaded_game *open_game_of(const struct loaded_tournament *tournament,
                                        const struct fixture *fixture)
{
    return fixture->result == FIXTURE_PENDING ? loaded_game_read(tournament->host, fixture->game) : NULL;
}

void tournament_forfeit_games(const struct loaded_tournament *tournament, struct host_events *events,
                              int entrant, const struct tournament_event *cause)
{
    const struct tournament_state *state = &tournament->state;
    for (int i = 0; i < state->fixture_count; i++) {
        const struct fixture *fixture = &state->fixtures[i];
        struct loaded_game *loaded = fixture_has(fixture, entrant) ? open_game_of(tournament, fixture) : NULL;
        if (!loaded || (game_is_ready(&loaded->game) && cause->type != ENTRANT_REMOVED)) continue;
        enum seat other = fixture->white == entrant ? SEAT_B : SEAT_A;
        struct outcome outcome = {player_of_seat(&loaded->game, other), CLOSED_FORFEIT, ENDING_NONE};
        game_end_for_tournament(tournament->host, events, loaded, outcome, cause);
    }
}

void tournament_abort_unbegun_games(const struct loaded_tournament *tournament, struct host_events *events,
                                    const struct tournament_event *cause)
{
    struct fixtures unbegun = fixtures_at(tournament, GAME_SET_UP, ABORTED_AT_ONCE);
    for (int i = 0; i < unbegun.count; i++) {
        struct loaded_game *loaded = open_game_of(tournament, &unbegun.items[i]);
        if (loaded)
            game_end_for_tournament(tournament->host, events, loaded,
                                    (struct outcome){.closing = CLOSED_ABORTED}, cause);
    }
    if (unbegun.count == ABORTED_AT_ONCE) continue_soon(tournament);
}

void tournament_abort_needless_replay(const struct loaded_tournament *tournament, struct host_events *events,
                                      const struct tournament_event *correction)
{
    const struct elimination *elimination = tournament->state.format->elimination;
    if (!elimination || stage_is_over(tournament->row.stage)) return;
    const struct fixture *replay = elimination->needless_replay(&tournament->state, &correction->fixture);
    struct loaded_game *loaded = replay ? loaded_game_read(tournament->host, replay->game) : NULL;
    if (loaded)
        game_end_for_tournament(tournament->host, events, loaded, (struct outcome){.closing = CLOSED_ABORTED},
                                correction);
}
