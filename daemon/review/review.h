/*
 * Tells luck from skill, one turn at a time. This folder has no I/O, threads or state of its own, and the
 * same arguments give the same review. Chances are expected points, from 0 to 1: a draw is half a point.
 */
#pragma once

#include "daemon/computer/computer.h"

/* An effort is the most that one turn may cost, in units of about a millisecond. */
enum { REVIEW_EFFORT = 250 };

/* A turn as it happened. */
struct played_turn {
    const struct game_state *before;       /* before any roll */
    const struct repetitions *repetitions; /* at that moment, or NULL */
    uint8_t dice[2];                       /* 0 where there is none */
    const struct step *steps;              /* legal, and a whole turn; or none, for a pass or a resignation */
    size_t step_count;
};

struct turn_review {
    int number; /* as game_turn_number() */
    int move;   /* as `history` numbers pairs of turns */
    int player;
    uint8_t dice[2];
    uint64_t key;               /* game_position_key() before the roll */
    struct game_state position; /* after the roll, where `played` and `best` begin. It borrows its armies */
    struct chosen_turn played, best;

    /* All for `player`: */
    double luck;   /* the chance with this roll, less the mean over all rolls */
    double error;  /* the chance after the best turn, less that after the one played; never negative */
    double chance; /* after the turn */
};

/* REVIEW_EFFORT, or less for a long game, so that none takes much over half a minute. */
int review_effort(size_t turns);

/* `abandoned` may be NULL. Once it is set, the call soon returns, with figures that mean nothing. */
void review_turn(const struct played_turn *turn, int effort, const atomic_bool *abandoned,
                 struct turn_review *review);

/* The chances of `player` in a position, as a review finds them. The game may need anything, or be over. */
double review_chance(const struct game_state *state, int player, int effort);

static inline double chance_for(const struct turn_review *turn, int player)
{
    return turn->player == player ? turn->chance : 1 - turn->chance;
}
