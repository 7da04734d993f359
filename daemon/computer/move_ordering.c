#include "daemon/computer/move_ordering.h"

#include <stdlib.h>

#include "common/memory.h"

enum { MOST_HISTORY = 1 << 13, RANK_KILLER = 1 << 14, RANK_GAIN = 1 << 15, RANK_FIRST = 1 << 20 };

void ordering_free(struct ordering *ordering)
{
    free(ordering->listed);
}

static size_t list_steps(struct search *search, struct ordering *ordering, const struct game_state *state)
{
    size_t count = game_list_steps(state, ordering->listed, ordering->room);
    search->nodes += search->tables.listing_cost;
    if (count <= ordering->room) return count;
    ordering->room = count + GAME_STEPS_USUAL;
    ordering->listed = reallocate(ordering->listed, ordering->room, sizeof *ordering->listed);
    return list_steps(search, ordering, state);
}

static int rank_of(const struct ordering *ordering, enum colour colour, struct step step, int gain,
                   const struct option_filter *filter)
{
    if (step_equal(step, filter->first)) return RANK_FIRST;
    if (gain) return gain > 0 ? RANK_GAIN + gain : gain - MOST_HISTORY;
    for (int i = 0; i < 2; i++)
        if (step_equal(step, ordering->killers[filter->ply][i])) return RANK_KILLER - i;
    return ordering->history[colour][step.from][step.to];
}

/* Keeps the better half, and returns the rank that a further step has to beat. */
static int halve(struct options *options)
{
    for (size_t place = 0; place < MOST_OPTIONS / 2; place++)
        options_next(options, place);
    options->count = MOST_OPTIONS / 2;
    return options->items[options->count - 1].rank;
}

void options_find(struct options *options, struct search *search, struct ordering *ordering,
                  const struct game_state *state, struct option_filter filter)
{
    size_t count = list_steps(search, ordering, state);
    search->nodes += (int64_t)count / 32;
    options->count = 0;
    int floor = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        struct step step = ordering->listed[i];
        int gain = search->evaluation->gain(&search->tables, state, step);
        if (gain < filter.least_gain) continue;
        int rank = rank_of(ordering, game_colour(state), step, gain, &filter);
        if (rank <= floor) continue;
        if (options->count == MOST_OPTIONS) {
            floor = halve(options);
            search->nodes += MOST_OPTIONS / 2;
        }
        options->items[options->count++] = (struct ranked_step){step, (int16_t)gain, rank};
    }
}

struct ranked_step options_next(struct options *options, size_t place)
{
    size_t best = place;
    for (size_t i = place + 1; i < options->count; i++)
        if (options->items[i].rank > options->items[best].rank) best = i;
    struct ranked_step next = options->items[best];
    options->items[best] = options->items[place];
    options->items[place] = next;
    return next;
}

void ordering_learn(struct ordering *ordering, const struct options *options, size_t place,
                    enum colour colour, int ply, int depth)
{
    if (options->items[place].gain) return;
    struct step *killers = ordering->killers[ply], best = options->items[place].step;
    if (!step_equal(best, killers[0])) {
        killers[1] = killers[0];
        killers[0] = best;
    }
    int bonus = smaller(16 * depth * depth, MOST_HISTORY / 8);
    for (size_t i = 0; i <= place; i++) {
        if (options->items[i].gain) continue;
        int16_t *history = &ordering->history[colour][options->items[i].step.from][options->items[i].step.to];
        *history = (int16_t)(*history + (i == place ? bonus : -bonus) - *history * bonus / MOST_HISTORY);
    }
}
