#include "daemon/host/tournaments/amend.h"

#include <inttypes.h>

#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/arbiters.h"
#include "daemon/host/tournaments/games.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/host/tournaments/timed_start.h"
#include "daemon/tournament/record/kinds.h"
#include "storage/tables/schedule.h"

static const struct tournament_terms *amended_terms(const struct loaded_tournament *tournament,
                                                    const struct amendment *amendment)
{
    const struct tournament_row *row = &tournament->row;
    struct tournament_terms terms = {.name = row->name,
                                     .format = tournament->state.format,
                                     .variant = tournament->variant,
                                     .control = amendment->control.time ? amendment->control : row->control,
                                     .plays_together = row->plays_together,
                                     .rounds = amendment->rounds,
                                     .most_players = row->most_players,
                                     .break_time = USUAL_BREAK,
                                     .starts = amendment->starts,
                                     .options = tournament->state.options};
    for (int i = 0; i < amendment->options.count; i++)
        option_set(tournament->state.arena, &terms.options, amendment->options.items[i].key,
                   amendment->options.items[i].value);
    return arena_bytes(tournament->state.arena, &terms, sizeof terms);
}

static enum tournament_reason check_moment(const struct loaded_tournament *tournament,
                                           const struct actor *actor, const struct amendment *amendment)
{
    bool needs_unstarted = amendment->control.time || amendment->rounds || amendment->starts;
    for (int i = 0; i < amendment->options.count; i++) {
        const struct tournament_option_kind *kind = option_kind_named(amendment->options.items[i].key);
        if (!kind || !kind->can_change) return ACT_NOT_NOW;
        needs_unstarted |= kind->is_fixed_at_start;
    }
    if (needs_unstarted && (tournament->row.stage != STAGE_OPEN || entries_are_closed(tournament)))
        return AMENDMENT_TOO_LATE;
    return may_judge(tournament, actor);
}

/* Each change is an act. Only the first can be refused, but for a record that fills up meanwhile. */
static enum tournament_reason apply(struct loaded_tournament *tournament, const struct amendment *amendment,
                                    const char *by)
{
    struct arena *arena = tournament->state.arena;
    const struct tournament_option changes[] = {
        {"clock", amendment->control.time ? arena_string(arena, clock_typed(amendment->control).text) : NULL},
        {"rounds", amendment->rounds ? arena_format(arena, "%d", amendment->rounds) : NULL},
        {"start", amendment->starts ? arena_format(arena, "%" PRId64, amendment->starts) : NULL}};
    enum tournament_reason reason = TOURNAMENT_ALLOWS;
    for (size_t i = 0; i < COUNT_OF(changes) && !reason; i++)
        if (changes[i].value)
            reason = tournament_act(tournament, (struct act){ACT_CHANGE,
                                                             {changes[i].key, changes[i].value},
                                                             .by = by,
                                                             .reason = amendment->reason});
    for (int i = 0; i < amendment->options.count && !reason; i++)
        reason = tournament_change_option(tournament, amendment->options.items[i], by, amendment->reason);
    return reason;
}

struct host_result host_amend_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                         struct amendment amendment)
{
    struct host *host = tournament->host;
    struct tournament_row *row = &tournament->row;
    struct tournament_refusal refusal = {may_act_in_tournament(tournament, actor), tournament,
                                         .terms = amended_terms(tournament, &amendment)};
    if (!refusal.reason) refusal.reason = check_moment(tournament, actor, &amendment);
    if (!refusal.reason) refusal.reason = check_tournament_terms(host, refusal.terms, &refusal.option);
    if (!refusal.reason && amendment.control.time && !first_games_fit_network(tournament, amendment.control))
        refusal.reason = CLOCK_NETWORK_TOO_SLOW;
    if (!refusal.reason) refusal.reason = apply(tournament, &amendment, actor->person.id);
    if (refusal.reason) return tournament_refuse(host, refusal);

    row->control = refusal.terms->control;
    if (amendment.rounds) row->rounds = tournament->state.rounds = amendment.rounds;
    if (amendment.starts) {
        row->starts = amendment.starts;
        timer_set(host->db, &(struct timer){TOURNAMENT_TIMER, row->number, WALL_CLOCK, row->starts});
    }
    tournament_store_terms(host->db, row);
    struct host_events events = {0};
    tournament_add_event(tournament, &events,
                         (struct tournament_event){ARBITER_ACTED, .by = actor->person,
                                                   .act = {ACT_CHANGE, .reason = amendment.reason}});
    return tournament_finish(tournament, &events);
}
