#include "daemon/host/tournaments/admin.h"

#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/arbiters.h"
#include "daemon/host/tournaments/games.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/logged_acts.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/host/tournaments/timed_start.h"
#include "daemon/tournament/record/limits.h"
#include "daemon/tournament/teams.h"

static enum tournament_reason check_start(const struct loaded_tournament *tournament,
                                          const struct actor *actor, bool names_rounds, int rounds)
{
    const struct tournament_state *state = &tournament->state;
    if (tournament->row.stage != STAGE_OPEN || entries_are_closed(tournament)) return START_HAS_HAPPENED;
    if (names_rounds && !state->format->lets_choose_rounds) return START_ROUNDS_ARE_FIXED;
    if (field_size(state) < fewest_starters(state->format))
        return state->format->most_teams ? START_TOO_FEW_TEAMS : START_TOO_FEW_PLAYERS;
    struct round_counts allowed = state->format->rounds(field_size(state));
    if (rounds < allowed.fewest) return TERMS_OUT_OF_RANGE;
    if (rounds > allowed.most) return START_TOO_MANY_ROUNDS;
    if (!first_games_fit_network(tournament, tournament->row.control)) return START_NETWORK_TOO_SLOW;
    return may_seed_lots(tournament, actor) ? TOURNAMENT_ALLOWS : START_BEFORE_COMMITMENT;
}

struct host_result host_start_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                         int rounds)
{
    struct tournament_refusal refusal = {may_manage_tournament(tournament, actor), tournament,
                                         .rounds = rounds ? rounds : tournament_rounds_wanted(tournament)};
    if (!refusal.reason) refusal.reason = check_start(tournament, actor, rounds != 0, refusal.rounds);
    if (refusal.reason) return tournament_refuse(tournament->host, refusal);

    tournament_log(tournament, actor, "tournament start");
    struct host_events events = {0};
    /* After a restore, this message may have been written by someone who had seen the link. */
    if (tournament->row.is_restored) {
        tournament->state.rounds = refusal.rounds;
        tournament_close_entries(tournament, &events);
    } else {
        tournament->row.seed = actor->message;
        tournament_start(tournament, &events, refusal.rounds);
    }
    return tournament_finish(tournament, &events);
}

static enum tournament_reason check_correction_limits(const struct loaded_tournament *tournament)
{
    switch (record_limit_on_correction(tournament_record(tournament))) {
    case WITHIN_LIMITS: return TOURNAMENT_ALLOWS;
    case RECORD_IS_FULL: return TOURNAMENT_RECORD_IS_FULL;
    default: return CORRECTION_ONE_TOO_MANY;
    }
}

enum tournament_reason check_new_result(const struct loaded_tournament *tournament,
                                        const struct fixture *fixture, enum fixture_result result)
{
    const struct tournament_state *state = &tournament->state;
    if (fixture->result == FIXTURE_BYE || result < FIXTURE_WHITE_WON || result > FIXTURE_VOID)
        return CORRECTION_OF_NO_GAME;
    if (fixture->result == FIXTURE_PENDING)
        return stage_is_over(tournament->row.stage) ? CORRECTION_OF_CANCELLED_GAME : CORRECTION_OF_OPEN_GAME;
    if (fixture->result == result) return CORRECTION_CHANGES_NOTHING;

    switch (judge_correction(state, *fixture, result)) {
    case CORRECTION_TOO_LATE: return CORRECTION_AFTER_NEXT_DRAW;
    case CORRECTION_NEEDS_WINNER: return CORRECTION_NAMES_NO_WINNER;
    default: return check_correction_limits(tournament);
    }
}

void tournament_correct(struct loaded_tournament *tournament, struct host_events *events,
                        struct tournament_event event)
{
    struct fixture *fixture = &tournament->state.fixtures[event.fixture.number - 1];
    fixture->result = event.fixture.result;
    tournament_write_correction(&tournament->lines, fixture, event.by.id);
    fixture_store(tournament->host->db, tournament->row.number, fixture);
    tournament_abort_needless_replay(tournament, events, tournament_add_event(tournament, events, event));
    tournament_follow_correction(tournament, events, &event.fixture);
}

struct host_result host_correct_result(struct loaded_tournament *tournament, const struct actor *actor,
                                       int fixture_number, enum fixture_result result)
{
    struct tournament_state *state = &tournament->state;
    struct tournament_refusal refusal = {may_see_tournament(tournament, actor), .tournament = tournament};
    if (!refusal.reason && !moderates_tournament(tournament, actor))
        refusal.reason = TOURNAMENT_NEEDS_MODERATOR;
    if (!refusal.reason) refusal.reason = may_judge(tournament, actor);
    if (!refusal.reason && (fixture_number < 1 || fixture_number > state->fixture_count))
        refusal.reason = CORRECTION_OF_NO_GAME;
    if (refusal.reason) return tournament_refuse(tournament->host, refusal);
    struct fixture *fixture = &state->fixtures[fixture_number - 1];
    refusal.game = fixture->game;
    refusal.reason = check_new_result(tournament, fixture, result);
    if (refusal.reason) return tournament_refuse(tournament->host, refusal);

    struct tournament_event event = {RESULT_CORRECTED, .by = actor->person, .fixture = *fixture,
                                     .old_result = fixture->result};
    /* As a ruling, it answers a dispute and keeps its author from entering. A record of format 1 has no acts.
     */
    tournament_act(
        tournament,
        (struct act){ACT_RULE, {recorded_results[result]}, {fixture_number}, .by = actor->person.id});
    struct host_events events = {0};
    event.fixture.result = result;
    tournament_correct(tournament, &events, event);
    return tournament_finish(tournament, &events);
}
