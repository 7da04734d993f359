#include "daemon/computer/search.h"

#include <stdlib.h>

#include "common/memory.h"

/* With no dice to vary a game, even the best level has to vary its opening. */
enum { OPENING_TURNS = 8, OPENING_NOISE = 24, LEAST_NOISE = 3 };
enum { FULL_BOARD = 32, ENTRIES_PER_EFFORT = 256 };

/* Noise shrinks as pieces leave and as one side gets ahead, or it would drown the small gains that finish a
 * game. */
static int noise_of(struct search *search, const struct game_state *state)
{
    int pieces = smaller(squares_count(position_occupied(&state->position)), FULL_BOARD);
    int most = search->level->noise * search->evaluation->noise_percent / 100;
    int noise = (int)(most * (1 - fabs(search_outlook(search, state, 1))) * pieces / FULL_BOARD);
    return larger(noise, !state->variant->dice && state->turns < OPENING_TURNS ? OPENING_NOISE : LEAST_NOISE);
}

struct search *search_begin(const struct game_state *state, const struct level *level, uint64_t seed)
{
    struct search *search = allocate(1, sizeof *search);
    search->level = level;
    search->seed = scramble(seed);
    search->evaluation = state->variant->evaluation;
    search->evaluation->prepare(&search->tables, state);
    search->budget = (int64_t)level->effort * search->tables.nodes_per_effort;
    search->noise = noise_of(search, state);
    int least = level->careless ? 0 : search->evaluation->least_listing_effort;
    search->listing_budget = (int64_t)search->tables.nodes_per_effort * larger(level->effort, 4 * least) / 4;
    transposition_open(&search->table, (size_t)larger(level->effort, least) * ENTRIES_PER_EFFORT);
    return search;
}

void search_end(struct search *search)
{
    transposition_close(&search->table);
    free(search);
}

int search_times_seen(const struct search *search, uint64_t key)
{
    int times = 0;
    for (size_t i = 0; search->repetitions && i < search->repetitions->count; i++)
        times += search->repetitions->keys[i] == key;
    return times;
}

double search_outlook(struct search *search, const struct game_state *state, int player)
{
    search->nodes++;
    struct game_result result = game_result(state);
    if (result.reason) return !result.winner ? 0 : result.winner == player ? 1 : -1;
    double outlook = outlook_of_score(search->evaluation->score(&search->tables, state));
    return game_player(state) == player ? outlook : -outlook;
}
