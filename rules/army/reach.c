/* What a kind looks like on an empty board. */
#include "rules/army/army.h"

#include <stdlib.h>

void army_kind_reach(const struct army_kind *kind, struct reach *reach)
{
    *reach = (struct reach){.captures_when_moving = army_kind_captures_when_moving(kind)};
    for (enum route_use use = ROUTES_MOVE; use < ROUTE_USES; use++) {
        for (size_t i = 0; i < kind->routes[use].count; i++) {
            const struct route *route = &kind->routes[use].routes[i];
            reach->marks[REACH_RADIUS + route->ranks][REACH_RADIUS + route->files] |= (uint8_t)(1 << use);
            if (abs(route->ranks) > reach->radius) reach->radius = abs(route->ranks);
            if (abs(route->files) > reach->radius) reach->radius = abs(route->files);
        }
    }
}

/* The marks that a standard piece has at that offset from itself. */
static unsigned standard_marks(char piece, int files, int ranks)
{
    bool straight = (files == 0) != (ranks == 0);
    bool slanted = files != 0 && abs(files) == abs(ranks);
    switch (piece) {
    case 'P': return ranks != 1 || abs(files) > 1 ? 0 : files == 0 ? REACH_MOVE : REACH_TAKE;
    case 'N': return abs(files * ranks) == 2 ? REACH_MOVE : 0;
    case 'B': return slanted ? REACH_MOVE : 0;
    case 'R': return straight ? REACH_MOVE : 0;
    case 'Q': return straight || slanted ? REACH_MOVE : 0;
    default: return (straight || slanted) && abs(files) <= 1 && abs(ranks) <= 1 ? REACH_MOVE : 0;
    }
}

static bool reaches_like(const struct reach *reach, char piece)
{
    for (int ranks = -REACH_RADIUS; ranks <= REACH_RADIUS; ranks++) {
        for (int files = -REACH_RADIUS; files <= REACH_RADIUS; files++) {
            unsigned marks = reach->marks[REACH_RADIUS + ranks][REACH_RADIUS + files];
            if (piece == 'P' && files == 0 && ranks == 2) marks &= ~(unsigned)REACH_HASTE;
            /* The standard army's own bishops stop one short of the far corner. */
            bool forgiven = marks == 0 && (abs(files) == REACH_RADIUS || abs(ranks) == REACH_RADIUS);
            if (marks != standard_marks(piece, files, ranks) && !forgiven) return false;
        }
    }
    return true;
}

static bool moves_in_straight_lines(const struct army_kind *kind)
{
    for (size_t i = 0; i < kind->routes[ROUTES_MOVE].count; i++) {
        const struct route *route = &kind->routes[ROUTES_MOVE].routes[i];
        if (route->length != abs(route->files) && route->length != abs(route->ranks)) return false;
    }
    return true;
}

static bool travels_like(const struct army_kind *kind, char piece)
{
    if (army_kind_captures_when_moving(kind) == (piece == 'P')) return false;
    if (piece == 'N') return kind->leap == LEAP_ALL;
    return kind->leap == LEAP_NONE && moves_in_straight_lines(kind);
}

char army_kind_moves_like(const struct army_kind *kind)
{
    struct reach reach;
    army_kind_reach(kind, &reach);
    for (const char *piece = "PNBRQK"; *piece; piece++)
        if (travels_like(kind, *piece) && reaches_like(&reach, *piece)) return *piece;
    return '\0';
}
