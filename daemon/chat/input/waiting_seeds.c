#include "daemon/chat/input/waiting_seeds.h"

#include "common/packing.h"
#include "daemon/chat/input/respond.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/restored.h"
#include "storage/tables/conversations.h"

enum { MOST_WAITING = 16 };

/* Stored. */
enum flag {
    IS_ACCEPT = 1,
    NAMES_ARMY = 2,
    IS_MODERATOR = 4,
    MODERATES_ONLY_CHANNEL = 8,
    IS_DIRECT = 16,
    IS_UNLISTED = 32,
    IS_ACTION = 64
};

static uint8_t flags_of(const struct incoming *message, const struct game_refusal *refusal)
{
    return (uint8_t)((refusal->loaded->game.stage == GAME_OFFERED ? IS_ACCEPT : 0) |
                     (refusal->amount ? NAMES_ARMY : 0) | (message->is_moderator ? IS_MODERATOR : 0) |
                     (message->moderates_only_channel ? MODERATES_ONLY_CHANNEL : 0) |
                     (message->is_direct ? IS_DIRECT : 0) | (message->is_unlisted ? IS_UNLISTED : 0) |
                     (message->kind == INCOMING_ACTION ? IS_ACTION : 0));
}

bool seed_wait(const struct request *request, const struct game_refusal *refusal)
{
    struct host *host = request->host;
    const struct incoming *message = request->message;
    int64_t game = refusal->loaded->game.number;
    if (waiting_seeds_of(host->db, game).count >= MOST_WAITING) return false;
    struct buffer detail = {.arena = host_arena(host)};
    origin_pack(&detail, &request->origin);
    pack_text(&detail, request->sender.name);
    pack_text(&detail, request->invitation);
    pack_text(&detail, refusal->text);
    pack_u8(&detail, flags_of(message, refusal));
    pack_u64(&detail, (uint64_t)message->time);
    pack_u64(&detail, (uint64_t)request->received);
    memo_store(host->db, waiting_seed_key(host->db, game, request->sender.id, message->id),
               (struct memo){buffer_bytes(&detail), NULL, message->time});
    return true;
}

static void try_again(struct host *host, int64_t game, const struct waiting_seed *seed,
                      const struct command *accept, const struct command *ready)
{
    struct unpacker in = {.rest = seed->detail};
    struct incoming message = {.text = ""};
    struct request request = {.host = host, .message = &message, .rest = "", .origin = origin_unpack(&in)};
    request.sender = request.origin.sender = (struct person){seed->key.person, unpack_text(&in)};
    request.invitation = unpack_text(&in);
    struct army_choice army = {.text = unpack_text(&in)};
    uint8_t flags = unpack_u8(&in);
    army.is_named = flags & NAMES_ARMY;
    message.kind = flags & IS_ACTION ? INCOMING_ACTION : INCOMING_COMMAND;
    message.id = request.origin.message;
    message.channel = request.origin.venue.channel;
    message.is_moderator = flags & IS_MODERATOR;
    message.moderates_only_channel = flags & MODERATES_ONLY_CHANNEL;
    message.is_direct = flags & IS_DIRECT;
    message.is_unlisted = flags & IS_UNLISTED;
    message.time = (int64_t)unpack_u64(&in);
    request.received = (int64_t)unpack_u64(&in);
    request.command = flags & IS_ACCEPT ? accept : ready;
    request.loaded = loaded_game_read(host, game);
    if (!request.loaded || in.damaged) return;
    request.origin.confirmation = host_confirmation(host, request.loaded, request_actor(&request));
    respond(&request, flags & IS_ACCEPT ? host_accept(host, request.loaded, request_new_seat(&request), army)
                                        : host_ready(host, request.loaded, request_actor(&request)));
}

void seeds_try_again(struct host *host, int64_t game, const struct command *accept,
                     const struct command *ready)
{
    struct waiting_seeds seeds = waiting_seeds_of(host->db, game);
    for (size_t i = 0; i < seeds.count; i++)
        memo_drop(host->db, seeds.items[i].key);
    for (size_t i = 0; i < seeds.count; i++)
        try_again(host, game, &seeds.items[i], accept, ready);
}
