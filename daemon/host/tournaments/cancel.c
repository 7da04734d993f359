/* Cancelling a tournament. Someone who plays could otherwise cancel a lot that they dislike and start again,
 * so they can only propose it. */
#include "common/strings.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/admin.h"
#include "daemon/host/tournaments/holds.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/host/tournaments/matches.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/host/tournaments/team_entries.h"

#define PROPOSAL "propose-cancel"

/* Who has proposed it in this round, or NULL. */
static const char *proposer_of(const struct tournament_state *state)
{
    const struct act *proposal = act_before(state, PROPOSAL, NULL);
    return proposal && proposal->rounds_paired == state->rounds_paired ? proposal->by : NULL;
}

static bool is_latest_opponent(const struct tournament_state *state, const char *player, const char *person)
{
    const struct entrant *entrant = entrant_of_person(state, player),
                         *other = entrant_of_person(state, person);
    for (int i = state->fixture_count - 1; entrant && other && i >= 0; i--)
        if (state->fixtures[i].black != NOBODY && fixture_has(&state->fixtures[i], entrant->number))
            return fixture_has(&state->fixtures[i], other->number);
    return false;
}

static struct host_result propose(struct loaded_tournament *tournament, const struct actor *actor)
{
    struct tournament_refusal refusal = {.tournament = tournament};
    if (same_text(proposer_of(&tournament->state), actor->person.id))
        refusal.reason = CANCEL_IS_PROPOSED_ALREADY;
    else if (tournament_act(tournament, (struct act){PROPOSAL, .by = actor->person.id}))
        refusal.reason = CANCEL_NEEDS_OTHER_MODERATOR;
    if (refusal.reason) return tournament_refuse(tournament->host, refusal);
    struct host_events events = {0};
    tournament_add_event(tournament, &events,
                         (struct tournament_event){CANCELLING_PROPOSED, .by = actor->person});
    return tournament_finish(tournament, &events);
}

struct host_result host_cancel_tournament(struct loaded_tournament *tournament, const struct actor *actor)
{
    const struct tournament_state *state = &tournament->state;
    const char *person = actor->person.id, *proposer = proposer_of(state);
    bool agrees = proposer && !same_text(proposer, person);
    bool declines = tournament->row.stage == STAGE_OPEN && same_text(match_guest(tournament), person);
    struct tournament_refusal refusal = {declines || (agrees && is_latest_opponent(state, proposer, person))
                                             ? may_act_in_tournament(tournament, actor)
                                             : may_manage_tournament(tournament, actor),
                                         .tournament = tournament};
    if (refusal.reason) return tournament_refuse(tournament->host, refusal);
    bool has_lot = tournament->row.stage != STAGE_OPEN || entries_are_closed(tournament);
    if (has_lot && !agrees && takes_side(tournament, person)) return propose(tournament, actor);

    struct host_events events = {0};
    tournament_end(tournament, STAGE_CANCELLED);
    const struct tournament_event *event = tournament_event_make(
        tournament, (struct tournament_event){TOURNAMENT_CANCELLED, .by = actor->person,
                                              .going_on = tournament_games_begun(tournament, NOBODY)});
    tournament_abort_unbegun_games(tournament, &events, event);
    host_add_event(tournament->host, &events, (struct host_event){.tournament = event});
    tournament_follow_hold(tournament, &events);
    return tournament_finish(tournament, &events);
}
