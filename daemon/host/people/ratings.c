#include "daemon/host/people/ratings.h"

#include <math.h>

#include "common/moment.h"
#include "daemon/host/people/glicko.h"

/* At this pace a well-known rating becomes provisional again after about a year without a game. */
#define IDLE_PERIOD (5 * DAY)

int whole_points(double points)
{
    return (int)lround(points);
}

void rating_age(const struct host *host, struct rating *rating)
{
    int64_t idle = host->date > rating->played ? host->date - rating->played : 0;
    rating->strength = glicko_idle(rating->strength, (double)idle / (double)IDLE_PERIOD);
}

struct rating rating_now(struct host *host, const char *community, const struct variant *variant,
                         const char *person)
{
    struct rating rating = {community, variant->name, {person, NULL}, NEWCOMER_STRENGTH, {0}, 0};
    if (rating_find(host->db, community, variant->name, person, &rating)) rating_age(host, &rating);
    return rating;
}

_Static_assert(PROVISIONAL_ABOVE == 110, "storage/tables/ratings.c and its index have the same figure");

static struct rating_table table_of(const struct host *host, const char *community, const char *variant)
{
    return (struct rating_table){community, variant, host->date, glicko_idle_growth(1 / (double)IDLE_PERIOD),
                                 PROVISIONAL_ABOVE * PROVISIONAL_ABOVE};
}

struct ratings ratings_ranked(struct host *host, const char *community, const char *variant, int64_t most)
{
    struct rating_table table = table_of(host, community, variant);
    struct ratings ranked = ratings_leading(host->db, &table, most);
    for (size_t i = 0; i < ranked.count; i++)
        rating_age(host, &ranked.items[i]);
    return ranked;
}

struct ranking_place place_in_ranking(struct host *host, const char *community, const char *variant,
                                      const char *person)
{
    struct rating_table table = table_of(host, community, variant);
    return rating_place(host->db, &table, person);
}
