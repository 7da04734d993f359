#include "rules/army/abilities.h"

#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"

enum { RANGED_SURCHARGE = 5, LEAP_OWN_PRICE = 2, LEAP_ALL_PRICE = 4, DEFENSIVE_PRICE = 2, ROOKIE_FACTOR = 5 };

static const char *const ability_names[ABILITIES] = {
    "move", "haste", "cowardice", "take", "ranged", "leap", "defensive", "rookie", "leader", "house",
};

/* The compass points come first, in their own order. */
static const struct direction {
    const char *name;
    unsigned points;
} directions[] = {
    {"n", 1 << NORTH},
    {"ne", 1 << NORTH_EAST},
    {"e", 1 << EAST},
    {"se", 1 << SOUTH_EAST},
    {"s", 1 << SOUTH},
    {"sw", 1 << SOUTH_WEST},
    {"w", 1 << WEST},
    {"nw", 1 << NORTH_WEST},
    {"forward", 1 << NORTH},
    {"backward", 1 << SOUTH},
    {"sideways", 1 << EAST | 1 << WEST},
    {"cardinal", 1 << NORTH | 1 << EAST | 1 << SOUTH | 1 << WEST},
    {"diagonal", 1 << NORTH_EAST | 1 << SOUTH_EAST | 1 << SOUTH_WEST | 1 << NORTH_WEST},
    {"diagonal-forward", 1 << NORTH_EAST | 1 << NORTH_WEST},
    {"diagonal-backward", 1 << SOUTH_EAST | 1 << SOUTH_WEST},
    {"all", (1 << COMPASS_POINTS) - 1},
};

/* One `piece` line while it is read. */
struct kind_parser {
    struct army_reader *reader;
    struct arena *memory;
    struct army_kind *kind;
    struct army_item *written[ABILITIES];
    int house_count;
};

const char *ability_keyword(enum ability ability)
{
    return ability_names[ability];
}

static const struct direction *find_direction(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(directions); i++)
        if (word[0] == directions[i].name[0] && strcmp(word, directions[i].name) == 0) return &directions[i];
    return NULL;
}

static enum ability find_ability(const char *word)
{
    enum ability ability = ABILITY_MOVE;
    while (ability < ABILITIES && strcmp(word, ability_names[ability]) != 0)
        ability++;
    return ability;
}

static bool refuse_direction(struct army_reader *reader)
{
    struct army_word word = reader_peek(reader);
    if (find_ability(word.text) != ABILITIES) return reader_fail(reader, ARMY_ABILITY_AMONG_ROUTES);
    for (size_t i = COMPASS_POINTS; i < COUNT_OF(directions); i++)
        if (word.text[0] && is_typo_of(word.text, directions[i].name))
            return reader_fail_with(reader, (struct army_error){.fault = ARMY_MISSPELLED_DIRECTION,
                                                                .keyword = directions[i].name});
    return reader_fail(reader, ARMY_EXPECTED_ROUTE);
}

static bool read_lines(struct army_reader *reader, struct route_set *set)
{
    struct army_word word = reader_peek(reader);
    const struct direction *direction = find_direction(word.text);
    if (!direction) return refuse_direction(reader);
    reader->at = word.end;
    bool exactly = reader_accept(reader, "exactly");
    reader_spell(reader, direction->name);
    reader_spell(reader, exactly ? " exactly " : " ");
    int length;
    if (!reader_number(reader, 1, ROUTE_MAX_LEG, &length)) return reader_fail(reader, ARMY_EXPECTED_DISTANCE);
    route_set_add_lines(set, direction->points, exactly ? length : 1, length);
    return true;
}

static bool read_bends(struct army_reader *reader, struct route_set *set)
{
    int one_leg, other_leg;
    reader_spell(reader, "L ");
    if (!reader_number(reader, 1, ROUTE_MAX_LEG, &one_leg)) return reader_fail(reader, ARMY_EXPECTED_LEG);
    if (!reader_accept(reader, ":")) return reader_fail(reader, ARMY_EXPECTED_LEG_COLON);
    reader_spell(reader, ":");
    if (!reader_number(reader, 1, ROUTE_MAX_LEG, &other_leg)) return reader_fail(reader, ARMY_EXPECTED_LEG);
    route_set_add_bends(set, one_leg, other_leg);
    return true;
}

static bool read_path(struct army_reader *reader, struct route_set *set)
{
    struct walk walk = {0};
    reader_spell(reader, "path");
    struct army_word word = reader_peek(reader);
    do {
        const struct direction *point = find_direction(word.text);
        if (!point || point >= directions + COMPASS_POINTS)
            return reader_fail(reader, ARMY_EXPECTED_PATH_STEP);
        if (walk.length == ROUTE_MAX_STEPS)
            return reader_fail_with(
                reader, (struct army_error){.fault = ARMY_PATH_TOO_LONG, .number = ROUTE_MAX_STEPS});
        walk = walk_on(walk, (enum compass)(point - directions), 1);
        reader_spell(reader, " ");
        reader_spell(reader, point->name);
        reader->at = word.end;
        word = reader_peek(reader);
    } while (!strchr(",;", word.text[0]));
    if (walk_revisits(walk)) return reader_fail(reader, ARMY_PATH_LOOPS);
    route_set_add(set, walk);
    return true;
}

bool army_read_route(struct army_reader *reader, struct route_set *set)
{
    bool read = reader_accept(reader, "l")      ? read_bends(reader, set)
                : reader_accept(reader, "path") ? read_path(reader, set)
                                                : read_lines(reader, set);
    if (!read || !set->overflowed) return read;
    return reader_fail_with(reader,
                            (struct army_error){.fault = ARMY_TOO_MANY_ROUTES, .number = ARMY_MAX_ROUTES});
}

int army_price_routes(enum ability ability, bool only, const struct route_set *set)
{
    if (ability == ABILITY_RANGED) return set->total_length + (only ? 0 : RANGED_SURCHARGE);
    return only ? (set->count + 1) / 2 : set->count;
}

static bool read_routes(struct army_reader *reader, struct route_set *set)
{
    route_set_clear(set);
    for (const char *separator = " ";; separator = ", ") {
        reader_spell(reader, separator);
        if (!army_read_route(reader, set)) return false;
        if (!reader_accept(reader, ",")) return true;
    }
}

static bool read_routed_ability(struct kind_parser *parser, enum ability ability, int *price)
{
    struct army_kind *kind = parser->kind;
    bool only =
        (ability == ABILITY_TAKE || ability == ABILITY_RANGED) && reader_accept(parser->reader, "only");
    if (only) reader_spell(parser->reader, " only");
    struct route_set set;
    if (!read_routes(parser->reader, &set)) return false;

    struct route_list *list = &kind->routes[ability];
    list->routes = arena_allocate(parser->memory, (size_t)set.count, sizeof *list->routes);
    list->count = route_set_compile(&set, list->routes);
    kind->take_only |= only && ability == ABILITY_TAKE;
    kind->ranged_only |= only && ability == ABILITY_RANGED;
    *price = army_price_routes(ability, only, &set);
    return true;
}

static bool read_leap(struct kind_parser *parser, int *price)
{
    bool own = reader_accept(parser->reader, "own");
    if (!own && !reader_accept(parser->reader, "all")) return reader_fail(parser->reader, ARMY_EXPECTED_LEAP);
    reader_spell(parser->reader, own ? " own" : " all");
    parser->kind->leap = own ? LEAP_OWN : LEAP_ALL;
    *price = own ? LEAP_OWN_PRICE : LEAP_ALL_PRICE;
    return true;
}

static bool read_house_text(struct army_reader *reader)
{
    const char *end = strchr(reader->at, '"');
    if (!end) return reader_fail(reader, ARMY_HOUSE_TEXT_OPEN);
    size_t length = (size_t)(end - reader->at);
    if (utf8_count(reader->at, length) > ARMY_MAX_HOUSE_TEXT)
        return reader_fail_with(
            reader, (struct army_error){.fault = ARMY_HOUSE_TEXT_TOO_LONG, .number = ARMY_MAX_HOUSE_TEXT});
    reader_spell(reader, " \"");
    buffer_add(&reader->spelled, reader->at, length + 1);
    reader->at = end + 1;
    return true;
}

static bool read_house(struct kind_parser *parser, int *price)
{
    struct army_reader *reader = parser->reader;
    if (++parser->house_count > ARMY_MAX_HOUSE)
        return reader_fail_with(reader,
                                (struct army_error){.fault = ARMY_TOO_MANY_HOUSE, .number = ARMY_MAX_HOUSE});
    reader_spell(reader, " ");
    if (!reader_name(reader, parser->memory, " ;\"", ARMY_HOUSE_UNNAMED, ARMY_HOUSE_NAME_TOO_LONG))
        return false;
    reader_spell(reader, " ");
    if (!reader_number(reader, 0, ARMY_MAX_HOUSE_PRICE, price))
        return reader_fail(reader, ARMY_EXPECTED_HOUSE_PRICE);
    if (!reader_accept(reader, "\"")) return reader_fail(reader, ARMY_EXPECTED_HOUSE_TEXT);
    return read_house_text(reader);
}

static bool refuse_ability(struct army_reader *reader)
{
    struct army_word word = reader_peek(reader);
    if (find_direction(word.text) || same_text(word.text, "l") || same_text(word.text, "path"))
        return reader_fail(reader, ARMY_EXPECTED_ABILITY_BEFORE_ROUTE);
    for (enum ability ability = ABILITY_MOVE; ability < ABILITIES; ability++)
        if (is_typo_of(word.text, ability_names[ability]))
            return reader_fail_with(reader, (struct army_error){.fault = ARMY_MISSPELLED_ABILITY,
                                                                .keyword = ability_names[ability]});
    return reader_fail(reader, ARMY_EXPECTED_ABILITY);
}

static bool read_ability(struct kind_parser *parser)
{
    struct army_reader *reader = parser->reader;
    reader_accept(reader, "varied"); /* as in the published Varied Take */
    enum ability ability = find_ability(reader_peek(reader).text);
    if (ability == ABILITIES) return refuse_ability(reader);
    if (ability != ABILITY_HOUSE && parser->written[ability])
        return reader_fail_kind(
            reader, parser->kind,
            (struct army_error){.fault = ability <= ABILITY_RANGED ? ARMY_ROUTES_TWICE : ARMY_ABILITY_TWICE,
                                .keyword = ability_names[ability]});
    reader_next(reader);
    if (ability == ABILITY_RANGED) reader_accept(reader, "take");
    reader_spell(reader, parser->kind->item_count > 0 ? "; " : " ");
    size_t start = reader->spelled.length;
    reader_spell(reader, ability_names[ability]);

    int price = ability == ABILITY_DEFENSIVE ? DEFENSIVE_PRICE : 0;
    if (ability <= ABILITY_RANGED && !read_routed_ability(parser, ability, &price)) return false;
    if (ability == ABILITY_LEAP && !read_leap(parser, &price)) return false;
    if (ability == ABILITY_HOUSE && !read_house(parser, &price)) return false;

    parser->written[ability] = &parser->kind->items[parser->kind->item_count++];
    *parser->written[ability] = (struct army_item){
        .text = arena_string(parser->memory, reader->spelled.data + start),
        .price = price,
        .ability = ability,
    };
    return true;
}

static enum army_fault find_conflict(const struct kind_parser *parser)
{
    struct army_item *const *has = parser->written;
    if (has[ABILITY_LEADER] && has[ABILITY_DEFENSIVE]) return ARMY_DEFENSIVE_LEADER;
    if (has[ABILITY_LEADER] && has[ABILITY_ROOKIE]) return ARMY_ROOKIE_LEADER;
    if (has[ABILITY_ROOKIE] && !has[ABILITY_MOVE]) return ARMY_ROOKIE_WITHOUT_MOVE;
    if (has[ABILITY_DEFENSIVE] && (has[ABILITY_TAKE] || has[ABILITY_RANGED])) return ARMY_DEFENSIVE_CAPTURES;
    if (has[ABILITY_TAKE] && has[ABILITY_RANGED] && (parser->kind->take_only || parser->kind->ranged_only))
        return ARMY_NOT_THE_ONLY_CAPTURE;
    return ARMY_OK;
}

static void finish(const struct kind_parser *parser)
{
    struct army_kind *kind = parser->kind;
    kind->has_haste = parser->written[ABILITY_HASTE];
    kind->defensive = parser->written[ABILITY_DEFENSIVE];
    kind->rookie = parser->written[ABILITY_ROOKIE];
    kind->leader = parser->written[ABILITY_LEADER];
    kind->has_house = parser->written[ABILITY_HOUSE];
    if (kind->rookie)
        parser->written[ABILITY_ROOKIE]->price = ROOKIE_FACTOR * parser->written[ABILITY_MOVE]->price;
    for (size_t i = 0; i < kind->item_count; i++)
        kind->price += kind->items[i].price;
}

bool army_read_abilities(struct army_reader *reader, struct arena *memory, struct army_kind *kind)
{
    struct kind_parser parser = {.reader = reader, .memory = memory, .kind = kind};
    while (!reader_at_end(reader)) {
        if (reader_accept(reader, ";")) continue;
        if (!read_ability(&parser)) return false;
        if (!reader_at_end(reader) && !reader_accept(reader, ";"))
            return reader_fail(reader, ARMY_EXPECTED_ABILITY_END);
    }
    enum army_fault conflict = find_conflict(&parser);
    if (conflict) return reader_fail_kind(reader, kind, (struct army_error){.fault = conflict});
    finish(&parser);
    return true;
}
