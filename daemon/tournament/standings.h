/* The order of a tournament's players, with the tie-breaks of FIDE Handbook C.07 (1 March 2026). */
#pragma once

#include "daemon/tournament/tie_breaks.h"

struct tie_break_value {
    struct tie_break rule;
    /* For direct encounter, the place that it gives among the tied, or 0 if it decides nothing. */
    int64_t hundredths;
};

struct standing {
    int player;
    int place;          /* shared by those whom nothing separates */
    int score;          /* half points */
    int games;          /* played; only where the format is_timed */
    bool scores_double; /* the same: in the next game */
    int tie_break_count;
    struct tie_break_value tie_breaks[MOST_TIE_BREAKS]; /* in the order in which they apply */
    /* These are only in a format's standings. */
    bool has_dropped_out; /* or never played: such rows come last, have no place and can win nothing */
    bool is_annulled;     /* the results against this player do not count */
};

/* Those that apply unless others are chosen. A round robin has no Buchholz. */
struct tie_breaks usual_tie_breaks(enum tournament_system system);
struct tie_breaks crosstable_tie_breaks(const struct crosstable *table);
/* One row a player, best first. A game in progress counts for nothing. The caller frees the array. */
struct standing *standings_compute(const struct crosstable *table);
