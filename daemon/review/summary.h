/* What a game's reviewed turns add up to. */
#pragma once

#include "daemon/review/review.h"

enum { REVIEW_MOMENTS = 3 };

/* Errors and luck are graded as they are shown: in whole points of a hundred. */
enum { MISTAKE_POINTS = 5, BLUNDER_POINTS = 15, NOTABLE_LUCK_POINTS = 8 };

int chance_points(double chance);

struct player_totals {
    int turns;              /* that had steps */
    int mistakes, blunders; /* a blunder is not also a mistake */
    double luck, error;     /* sums */
};

/* Its pointers are into the turns. */
struct review_summary {
    struct player_totals players[2];
    int luckier, better; /* a player, or 0 if there is little in it */
    /* The worst mistakes and blunders, in the order of play. */
    const struct turn_review *moments[REVIEW_MOMENTS];
    size_t moment_count;
    const struct turn_review *biggest_roll; /* for good or ill; NULL if none was notable */
};

struct review_summary review_summarise(const struct turn_review *turns, size_t count);
