#include "rules/army/published_read.h"

#include <ctype.h>
#include <string.h>

#include "common/strings.h"
#include "rules/army/abilities.h"
#include "rules/army/defaults.h"
#include "rules/army/published.h"
#include "rules/army/published_line_syntax.h"
#include "rules/army/published_routes.h"

/* An ability of the kind that is being read. One with routes may be written on several lines. */
struct gathered_routes {
    struct route_set set;
    struct buffer *words; /* NULL until it is first written */
    bool is_only;
};

struct translated_kind {
    struct buffer abilities[ARMY_MAX_ITEMS];
    size_t ability_count;
};

struct translator {
    struct arena *arena;
    struct army_reader *reader;
    struct printed_figures *figures;
    const char **lines; /* of the translation, from 1 */
    bool has_heading, has_ranks;
    struct kind_outline outlines[ARMY_MAX_KINDS];
    struct translated_kind kinds[ARMY_MAX_KINDS];
    int kind_lines[ARMY_MAX_KINDS];
    size_t kind_count;
    struct gathered_routes routes[ROUTE_USES];
};

static const char *after_name(const char *text, const char *name)
{
    for (; *name; name++) {
        size_t gap = strspn(text, " -");
        if (*name == ' ' ? gap == 0 : tolower((unsigned char)*text) != tolower(*name)) return NULL;
        text += *name == ' ' ? gap : 1;
    }
    return isalnum((unsigned char)*text) ? NULL : text + strspn(text, " ");
}

enum ability ability_read_name(const char **text)
{
    for (enum ability ability = ABILITY_MOVE; ability < ABILITIES; ability++) {
        const char *end = after_name(*text, ability_published_name(ability));
        if (!end) end = after_name(*text, ability_keyword(ability));
        if (!end) continue;
        *text = end;
        return ability;
    }
    return ABILITIES;
}

static struct printed_price printed(const struct translator *translator, int price)
{
    return (struct printed_price){price < 0 ? 0 : translator->reader->line, price};
}

static void compare_price(struct misprint *first, struct printed_price printed_price, int price)
{
    if (!first->line && printed_price.line && printed_price.price != price)
        *first = (struct misprint){printed_price.line, printed_price.price, price};
}

static bool read_kind(struct translator *translator, char *line, int count)
{
    struct army_reader *reader = translator->reader;
    if (!translator->has_heading) return reader_fail(reader, ARMY_NO_PUBLISHED_HEADING);
    if (translator->kind_count == ARMY_MAX_KINDS)
        return reader_fail_with(reader,
                                (struct army_error){.fault = ARMY_TOO_MANY_KINDS, .number = ARMY_PIECES});
    if (count < 1 || count > ARMY_PIECES)
        return reader_fail_with(reader, (struct army_error){.fault = ARMY_PIECE_COUNT, .number = count});
    size_t index = translator->kind_count++;
    translator->figures->kinds[index] =
        (struct printed_kind){.whole = printed(translator, published_cut_price(line)), .count = count};
    translator->outlines[index] = (struct kind_outline){line, published_cut_letter(line), count, false};
    translator->kind_lines[index] = reader->line;
    for (size_t i = 0; i < ROUTE_USES; i++)
        translator->routes[i].words = NULL;
    return !strchr(line, ':') || reader_fail(reader, ARMY_COLON_IN_NAME);
}

/* NULL if it is refused. */
static struct buffer *begin_ability(struct translator *translator, enum ability ability)
{
    struct translated_kind *kind = &translator->kinds[translator->kind_count - 1];
    if (kind->ability_count == ARMY_MAX_ITEMS) {
        reader_fail_with(translator->reader,
                         (struct army_error){.fault = ARMY_TOO_MANY_HOUSE, .number = ARMY_MAX_HOUSE});
        return NULL;
    }
    struct buffer *words = &kind->abilities[kind->ability_count++];
    words->arena = translator->arena;
    buffer_add_text(words, ability_keyword(ability));
    return words;
}

static bool add_route(struct translator *translator, struct gathered_routes *routes, int *bare_distance)
{
    struct army_reader *reader = translator->reader;
    buffer_truncate(&reader->spelled, 0);
    if (!published_route_read(reader, bare_distance)) return false;
    struct army_reader ours = {
        buffer_text(&reader->spelled), reader->line, {.arena = translator->arena}, reader->error};
    buffer_format(routes->words, "%s%s", routes->set.count > 0 ? ", " : " ", ours.at);
    return army_read_route(&ours, &routes->set);
}

static bool accept_separator(struct army_reader *reader)
{
    bool has_mark = reader_accept(reader, ",") || reader_accept(reader, ";");
    return reader_accept(reader, "or") || reader_accept(reader, "and") || has_mark;
}

/* Blanks the word, wherever it stands, and the hyphens of `L-Shape` and `North-East`. */
static bool take_only(char *terms)
{
    for (char *at = terms; (at = strchr(at, '-'));)
        *at = isdigit((unsigned char)at[1]) ? '/' : ' ';
    char *only = strcasestr(terms, "only");
    if (only) memset(only, ' ', strlen("only"));
    return only != NULL;
}

static bool read_routes(struct translator *translator, enum ability ability, char *terms, int price)
{
    struct army_reader *reader = translator->reader;
    struct gathered_routes *routes = &translator->routes[ability];
    bool is_only = take_only(terms) && (ability == ABILITY_TAKE || ability == ABILITY_RANGED);
    int paid = routes->words ? army_price_routes(ability, is_only, &routes->set) : 0, bare_distance;
    if (!routes->words) {
        if (!(routes->words = begin_ability(translator, ability))) return false;
        route_set_clear(&routes->set);
        routes->is_only = is_only;
        if (is_only) buffer_add_text(routes->words, " only");
    }
    if (is_only != routes->is_only) return reader_fail(reader, ARMY_ONLY_IN_PART);
    reader->at = terms;
    do {
        if (!add_route(translator, routes, &bare_distance)) return false;
    } while (accept_separator(reader) && !reader_at_end(reader));
    if (!reader_at_end(reader)) return reader_fail(reader, ARMY_EXPECTED_PUBLISHED_ROUTE);

    int cost = army_price_routes(ability, is_only, &routes->set) - paid;
    /* Whoever pays more for `Forward 3` than one route costs may mean three routes. */
    if (bare_distance && price > cost)
        return reader_fail_with(
            reader, (struct army_error){.fault = ARMY_DISTANCE_IN_DOUBT, .number = bare_distance});
    compare_price(&translator->figures->of_routes, printed(translator, price), cost);
    return true;
}

static bool read_leap(struct army_reader *reader, struct buffer *words)
{
    bool is_own = reader_accept(reader, "own") || reader_accept(reader, "friendly");
    if (!is_own && !reader_accept(reader, "all")) return reader_fail(reader, ARMY_EXPECTED_PUBLISHED_LEAP);
    buffer_add_text(words, is_own ? " own" : " all");
    reader_accept(reader, "pieces");
    reader_accept(reader, "only");
    return reader_at_end(reader) || reader_fail(reader, ARMY_EXPECTED_PUBLISHED_LEAP);
}

/* `Swap: "Trades places."`, with or without the quotes. */
static bool read_house(struct army_reader *reader, struct buffer *words, char *terms, int price)
{
    char *mark = strchr(terms, '"') ? strchr(terms, '"') : strchr(terms, ':');
    if (!mark || price < 0) return reader_fail(reader, ARMY_HOUSE_FORM);
    char *text = *mark == '"' ? mark + 1 : trim_spaces(mark + 1), *close = strchrnul(text, '"');
    bool was_quoted = *mark == '"';
    if (was_quoted && !same_text(close, "\"")) return reader_fail(reader, ARMY_HOUSE_FORM);
    *mark = *close = '\0';
    char *name = trim_spaces(terms), *end = strchr(name, '\0');
    if (was_quoted && end > name && strchr(":,", end[-1])) end[-1] = '\0';
    if (!*name) return reader_fail(reader, ARMY_HOUSE_UNNAMED);
    for (char *at = name; (at = strpbrk(at, " ;"));)
        *at = '-';
    buffer_format(words, " %s %d \"%s\"", name, price, text);
    return true;
}

static bool refuse_ability(struct army_reader *reader)
{
    for (enum ability ability = ABILITY_MOVE; ability < ABILITIES; ability++)
        if (is_typo_of(reader_peek(reader).text, ability_keyword(ability)))
            return reader_fail_with(reader, (struct army_error){.fault = ARMY_MISSPELLED_ABILITY,
                                                                .keyword = ability_published_name(ability)});
    return reader_fail(reader, ARMY_EXPECTED_PUBLISHED_ABILITY);
}

/* What follows a name, without the brackets around it. */
static char *terms_of(char *rest)
{
    size_t length = strlen(rest);
    if (*rest != '(' || rest[length - 1] != ')') return rest + (*rest == ':');
    rest[length - 1] = '\0';
    return trim_spaces(rest + 1);
}

static bool read_ability(struct translator *translator, char *line)
{
    struct army_reader *reader = translator->reader;
    int price = published_cut_price(line);
    const char *rest = line;
    enum ability ability = ability_read_name(&rest);
    if (ability == ABILITIES) return refuse_ability(reader);
    if (translator->kind_count == 0) return reader_fail(reader, ARMY_ABILITY_BEFORE_KIND);
    if (*rest == '(' && rest[strlen(rest) - 1] != ')') return reader_fail(reader, ARMY_BRACKETS);
    char *terms = terms_of(line + (rest - line));
    if (ability <= ABILITY_RANGED) return read_routes(translator, ability, terms, price);

    struct buffer *words = begin_ability(translator, ability);
    if (!words) return false;
    reader->at = terms;
    if (ability == ABILITY_HOUSE) return read_house(reader, words, terms, price);
    translator->outlines[translator->kind_count - 1].leader |= ability == ABILITY_LEADER;
    translator->figures->kinds[translator->kind_count - 1].abilities[ability] = printed(translator, price);
    if (ability == ABILITY_LEAP) return read_leap(reader, words);
    return reader_at_end(reader) ||
           reader_fail_with(reader, (struct army_error){.fault = ARMY_ABILITY_HAS_NO_TERMS,
                                                        .keyword = ability_published_name(ability)});
}

static bool take_rank(struct translator *translator, char *line, const char *word)
{
    const char *rest = after_name(line, word);
    if (!rest) return false;
    if (after_name(rest, "rank")) rest = after_name(rest, "rank");
    translator->lines[translator->reader->line] =
        arena_format(translator->arena, "%s %s", word, terms_of(line + (rest - line)));
    translator->has_ranks = true;
    return true;
}

static bool read_line(struct translator *translator, char *line)
{
    translator->reader->at = line;
    if (!*line) return true;
    int count = published_cut_count(line);
    if (count >= 0) return read_kind(translator, line, count);
    if (translator->has_heading)
        return take_rank(translator, line, "front") || take_rank(translator, line, "back") ||
               read_ability(translator, line);
    translator->has_heading = true;
    translator->figures->total = printed(translator, published_cut_price(line));
    translator->lines[translator->reader->line] = arena_format(translator->arena, "army: %s", line);
    return true;
}

static bool finish_kinds(struct translator *translator)
{
    choose_letters(translator->outlines, translator->kind_count);
    int pieces = 0;
    for (size_t i = 0; i < translator->kind_count; i++) {
        const struct kind_outline *outline = &translator->outlines[i];
        struct buffer line = {.arena = translator->arena};
        buffer_format(&line, "piece %c %s:", outline->letter, outline->name);
        for (size_t j = 0; j < translator->kinds[i].ability_count; j++)
            buffer_format(&line, "%s;", translator->kinds[i].abilities[j].data);
        translator->lines[translator->kind_lines[i]] = line.data;
        pieces += outline->count;
    }
    translator->reader->line = 0;
    return pieces == ARMY_PIECES ||
           reader_fail_with(translator->reader,
                            (struct army_error){.fault = ARMY_PIECE_COUNT, .number = pieces});
}

char *published_translate(struct arena *arena, struct army_reader *reader, char *text,
                          struct printed_figures *figures)
{
    published_break_single_line(text);
    struct translator *translator = arena_allocate(arena, 1, sizeof *translator);
    translator->arena = arena;
    translator->reader = reader;
    translator->figures = figures;
    translator->lines = arena_allocate(arena, strlen(text) + 2, sizeof *translator->lines);
    for (char *line; (line = strsep(&text, "\n"));) {
        reader->line++;
        if (!read_line(translator, published_line_trim(line))) return NULL;
    }
    int line_count = reader->line;
    if (!finish_kinds(translator)) return NULL;

    struct buffer ours = {.arena = arena};
    for (int line = 1; line <= line_count; line++)
        buffer_format(&ours, "%s\n", translator->lines[line] ? translator->lines[line] : "");
    if (!translator->has_ranks) {
        struct placement placement = default_placement(translator->outlines, translator->kind_count);
        buffer_format(&ours, "front %s\nback %s\n", placement.front, placement.back);
    }
    return buffer_take(&ours);
}

bool published_check(struct army_reader *reader, const struct printed_figures *figures, struct army *army)
{
    army->misprint = figures->of_routes;
    for (size_t i = 0; i < army->kind_count; i++) {
        const struct army_kind *kind = &army->kinds[i];
        const struct printed_kind *as_printed = &figures->kinds[i];
        if (kind->placed != as_printed->count)
            return reader_fail_kind(
                reader, kind, (struct army_error){.fault = ARMY_PLACED_AMISS, .number = as_printed->count});
        for (size_t j = 0; j < kind->item_count; j++)
            compare_price(&army->misprint, as_printed->abilities[kind->items[j].ability],
                          kind->items[j].price);
        compare_price(&army->misprint, as_printed->whole, kind->price);
    }
    compare_price(&army->misprint, figures->total, army->price);
    return true;
}
