/* The limits on what a rating can gain, so that none can be farmed. docs/players/ratings.md gives the rules.
 * They apply to net gains: a loss makes room again, which keeps the ratings of regular opponents sound. */
#pragma once

#include "daemon/host/people/ratings.h"

enum {
    MOST_FROM_ONE_OPPONENT = 250, /* and the most that can be lost to one */
    MOST_FROM_NEWCOMERS = 350,    /* all of them together */
};

/* Whether the person has yet to play enough in that rating's community and game for a win over them to count
 * in full. */
bool opponent_is_newcomer(struct host *host, const struct rating *own, const char *opponent);

/* What to rate a game against, when the opponent plays from another community. */
struct strength guest_strength(struct host *host, const struct rating *own, const struct rating *guest,
                               enum halves halves);

struct rating_claim {
    const char *opponent;
    bool is_against_newcomer;
    double earned;   /* by Glicko-2 */
    double replaced; /* the change that the same game made before, if it is being rated again */
};

/* Returns the change that the rating may have, and counts it towards the caps. */
double rating_grant(struct host *host, const struct rating *own, struct rating_claim claim);
