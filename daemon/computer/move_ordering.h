/* The order in which alpha-beta tries steps: the likeliest to be best first. */
#pragma once

#include "daemon/computer/search.h"

enum { MOST_PLIES = 64, MOST_OPTIONS = 256 };

struct ordering {
    struct step killers[MOST_PLIES][2];             /* quiet steps that were lately best at each ply */
    int16_t history[2][SQUARE_COUNT][SQUARE_COUNT]; /* by colour, from and to */
    struct step *listed;                            /* room for the longest list so far */
    size_t room;
};

struct ranked_step {
    struct step step;
    int16_t gain; /* see struct evaluation */
    int32_t rank;
};

struct options {
    struct ranked_step items[MOST_OPTIONS];
    size_t count;
};

struct option_filter {
    struct step first; /* if it is legal */
    int ply;
    int least_gain; /* steps that gain less are left out */
};

void ordering_free(struct ordering *ordering);

/* Only the largest armies have more than MOST_OPTIONS steps, and then the lowest in rank are left out. */
void options_find(struct options *options, struct search *search, struct ordering *ordering,
                  const struct game_state *state, struct option_filter filter);

/* Brings the highest in rank of those from `place` on to that place. */
struct ranked_step options_next(struct options *options, size_t place);

/* The option at `place` was too good to allow, and those before it were not. */
void ordering_learn(struct ordering *ordering, const struct options *options, size_t place,
                    enum colour colour, int ply, int depth);
