/* One score bracket of the Dutch system (FIDE Handbook C.04.3), whose labels C6 to C21 the code uses. */
#pragma once

#include "daemon/tournament/contender.h"
#include "daemon/tournament/matching.h"

/*
 * The players still unpaired, in order, are the matching's vertices: the movers, the residents, the residents
 * of the next bracket, and the rest. In an odd field, vertex `count` is the bye.
 */
struct bracket {
    const struct crosstable *table;
    const struct contender *players;
    struct matching *matching;
    int movers_end, residents_end, next_end, count;
    bool holds_bye; /* a lone downfloater from here gets the bye */
};

/* Keeps the candidates that are best by C6 to C21. */
void bracket_keep_best(const struct bracket *bracket);
/* Of those, keeps the first in FIDE's order of transpositions and exchanges. That settles the bracket's
 * pairs. */
void bracket_keep_earliest(const struct bracket *bracket);
