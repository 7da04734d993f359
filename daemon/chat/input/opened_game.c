#include "daemon/chat/input/opened_game.h"

#include <stdlib.h>

#include "common/packing.h"
#include "common/strings.h"
#include "daemon/host/games/loaded_game.h"

#define OPEN_IN_CHANNEL (10 * MINUTE)

static bool waits(const struct seat_summary *it)
{
    return stage_waits_for(it->stage, it->to_act, it->seat, it->marks[it->seat]);
}

void game_note_opened(struct host *host, struct memo_key key, struct opened_game opened)
{
    struct seat_summaries own = seat_summaries_of(host->db, key.person, NULL);
    struct buffer detail = {.arena = host_arena(host)};
    pack_u64(&detail, (uint64_t)opened.number);
    pack_u64(&detail, (uint64_t)opened.revision);
    pack_u64(&detail, (uint64_t)game_last_ended(host->db, key.person, NULL));
    for (const struct seat_summary *it = own.items; it < own.items + own.count; it++) {
        pack_u64(&detail, (uint64_t)it->game);
        pack_u8(&detail, (uint8_t)it->stage);
        pack_u8(&detail, waits(it));
    }
    memo_store(host->db, key, (struct memo){.detail = buffer_bytes(&detail), .date = host->date});
}

/* `then` lists the games as they were, in the same order, and is read up to this one. */
static bool is_news(const struct seat_summary *now, struct unpacker *then)
{
    while (then->rest.length > 0 && !then->damaged) {
        int64_t game = (int64_t)unpack_u64(then);
        uint8_t stage = unpack_u8(then), waited = unpack_u8(then);
        if (game == now->game) return stage != now->stage || (waits(now) && !waited);
    }
    return true;
}

struct opened_game game_opened(struct host *host, struct memo_key key)
{
    struct memo memo;
    int64_t holds = same_text(key.place, DIRECT_PLACE) ? CONVERSATION_KEPT : OPEN_IN_CHANNEL;
    if (!memo_find(host->db, key, &memo) || llabs(host->date - memo.date) > holds)
        return (struct opened_game){0};
    struct unpacker in = {.rest = memo.detail};
    struct opened_game opened = {.number = (int64_t)unpack_u64(&in)};
    opened.revision = (int64_t)unpack_u64(&in);
    int64_t ended_then = (int64_t)unpack_u64(&in), ended = game_last_ended(host->db, key.person, NULL);
    if (opened.number > 0 && ended != ended_then && ended != opened.number) return (struct opened_game){0};
    struct seat_summaries own = seat_summaries_of(host->db, key.person, NULL);
    for (const struct seat_summary *it = own.items; it < own.items + own.count; it++)
        if (is_news(it, &in) && it->game != opened.number) return (struct opened_game){0};
    return opened;
}
