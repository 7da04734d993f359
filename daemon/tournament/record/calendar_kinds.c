/* The options and acts of dates, round deadlines and leagues. */
#include "common/strings.h"
#include "daemon/tournament/calendar_options.h"
#include "daemon/tournament/record/kinds.h"

static bool has_rounds(const struct tournament_format *format, const char *value)
{
    (void)value;
    return !format->is_timed;
}

static bool is_overdue_rule(const struct tournament_format *format, const char *value)
{
    return has_rounds(format, value) && (same_text(value, OVERDUE_DRAW) || same_text(value, OVERDUE_VOID) ||
                                         same_text(value, OVERDUE_SLOWER));
}

/* A knockout's next round needs the winner, and a league's round is decided when it ends. */
static bool can_pair_on(const struct tournament_format *format, const char *value)
{
    return has_rounds(format, value) && !format->elimination && !format->plays_by_appointment;
}

static const char *fault_of_adjournment(const struct tournament_state *state, const struct act *act)
{
    if (!option_number(state->options, OPTION_PAIR_ON, 0)) return "this tournament waits for every game";
    if (act->numbers[0] != state->rounds_paired) return "that is not the round in play";
    return state->format->has_more_pairings(state) ? NULL : "the last round must be played out";
}

const struct record_kinds calendar_kinds = {
    .options =
        (const struct tournament_option_kind[]){
            {OPTION_CHECK_IN, SHORTEST_CHECK_IN, LONGEST_CHECK_IN, .allows = has_rounds},
            {.key = OPTION_EVERY},
            {OPTION_EVERY_TIME, 0, .most = DAY},
            {.key = OPTION_EVERY_ZONE},
            {OPTION_ROUND_TIME, SHORTEST_ROUND_TIME, LONGEST_ROUND_TIME, .allows = has_rounds},
            {OPTION_GRACE, SHORTEST_GRACE, LONGEST_ROUND_TIME, .allows = has_rounds},
            {OPTION_OVERDUE, .allows = is_overdue_rule},
            {OPTION_PAIR_ON, 1, 1, .allows = can_pair_on},
            {0},
        },
    .acts = (const struct act_kind[]){{ACT_ADJOURN, "n", IN_PLAY, .fault = fault_of_adjournment}, {0}},
};
