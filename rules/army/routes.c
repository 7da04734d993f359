#include "rules/army/routes.h"

#include <string.h>

enum { BITS_PER_STEP = 3, BOARD_SIDE = 8, ENDS = REACH_SPAN * REACH_SPAN };

static const int8_t file_change[COMPASS_POINTS] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int8_t rank_change[COMPASS_POINTS] = {1, 1, 0, -1, -1, -1, 0, 1};

static enum compass step_of(struct walk walk, int index)
{
    return (enum compass)(walk.steps >> (BITS_PER_STEP * index) & (COMPASS_POINTS - 1));
}

struct walk walk_on(struct walk walk, enum compass point, int squares)
{
    for (int i = 0; i < squares; i++)
        walk.steps |= (uint64_t)point << (BITS_PER_STEP * walk.length++);
    return walk;
}

bool walk_revisits(struct walk walk)
{
    for (int start = 0; start < walk.length; start++) {
        int files = 0, ranks = 0;
        for (int i = start; i < walk.length; i++) {
            files += file_change[step_of(walk, i)];
            ranks += rank_change[step_of(walk, i)];
            if (files == 0 && ranks == 0) return true;
        }
    }
    return false;
}

void route_set_clear(struct route_set *set)
{
    memset(set->slots, 0, sizeof set->slots);
    set->count = 0;
    set->total_length = 0;
    set->overflowed = false;
}

void route_set_add(struct route_set *set, struct walk walk)
{
    uint64_t mixed = (walk.steps << 4 | (uint64_t)walk.length) * UINT64_C(0x9e3779b97f4a7c15);
    size_t slot = (size_t)(mixed >> 48) % ROUTE_SET_SLOTS;
    for (; set->slots[slot]; slot = (slot + 1) % ROUTE_SET_SLOTS) {
        const struct walk *known = &set->walks[set->slots[slot] - 1];
        if (known->steps == walk.steps && known->length == walk.length) return;
    }
    if (set->count == ARMY_MAX_ROUTES) {
        set->overflowed = true;
        return;
    }
    set->walks[set->count++] = walk;
    set->slots[slot] = (uint16_t)set->count;
    set->total_length += walk.length;
}

void route_set_add_lines(struct route_set *set, unsigned points, int shortest, int longest)
{
    for (enum compass point = NORTH; point < COMPASS_POINTS; point++)
        for (int length = shortest; length <= longest && (points >> point & 1); length++)
            route_set_add(set, walk_on((struct walk){0}, point, length));
}

void route_set_add_bends(struct route_set *set, int one_leg, int other_leg)
{
    for (enum compass out = NORTH; out < COMPASS_POINTS; out += 2) {
        for (enum compass turn = EAST; turn <= WEST; turn += 4) {
            enum compass across = (out + turn) % COMPASS_POINTS;
            route_set_add(set, walk_on(walk_on((struct walk){0}, out, one_leg), across, other_leg));
            route_set_add(set, walk_on(walk_on((struct walk){0}, out, other_leg), across, one_leg));
        }
    }
}

/* How far a walk strays from its start in each direction, and where it ends. */
struct extent {
    int west, east, south, north;
    int files, ranks;
};

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static struct extent extent_of(struct walk walk)
{
    struct extent extent = {0};
    for (int i = 0; i < walk.length; i++) {
        extent.files += file_change[step_of(walk, i)];
        extent.ranks += rank_change[step_of(walk, i)];
        extent.west = larger(extent.west, -extent.files);
        extent.east = larger(extent.east, extent.files);
        extent.south = larger(extent.south, -extent.ranks);
        extent.north = larger(extent.north, extent.ranks);
    }
    return extent;
}

static uint64_t origins_of(struct extent extent)
{
    uint64_t files = (UINT64_C(0xff) << extent.west) & (UINT64_C(0xff) >> extent.east);
    uint64_t ranks =
        (UINT64_MAX << (BOARD_SIDE * extent.south)) & (UINT64_MAX >> (BOARD_SIDE * extent.north));
    return files * UINT64_C(0x0101010101010101) & ranks;
}

static uint64_t squares_between(struct walk walk, int square)
{
    uint64_t between = 0;
    for (int i = 0; i + 1 < walk.length; i++) {
        square += file_change[step_of(walk, i)] + BOARD_SIDE * rank_change[step_of(walk, i)];
        between |= UINT64_C(1) << square;
    }
    return between;
}

static int end_order(int files, int ranks)
{
    return (REACH_RADIUS + ranks) * REACH_SPAN + REACH_RADIUS + files;
}

static int order_of(const struct route *route)
{
    return end_order(route->files, route->ranks);
}

/* A counting sort, since armies are compiled each time that their game is read. */
static void sort_by_end(const struct route *routes, size_t count, struct route *sorted)
{
    uint16_t places[ENDS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        places[order_of(&routes[i]) + 1]++;
    for (int end = 1; end < ENDS; end++)
        places[end] += places[end - 1];
    for (size_t i = 0; i < count; i++)
        sorted[places[order_of(&routes[i])]++] = routes[i];
}

struct route_list routes_ending(const struct route_list *list, int files, int ranks)
{
    if (list->count == 0) return *list;
    int wanted = end_order(files, ranks);
    struct route *first = list->routes, *end = first + list->count;
    for (size_t left = list->count; left > 1; left -= left / 2)
        first += order_of(first + left / 2 - 1) < wanted ? left / 2 : 0;
    size_t count = 0;
    while (first + count < end && order_of(first + count) == wanted)
        count++;
    return (struct route_list){first, count};
}

size_t route_set_compile(const struct route_set *set, struct route *routes)
{
    struct route unsorted[ARMY_MAX_ROUTES];
    size_t count = 0;
    for (int i = 0; i < set->count; i++) {
        struct extent extent = extent_of(set->walks[i]);
        if (extent.west + extent.east >= BOARD_SIDE || extent.south + extent.north >= BOARD_SIDE) continue;
        int first_origin = extent.west + BOARD_SIDE * extent.south;
        unsorted[count++] = (struct route){
            .origins = origins_of(extent),
            .between = squares_between(set->walks[i], first_origin),
            .first_origin = (uint8_t)first_origin,
            .length = (uint8_t)set->walks[i].length,
            .files = (int8_t)extent.files,
            .ranks = (int8_t)extent.ranks,
        };
    }
    sort_by_end(unsorted, count, routes);
    return count;
}
