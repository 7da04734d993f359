/* Ratings: Glicko-2 for each game and community. Each game is one rating period. */
#pragma once

#include "daemon/host/host.h"
#include "rules/game.h"
#include "storage/tables/ratings.h"

/* As it stands today. Someone who has no rated game there has a newcomer's, with an empty tally. */
struct rating rating_now(struct host *host, const char *community, const struct variant *variant,
                         const char *person);
/* Grows a stored rating's deviation for the time since its last game. */
void rating_age(const struct host *host, struct rating *rating);

/* The first few who are rated there, as of today: the highest first, but provisional ratings after all
 * others. */
struct ratings ratings_ranked(struct host *host, const char *community, const char *variant, int64_t most);
struct ranking_place place_in_ranking(struct host *host, const char *community, const char *variant,
                                      const char *person);

enum { PROVISIONAL_ABOVE = 110 };

static inline bool deviation_is_provisional(double deviation)
{
    return deviation > PROVISIONAL_ABOVE;
}

/* As it is shown. */
int whole_points(double points);
