/* A channel's daily puzzle: when it comes, and what solving it earns. exercises.h plays it. */
#pragma once

#include "common/calendar.h"
#include "daemon/host/result.h"
#include "rules/variants.h"
#include "storage/tables/daily_puzzles.h"
#include "storage/tables/schedule.h"

/* A solver gets a point for each try that they have left. */
enum { DAILY_TRIES = 3 };

struct daily_news {
    struct host_result access; /* if that is refused, the rest is empty */
    struct daily_puzzle daily;
    bool is_new_edition;
    struct daily_puzzle before; /* with a new edition; it has no line before the first */
};

/* For the actor's channel. `variant` may be NULL, for each game in turn. The first comes at once, as does one
 * that is overdue. */
struct daily_news host_start_daily_puzzle(struct host *host, const struct actor *actor,
                                          const struct variant *variant, int64_t time_of_day,
                                          const char *zone);
/* Scores are kept, and the last puzzle can still be solved. */
struct host_result host_stop_daily_puzzle(struct host *host, const struct actor *actor);
struct daily_news host_daily_puzzle_due(struct host *host, const struct timer *timer);

/* The channel's or, in a direct chat that has none, the one that the actor last took part in. */
bool daily_puzzle_for(struct host *host, const struct actor *actor, struct daily_puzzle *daily);
int64_t daily_puzzle_next(const struct daily_puzzle *daily);

/* With their tries at the latest edition. It is not stored. */
struct daily_score daily_score_now(struct host *host, const struct daily_puzzle *daily,
                                   const struct person *person);
/* 0 once they have let an edition go by, or have failed the latest. */
int64_t daily_streak(const struct daily_puzzle *daily, const struct daily_score *score);
void daily_note_solved(struct host *host, struct daily_puzzle *daily, struct daily_score *score);
