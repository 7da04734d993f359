/* A person has a puzzle rating for each game, in every community alike. A puzzle's own rating never changes.
 */
#pragma once

#include "daemon/host/host.h"
#include "rules/variants.h"
#include "storage/tables/exercises.h"

/* A line near their rating that they have not had lately, and that is not `except`, which may be NULL. It is
 * noted as seen. NULL if there is none. */
const char *puzzle_choose(struct host *host, const char *person, const struct variant *variant,
                          const char *except);

struct puzzle_rating_change {
    int before, after;
};

struct puzzle_rating_change puzzle_rate(struct host *host, const char *person, const struct variant *variant,
                                        int difficulty, bool is_solved);
