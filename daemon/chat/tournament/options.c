#include "daemon/chat/tournament/options.h"

#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/tournament/selection.h"
#include "daemon/chat/tournament/start_time.h"
#include "daemon/host/people/preferences.h"

#define LONGEST_BREAK (14 * DAY)
#define EXAMPLE "{tournament create Spring swiss 10+5}"

enum { LONGEST_TITLE = 40, MOST_PLAYING_TOGETHER = 20, HIGHEST_ARMY_PRICE = 100000 };

struct draft {
    struct tournament it;
    const struct variant *variant;
    bool has_format, is_double;
};

static bool take_format(struct request *request, enum tournament_format *format)
{
    struct request ahead = *request;
    if (take_if(&ahead, "swiss"))
        *format = FORMAT_SWISS;
    else if (take_phrase(&ahead, "knock out") || take_phrase(&ahead, "single elimination"))
        *format = FORMAT_KNOCKOUT;
    else if (take_one_of(&ahead, CHOICES("double-roundrobin", "double-round-robin")))
        *format = FORMAT_DOUBLE_ROUND_ROBIN;
    else if (take_one_of(&ahead, CHOICES("roundrobin", "round-robin")) ||
             (take_if(&ahead, "round") && take_if(&ahead, "robin")))
        *format = FORMAT_ROUND_ROBIN;
    else
        return false;
    request->rest = ahead.rest;
    return true;
}

/* In "Spring Swiss swiss", only the second is the system. */
static bool is_at_system(struct request ahead)
{
    enum tournament_format format;
    (void)(take_if(&ahead, "system") || take_if(&ahead, "double"));
    if (!take_format(&ahead, &format)) return false;
    while (peek_word(&ahead)) {
        if (take_format(&ahead, &format)) return false;
        take_word(&ahead);
    }
    return true;
}

static bool is_at_option(struct request ahead)
{
    struct time_control control;
    int64_t count;
    if (is_at_system(ahead) || clock_from_typed(peek_word(&ahead), &control) || take_if(&ahead, "rated"))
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

static void add_spaced_singly(struct buffer *name, const char *words)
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
        return refuse(request, "A tournament needs a name, a system and a clock, as in " EXAMPLE ".");
    const char *end = marked_name_end(*request);
    do
        add_spaced_singly(&words, take_word(request));
    while (peek_word(request) && words.length <= 4 * LONGEST_TITLE &&
           (end ? request->rest < end : !is_at_option(*request)));

    *name = buffer_text(&words);
    if (utf8_count(*name, words.length) > LONGEST_TITLE)
        return refuse(
            request,
            "A tournament's name can have up to %d characters. The system follows it, as in " EXAMPLE ".",
            LONGEST_TITLE);
    if (!**name || strchr("=#@^~", **name) || strstr(*name, "<@") || strchr(*name, '"'))
        return refuse(
            request,
            "A tournament's name should begin with a letter or a digit, and hold no mention or quote.");
    return true;
}

static enum taken as_taken(bool is_good)
{
    return is_good ? TAKEN : TAKEN_AMISS;
}

static enum taken take_system(struct request *request, struct draft *draft)
{
    if (take_if(request, "double")) return draft->is_double = true, TAKEN;
    if (!take_format(request, &draft->it.format))
        return take_one_of(request, CHOICES("system", "single")) ? TAKEN : NOT_THERE;
    if (draft->has_format)
        return as_taken(
            refuse(request, "That names two systems. If one is part of the name, put the name in quotes."));
    return draft->has_format = true, TAKEN;
}

static enum taken take_game(struct request *request, struct draft *draft)
{
    bool is_announced = take_if(request, "game");
    const struct variant *variant = take_variant(request);
    if (variant && draft->variant && variant != draft->variant)
        return as_taken(
            refuse(request, "That names two games. If one is part of the name, put the name in quotes."));
    if (variant) return draft->variant = variant, TAKEN;
    if (!is_announced) return NOT_THERE;
    struct message_builder *builder = answer_new(request);
    builder->is_private = true;
    message_add_line(builder, "The game can be ");
    add_variant_names(&builder->text);
    styled_add(&builder->text, ".");
    answer_with(request, builder);
    return TAKEN_AMISS;
}

static bool is_at_word(struct request ahead, const char *word)
{
    return take_if(&ahead, word);
}

static enum taken take_counts(struct request *request, struct draft *draft)
{
    const struct {
        const char *keyword;
        int least, most, *count;
    } counts[] = {
        {"rounds", 1, MOST_SWISS_ROUNDS, &draft->it.rounds},
        {"limit", FEWEST_ENTRANTS, MOST_ENTRANTS, &draft->it.most_players},
        {"players", FEWEST_ENTRANTS, MOST_ENTRANTS, &draft->it.most_players},
        {"max", FEWEST_ENTRANTS, MOST_ENTRANTS, &draft->it.most_players},
        {"price", 1, HIGHEST_ARMY_PRICE, &draft->it.army_price},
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
        if (counts[i].count == &draft->it.most_players) take_one_of(request, CHOICES("players", "max"));
        return TAKEN;
    }
    return NOT_THERE;
}

static enum taken take_switch(struct request *request, struct draft *draft)
{
    struct tournament *it = &draft->it;
    if (take_if(request, "rated"))
        it->is_rated = true;
    else if (take_if(request, "unrated"))
        it->is_rated = false;
    else if (take_if(request, "together"))
        it->plays_together = true;
    else if (take_phrase(request, "no vacations") || take_phrase(request, "no vacation"))
        it->allows_vacations = false;
    else if (take_one_of(request, CHOICES("with", "and")))
        return TAKEN;
    else if (!take_one_of(request, CHOICES("vacations", "vacation")))
        return NOT_THERE;
    else if (peek_word(request) && read_switch(peek_word(request), &it->allows_vacations))
        take_word(request);
    return TAKEN;
}

static enum taken take_break(struct request *request, struct draft *draft)
{
    int64_t span = 0;
    struct request ahead = *request;
    /* Until the clock is known, the span in "3d break" is the clock. */
    bool has_length = take_if(&ahead, "no") || (draft->it.control.time > 0 && take_one_span(&ahead, &span));
    if (has_length && take_one_of(&ahead, CHOICES("break", "breaks")))
        *request = ahead;
    else if (take_if(request, "break"))
        has_length = take_one_of(request, CHOICES("0", "off", "none")) || take_one_span(request, &span);
    else
        return NOT_THERE;
    draft->it.break_time = span;
    return as_taken((has_length && span <= LONGEST_BREAK) ||
                    refuse(request, "A break is from 0 to 14 days, as in `break 10m`."));
}

static enum taken take_start(struct request *request, struct draft *draft)
{
    if (!take_one_of(request, CHOICES("start", "starts", "starting")) && !is_at_start_time(*request))
        return NOT_THERE;
    return as_taken(take_start_time(request, &draft->it.starts));
}

static enum taken take_time_control(struct request *request, struct draft *draft)
{
    bool had_one = draft->it.control.time > 0;
    take_if(request, "clock");
    enum taken taken = take_clock(request, &draft->it.control);
    if (taken != TAKEN || !had_one) return taken;
    return as_taken(
        refuse(request, "That names two clocks. For a start or a break, write `in 2h` or `break 10m`."));
}

static bool take_option(struct request *request, struct draft *draft)
{
    static enum taken (*const takers[])(struct request *, struct draft *) = {
        take_system, take_game, take_counts, take_switch, take_break, take_start, take_time_control};
    for (size_t i = 0; i < COUNT_OF(takers); i++) {
        enum taken taken = takers[i](request, draft);
        if (taken != NOT_THERE) return taken == TAKEN;
    }
    return expect_end(request);
}

static bool check_system(const struct request *request, struct draft *draft)
{
    struct tournament *it = &draft->it;
    if (!draft->has_format)
        return refuse(request, "Choose a system: `swiss`, `roundrobin` or `knockout`, as in " EXAMPLE ".");
    if (it->control.time == 0)
        return refuse(request, "A tournament needs a clock, so that every round ends: `10+5` for live games "
                               "(minutes + seconds a turn), or `3d` a turn by correspondence.");
    if (!format_is_round_robin(it->format) && (draft->is_double || it->plays_together))
        return refuse(request, "`%s` is for a round robin.", draft->is_double ? "double" : "together");
    if (it->plays_together && !it->control.is_per_turn)
        return refuse(
            request,
            "Nobody can play all their games at once on a live clock. `together` needs one like `3d`.");
    if (it->format != FORMAT_SWISS && it->rounds)
        return refuse(request,
                      "`rounds` is for a Swiss. In the other systems it follows from the number of players.");
    if (draft->is_double) it->format = FORMAT_DOUBLE_ROUND_ROBIN;
    return true;
}

static bool check_field(const struct request *request, struct tournament *it)
{
    int most = it->plays_together ? MOST_PLAYING_TOGETHER : format_most_entrants(it->format);
    if (it->most_players > most)
        return refuse(request,
                      "A round robin can have up to %d players, or %d with `together`. A Swiss suits more.",
                      MOST_ROUND_ROBIN_ENTRANTS, MOST_PLAYING_TOGETHER);
    if (it->most_players == 0) it->most_players = most;
    int possible = format_rounds(it->format, it->most_players);
    return it->rounds <= possible ||
           refuse(request, "%d rounds are too many for %d players, who can play at most %d.", it->rounds,
                  it->most_players, possible);
}

static bool check_game(struct request *request, struct draft *draft)
{
    struct tournament *it = &draft->it;
    if (!draft->variant) draft->variant = house_style_of(request->host, it->venue.channel).game;
    it->variant = draft->variant->name;
    if (it->army_price && !draft->variant->uses_armies)
        return refuse(request, "`price` is for a game of armies, and %s has none.", draft->variant->title);
    if (!it->army_price && draft->variant->uses_armies) it->army_price = ARMY_STANDARD_PRICE;
    return expect_allowed(request, draft->variant);
}

/* "rounds=4" is "rounds 4". */
static const char *without_equals_signs(const struct request *request)
{
    char *text = arena_string(host_arena(request->host), request->rest);
    for (char *sign = text; (sign = strchr(sign, '='));)
        *sign = ' ';
    return text;
}

bool take_tournament_terms(struct request *request, struct tournament *terms)
{
    const struct venue *venue = &request->origin.venue;
    struct draft draft = {.it = {.venue = {venue->community, venue->channel, NULL},
                                 .organiser = request->sender,
                                 .allows_vacations = true,
                                 .break_time = USUAL_BREAK}};
    if (!take_name(request, &draft.it.name)) return false;
    request->rest = without_equals_signs(request);
    while (peek_word(request))
        if (!take_option(request, &draft)) return false;
    if (!check_system(request, &draft) || !check_field(request, &draft.it) || !check_game(request, &draft))
        return false;
    *terms = draft.it;
    return true;
}
