/* Lists the turns with the best static scores: a roll may allow many thousands. */
#pragma once

#include "daemon/computer/search.h"

struct turn {
    struct step steps[COMPUTER_MOST_STEPS];
    size_t count;
    uint64_t key;   /* the same for the same steps in any order */
    double outlook; /* for the mover, with the misjudgement */
    int misjudgement;
};

struct shortlist {
    struct turn *turns; /* the best first */
    size_t count, capacity;
};

struct listing {
    uint64_t start; /* equal for two listings only if the same steps score the same in both */
    size_t width;   /* how many steps are followed up at each point in mid-turn */
    int64_t limit;  /* the count of nodes at which it stops, provided that it has a turn */
    bool misjudges;
    bool glances; /* it scores only the steps that look best to the evaluation's `glance` */
};

/* Adds to the list, which will not be empty. The game needs a step. False if some turn was left untried. */
bool turns_list(struct search *search, const struct game_state *state, struct listing listing,
                struct shortlist *list);

/* An outlook that is wrong by so many hundredths of a pawn. A win or a loss stays what it is. */
static inline double misjudged(double outlook, int misjudgement)
{
    if (!misjudgement || fabs(outlook) == 1) return outlook;
    return outlook_of_score(score_of_outlook(outlook) + misjudgement);
}

/* The state once the turn has been played. */
struct game_state turn_played(const struct game_state *state, const struct turn *turn);
