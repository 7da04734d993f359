/* The options of `tournament create` and `arbiter set` for an arbiter's settings, entry conditions, points
 * and tie-breaks. */
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/start_time.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/input/tournament_terms.h"
#include "daemon/tournament/arbitration.h"

static enum taken set_number(const struct request *request, struct tournament_terms *terms, const char *key,
                             int64_t value)
{
    option_set_number(host_arena(request->host), &terms->options, key, value);
    return TAKEN;
}

static enum taken amiss(const struct request *request, const struct sentence *sentence)
{
    refuse(request, sentence);
    return TAKEN_AMISS;
}

static enum taken take_ready(struct request *request, struct tournament_terms *terms)
{
    int64_t span;
    if (!take_if(request, "ready")) return NOT_THERE;
    take_if(request, "within");
    if (take_one_span(request, &span) && span >= SHORTEST_READY_TIME && span <= LONGEST_READY_TIME)
        return set_number(request, terms, OPTION_READY, span);
    return amiss(request, WORDS("The time to get ready is from 1 minute to 14 days, as in `ready 10m`."));
}

static enum taken take_review(struct request *request, struct tournament_terms *terms)
{
    int64_t span = 0;
    if (!take_if(request, "review")) return NOT_THERE;
    if (take_one_of(request, CHOICES("off", "0", "none")) ||
        (take_one_span(request, &span) && span <= LONGEST_REVIEW))
        return set_number(request, terms, OPTION_REVIEW, span);
    return amiss(request,
                 WORDS("Say how long pairings may wait for an arbiter, up to 7 days, as in `review 10m`; "
                       "or `review off`."));
}

static enum taken take_byes(struct request *request, struct tournament_terms *terms)
{
    int count = -1;
    if (take_phrase(request, "no byes") || take_phrase(request, "byes off")) count = 0;
    if (count < 0 && !take_count(request, "byes", 0, MOST_ROUNDS, &count)) return TAKEN_AMISS;
    return count < 0 ? NOT_THERE : set_number(request, terms, OPTION_BYES, count);
}

static enum taken take_games(struct request *request, struct tournament_terms *terms)
{
    int count = -1;
    if (!take_count(request, "games", 0, MOST_GAMES_REQUIRED, &count)) return TAKEN_AMISS;
    return count < 0 ? NOT_THERE : set_number(request, terms, OPTION_LEAST_GAMES, count);
}

/* "1200-1800", "1500+", "u1600", "under 1600", "over 1400" or "any". */
static bool take_rating_range(struct request *request, int64_t *least, int64_t *most)
{
    if (take_one_of(request, CHOICES("any", "off", "open"))) return true;
    if (take_one_of(request, CHOICES("under", "below")))
        return take_integer(request, 1, HIGHEST_RATING, most) && (--*most, true);
    if (take_one_of(request, CHOICES("over", "above")))
        return take_integer(request, 0, HIGHEST_RATING - 1, least) && (++*least, true);
    if (!peek_word(request)) return false;
    char *word = arena_string(host_arena(request->host), take_word(request)), *sign = strpbrk(word, "-+");
    if (after_prefix_any_case(word, "u"))
        return read_integer(word + 1, 1, HIGHEST_RATING, most) && (--*most, true);
    if (!sign)
        return read_integer(word, 0, HIGHEST_RATING, least) && take_one_of(request, CHOICES("to", "-")) &&
               take_integer(request, *least, HIGHEST_RATING, most);
    bool is_open = same_text(sign, "+");
    *sign = '\0';
    return read_integer(word, 0, HIGHEST_RATING, least) &&
           (is_open || read_integer(sign + 1, *least, HIGHEST_RATING, most));
}

static enum taken take_rating(struct request *request, struct tournament_terms *terms)
{
    int64_t least = 0, most = HIGHEST_RATING;
    if (!take_one_of(request, CHOICES("rating", "ratings"))) return NOT_THERE;
    if (!take_rating_range(request, &least, &most))
        return amiss(request, WORDS("Give the ratings that may enter: `rating 1200-1800`, `rating 1500+`, "
                                    "`rating under 1600` or `rating any`."));
    set_number(request, terms, OPTION_LEAST_RATING, least);
    return set_number(request, terms, OPTION_MOST_RATING, most);
}

static enum taken take_points(struct request *request, struct tournament_terms *terms)
{
    struct point_system points;
    if (!take_one_of(request, CHOICES("points", "scoring"))) return NOT_THERE;
    const char *word = take_word(request);
    if (!word || !point_system_read(word, &points))
        return amiss(request,
                     WORDS("Give the points for a win, a draw and a loss, in halves at the finest, as in "
                           "`points 3-1-0`. A win must be worth most."));
    struct arena *arena = host_arena(request->host);
    option_set(arena, &terms->options, OPTION_POINTS,
               arena_format(arena, "%g-%g-%g", points.halves[ROUND_WIN] / 2.0,
                            points.halves[ROUND_DRAW] / 2.0, points.halves[ROUND_LOSS] / 2.0));
    return TAKEN;
}

/* `rating` is a tie-break too, unless a range follows it. */
static bool is_at_rating_condition(struct request ahead)
{
    int64_t least = 0, most = 0;
    return take_if(&ahead, "rating") && take_rating_range(&ahead, &least, &most);
}

static enum taken take_tie_breaks(struct request *request, struct tournament_terms *terms)
{
    if (!take_one_of(request, CHOICES("tiebreaks", "tie-breaks")) && !take_phrase(request, "tie breaks"))
        return NOT_THERE;
    struct arena *arena = host_arena(request->host);
    struct buffer codes = {.arena = arena};
    struct tie_breaks list = {.is_chosen = take_if(request, "none")};
    struct problem problem;
    for (const char *read = "PTS"; peek_word(request) && !is_at_rating_condition(*request);
         take_word(request)) {
        read = arena_format(arena, "%s,%s", read, peek_word(request));
        if (!tie_breaks_read(read, &list, &problem)) break;
    }
    if (!list.is_chosen)
        return amiss(
            request,
            WORDS("Name up to {most} tie-breaks in order, as in `tiebreaks DE,BH/C1,SB,wins`. FIDE's "
                  "codes work: `BH SB DE WIN WON BPG BWG PS KS ARO TPR` and others.",
                  NUMBER("most", MOST_TIE_BREAKS)));
    tie_breaks_write(&list, &codes);
    option_set(arena, &terms->options, OPTION_TIE_BREAKS, codes.data);
    return TAKEN;
}

const struct term_reader arbiter_terms[] = {
    {.take = take_ready},  {.take = take_review}, {.take = take_byes},       {.take = take_games},
    {.take = take_rating}, {.take = take_points}, {.take = take_tie_breaks}, {0}};
