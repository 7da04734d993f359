/* The options of `tournament create` for matches. */
#include "daemon/chat/input/match_terms.h"

#include <string.h>
#include <strings.h>

#include "common/strings.h"
#include "daemon/chat/input/tournament_terms.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/tournaments/matches.h"

enum { USUAL_MATCH = 3 };

/* Set while the words are read, since the main clock may come after the play-off's. */
#define PLAY_OFF_CLOCK "play-off"

static bool take_any_phrase(struct request *request, const char *const *phrases)
{
    while (*phrases && !take_phrase(request, *phrases))
        phrases++;
    return *phrases != NULL;
}

/* Reads `best of 3`, `best-of three` or `bo3`. The length is 0 if it is missing or no number. */
static bool take_best_of(struct request *request, int64_t *games)
{
    static const char *const numbers[] = {"one", "two",   "three", "four", "five",
                                          "six", "seven", "eight", "nine"};
    const char *word = peek_word(request);
    *games = 0;
    for (const char *const *start = CHOICES("bo", "bestof", "best-of-"); word && *start; start++)
        if (strncasecmp(word, *start, strlen(*start)) == 0 &&
            read_integer(word + strlen(*start), 0, INT64_MAX, games))
            return take_word(request), true;
    if (!take_any_phrase(request, CHOICES("best of", "bestof"))) return false;
    if (take_integer(request, 0, INT64_MAX, games)) return true;
    for (size_t i = 0; i < COUNT_OF(numbers) && *games == 0; i++)
        if (take_if(request, numbers[i])) *games = (int64_t)i + 1;
    return true;
}

bool is_at_best_of(struct request ahead)
{
    int64_t games;
    return take_best_of(&ahead, &games) && games > 0;
}

static enum taken take_length(struct request *request, struct tournament_terms *terms)
{
    int64_t games;
    if (!take_best_of(request, &games)) return NOT_THERE;
    take_if(request, "games");
    option_set_number(host_arena(request->host), &terms->options, OPTION_BEST_OF, games);
    return TAKEN;
}

static enum taken take_third_place(struct request *request, struct tournament_terms *terms)
{
    if (!take_any_phrase(request, CHOICES("third place", "3rd place", "bronze"))) return NOT_THERE;
    take_one_of(request, CHOICES("match", "game"));
    option_set_number(host_arena(request->host), &terms->options, OPTION_THIRD_PLACE, 1);
    return TAKEN;
}

/* `tie-break` is the play-off only before a clock. Otherwise it begins a list of tie-breaks. */
static enum taken take_play_off(struct request *request, struct tournament_terms *terms)
{
    struct request ahead = *request;
    bool is_named = take_any_phrase(&ahead, CHOICES("play off", "playoff"));
    if (!is_named && !take_any_phrase(&ahead, CHOICES("tie break", "tiebreak"))) return NOT_THERE;
    struct time_control control;
    enum taken taken = take_clock(&ahead, &control);
    if (taken == NOT_THERE && is_named)
        return refuse(request, WORDS("`play-off` takes a clock, as in `play-off 3+2`.")), TAKEN_AMISS;
    if (taken != TAKEN) return taken;
    struct arena *arena = host_arena(request->host);
    *request = ahead;
    option_set(arena, &terms->options, PLAY_OFF_CLOCK, arena_string(arena, clock_typed(control).text));
    return TAKEN;
}

static bool has_match_options(const struct tournament_terms *terms)
{
    return option_text(terms->options, OPTION_BEST_OF) || option_text(terms->options, OPTION_THIRD_PLACE) ||
           option_text(terms->options, PLAY_OFF_CLOCK);
}

static bool finish_length(struct request *request, struct tournament_terms *terms)
{
    const struct tournament_format *format = terms->format;
    if (!format->elimination)
        return !has_match_options(terms) ||
               refuse(request,
                      WORDS("`best-of`, `play-off` and `third-place` are for a knockout or a match."));
    int64_t games = option_number(terms->options, OPTION_BEST_OF, is_lone_match(format) ? USUAL_MATCH : 1);
    if (games < 1 || games > longest_match_in(format))
        return refuse(request, WORDS("In a {format}, `best-of` takes a number from 1 to {most}.",
                                     FORMAT_OF(format), NUMBER("most", longest_match_in(format))));
    if (games > 1) option_set_number(host_arena(request->host), &terms->options, OPTION_BEST_OF, games);
    return true;
}

static bool finish_play_off(struct request *request, struct tournament_terms *terms)
{
    const char *typed = option_text(terms->options, PLAY_OFF_CLOCK);
    struct time_control control;
    if (!typed || !clock_from_typed(typed, &control)) return true;
    struct tournament_options *options = &terms->options;
    int kept = 0;
    for (int i = 0; i < options->count; i++)
        if (!same_text(options->items[i].key, PLAY_OFF_CLOCK)) options->items[kept++] = options->items[i];
    options->count = kept;
    if (terms->control.time == 0) return true; /* the host asks for a clock */
    if (!clock_suits_play_off(control, terms->control))
        return refuse(request, WORDS("The play-off's clock must be of the same kind as the main one, live or "
                                     "by the turn, and no slower."));
    option_set_number(host_arena(request->host), options, OPTION_PLAY_OFF_TIME, control.time);
    option_set_number(host_arena(request->host), options, OPTION_PLAY_OFF_INCREMENT, control.increment);
    return true;
}

const struct term_reader match_terms[] = {
    {take_length, finish_length},
    {take_third_place, NULL},
    {take_play_off, finish_play_off},
    {0},
};
