/* The routes of one ability: gathered form by form, each counted once, then compiled. */
#pragma once

#include "rules/army/army.h"

/* Clockwise, so that two points on is a right angle. */
enum compass { NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, COMPASS_POINTS };

enum { ROUTE_MAX_LEG = 7, ROUTE_MAX_STEPS = 14, ROUTE_SET_SLOTS = 2 * ARMY_MAX_ROUTES };

/* A list of steps, three bits each, the first lowest. Start from `{0}`. */
struct walk {
    uint64_t steps;
    int length;
};

struct walk walk_on(struct walk walk, enum compass point, int squares);
bool walk_revisits(struct walk walk);

struct route_set {
    struct walk walks[ARMY_MAX_ROUTES];
    uint16_t slots[ROUTE_SET_SLOTS]; /* a hash table of indexes into `walks`, plus one */
    int count;
    int total_length;
    bool overflowed; /* a route past ARMY_MAX_ROUTES was left out */
};

void route_set_clear(struct route_set *set);
void route_set_add(struct route_set *set, struct walk walk);
/* `points` has a bit for each enum compass. */
void route_set_add_lines(struct route_set *set, unsigned points, int shortest, int longest);
void route_set_add_bends(struct route_set *set, int one_leg, int other_leg);
/* `routes` has room for set->count. Returns how many of them fit on a board. They are sorted by where they
 * end, and otherwise stay as written. */
size_t route_set_compile(const struct route_set *set, struct route *routes);

/* The routes that end so far from their start, as a part of the list. */
struct route_list routes_ending(const struct route_list *list, int files, int ranks);
