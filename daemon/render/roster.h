/* An army as it is drawn: its home ranks, and where each kind gets to on an empty board. */
#pragma once

#include "daemon/render/heading.h"
#include "rules/army/army.h"

/* What a kind can do on a square. Where several hold, a diagram shows the first, and a shot beside it. */
enum access {
    ACCESS_NONE,
    ACCESS_MOVE_OR_TAKE,
    ACCESS_MOVE,
    ACCESS_TAKE,
    ACCESS_FIRST_MOVE,
    ACCESS_IN_DANGER,
    ACCESS_SHOT,
    ACCESS_COUNT,
};

struct roster_kind {
    char letter;
    struct look look;
    const char *name, *price, *traits;
    struct reach reach;
};

struct roster {
    struct heading heading;
    int count;
    struct roster_kind kinds[ARMY_MAX_KINDS];
    uint8_t home[2][ARMY_FILES]; /* the front and back ranks, as indexes into `kinds` */
};

/* Of the square that many files to the right of the piece and ranks ahead of it. */
enum access roster_access(const struct roster_kind *kind, int files, int ranks);
bool roster_shoots(const struct roster_kind *kind, int files, int ranks);

/* To keep diagrams small, a line may stop short at the edge, where a number says how far it goes on. This is
 * the smallest radius from `least` that leaves nothing else out. */
int roster_radius(const struct roster_kind *kind, int least);
/* The number on that square of a diagram of that radius, or 0. */
int roster_line_beyond(const struct roster_kind *kind, int files, int ranks, int radius);

/* Whether any diagram shows it. */
bool roster_uses(const struct roster *roster, enum access access);
/* Unworded. ACCESS_NONE stands for the number at the end of a line. */
const char *access_meaning(enum access access);

void paint_roster(struct canvas *canvas, const struct roster *roster, const struct language *language);

/* An army has a Leader and others, so one kind alone is a piece that is being explained, with no home ranks.
 */
static inline bool roster_is_army(const struct roster *roster)
{
    return roster->count != 1;
}
