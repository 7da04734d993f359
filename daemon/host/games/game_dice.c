#include "daemon/host/games/game_dice.h"

#include <inttypes.h>
#include <string.h>

static void keep_chain(struct host *host, struct game_row *game, const struct chain *chain)
{
    game->chain = (struct bytes){arena_bytes(host_arena(host), chain->bytes, CHAIN_BYTES), CHAIN_BYTES};
}

struct link game_dice_commit(struct host *host, struct game_row *game, const struct key_generation *keys)
{
    struct chain chain;
    struct link commitment;
    chain_create(keys, &chain, &commitment);
    keep_chain(host, game, &chain);
    game->earlier_rolls = game->rolls;
    return commitment;
}

bool game_dice_roll(struct host *host, struct loaded_game *loaded, size_t dice, struct roll *roll)
{
    struct game_row *game = &loaded->game;
    const struct key_generation *keys = loaded_game_keys(host, loaded);
    struct chain chain;
    if (keys && game->chain.length == CHAIN_BYTES && game->last_message) {
        memcpy(chain.bytes, game->chain.data, CHAIN_BYTES);
        if (roll_make(keys, &chain, game->rolls - game->earlier_rolls + 1, game->last_message, dice, roll)) {
            game->rolls++;
            keep_chain(host, game, &chain);
            return true;
        }
    }
    db_refuse(host->db, "game %" PRId64 " cannot roll: its chain is damaged, or was made with other keys",
              game->number);
    return false;
}
