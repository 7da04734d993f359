#include "tests/support/shown_game.h"

#include <stdlib.h>

#include "tests/support/armies.h"
#include "tests/support/rules_play.h"

static void roll_and_show(struct shown_game *game, const struct scene_options *options)
{
    while (game_needs(&game->state) == NEEDS_ROLL)
        play_random_event(&game->state, &game->seed, NULL, &game->events);
    scene_build(&game->scene, &game->state, &game->events, options);
}

void shown_game_start(struct shown_game *game, const struct variant *variant, unsigned seed,
                      const struct scene_options *options)
{
    *game = (struct shown_game){.seed = seed};
    struct game_setup setup = {0};
    for (unsigned i = 0; i < 2 && variant->uses_armies; i++)
        setup.armies[i] = game->armies[i] = army_of(army_shipped((seed + i) % SHIPPED_ARMIES)->text);
    if (game_start(&game->state, variant, &setup, NULL)) abort();
    roll_and_show(game, options);
}

bool shown_game_advance(struct shown_game *game, const struct scene_options *options)
{
    if (game_needs(&game->state) == NEEDS_NOTHING) return false;
    game->events.count = 0;
    do {
        play_random_event(&game->state, &game->seed, NULL, &game->events);
    } while (game_needs(&game->state) == NEEDS_STEP && game_mid_turn(&game->state));
    roll_and_show(game, options);
    return true;
}

void shown_game_free(struct shown_game *game)
{
    army_free(game->armies[0]);
    army_free(game->armies[1]);
}
