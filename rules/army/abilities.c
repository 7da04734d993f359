#include "rules/army/abilities.h"

#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "rules/army/routes.h"

enum { RANGED_SURCHARGE = 5, LEAP_OWN_PRICE = 2, LEAP_ALL_PRICE = 4, DEFENSIVE_PRICE = 2, ROOKIE_FACTOR = 5 };

/* The first five are enum route_use. */
enum ability { MOVE, HASTE, COWARDICE, TAKE, RANGED, LEAP, DEFENSIVE, ROOKIE, LEADER, HOUSE, ABILITIES };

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
struct draft {
    struct army_reader *reader;
    struct arena *memory;
    struct army_kind *kind;
    struct army_item *written[ABILITIES];
    int house_count;
};

static const struct direction *find_direction(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(directions); i++)
        if (word[0] == directions[i].name[0] && strcmp(word, directions[i].name) == 0) return &directions[i];
    return NULL;
}

static enum ability find_ability(const char *word)
{
    enum ability ability = MOVE;
    while (ability < ABILITIES && strcmp(word, ability_names[ability]) != 0)
        ability++;
    return ability;
}

static bool refuse_as_typo(struct army_reader *reader, const char *wanted, const char *meant)
{
    return reader_fail(reader, "\"%s\" is not %s. Did you mean \"%s\"?", reader_peek(reader).text, wanted,
                       meant);
}

static bool refuse_direction(struct army_reader *reader)
{
    struct army_word word = reader_peek(reader);
    if (find_ability(word.text) != ABILITIES)
        return reader_fail(reader,
                           "\"%s\" stands where a route should be. Put a semicolon between abilities, and "
                           "commas only between routes.",
                           word.text);
    for (size_t i = COMPASS_POINTS; i < COUNT_OF(directions); i++)
        if (word.text[0] && is_typo_of(word.text, directions[i].name))
            return refuse_as_typo(reader, "a direction", directions[i].name);
    return reader_expected(
        reader, "a route",
        "Write one like \"forward 2\", \"L 2:1\" or \"path n n ne\". The directions are forward, "
        "backward, sideways, cardinal, diagonal, diagonal-forward, diagonal-backward, all, "
        "and n ne e se s sw w nw.");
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
    if (!reader_number(reader, 1, ROUTE_MAX_LEG, &length))
        return reader_expected(reader, "a distance from 1 to 7",
                               "Write it like \"diagonal-forward 2\" or \"cardinal exactly 3\".");
    route_set_add_lines(set, direction->points, exactly ? length : 1, length);
    return true;
}

static bool read_bends(struct army_reader *reader, struct route_set *set)
{
    static const char cure[] = "An L has two legs from 1 to 7, as in \"L 2:1\".";
    int one_leg, other_leg;
    reader_spell(reader, "L ");
    if (!reader_number(reader, 1, ROUTE_MAX_LEG, &one_leg)) return reader_expected(reader, "a leg", cure);
    if (!reader_accept(reader, ":")) return reader_expected(reader, "a colon", cure);
    reader_spell(reader, ":");
    if (!reader_number(reader, 1, ROUTE_MAX_LEG, &other_leg)) return reader_expected(reader, "a leg", cure);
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
            return reader_expected(reader, "a step of a path",
                                   "Each is one of n ne e se s sw w nw, as in \"path n n ne\".");
        if (walk.length == ROUTE_MAX_STEPS)
            return reader_fail(reader, "A path is too long. Keep it to %d steps.", ROUTE_MAX_STEPS);
        walk = walk_on(walk, (enum compass)(point - directions), 1);
        reader_spell(reader, " ");
        reader_spell(reader, point->name);
        reader->at = word.end;
        word = reader_peek(reader);
    } while (!strchr(",;", word.text[0]));
    if (walk_revisits(walk))
        return reader_fail(reader,
                           "A path visits a square twice, or comes back to its start. Take out the loop.");
    route_set_add(set, walk);
    return true;
}

static bool read_routes(struct army_reader *reader, struct route_set *set)
{
    route_set_clear(set);
    for (const char *separator = " ";; separator = ", ") {
        reader_spell(reader, separator);
        bool read = reader_accept(reader, "l")      ? read_bends(reader, set)
                    : reader_accept(reader, "path") ? read_path(reader, set)
                                                    : read_lines(reader, set);
        if (!read) return false;
        if (set->overflowed)
            return reader_fail(reader, "An ability has too many routes. Keep each to %d.", ARMY_MAX_ROUTES);
        if (!reader_accept(reader, ",")) return true;
    }
}

static bool read_routed_ability(struct draft *draft, enum ability ability, int *price)
{
    struct army_kind *kind = draft->kind;
    bool only = (ability == TAKE || ability == RANGED) && reader_accept(draft->reader, "only");
    if (only) reader_spell(draft->reader, " only");
    struct route_set set;
    if (!read_routes(draft->reader, &set)) return false;

    struct route_list *list = &kind->routes[ability];
    list->routes = arena_allocate(draft->memory, (size_t)set.count, sizeof *list->routes);
    list->count = route_set_compile(&set, list->routes);
    kind->take_only |= only && ability == TAKE;
    kind->ranged_only |= only && ability == RANGED;
    if (ability == RANGED)
        *price = set.total_length + (only ? 0 : RANGED_SURCHARGE);
    else
        *price = only ? (set.count + 1) / 2 : set.count;
    return true;
}

static bool read_leap(struct draft *draft, int *price)
{
    bool own = reader_accept(draft->reader, "own");
    if (!own && !reader_accept(draft->reader, "all"))
        return reader_expected(draft->reader, "what it leaps", "Write \"leap own\" or \"leap all\".");
    reader_spell(draft->reader, own ? " own" : " all");
    draft->kind->leap = own ? LEAP_OWN : LEAP_ALL;
    *price = own ? LEAP_OWN_PRICE : LEAP_ALL_PRICE;
    return true;
}

static bool read_house_text(struct army_reader *reader)
{
    const char *end = strchr(reader->at, '"');
    if (!end)
        return reader_fail(reader, "A house ability's text is not closed. End it with \" on the same line.");
    size_t length = (size_t)(end - reader->at);
    if (utf8_count(reader->at, length) > ARMY_MAX_HOUSE_TEXT)
        return reader_fail(reader, "A house ability's text is too long. Keep it to %d characters.",
                           ARMY_MAX_HOUSE_TEXT);
    reader_spell(reader, " \"");
    buffer_add(&reader->spelled, reader->at, length + 1);
    reader->at = end + 1;
    return true;
}

static bool read_house(struct draft *draft, int *price)
{
    static const char cure[] =
        "Write a one-word name, a price and a quoted text: house Swap 6 \"Trades places with a friend.\"";
    struct army_reader *reader = draft->reader;
    if (++draft->house_count > ARMY_MAX_HOUSE)
        return reader_fail(reader, "A kind has too many house abilities. Keep it to %d.", ARMY_MAX_HOUSE);
    reader_spell(reader, " ");
    if (!reader_name(reader, draft->memory, " ;\"", "A house ability")) return false;
    reader_spell(reader, " ");
    if (!reader_number(reader, 0, ARMY_MAX_HOUSE_PRICE, price))
        return reader_expected(reader, "a price from 0 to 1000000", cure);
    if (!reader_accept(reader, "\"")) return reader_expected(reader, "a text in quotes", cure);
    return read_house_text(reader);
}

static bool refuse_ability(struct army_reader *reader)
{
    struct army_word word = reader_peek(reader);
    if (find_direction(word.text) || same_text(word.text, "l") || same_text(word.text, "path"))
        return reader_expected(reader, "an ability",
                               "Put an ability such as \"move\" before a route, and commas between routes.");
    for (enum ability ability = MOVE; ability < ABILITIES; ability++)
        if (is_typo_of(word.text, ability_names[ability]))
            return refuse_as_typo(reader, "an ability", ability_names[ability]);
    return reader_expected(
        reader, "an ability",
        "They are move, haste, cowardice, take, ranged, leap, defensive, rookie, leader and house.");
}

static bool read_ability(struct draft *draft)
{
    struct army_reader *reader = draft->reader;
    enum ability ability = find_ability(reader_peek(reader).text);
    if (ability == ABILITIES) return refuse_ability(reader);
    if (ability != HOUSE && draft->written[ability])
        return reader_fail(reader, "%s has \"%s\" twice. Write it once%s.", draft->kind->name,
                           ability_names[ability],
                           ability <= RANGED ? ", with commas between its routes" : "");
    reader_next(reader);
    reader_spell(reader, draft->kind->item_count > 0 ? "; " : " ");
    size_t start = reader->spelled.length;
    reader_spell(reader, ability_names[ability]);

    int price = ability == DEFENSIVE ? DEFENSIVE_PRICE : 0;
    if (ability <= RANGED && !read_routed_ability(draft, ability, &price)) return false;
    if (ability == LEAP && !read_leap(draft, &price)) return false;
    if (ability == HOUSE && !read_house(draft, &price)) return false;

    draft->written[ability] = &draft->kind->items[draft->kind->item_count++];
    *draft->written[ability] = (struct army_item){
        .text = arena_string(draft->memory, reader->spelled.data + start),
        .price = price,
        .house = ability == HOUSE,
    };
    return true;
}

/* NULL, or what is wrong and its cure, to follow the kind's name. */
static const char *find_conflict(const struct draft *draft)
{
    struct army_item *const *has = draft->written;
    if (has[LEADER] && has[DEFENSIVE]) return "is the Leader, which cannot be Defensive. Drop \"defensive\".";
    if (has[LEADER] && has[ROOKIE]) return "is the Leader, which cannot be a Rookie. Drop \"rookie\".";
    if (has[ROOKIE] && !has[MOVE])
        return "is a Rookie, which is priced by its \"move\". Give it one, or drop \"rookie\".";
    if (has[DEFENSIVE] && (has[TAKE] || has[RANGED]))
        return "is Defensive, so it never captures. Drop \"defensive\", or its \"take\" and \"ranged\".";
    if (has[TAKE] && has[RANGED] && (draft->kind->take_only || draft->kind->ranged_only))
        return "has both \"take\" and \"ranged\", so neither is its only way to capture. Drop one, or the "
               "word \"only\".";
    return NULL;
}

static void finish(const struct draft *draft)
{
    struct army_kind *kind = draft->kind;
    kind->has_haste = draft->written[HASTE];
    kind->defensive = draft->written[DEFENSIVE];
    kind->rookie = draft->written[ROOKIE];
    kind->leader = draft->written[LEADER];
    kind->has_house = draft->written[HOUSE];
    if (kind->rookie) draft->written[ROOKIE]->price = ROOKIE_FACTOR * draft->written[MOVE]->price;
    for (size_t i = 0; i < kind->item_count; i++)
        kind->price += kind->items[i].price;
}

bool army_read_abilities(struct army_reader *reader, struct arena *memory, struct army_kind *kind)
{
    struct draft draft = {.reader = reader, .memory = memory, .kind = kind};
    while (!reader_at_end(reader)) {
        if (reader_accept(reader, ";")) continue;
        if (!read_ability(&draft)) return false;
        if (!reader_at_end(reader) && !reader_accept(reader, ";"))
            return reader_expected(reader, "the end of the ability",
                                   "Put a semicolon between abilities, and a comma between routes.");
    }
    const char *conflict = find_conflict(&draft);
    if (conflict) return reader_fail(reader, "%s %s", kind->name, conflict);
    finish(&draft);
    return true;
}
