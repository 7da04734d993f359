#include "adapters/matrix/sync/pruning.h"

#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/incoming/undecryptable.h"
#include "adapters/matrix/rooms/choices.h"
#include "common/moment.h"

/* Someone who comes back sooner may still be using the same keys. */
#define KEPT_AFTER_PARTING (30 * DAY)

struct left_rooms {
    struct bot *bot;
    int64_t before;
    struct table forgotten;
};

static void forget_if_long_left(const char *id, void *value, void *context)
{
    struct left_rooms *left = context;
    struct room *room = value;
    if (room->is_joined || room->is_forgotten || room->absent_since >= left->before) return;
    room_forget(left->bot, room);
    table_put(&left->forgotten, id, room);
}

void prune_store(struct bot *bot)
{
    struct left_rooms left = {.bot = bot, .before = wall_time() - KEPT_AFTER_PARTING};
    table_each(&bot->rooms, forget_if_long_left, &left);
    if (table_count(&left.forgotten)) {
        undecryptable_forget_rooms(bot, &left.forgotten);
        megolm_forget_rooms(bot->store, &left.forgotten);
    }
    table_free(&left.forgotten, NULL);
    if (bot->crypto) crypto_forget_parted(bot->crypto, left.before);
    choices_prune(bot);
}
