/* The option of tournaments that run for a fixed time. */
#include "daemon/tournament/record/kinds.h"
#include "daemon/tournament/scorecards.h"

static bool is_timed(const struct tournament_format *format, const char *value)
{
    (void)value;
    return format->is_timed;
}

const struct record_kinds arena_tournament_kinds = {
    .options = (const struct tournament_option_kind[]){
        {DURATION_OPTION, SHORTEST_DURATION, LONGEST_DURATION, .allows = is_timed},
        {0},
    }};
