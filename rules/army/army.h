/* Chess Evolved armies: read from text, checked, priced, and compiled for move generation. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/arena.h"
#include "rules/army/error.h"

enum {
    ARMY_FILES = 8,
    ARMY_PIECES = 16,
    ARMY_MAX_KINDS = ARMY_PIECES, /* every kind has to be placed */
    ARMY_MAX_DEFENSIVE = 2,
    ARMY_STANDARD_PRICE = 268,

    /* Our own limits. The standard army is 321 bytes and has at most 52 routes in one ability. */
    ARMY_MAX_TEXT = 16384,     /* bytes, as pasted and as rewritten */
    ARMY_MAX_NAME = 60,        /* characters, for an army, a kind or a house ability */
    ARMY_MAX_ROUTES = 512,     /* in one ability; every line and every L together are 448 */
    ARMY_MAX_HOUSE = 8,        /* house abilities of one kind */
    ARMY_MAX_HOUSE_TEXT = 500, /* characters */
    ARMY_MAX_HOUSE_PRICE = 1000000,
};

/* The abilities that are written with routes. */
enum route_use { ROUTES_MOVE, ROUTES_HASTE, ROUTES_COWARDICE, ROUTES_TAKE, ROUTES_RANGED, ROUTE_USES };

/* The first five are enum route_use. */
enum ability {
    ABILITY_MOVE,
    ABILITY_HASTE,
    ABILITY_COWARDICE,
    ABILITY_TAKE,
    ABILITY_RANGED,
    ABILITY_LEAP,
    ABILITY_DEFENSIVE,
    ABILITY_ROOKIE,
    ABILITY_LEADER,
    ABILITY_HOUSE,
    ABILITIES
};

enum leap { LEAP_NONE, LEAP_OWN, LEAP_ALL };

/* A route as White walks it. Square sets have a1 as bit 0 and h8 as bit 63. */
struct route {
    uint64_t origins; /* where it can start and stay on the board; never empty */
    uint64_t between; /* what it passes over when it starts on `first_origin` */
    uint8_t first_origin;
    uint8_t length;
    int8_t files, ranks; /* how far it ends toward the h-file, and toward the enemy */
};

/* Routes that fit nowhere on a board are paid for, but not listed. */
struct route_list {
    struct route *routes;
    size_t count;
};

/* One line of a kind's bill, in the order written. */
struct army_item {
    const char *text; /* "take only diagonal-forward 1", or a whole `house NAME PRICE "TEXT"` */
    int price;
    enum ability ability;
};

enum { ARMY_MAX_ITEMS = ROUTE_USES + 4 + ARMY_MAX_HOUSE };

struct army_kind {
    char letter; /* a capital, never X */
    const char *name;
    struct route_list routes[ROUTE_USES];
    enum leap leap;
    bool has_haste;
    bool take_only, ranged_only;
    bool defensive, rookie, leader, has_house;
    struct army_item items[ARMY_MAX_ITEMS];
    size_t item_count;
    int price;  /* of one piece */
    int placed; /* how many the army starts with */
};

/* The first price in a pasted text that is not what the rules make it. */
struct misprint {
    int line; /* 0 if there is none */
    int printed, price;
};

/* Read-only once parsed, so threads may share one. It owns every string and route that it points to. */
struct army {
    const char *name;
    /* The army spelled and spaced in the standard way, every line ended by a line feed: `army`, each
       `piece`, `front`, `back`. Its lines are the record's `army` lines, and it parses to the same army. */
    const char *text;
    struct army_kind kinds[ARMY_MAX_KINDS];
    size_t kind_count;
    uint8_t front[ARMY_FILES], back[ARMY_FILES]; /* indexes into `kinds`, from the a-file */
    int price;
    struct misprint misprint;
    bool has_house, has_cowardice;
    const struct army_kind *kind_by_letter['Z' - 'A' + 1];
    struct arena memory;
};

/* Takes our own spelling or the published notation, as people paste it: in a code fence, in any letter case,
   with blank lines, CRLF, any encoding that an editor saves, odd spaces, curly quotes, trailing semicolons,
   or run together on one line. Returns NULL and fills in `error` (which may be NULL) if the army is refused.
   Release the result with army_free. */
struct army *army_parse(const char *text, size_t length, struct army_error *error);
void army_free(struct army *army); /* NULL is fine */
/* In place of army_free: the army that is returned lasts as long as the arena. NULL gives NULL. */
struct army *army_move_to(struct arena *arena, struct army *army);

/* The kind with that letter, in either case, or NULL. */
static inline const struct army_kind *army_find_kind(const struct army *army, char letter)
{
    unsigned index = (unsigned)((letter | 0x20) - 'a');
    return index < COUNT_OF(army->kind_by_letter) ? army->kind_by_letter[index] : NULL;
}

bool army_is_standard(const struct army *army);

/* Whether its `move`, `haste` and `cowardice` routes capture as well as move. */
static inline bool army_kind_captures_when_moving(const struct army_kind *kind)
{
    return !kind->take_only && !kind->ranged_only && !kind->defensive;
}

/* The armies that come with the program, all at ARMY_STANDARD_PRICE and without house abilities. */
struct shipped_army {
    const char *name;  /* as on its `army` line */
    const char *alias; /* one lower-case word, to be typed in place of the name */
    const char *text;  /* equal to the parsed army's `text` */
};

enum { SHIPPED_ARMIES = 5 }; /* the standard army is the first */

const struct shipped_army *army_shipped(size_t index);
const struct shipped_army *army_find_shipped(const char *name); /* by name or alias, in any case; or NULL */
const char *army_standard_text(void);
/* Never NULL. Release it with army_free. */
struct army *army_parse_shipped(const struct shipped_army *shipped);

/* Where a kind gets to on an empty board, for diagrams. */
enum { REACH_RADIUS = 7, REACH_SPAN = 2 * REACH_RADIUS + 1 };

enum reach_mark {
    REACH_MOVE = 1 << ROUTES_MOVE,
    REACH_HASTE = 1 << ROUTES_HASTE,
    REACH_COWARDICE = 1 << ROUTES_COWARDICE,
    REACH_TAKE = 1 << ROUTES_TAKE,
    REACH_RANGED = 1 << ROUTES_RANGED, /* shot from the centre, after a move */
};

struct reach {
    /* marks[REACH_RADIUS + ranks toward the enemy][REACH_RADIUS + files toward h], of enum reach_mark */
    uint8_t marks[REACH_SPAN][REACH_SPAN];
    int radius;                /* of the farthest mark; 0 for a kind that cannot move */
    bool captures_when_moving; /* whether MOVE, HASTE and COWARDICE squares are captures too */
};

void army_kind_reach(const struct army_kind *kind, struct reach *reach);

/* 'P', 'N', 'B', 'R', 'Q' or 'K' if the kind moves and captures as that standard piece does, else '\0'. */
char army_kind_moves_like(const struct army_kind *kind);
