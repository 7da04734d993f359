/* A channel's ladder with its rungs and recent games, and the rules for who may challenge whom. It lives in
 * the host's arena. */
#pragma once

#include "common/moment.h"
#include "daemon/host/community/refusals.h"
#include "storage/tables/ladders.h"

enum { LADDER_REACH = 3, MOST_RUNGS = 500 };

#define DEFENDER_REST (2 * DAY)
#define CHALLENGER_REST DAY /* unless they won */
#define PAIR_REST (7 * DAY)
/* For a defender whose game came to nothing. A longer one would let friends shield them with challenges that
 * they withdraw. */
#define SHORT_REST HOUR
#define IDLE_AFTER (14 * DAY)
#define DROPPED_AFTER (90 * DAY)

struct loaded_ladder {
    struct ladder_row
        row; /* its number is 0 if the channel has had none; the terms are then the usual ones */
    struct rungs rungs;
    int64_t *places; /* as they were read. They stay put when people move, so that few rows change */
    struct ladder_games games;
    int64_t now; /* on its network's clock */
};

NEVER_NULL struct loaded_ladder *ladder_at(struct host *host, const struct venue *venue);
/* Stores the rungs whose place has changed. */
void ladder_save_order(struct host *host, struct loaded_ladder *ladder);

/* From 1; 0 for someone who is not on it. */
size_t rung_number(const struct loaded_ladder *ladder, const char *person);

static inline struct rung *rung_at(const struct loaded_ladder *ladder, size_t number)
{
    return &ladder->rungs.items[number - 1];
}

static inline bool rung_is_away(const struct loaded_ladder *ladder, const struct rung *rung)
{
    return rung->away_until > ladder->now;
}

/* A ban takes nobody's rung at once, since the moderator who made it may be on the rung below. */
bool rung_is_banned(struct host *host, const struct loaded_ladder *ladder, const struct rung *rung);

/* What a person's ladder games hold them to. */
struct engagements {
    int64_t challenge, defence;             /* open games, or 0 */
    int64_t challenger_rest, defender_rest; /* what is left of each pause */
};

struct engagements engagements_of(const struct loaded_ladder *ladder, const char *person);
/* Whether they have had no ladder game for that long, vacations apart. */
bool rung_is_idle(const struct loaded_ladder *ladder, const struct rung *rung, int64_t span);

/* These change nothing. The first asks whether the person may challenge at all. */
struct host_result ladder_check_challenger(struct host *host, const struct loaded_ladder *ladder,
                                           const char *challenger);
struct host_result ladder_check_challenge(struct host *host, const struct loaded_ladder *ladder,
                                          const char *challenger, const struct person *defender);
/* The highest rung that the one on that rung can reach. */
size_t highest_in_reach(struct host *host, const struct loaded_ladder *ladder, size_t number);
