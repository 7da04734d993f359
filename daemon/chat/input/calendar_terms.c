/* The options of `tournament create` for dates, round deadlines and leagues. */
#include "daemon/chat/input/start_time.h"
#include "daemon/chat/input/tournament_terms.h"
#include "daemon/tournament/calendar_options.h"

static enum taken take_every(struct request *request, struct tournament_terms *terms)
{
    struct request ahead = *request;
    take_one_of(&ahead, CHOICES("start", "starts", "starting"));
    if (!is_at_recurrence(ahead)) return NOT_THERE;
    request->rest = ahead.rest;
    struct recurrence recurrence;
    if (!take_recurrence(request, &recurrence)) return TAKEN_AMISS;
    struct arena *arena = host_arena(request->host);
    option_set(arena, &terms->options, OPTION_EVERY, recurrence.rule);
    option_set_number(arena, &terms->options, OPTION_EVERY_TIME, recurrence.time);
    option_set(arena, &terms->options, OPTION_EVERY_ZONE, recurrence.zone);
    return !take_if(request, "from") || take_start_time(request, &terms->starts) ? TAKEN : TAKEN_AMISS;
}

/* A start that is given as well says when the series begins: at its first date from then on. */
static bool finish_every(struct request *request, struct tournament_terms *terms)
{
    const struct recurrence recurrence = recurrence_in(terms->options);
    int64_t now = request->host->date;
    if (recurrence.rule)
        terms->starts = recurrence_first(&recurrence, terms->starts > now ? terms->starts - 1 : now);
    return true;
}

static enum taken set_span(struct request *request, struct tournament_terms *terms, const char *key,
                           int64_t span, int64_t least, int64_t most, const char *example)
{
    option_set_number(host_arena(request->host), &terms->options, key, span);
    if (span >= least && span <= most) return TAKEN;
    refuse(request, WORDS("Give a time from {least} to {most}, as in `{example}`.", DURATION("least", least),
                          DURATION("most", most), TEXT("example", example)));
    return TAKEN_AMISS;
}

static enum taken take_check_in(struct request *request, struct tournament_terms *terms)
{
    if (!take_phrase(request, "check in")) return NOT_THERE;
    int64_t span = USUAL_CHECK_IN;
    take_one_span(request, &span);
    return set_span(request, terms, OPTION_CHECK_IN, span, SHORTEST_CHECK_IN, LONGEST_CHECK_IN,
                    "check-in 15m");
}

static bool finish_check_in(struct request *request, struct tournament_terms *terms)
{
    return terms->starts || !option_text(terms->options, OPTION_CHECK_IN) ||
           refuse(request, WORDS("A check-in needs a start time, as in `at 19:30 check-in 15m`."));
}

static enum taken take_round_time(struct request *request, struct tournament_terms *terms)
{
    struct request ahead = *request;
    if (take_phrase(&ahead, "round robin") || !take_one_of(&ahead, CHOICES("round", "deadline")))
        return NOT_THERE;
    request->rest = ahead.rest;
    int64_t span = 0;
    take_one_span(request, &span);
    return set_span(request, terms, OPTION_ROUND_TIME, span, SHORTEST_ROUND_TIME, LONGEST_ROUND_TIME,
                    "round 14d");
}

static enum taken take_grace(struct request *request, struct tournament_terms *terms)
{
    if (!take_if(request, "grace")) return NOT_THERE;
    int64_t span = 0;
    take_one_span(request, &span);
    return set_span(request, terms, OPTION_GRACE, span, SHORTEST_GRACE, LONGEST_ROUND_TIME, "grace 2d");
}

static enum taken take_overdue_rule(struct request *request, struct tournament_terms *terms)
{
    if (!take_if(request, "overdue")) return NOT_THERE;
    for (const char *const *rule = CHOICES(OVERDUE_DRAW, OVERDUE_VOID, OVERDUE_SLOWER); *rule; rule++) {
        if (!take_if(request, *rule)) continue;
        take_if(request, "loses");
        option_set(host_arena(request->host), &terms->options, OPTION_OVERDUE, *rule);
        return TAKEN;
    }
    refuse(request,
           WORDS("An overdue game can be a draw (`overdue draw`), score nothing (`overdue void`), or be "
                 "lost by whoever has used more time (`overdue slower`)."));
    return TAKEN_AMISS;
}

static enum taken take_pair_on(struct request *request, struct tournament_terms *terms)
{
    if (!take_phrase(request, "pair on")) return NOT_THERE;
    option_set_number(host_arena(request->host), &terms->options, OPTION_PAIR_ON, 1);
    return TAKEN;
}

static bool finish_deadlines(struct request *request, struct tournament_terms *terms)
{
    struct tournament_options options = terms->options;
    bool pairs_on = option_text(options, OPTION_PAIR_ON);
    if (terms->format->plays_by_appointment || option_text(options, OPTION_ROUND_TIME)) return true;
    return !(pairs_on || option_text(options, OPTION_GRACE) || option_text(options, OPTION_OVERDUE)) ||
           refuse(request, WORDS("`grace`, `overdue` and `pair-on` need a deadline, as in `round 14d`."));
}

const struct term_reader calendar_terms[] = {
    {take_every, finish_every},
    {take_check_in, finish_check_in},
    {take_round_time, finish_deadlines},
    {.take = take_grace},
    {.take = take_overdue_rule},
    {.take = take_pair_on},
    {0},
};
