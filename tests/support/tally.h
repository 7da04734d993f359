/* The score of a match, with 95% confidence intervals, and with the luck of the dice taken out. */
#pragma once

#include "rules/game.h"

struct tally {
    int games, draws;
    double points;
    double fair_points, fair_squares; /* the sums of each game's points less its luck, and of their squares */
};

/* Shares from 0 to 1. */
struct interval {
    double mean, low, high;
};

/* `points` is 0, 0.5 or 1. */
void tally_add(struct tally *tally, double points, double luck);
void tally_merge(struct tally *tally, const struct tally *other);

/* Wilson's interval, which is on the wide side where there are draws. */
struct interval tally_score(const struct tally *tally);

/* Student's interval for the points less the luck. It needs two games. */
struct interval tally_fair_score(const struct tally *tally);

/*
 * How many points player 1 gains by this roll, against the average roll. The guess comes from a shallow
 * search, but however poor it is, its expected value is 0: taking it off a score narrows the interval and
 * adds no bias.
 */
double luck_of_roll(const struct game_state *state, int first, int second);
