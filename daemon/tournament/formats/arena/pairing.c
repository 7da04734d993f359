/* Those who wait are lined up by standing, and each may meet one of the next few. Among all such pairings the
 * cheapest is found by dynamic programming, in time that is linear in the length of the line. */
#include "daemon/tournament/formats/arena/pairing.h"

#include <stdlib.h>

#include "common/memory.h"
#include "daemon/tournament/scorecards.h"

/* How far down the line an opponent may be. A mask has a bit for each of the next REACH who is taken. */
enum { REACH = 6, MASKS = 1 << REACH };

/* Each outweighs any sum of the kinds below it: first pair as many as possible, then leave out whoever was
 * paired last, and only then count places and colours. */
#define LEFT_OUT_COST (INT64_C(1) << 50)
#define SENIORITY_COST (INT64_C(1) << 32)
#define FORBIDDEN (-1)

struct waiter {
    int entrant;
    int ahead; /* how many of the whole field have more points, or as many and a higher rating */
    int order; /* among equals */
    const struct scorecard *card;
};

struct line {
    struct waiter *waiters;
    int count;
    int colour_cost; /* in places */
    bool allows_rematch;
};

static int entrants_ahead(const struct tournament_state *state, const struct scorecard *cards, int entrant)
{
    int points = cards[entrant].points, rating = entrant_numbered(state, entrant)->rating, ahead = 0;
    for (int i = 1; i <= state->entrant_count; i++)
        ahead +=
            cards[i].points > points || (cards[i].points == points && state->entrants[i - 1].rating > rating);
    return ahead;
}

static int by_standing(const void *left, const void *right)
{
    const struct waiter *a = left, *b = right;
    return a->ahead != b->ahead ? a->ahead - b->ahead : a->order - b->order;
}

/* At the start everyone is level, so the lot orders equals. Later, the order of entry does. */
static struct line line_up(const struct tournament_state *state, const struct scorecard *cards)
{
    const int *rank_of = state->rounds_paired == 0 ? seeding_of(state).rank_of : NULL;
    struct line line = {allocate((size_t)state->entrant_count + 1, sizeof *line.waiters),
                        .colour_cost = 1 + state->entrant_count / 4,
                        .allows_rematch = entrants_present(state) == 2};
    for (int i = 1; i <= state->entrant_count; i++)
        if (entrant_is_present(state, i) && !cards[i].is_playing)
            line.waiters[line.count++] =
                (struct waiter){i, entrants_ahead(state, cards, i), rank_of ? rank_of[i] : i, &cards[i]};
    qsort(line.waiters, (size_t)line.count, sizeof *line.waiters, by_standing);
    return line;
}

/* Of pairing the waiter at `index` with the one `step` further on, or with a step of 0 of leaving them out.
 */
static int64_t cost_of(const struct line *line, int index, int step)
{
    if (index + step >= line->count) return FORBIDDEN;
    const struct waiter *a = &line->waiters[index], *b = a + step;
    if (step == 0) return LEFT_OUT_COST + SENIORITY_COST * (MOST_TIMED_PAIRINGS - a->card->last_fixture);
    if (!line->allows_rematch &&
        (a->card->last_opponent == b->entrant || b->card->last_opponent == a->entrant))
        return FORBIDDEN;
    /* If both are owed the same colour, the one who is owed it less goes further out of balance. */
    int first = a->card->colour_balance, second = b->card->colour_balance;
    int64_t clash = first * second <= 0 ? 0 : abs(first) < abs(second) ? abs(first) : abs(second);
    return b->ahead - a->ahead + step + clash * clash * line->colour_cost;
}

static unsigned mask_after(unsigned mask, int step)
{
    return (mask | 1U << step) >> 1;
}

/* For each index and mask, the step that begins the cheapest way to pair the rest. The caller frees it. */
static uint8_t *cheapest_steps(const struct line *line)
{
    uint8_t *steps = allocate((size_t)line->count + 1, MASKS);
    int64_t totals[2][MASKS] = {{0}};
    for (int index = line->count - 1; index >= 0; index--) {
        int64_t costs[REACH + 1], *here = totals[index % 2];
        const int64_t *rest = totals[(index + 1) % 2];
        for (int step = 0; step <= REACH; step++)
            costs[step] = cost_of(line, index, step);
        for (unsigned mask = 0; mask < MASKS; mask++) {
            bool is_taken = mask & 1;
            here[mask] = rest[mask >> 1] + (is_taken ? 0 : costs[0]);
            for (int step = 1; step <= REACH && !is_taken; step++) {
                if (costs[step] == FORBIDDEN || mask & 1U << step) continue;
                int64_t total = costs[step] + rest[mask_after(mask, step)];
                if (total >= here[mask]) continue;
                here[mask] = total;
                steps[(size_t)index * MASKS + mask] = (uint8_t)step;
            }
        }
    }
    return steps;
}

/* Below 0 if White is due, and above if Black is. */
static int colour_due(const struct scorecard *card)
{
    return 3 * card->colour_balance + (card->games == 0 ? 0 : card->had_white_last ? 1 : -1);
}

static void add_pair(const struct tournament_state *state, struct fixtures *pairings,
                     const struct waiter *higher, const struct waiter *lower)
{
    int number = fixtures_made(state) + pairings->count + 1;
    int difference = colour_due(higher->card) - colour_due(lower->card);
    bool is_higher_white =
        difference != 0 ? difference < 0 : (number % 2 == 1) == (state->initial_colour == SEAT_WHITE);
    pairings->items[pairings->count] = (struct fixture){.round = state->rounds_paired + 1,
                                                        .board = pairings->count + 1,
                                                        .white = (is_higher_white ? higher : lower)->entrant,
                                                        .black = (is_higher_white ? lower : higher)->entrant};
    pairings->count++;
}

bool pair_waiting_players(const struct tournament_state *state, struct fixtures *pairings)
{
    struct scorecard *cards = scorecards_of(state);
    struct line line = line_up(state, cards);
    uint8_t *steps = cheapest_steps(&line);
    *pairings = (struct fixtures){
        arena_allocate(state->arena, (size_t)line.count / 2 + 1, sizeof(struct fixture)), 0};
    int room = MOST_TIMED_PAIRINGS - fixtures_made(state);
    unsigned mask = 0;
    for (int index = 0; index < line.count && pairings->count < room; index++) {
        int step = steps[(size_t)index * MASKS + mask];
        if (step > 0) add_pair(state, pairings, &line.waiters[index], &line.waiters[index + step]);
        mask = mask_after(mask, step);
    }
    free(steps);
    free(line.waiters);
    free(cards);
    return pairings->count > 0;
}
