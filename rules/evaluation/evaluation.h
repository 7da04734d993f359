/*
 * What a game tells the computer beyond its rules: how good a position is, and how it is best searched.
 *
 * A score is in hundredths of a pawn of standard chess. Each game scales its own, so that equal scores mean
 * about equal chances in all of them.
 */
#pragma once

#include <math.h>

#include "rules/evaluation/neural_net.h"
#include "rules/game.h"

enum { SCORE_MAX = 20000, LETTERS = 26 };

/* A figure for the middle game and one for the ending. */
struct phased {
    int middle, end;
};

/* Tables that are computed once for a search. Squares are as White sees them. */
struct score_tables {
    int nodes_per_effort; /* the nodes that make one unit of effort, which takes about a millisecond */
    int listing_cost,
        threat_cost; /* without dice: the nodes that game_list_steps and is_threatened count as */
    const struct neural_net *network; /* with dice; the tuner puts its own here */
    union {
        struct phased placement[KIND_COUNT][SQUARE_COUNT];
        struct {
            int worth[LETTERS];
            struct phased placement[LETTERS][SQUARE_COUNT];
        } armies[2]; /* by colour */
    };
};

/* Fitted by the tuner, to turn outlooks into the winning chances that self-play bears out. */
struct calibration {
    double scale, power;
};

struct evaluation {
    void (*prepare)(struct score_tables *tables, const struct game_state *state);
    /* For the player to act, at any moment of a game in progress. */
    int (*score)(const struct score_tables *tables, const struct game_state *state);
    /* Scales the levels' misjudgements. The more the dice decide, the more it takes to tell levels apart. */
    int noise_percent;
    struct calibration calibration;

    /* Games without dice: */

    /* About the most that a step wins at once; 0 if it is quiet, and less if it loses. */
    int (*gain)(const struct score_tables *tables, const struct game_state *state, struct step step);
    /* Whether the player to act has to save their king or Leader. */
    bool (*is_threatened)(const struct game_state *state);
    /* Makes a null move. False where zugzwang is likely. */
    bool (*skip_turn)(struct game_state *state);

    /* Games with dice: */

    /* What `score` gives the network. With scores_ignore_roll, it is for the start of a turn only. */
    void (*describe)(const struct score_tables *tables, const struct game_state *state,
                     struct features *features);
    /* Optional: a quicker and rougher `score`. Below the root, only the steps that it likes best are scored.
     */
    int (*glance)(const struct game_state *state);
    /* Optional: a key for the state that affects later turns and is not in game_position_key. */
    uint64_t (*hidden_state_key)(const struct game_state *state);
    /* The same steps get the same score whatever was rolled, and whether or not they finish the turn. */
    bool scores_ignore_roll;
    /* About how many times as much it costs to look one turn further. */
    int growth;
    /* What every level spends on listing its own turns, where a win may hide among thousands of them. */
    int least_listing_effort;
};

/* An outlook is an expected result, which can be averaged over rolls as a score cannot: -1 is a certain loss,
 * and 1 a certain win. */
enum { OUTLOOK_SPREAD = 800 };

static inline double outlook_of_score(int score)
{
    return score / sqrt((double)score * score + OUTLOOK_SPREAD * OUTLOOK_SPREAD);
}

static inline int score_of_outlook(double outlook)
{
    double score = OUTLOOK_SPREAD * outlook / sqrt(fmax(1 - outlook * outlook, 1e-9));
    return (int)fmax(-SCORE_MAX, fmin(SCORE_MAX, score));
}

/* The points that a player can expect, from 0 to 1. A draw is half a point. */
static inline double chance_of_outlook(struct calibration calibration, double outlook)
{
    if (fabs(outlook) >= 1) return outlook > 0;
    double lead = calibration.scale * pow(atanh(fabs(outlook)), calibration.power);
    return (1 + copysign(tanh(lead), outlook)) / 2;
}

static inline int larger(int a, int b)
{
    return a > b ? a : b;
}

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}
