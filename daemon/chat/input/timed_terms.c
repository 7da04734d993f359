/* `for 45m` in `tournament create`. */
#include "daemon/chat/input/start_time.h"
#include "daemon/chat/input/tournament_terms.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/tournament/scorecards.h"

static enum taken take_duration(struct request *request, struct tournament_terms *terms)
{
    if (!take_one_of(request, CHOICES("for", "lasting", "duration"))) return NOT_THERE;
    int64_t span = 0;
    if (!take_one_span(request, &span) || span < SHORTEST_DURATION || span > LONGEST_DURATION) {
        refuse(request, WORDS("Say how long it runs, from 5 minutes to 24 hours, as in `for 45m`."));
        return TAKEN_AMISS;
    }
    option_set_number(host_arena(request->host), &terms->options, DURATION_OPTION, span);
    return TAKEN;
}

static bool is_timed(const struct tournament_format *format)
{
    return format->is_timed;
}

static bool finish_duration(struct request *request, struct tournament_terms *terms)
{
    struct buffer formats = {.arena = host_arena(request->host)};
    bool is_set = option_text(terms->options, DURATION_OPTION) != NULL;
    if (!terms->format->is_timed) {
        list_formats(&formats, is_timed);
        return !is_set || refuse(request, WORDS("`for` sets the length of an {formats}. Other systems end "
                                                "with their last round.",
                                                ONE_OF("formats", &formats)));
    }
    if (!is_set) option_set_number(formats.arena, &terms->options, DURATION_OPTION, USUAL_DURATION);
    return true;
}

const struct term_reader timed_terms[] = {{take_duration, finish_duration}, {0}};
