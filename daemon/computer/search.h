/* What every kind of search shares: its level, its budget, its own random numbers and its table. */
#pragma once

#include "daemon/computer/levels.h"
#include "daemon/computer/transposition_table.h"
#include "rules/evaluation/evaluation.h"

struct search {
    const struct level *level;
    const struct evaluation *evaluation;
    const struct repetitions *repetitions; /* may be NULL */
    const atomic_bool *abandoned;          /* may be NULL */
    int64_t nodes, budget;
    int64_t listing_budget; /* for listing the turns to choose from, in a game with dice */
    uint64_t seed;
    int noise; /* in hundredths of a pawn */
    struct transposition_table table;
    struct score_tables tables;
};

/* Release it with search_end. */
struct search *search_begin(const struct game_state *state, const struct level *level, uint64_t seed);
void search_end(struct search *search);

static inline bool search_past(const struct search *search, int64_t nodes)
{
    return search->nodes >= nodes ||
           (search->abandoned && atomic_load_explicit(search->abandoned, memory_order_relaxed));
}

static inline bool search_spent(const struct search *search)
{
    return search_past(search, search->budget);
}

/* For a second look, once a turn has been chosen. */
static inline void search_renew_half_budget(struct search *search)
{
    search->budget = search->nodes + search->budget / 2;
}

/* Makes a number that looks random out of any other. */
static inline uint64_t scramble(uint64_t number)
{
    number = (number + 1) * UINT64_C(0x9e3779b97f4a7c15);
    number = (number ^ number >> 31) * UINT64_C(0xd6e8feb86659fd93);
    return number ^ number >> 32;
}

static inline uint64_t step_key(struct step step)
{
    return scramble((uint64_t)step.from | (uint64_t)step.to << 8 | (uint64_t)step.shot << 16 |
                    (uint64_t)(uint8_t)step.letter << 24);
}

/* By how much this search overrates a step of the turn that it is choosing, or underrates it. */
static inline int search_misjudgement(const struct search *search, struct step step)
{
    uint64_t random = scramble(search->seed ^ step_key(step));
    return search->noise * ((int)(random & 0xffff) - (int)(random >> 48)) / 0xffff;
}

/* How often a turn of the real game has begun from the position with that key. */
int search_times_seen(const struct search *search, uint64_t key);

/* From -1 to 1, for `player`, without looking ahead. The game may be over. */
double search_outlook(struct search *search, const struct game_state *state, int player);
