#include "daemon/host/games/restored.h"

#include <sodium.h>
#include <string.h>

#include "common/packing.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/game_dice.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/new_game.h"
#include "daemon/host/games/seat_kinds.h"
#include "rules/notation/notation.h"

/* How long after the post a message's own date is held against it. A chat server whose clock is slow must not
 * lock its players out. */
#define EARLY_MESSAGE_WINDOW (30 * SECOND)
/* Nobody can move before the post, and every open game gets one at once. */
#define RESTORE_GRACE (10 * MINUTE)
#define COMPUTER_POLL SECOND

enum { CONFIRMATION_BASE = 1 << 30 };

/* The chain is part of it, so a turn that was played after one restore is not replayed on the old chain by
 * another. */
static uint32_t hash_of(struct host *host, const struct loaded_game *loaded, const char *message)
{
    const struct game_row *game = &loaded->game;
    struct buffer facts = {.arena = host_arena(host)};
    pack_text(&facts, message);
    pack_u64(&facts, (uint64_t)game->number);
    pack_u64(&facts, (uint64_t)game->created);
    pack_u64(&facts, (uint64_t)game->revision);
    pack_bytes(&facts, game->state);
    pack_bytes(&facts, game->chain);
    pack_text(&facts, loaded->question.about);
    for (size_t i = 0; i < loaded->draft.count; i++)
        pack_text(&facts, step_text(loaded->draft.items[i]).text);

    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)facts.data, facts.length, NULL, 0);
    return CONFIRMATION_BASE +
           unpack_u32(&(struct unpacker){.rest = {hash, sizeof hash}}) % CONFIRMATION_BASE;
}

static bool is_before_post(struct host *host, const struct game_row *game, const struct actor *actor)
{
    if (game->restore_stage != RESTORE_NONE) return true;
    return actor->sent != 0 && actor->sent < game->restore_announced &&
           wait_clock(host, game) - game->began < EARLY_MESSAGE_WINDOW;
}

struct host_result restore_check(struct host *host, const struct loaded_game *loaded,
                                 const struct actor *actor)
{
    if (!actor->is_reread)
        return is_before_post(host, &loaded->game, actor)
                   ? game_refuse(host, loaded, REFUSED_BEFORE_RESTORE_POST)
                   : NOT_REFUSED;
    return actor->confirmation == hash_of(host, loaded, actor->message)
               ? NOT_REFUSED
               : game_refuse(host, loaded, REFUSED_UNCONFIRMED);
}

struct host_result restore_check_provisional(struct host *host, const struct loaded_game *loaded,
                                             const struct actor *actor)
{
    bool is_replaying = actor->is_reread && loaded->game.restore_stage == RESTORE_REREADING;
    return is_replaying ? NOT_REFUSED : restore_check(host, loaded, actor);
}

uint32_t host_confirmation(struct host *host, const struct loaded_game *loaded, const struct actor *actor)
{
    return host_refused(restore_check(host, loaded, actor)) ? 0 : hash_of(host, loaded, actor->message);
}

/* NULL if the game will reveal no more links. */
static const struct key_generation *keys_for_fresh_chain(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    if (game->chain.length == 0 || (game->stage == GAME_PLAYING && loaded->variant->dice == 0)) return NULL;
    return loaded_game_keys(host, loaded);
}

/* Writes the record's line for it too. */
static const struct signed_commitment *sign(struct buffer *line, const struct key_generation *keys,
                                            int64_t game, const struct link *link)
{
    struct signed_commitment commitment = {link_text(link), record_write_commit(line, keys, game, link)};
    return arena_bytes(line->arena, &commitment, sizeof commitment);
}

static const struct signed_commitment *commit_afresh(struct host *host, struct loaded_game *loaded)
{
    struct game_row *game = &loaded->game;
    const struct key_generation *keys = keys_for_fresh_chain(host, loaded);
    if (!keys) return NULL;
    struct link link = game_dice_commit(host, game, keys);
    struct buffer line = {.arena = host_arena(host)};
    const struct signed_commitment *commitment = sign(&line, keys, game->number, &link);
    record_append(host->db, game, line.data, NULL);
    return commitment;
}

const struct signed_commitment *commitment_unannounced(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    if (game->restore_stage != RESTORE_ANNOUNCING) return NULL;
    const struct key_generation *keys = keys_for_fresh_chain(host, loaded);
    struct chain chain;
    struct link first;
    if (!keys || game->chain.length != CHAIN_BYTES) return NULL;
    memcpy(chain.bytes, game->chain.data, CHAIN_BYTES);
    if (!chain_link(keys, &chain, 1, &first)) return NULL;
    struct link link = link_before(&first);
    sodium_memzero(&first, sizeof first);
    return sign(&(struct buffer){.arena = host_arena(host)}, keys, game->number, &link);
}

struct host_result host_resume_restored(struct host *host, const struct timer *timer)
{
    struct loaded_game *loaded = loaded_game_read(host, timer->subject);
    if (!loaded || !game_is_open(&loaded->game)) return NOT_REFUSED;
    struct game_row *game = &loaded->game;
    /* A person's message must come between a fresh commitment and its first roll. */
    if (game_plays_by_itself(game)) {
        timer_set(host->db, &(struct timer){RESTORED_TIMER, game->number, timer->clock,
                                            host_clock(host, timer->clock) + COMPUTER_POLL});
        return NOT_REFUSED;
    }

    const struct signed_commitment *commitment = commit_afresh(host, loaded);
    game->restore_stage = RESTORE_ANNOUNCING;
    loaded_game_drop_draft(loaded);
    wait_resume(game, wait_clock(host, game));
    wait_begin(host, game);
    game->grace = RESTORE_GRACE;
    return game_save_with_event(host, loaded,
                                (struct game_event){.type = GAME_RESTORED, .commitment = commitment});
}
