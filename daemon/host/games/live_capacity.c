#include "daemon/host/games/live_capacity.h"

#include "common/strings.h"
#include "daemon/host/games/clocks.h"

int64_t prompts_in_time(struct network_rate rate)
{
    /* A measured interval is a little out, and 5,010 ms must not halve what 5,000 would allow. */
    return (PROMPT_GRACE + PROMPT_GRACE / 20) / rate.interval;
}

static int64_t messages_for(struct network_rate rate, struct live_place place)
{
    return place.has_own_threads ? place.games
                                 : (place.games + rate.games_a_message - 1) / rate.games_a_message;
}

static bool is_same_place(const struct live_place *one, const struct live_place *other)
{
    return same_text(one->channel, other->channel) && one->has_own_threads == other->has_own_threads &&
           (one->thread == other->thread || same_text(one->thread, other->thread));
}

enum live_room live_room_for(struct host *host, struct time_control control, const struct venue *venue,
                             bool has_own_threads, int64_t games)
{
    if (control.time == 0 || control.is_per_turn) return LIVE_ROOM_ENOUGH;
    const char *network = network_of(host, venue->channel);
    struct network_rate rate = network_rate_of(host->db, network);
    struct live_place wanted = {venue->channel, venue->thread, has_own_threads && !venue->thread, games};
    if (rate.burst == 0 || (rate.is_per_channel && wanted.has_own_threads)) return LIVE_ROOM_ENOUGH;

    struct live_places places = rate.is_per_channel ? live_places_in_channel(host->db, venue->channel)
                                                    : live_places_on_network(host->db, network);
    int64_t messages = 0;
    for (const struct live_place *it = places.items; it < places.items + places.count; it++) {
        if (is_same_place(it, &wanted))
            wanted.games += it->games;
        else if (!rate.is_per_channel)
            messages += messages_for(rate, *it);
    }
    if (messages + messages_for(rate, wanted) <= prompts_in_time(rate)) return LIVE_ROOM_ENOUGH;
    return rate.is_per_channel ? LIVE_ROOM_NOT_IN_CHANNEL : LIVE_ROOM_NOT_ON_NETWORK;
}
