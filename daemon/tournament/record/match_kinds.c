/* The options of matches. */
#include "common/moment.h"
#include "common/strings.h"
#include "daemon/tournament/match.h"
#include "daemon/tournament/record/kinds.h"

static bool has_matches(const struct tournament_format *format, const char *value)
{
    (void)value;
    return format->elimination != NULL;
}

static bool allows_length(const struct tournament_format *format, const char *value)
{
    return format->elimination && read_integer(value, 1, longest_match_in(format), &(int64_t){0});
}

static bool has_semi_finals(const struct tournament_format *format, const char *value)
{
    return has_matches(format, value) && !is_lone_match(format);
}

static bool is_for_two(const struct tournament_format *format, const char *value)
{
    return has_matches(format, value) && is_lone_match(format);
}

const struct record_kinds match_kinds = {.options = (const struct tournament_option_kind[]){
                                             {OPTION_BEST_OF, .allows = allows_length},
                                             {OPTION_THIRD_PLACE, 1, 1, .allows = has_semi_finals},
                                             {OPTION_PLAY_OFF_TIME, 1, 14 * DAY, .allows = has_matches},
                                             {OPTION_PLAY_OFF_INCREMENT, 0, HOUR, .allows = has_matches},
                                             {OPTION_GUEST, .allows = is_for_two},
                                             {0},
                                         }};
