/* One score group of the Dutch system: the unpaired players on one score (residents), and those left over
 * from higher groups (movers). FIDE Handbook C.04.3 calls it a bracket, and the code uses its labels C6 to
 * C21. */
#pragma once

#include "daemon/tournament/formats/swiss/matching.h"
#include "daemon/tournament/formats/swiss/player.h"

/*
 * The players still unpaired, in order, are the matching's vertices: the movers, the residents, the residents
 * of the next group, and the rest. In an odd field, vertex `count` is the bye.
 */
struct score_group {
    const struct crosstable *table;
    const struct swiss_player *players;
    struct matching *matching;
    int movers_end, residents_end, next_end, count;
    bool holds_bye; /* a lone downfloater from here gets the bye */
};

/* Keeps the candidates that are best by C6 to C21. */
void score_group_keep_best(const struct score_group *group);
/* Of those, keeps the first in FIDE's order of transpositions and exchanges. That settles the group's
 * pairs. */
void score_group_keep_earliest(const struct score_group *group);
