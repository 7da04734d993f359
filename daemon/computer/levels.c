#include "daemon/computer/levels.h"

#include "daemon/computer/choose_with_dice.h"
#include "daemon/computer/choose_without_dice.h"

enum { FAR = 32 };

/* With dice, looking further gains little, so the levels are also kept apart by how well they judge. */
static const struct level levels[COMPUTER_LEVELS] = {
    {.effort = 4, .turns = 1, .noise = 500, .careless_percent = 40},
    {.effort = 8, .turns = 1, .noise = 200},
    {.effort = 30, .turns = FAR, .noise = 200},
    {.effort = 150, .turns = FAR, .noise = 110},
    {.effort = 2000, .turns = FAR},
};

static const struct level careless = {.effort = 1, .turns = 1, .noise = 2000, .careless = true};

const struct level *level_numbered(int number)
{
    return &levels[larger(1, smaller(number, COMPUTER_LEVELS)) - 1];
}

void level_choose(const struct game_state *state, const struct repetitions *repetitions,
                  const struct level *level, uint64_t seed, const atomic_bool *abandoned,
                  struct chosen_turn *turn)
{
    /* One seed may serve a whole game. */
    seed = scramble(seed) + state->turns;
    bool careless_percent = scramble(~seed) % 100 < (uint64_t)level->careless_percent;
    struct search *search = search_begin(state, careless_percent ? &careless : level, seed);
    search->repetitions = repetitions;
    search->abandoned = abandoned;
    if (state->variant->dice)
        choose_with_dice(search, state, turn);
    else
        choose_without_dice(search, state, turn);
    search_end(search);
}
