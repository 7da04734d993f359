#include "tests/support/shown_game.h"

#include <stdlib.h>
#include <string.h>

static size_t below(struct shown_game *game, size_t limit)
{
    return (size_t)nrand48(game->random) % limit;
}

static void roll_and_show(struct shown_game *game, const struct scene_options *options)
{
    while (game_needs(&game->state) == NEEDS_ROLL) {
        int first = 1 + (int)below(game, 6);
        int second = game->state.variant->dice == 2 ? 1 + (int)below(game, 6) : 0;
        game_roll(&game->state, first, second, NULL, &game->happenings);
    }
    scene_build(&game->scene, &game->state, &game->happenings, options);
}

void shown_game_start(struct shown_game *game, const struct variant *variant, unsigned seed,
                      const struct scene_options *options)
{
    *game = (struct shown_game){.random = {0x330E, (unsigned short)seed, (unsigned short)(seed >> 16)}};
    struct game_setup setup = {0};
    for (unsigned i = 0; i < 2 && variant->uses_armies; i++) {
        const char *text = army_shipped((seed + i) % SHIPPED_ARMIES)->text;
        setup.armies[i] = game->armies[i] = army_parse(text, strlen(text), NULL);
    }
    if (game_start(&game->state, variant, &setup, NULL)) abort();
    roll_and_show(game, options);
}

bool shown_game_advance(struct shown_game *game, const struct scene_options *options)
{
    if (game_needs(&game->state) == NEEDS_NOTHING) return false;
    game->happenings.count = 0;
    do {
        size_t count;
        struct step *steps = game_all_steps(&game->state, &count);
        game_step_unchecked(&game->state, steps[below(game, count)], NULL, &game->happenings);
        free(steps);
    } while (game_needs(&game->state) == NEEDS_STEP && game_mid_turn(&game->state));
    roll_and_show(game, options);
    return true;
}

void shown_game_free(struct shown_game *game)
{
    army_free(game->armies[0]);
    army_free(game->armies[1]);
}
