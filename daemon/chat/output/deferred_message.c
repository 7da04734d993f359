#include "daemon/chat/output/deferred_message.h"

#include "adapters/network.h"
#include "storage/tables/game_views.h"
#include "storage/tables/schedule.h"

/* Long enough for every level but the highest, and short enough that a press needs no placeholder. */
#define LONGEST_DEFERRAL (PROMPT_ANSWER_MS * 2 / 3)

void message_defer(struct host *host, const struct game_row *game, struct bytes board,
                   struct deferred_message message)
{
    struct buffer packed = {.arena = host_arena(host)};
    pack_text(&packed, message.words);
    pack_bytes(&packed, message.scene);
    origin_pack(&packed, message.origin ? message.origin : &(struct origin){0});
    if (message.origin && message.origin->confirmation) pack_u32(&packed, message.origin->confirmation);
    game_view_store_board(host->db, game->number, board, buffer_bytes(&packed));

    const char *network = network_of(host, game->seats[SEAT_A].venue.channel);
    timer_set(host->db, &(struct timer){DEFERRAL_TIMER, game->number, network,
                                        host_clock(host, network) + LONGEST_DEFERRAL});
}

struct deferred_message message_take_deferred(struct host *host, const struct game_row *game)
{
    struct game_view view = game_view_of(host->db, game->number);
    struct deferred_message message = {0};
    if (view.deferred.length == 0) return message;
    game_view_store_board(host->db, game->number, view.scene, (struct bytes){0});
    timer_cancel(host->db, DEFERRAL_TIMER, game->number);

    struct unpacker in = {.rest = view.deferred};
    message.words = unpack_text(&in);
    message.scene = unpack_bytes(&in);
    struct origin origin = origin_unpack(&in);
    if (in.rest.length > 0) origin.confirmation = unpack_u32(&in);
    if (origin.message) message.origin = arena_bytes(host_arena(host), &origin, sizeof origin);
    return unpacked_whole(&in) ? message : (struct deferred_message){0};
}
