/* Looks ahead in a game without dice, where a turn is one move and the players take turns. */
#pragma once

#include "daemon/computer/move_ordering.h"

/* A win scores SCORE_WIN less the plies to it, which is above any evaluation. */
enum { SCORE_WIN = SCORE_MAX + 1000, SCORE_BEYOND = SCORE_WIN + 1000 };

struct tree {
    struct search *search;
    struct ordering ordering;
    uint64_t path[MOST_PLIES]; /* the keys of the positions from the root on */
};

/* Scores matter only between alpha and beta. */
struct window {
    int alpha, beta;
};

/*
 * The score of making a step at `ply`, for the player who makes it, with `depth` more plies and then the
 * captures played out. It means nothing if the budget is spent by the end.
 */
int alpha_beta(struct tree *tree, const struct game_state *state, struct step step, struct window window,
               int depth, int ply);

/* The same score, with no look at the replies. */
int static_step_score(struct search *search, const struct game_state *state, struct step step);
