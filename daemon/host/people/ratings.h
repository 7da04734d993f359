/* Ratings: Glicko-2 for each game and community. Each game is one rating period. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "storage/tables/ratings.h"

/* For a rated game that has just been closed. Each seat is rated in its own community. It does nothing for a
 * game that was aborted, void or never played. */
void ratings_settle(struct host *host, const struct loaded_game *loaded);

/* As it stands today. Someone who has no rated game there has a newcomer's, with an empty tally. */
struct rating rating_now(struct host *host, const char *community, const struct variant *variant,
                         const char *person);
/* Grows a stored rating's deviation for the time since its last game. */
void rating_age(const struct host *host, struct rating *rating);

/* Everyone who is rated there, as of today: the highest first, but provisional ratings after all others. */
struct ratings ratings_ranked(struct host *host, const char *community, const char *variant);

static inline bool deviation_is_provisional(double deviation)
{
    return deviation > 110;
}

/* As it is shown. */
int whole_points(double points);
