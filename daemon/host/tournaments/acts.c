#include "daemon/host/tournaments/acts.h"

#include <string.h>

#include "common/utf8.h"
#include "daemon/tournament/record/kinds.h"
#include "daemon/tournament/record/limits.h"

enum tournament_reason tournament_act(struct loaded_tournament *tournament, struct act act)
{
    struct tournament_state *state = &tournament->state;
    if (state->version < RECORD_VERSION_2) return ACT_NEEDS_NEWER_RECORD;
    if (act.reason && utf8_count(act.reason, strlen(act.reason)) > LONGEST_REASON) return ACT_REASON_TOO_LONG;
    if (act.by && record_limit_on_act(tournament_record(tournament), state) != WITHIN_LIMITS)
        return TOURNAMENT_RECORD_IS_FULL;
    const struct tournament_option *options = state->options.items;
    if (act_do(state, tournament->row.stage, act)) return ACT_NOT_NOW;

    struct db *db = tournament->host->db;
    act_store_last(db, tournament->row.number, state->acts);
    if (state->options.items != options) tournament_options_store(db, tournament->row.number, state->options);
    tournament_write_act(&tournament->lines, &act);
    return TOURNAMENT_ALLOWS;
}

enum tournament_reason tournament_change_option(struct loaded_tournament *tournament,
                                                struct tournament_option option, const char *by,
                                                const char *reason)
{
    return tournament_act(tournament,
                          (struct act){"set", {option.key, option.value}, .by = by, .reason = reason});
}
