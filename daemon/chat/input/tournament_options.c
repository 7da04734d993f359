#include "daemon/chat/input/tournament_options.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/match_terms.h"
#include "daemon/chat/input/start_time.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/input/tournament_terms.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/people/preferences.h"
#include "daemon/tournament/formats/formats.h"

/* The terms as far as they have been read. */
struct options {
    struct tournament_terms terms;
    bool is_double;
};

static const struct term_reader *const further_terms[] = {match_terms, timed_terms, arbiter_terms,
                                                          calendar_terms, team_terms};

/* Its words may be joined by dashes, or by nothing. */
static bool take_alias(struct request *request, const char *alias)
{
    if (take_phrase(request, alias)) return true;
    /* Word by word, which also passes over quotes and commas. */
    struct request ahead = *request;
    char *words = arena_string(host_arena(request->host), alias);
    for (char *word; (word = strsep(&words, " "));)
        if (!take_if(&ahead, word)) return false;
    request->rest = ahead.rest;
    return true;
}

static bool take_name_of(struct request *request, const struct tournament_format *format)
{
    if (take_if(request, format->name)) return true;
    char *aliases = arena_string(host_arena(request->host), format->aliases);
    for (char *alias; (alias = strsep(&aliases, ","));)
        if (take_alias(request, skip_spaces(alias))) return true;
    return false;
}

/* The longest name wins: "swiss league" is not "swiss". */
static const struct tournament_format *take_format(struct request *request)
{
    const struct tournament_format *found = NULL;
    const struct request before = *request;
    for (const struct tournament_format *const *format = tournament_formats; *format; format++) {
        struct request ahead = before;
        if (!take_name_of(&ahead, *format) || (found && ahead.rest <= request->rest)) continue;
        found = *format;
        request->rest = ahead.rest;
    }
    return found;
}

/* In "Spring Swiss swiss", only the second is the system. */
static bool is_at_system(struct request ahead)
{
    (void)(take_if(&ahead, "system") || take_if(&ahead, "double"));
    if (!take_format(&ahead)) return false;
    while (peek_word(&ahead)) {
        /* As in "knockout with a third-place match". */
        if (take_phrase(&ahead, "third place match") || take_phrase(&ahead, "3rd place match")) continue;
        if (take_format(&ahead)) return false;
        take_word(&ahead);
    }
    return true;
}

static bool is_at_option(struct request ahead)
{
    struct time_control control;
    int64_t count;
    if (is_at_system(ahead) || is_at_best_of(ahead) || clock_from_typed(peek_word(&ahead), &control) ||
        take_if(&ahead, "rated"))
        return true;
    if (take_one_of(&ahead, CHOICES("rounds", "limit"))) return take_integer(&ahead, 0, INT64_MAX, &count);
    /* "Friday Chaos Night" is a name, and "Friday chaos swiss" is not. */
    return take_variant(&ahead) && (!peek_word(&ahead) || is_at_option(ahead));
}

/* A slash command writes `system` after the name, which may then hold any words. */
static const char *marked_name_end(struct request ahead)
{
    for (; peek_word(&ahead); take_word(&ahead))
        if (same_word(peek_word(&ahead), "system") && is_at_system(ahead)) return ahead.rest;
    return NULL;
}

void add_spaced_singly(struct buffer *name, const char *words)
{
    for (const char *at = skip_spaces(words); *at; at = skip_spaces(at)) {
        size_t length = strcspn(at, " \t\n");
        buffer_format(name, "%s%.*s", name->length ? " " : "", (int)length, at);
        at += length ? length : 1;
    }
}

static bool take_name(struct request *request, const char **name)
{
    struct buffer words = {.arena = host_arena(request->host)};
    if (!peek_word(request) || is_at_system(*request))
        return refuse(request, WORDS("A tournament needs a name, a system and a clock, as in <tournament "
                                     "create Spring swiss 10+5>."));
    const char *end = marked_name_end(*request);
    do
        add_spaced_singly(&words, take_word(request));
    while (peek_word(request) && words.length <= 4 * LONGEST_TOURNAMENT_NAME &&
           (end ? request->rest < end : !is_at_option(*request)));

    *name = buffer_text(&words);
    return expect_allowed_by_host(request, NULL, check_tournament_name(*name));
}

static enum taken as_taken(bool is_good)
{
    return is_good ? TAKEN : TAKEN_AMISS;
}

static enum taken take_system(struct request *request, struct options *options)
{
    if (take_if(request, "double")) return options->is_double = true, TAKEN;
    const struct tournament_format *format = take_format(request);
    if (!format) return take_one_of(request, CHOICES("system", "single")) ? TAKEN : NOT_THERE;
    if (options->terms.format)
        return as_taken(refuse(
            request, WORDS("That names two systems. If one is part of the name, put the name in quotes.")));
    return options->terms.format = format, TAKEN;
}

static enum taken take_game(struct request *request, struct options *options)
{
    bool is_announced = take_if(request, "game");
    const struct variant *variant = take_variant(request);
    if (variant && options->terms.variant && variant != options->terms.variant)
        return as_taken(refuse(
            request, WORDS("That names two games. If one is part of the name, put the name in quotes.")));
    if (variant) return options->terms.variant = variant, TAKEN;
    if (!is_announced) return NOT_THERE;
    struct buffer names = {.arena = host_arena(request->host)};
    for (size_t i = 0; i < variant_count(); i++) {
        list_add_code(&names, variant_at(i)->name);
    }
    return as_taken(refuse(request, WORDS("The game can be {games}.", ONE_OF("games", &names))));
}

static bool is_at_word(struct request ahead, const char *word)
{
    return take_if(&ahead, word);
}

static enum taken take_counts(struct request *request, struct options *options)
{
    const struct {
        const char *keyword;
        int least, most, *count;
    } counts[] = {
        {"rounds", 1, MOST_ROUNDS, &options->terms.rounds},
        {"limit", FEWEST_ENTRANTS, MOST_ENTRANTS, &options->terms.most_players},
        {"players", FEWEST_ENTRANTS, MOST_ENTRANTS, &options->terms.most_players},
        {"max", FEWEST_ENTRANTS, MOST_ENTRANTS, &options->terms.most_players},
        {"price", 1, HIGHEST_ARMY_PRICE, &options->terms.army_price},
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        struct request ahead = *request;
        const char *first = take_word(&ahead);
        /* "5 rounds" is as good as "rounds 5". */
        if (read_integer(first, 0, INT64_MAX, &(int64_t){0}) && take_if(&ahead, counts[i].keyword))
            request->rest =
                arena_format(host_arena(request->host), "%s %s %s", counts[i].keyword, first, ahead.rest);
        if (!is_at_word(*request, counts[i].keyword)) continue;
        if (!take_count(request, counts[i].keyword, counts[i].least, counts[i].most, counts[i].count))
            return TAKEN_AMISS;
        /* As in "max 8 players" and "8 players max". */
        if (counts[i].count == &options->terms.most_players) take_one_of(request, CHOICES("players", "max"));
        return TAKEN;
    }
    return NOT_THERE;
}

static enum taken take_switch(struct request *request, struct options *options)
{
    struct tournament_terms *terms = &options->terms;
    if (take_if(request, "rated"))
        terms->is_rated = true;
    else if (take_if(request, "unrated"))
        terms->is_rated = false;
    else if (take_if(request, "together"))
        terms->plays_together = true;
    else if (take_phrase(request, "no vacations") || take_phrase(request, "no vacation"))
        terms->allows_vacations = false;
    else if (take_one_of(request, CHOICES("with", "and", "a")))
        return TAKEN;
    else if (!take_one_of(request, CHOICES("vacations", "vacation")))
        return NOT_THERE;
    else if (peek_word(request) && read_switch(peek_word(request), &terms->allows_vacations))
        take_word(request);
    return TAKEN;
}

static enum taken take_break(struct request *request, struct options *options)
{
    int64_t span = 0;
    struct request ahead = *request;
    /* Until the clock is known, the span in "3d break" is the clock. */
    bool has_length =
        take_if(&ahead, "no") || (options->terms.control.time > 0 && take_one_span(&ahead, &span));
    if (has_length && take_one_of(&ahead, CHOICES("break", "breaks")))
        *request = ahead;
    else if (take_if(request, "break"))
        has_length = take_one_of(request, CHOICES("0", "off", "none")) || take_one_span(request, &span);
    else
        return NOT_THERE;
    options->terms.break_time = span;
    return as_taken(has_length || expect_allowed_by_host(request, NULL, TERMS_BREAK_TOO_LONG));
}

static enum taken take_start(struct request *request, struct options *options)
{
    if (!take_one_of(request, CHOICES("start", "starts", "starting")) && !is_at_start_time(*request))
        return NOT_THERE;
    return as_taken(take_start_time(request, &options->terms.starts));
}

static enum taken take_time_control(struct request *request, struct options *options)
{
    bool had_one = options->terms.control.time > 0;
    take_if(request, "clock");
    enum taken taken = take_clock(request, &options->terms.control);
    if (taken != TAKEN || !had_one) return taken;
    return as_taken(refuse(
        request, WORDS("That names two clocks. For a start or a break, write `in 2h` or `break 10m`.")));
}

static bool take_option(struct request *request, struct options *options)
{
    static enum taken (*const takers[])(struct request *, struct options *) = {
        take_system, take_game, take_counts, take_switch, take_break, take_start, take_time_control};
    for (size_t i = 0; i < COUNT_OF(further_terms); i++) {
        for (const struct term_reader *reader = further_terms[i]; reader->take; reader++) {
            enum taken taken = reader->take(request, &options->terms);
            if (taken != NOT_THERE) return taken == TAKEN;
        }
    }
    for (size_t i = 0; i < COUNT_OF(takers); i++) {
        enum taken taken = takers[i](request, options);
        if (taken != NOT_THERE) return taken == TAKEN;
    }
    return expect_end(request);
}

static bool refuse_for_no_format(const struct request *request)
{
    struct buffer names = {.arena = host_arena(request->host)};
    for (const struct tournament_format *const *format = tournament_formats; *format; format++) {
        if ((*format)->doubled == *format) continue;
        list_add_code(&names, (*format)->name);
    }
    return refuse(request, WORDS("Choose a system: {systems}, as in <tournament create Spring swiss 10+5>.",
                                 ONE_OF("systems", &names)));
}

static bool can_be_doubled(const struct tournament_format *format)
{
    return format->doubled != NULL;
}

static bool double_format(const struct request *request, struct tournament_terms *terms)
{
    terms->format = terms->format->doubled;
    struct buffer formats = {.arena = host_arena(request->host)};
    list_formats(&formats, can_be_doubled);
    return terms->format ||
           refuse(request, WORDS("`double` is for a {formats}.", ONE_OF("formats", &formats)));
}

/* "rounds=4" is "rounds 4". */
static const char *without_equals_signs(const struct request *request)
{
    char *text = arena_string(host_arena(request->host), request->rest);
    for (char *sign = text; (sign = strchr(sign, '='));)
        *sign = ' ';
    return text;
}

bool take_tournament_terms(struct request *request, struct tournament_terms *terms)
{
    struct options options = {.terms = {.allows_vacations = true, .break_time = USUAL_BREAK}};
    if (!take_name(request, &options.terms.name)) return false;
    request->rest = without_equals_signs(request);
    while (peek_word(request))
        if (!take_option(request, &options)) return false;
    *terms = options.terms;
    if (!terms->variant)
        terms->variant = channel_settings_of(request->host, request->origin.venue.channel).game;
    if (!terms->format) return refuse_for_no_format(request);
    if (options.is_double && !double_format(request, terms)) return false;
    for (size_t i = 0; i < COUNT_OF(further_terms); i++)
        for (const struct term_reader *reader = further_terms[i]; reader->take; reader++)
            if (reader->finish && !reader->finish(request, terms)) return false;
    return true;
}
