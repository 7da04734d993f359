/* The arithmetic of Glicko-2, after Glickman's "Example of the Glicko-2 system". */
#pragma once

#include "storage/tables/ratings.h"

#define NEWCOMER_STRENGTH ((struct strength){1500, 350, 0.06})

struct encounter {
    struct strength opponent;
    double score; /* 1, 0.5 or 0 */
};

/* After one rating period with these games, of which there is at least one. */
struct strength glicko_rate(struct strength player, const struct encounter *games, size_t count);
/* After that many periods, whole or not, with no game. Nobody gets more uncertain than a newcomer. */
struct strength glicko_idle(struct strength player, double periods);
/* What those periods add to the deviation squared, for each unit of volatility squared. */
double glicko_idle_growth(double periods);
