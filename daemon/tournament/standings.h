/* The order of a tournament's players, with the tie-breaks of FIDE Handbook C.07 (1 March 2026). */
#pragma once

#include "daemon/tournament/crosstable.h"

/* The tie-breaks are in the order in which they apply. A round robin has no Buchholz. */
struct standing {
    int player;
    int place;            /* shared by those whom nothing separates */
    int score;            /* half points */
    int buchholz_cut;     /* half points */
    int buchholz;         /* half points */
    int sonneborn_berger; /* quarter points */
    int encounter;        /* the place that direct encounter gives among the tied; 0 if it decides nothing */
    int wins;
    bool has_dropped_out; /* only in a format's standings, where such rows come last and can win nothing */
};

/* One row a player, best first. A game in progress counts for nothing. The caller frees the array. */
struct standing *standings_compute(const struct crosstable *table);
