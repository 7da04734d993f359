#include "daemon/host/tournaments/disputes.h"

#include "common/strings.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/rated_games.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/admin.h"
#include "daemon/host/tournaments/games.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/tournament/record/record.h"

/* Puts the pairing in the event, and its number in the act. */
static enum tournament_reason find_fixture(const struct loaded_tournament *tournament, int number,
                                           struct tournament_event *event)
{
    const struct tournament_state *state = &tournament->state;
    if (number < 1 || number > state->fixture_count || state->fixtures[number - 1].black == NOBODY)
        return CORRECTION_OF_NO_GAME;
    event->fixture = state->fixtures[number - 1];
    event->old_result = event->fixture.result;
    event->act.numbers[0] = number;
    return TOURNAMENT_ALLOWS;
}

static enum tournament_reason check_dispute(const struct loaded_tournament *tournament,
                                            const struct tournament_event *event)
{
    const struct tournament_state *state = &tournament->state;
    const struct entrant *entrant = entrant_of_person(state, event->by.id);
    const struct act *open = open_dispute(state, event->fixture.number);
    if (tournament->row.stage == STAGE_CANCELLED) return TOURNAMENT_IS_OVER;
    if (!entrant || !fixture_has(&event->fixture, entrant->number)) return DISPUTE_OF_OTHERS_GAME;
    if (!event->act.reason) return ARBITER_GAVE_NO_REASON;
    if (open && same_text(open->by, event->by.id)) return DISPUTE_IS_OPEN;
    return acts_by(state, ACT_DISPUTE, event->by.id, event->fixture.number) < MOST_DISPUTES
               ? TOURNAMENT_ALLOWS
               : DISPUTE_ONE_TOO_MANY;
}

struct host_result host_dispute(struct loaded_tournament *tournament, const struct actor *actor, int fixture,
                                const char *reason)
{
    struct tournament_event event = {.by = actor->person, .act = {ACT_DISPUTE, .reason = reason}};
    enum tournament_reason why = may_see_tournament(tournament, actor);
    if (!why) why = find_fixture(tournament, fixture, &event);
    if (!why) why = check_dispute(tournament, &event);
    return arbiter_finish(tournament, why, event);
}

/* White is player 1. A forfeit is rated like a void game: not at all. */
static struct outcome outcome_of(struct fixture fixture)
{
    int winner = fixture_winner(&fixture);
    if (fixture.result == FIXTURE_VOID || fixture.result == FIXTURE_BOTH_FORFEITED) return ABORTED;
    return (struct outcome){winner == NOBODY          ? 0
                            : winner == fixture.white ? 1
                                                      : 2,
                            CLOSED_ADJUDICATION, ENDING_NONE};
}

/* `game` is NULL if the pairing has none yet, or never had. */
static enum tournament_reason check_ruling(const struct loaded_tournament *tournament,
                                           const struct fixture *fixture, const struct loaded_game *game,
                                           struct arbiter_ruling ruling)
{
    bool has_begun = game && game_is_ready(&game->game);
    if (ruling.result > FIXTURE_VOID) return CORRECTION_OF_NO_GAME;
    if (!ruling.reason && !ruling.was_played_elsewhere) return ARBITER_GAVE_NO_REASON;
    if (ruling.result == FIXTURE_DRAWN && !tournament->variant->allows_draws) return RULING_OF_DRAW;
    if (ruling.was_played_elsewhere && has_begun) return RULING_ON_GAME_PLAYED_HERE;
    if (ruling.rates_again && (!has_begun || !game_can_be_rated_again(tournament->host, game)))
        return RULING_ON_UNRATED_GAME;
    if (ruling.result == FIXTURE_PENDING) return TOURNAMENT_ALLOWS;
    if (fixture->result != FIXTURE_PENDING) return check_new_result(tournament, fixture, ruling.result);
    if (stage_is_over(tournament->row.stage)) return CORRECTION_OF_CANCELLED_GAME;
    return !game && round_is_held(&tournament->state) ? RULING_BEFORE_GAME : TOURNAMENT_ALLOWS;
}

/* The result reaches the tournament afterwards, from the cause of GAME_ENDED. */
static void end_game(struct loaded_tournament *tournament, struct host_events *events,
                     struct loaded_game *game, const struct tournament_event *ruling)
{
    if (fixture_is_forfeit(&ruling->fixture)) game->game.is_rated = false;
    game_close(tournament->host, events, game, outcome_of(ruling->fixture),
               (struct game_event){.cause = tournament_add_event(tournament, events, *ruling)});
}

struct host_result host_rule(struct loaded_tournament *tournament, const struct actor *actor,
                             struct arbiter_ruling ruling)
{
    struct tournament_event event = {.by = actor->person, .act = {.reason = ruling.reason}};
    enum tournament_reason why = may_judge(tournament, actor);
    if (!why) why = find_fixture(tournament, ruling.fixture, &event);
    if (why) return arbiter_refuse(tournament, why, &event);
    struct loaded_game *game = loaded_game_read(tournament->host, event.fixture.game);
    bool is_open = event.fixture.result == FIXTURE_PENDING;
    if (ruling.result == event.fixture.result) ruling.result = FIXTURE_PENDING;
    bool stands = ruling.result == FIXTURE_PENDING;
    why = check_ruling(tournament, &event.fixture, game, ruling);
    if (why) return arbiter_refuse(tournament, why, &event);
    event.act.kind = stands ? ACT_UPHOLD : ruling.was_played_elsewhere ? ACT_ELSEWHERE : ACT_RULE;
    event.act.words[0] = recorded_results[ruling.result];
    if (!stands) event.fixture.result = ruling.result;
    why = arbiter_act(tournament, &event);
    if (why) return arbiter_refuse(tournament, why, &event);

    struct host_events events = {0};
    if (is_open && !stands) {
        if (!game) game = tournament_set_up_to_end(tournament, event.fixture);
        if (game) end_game(tournament, &events, game, &event);
        return tournament_finish(tournament, &events);
    }

    event.was_rated_again =
        ruling.rates_again && !is_open && game &&
        !tournament_act(tournament, (struct act){ACT_RERATE, .numbers = {ruling.fixture}, .by = event.by.id});
    if (event.was_rated_again)
        game_rate_again(tournament->host, game,
                        fixture_is_forfeit(&event.fixture) ? ABORTED : outcome_of(event.fixture));
    if (stands)
        tournament_add_event(tournament, &events, event);
    else
        tournament_correct(tournament, &events, event);
    return tournament_finish(tournament, &events);
}

static enum tournament_reason check_reopening(const struct loaded_tournament *tournament,
                                              struct tournament_event *event)
{
    const struct tournament_state *state = &tournament->state;
    const struct fixture *fixture = &state->fixtures[event->fixture.number - 1];
    if (state->format->is_timed) return ARBITER_NEEDS_ROUNDS;
    if (!fixture_is_forfeit(fixture)) return REOPENING_OF_NO_FORFEIT;
    if (!can_be_reopened(state, fixture) ||
        (fixture->round != state->rounds_paired && !tournament->row.plays_together))
        return REOPENING_TOO_LATE;
    const int players[] = {fixture->white, fixture->black};
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        const struct entrant *entrant = entrant_numbered(state, players[i]);
        event->person = entrant_person(entrant);
        if (entrant->presence == LEFT || entrant->presence == REMOVED) return ENTRY_PERSON_NOT_IN;
    }
    return event->act.reason ? TOURNAMENT_ALLOWS : ARBITER_GAVE_NO_REASON;
}

/* The forfeit may have been the one that withdrew them. */
static void bring_back(struct loaded_tournament *tournament, int number)
{
    struct entrant *entrant = entrant_numbered(&tournament->state, number);
    if (entrant->presence == PRESENT) return;
    entrant->presence = PRESENT;
    entrant_store(tournament->host->db, tournament->row.number, entrant);
    tournament_write_presence(&tournament->lines, entrant);
}

struct host_result host_reopen(struct loaded_tournament *tournament, const struct actor *actor, int fixture,
                               const char *reason)
{
    struct db *db = tournament->host->db;
    struct tournament_event event = {.by = actor->person, .act = {ACT_REOPEN, .reason = reason}};
    enum tournament_reason why = may_judge_play(tournament, actor);
    if (!why) why = find_fixture(tournament, fixture, &event);
    if (!why) why = check_reopening(tournament, &event);
    if (!why) event.act.numbers[1] = game_reserve(db, tournament->row.number);
    if (!why) why = arbiter_act(tournament, &event);
    if (why) return arbiter_refuse(tournament, why, &event);

    struct host_events events = {0};
    fixture_store(db, tournament->row.number, &tournament->state.fixtures[fixture - 1]);
    bring_back(tournament, event.fixture.white);
    bring_back(tournament, event.fixture.black);
    /* The round is under way again, so a break or a pairing in progress comes to nothing. */
    tournament->row.stage = STAGE_PLAYING;
    tournament_add_event(tournament, &events, event);
    tournament_set_up_more(tournament, &events);
    return tournament_finish(tournament, &events);
}

void tournament_record_adjudication(struct host *host, struct host_events *events,
                                    const struct game_event *event)
{
    (void)events;
    const struct game_row *game = &event->loaded->game;
    struct fixture fixture;
    if (!game->tournament || !event->by.id ||
        !fixture_awaiting(host->db, game->tournament, game->number, &fixture))
        return;
    struct loaded_tournament *tournament = loaded_tournament_read(host, game->tournament);
    struct act act = {
        ACT_RULE, {recorded_results[result_of_game(event)]}, {fixture.number}, .by = event->by.id};
    if (tournament && !tournament_act(tournament, act)) loaded_tournament_save(tournament);
}
