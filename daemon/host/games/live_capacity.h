/* Whether a network can show each live game's turn before its clock starts, at the rate that the network has
 * been seen to allow. */
#pragma once

#include "daemon/host/host.h"
#include "storage/tables/games.h"
#include "storage/tables/network_rates.h"

enum live_room {
    LIVE_ROOM_ENOUGH,
    LIVE_ROOM_NOT_IN_CHANNEL, /* threads, another channel or a per-turn clock would do */
    LIVE_ROOM_NOT_ON_NETWORK, /* it takes a per-turn clock, or a higher limit for the bot */
};

/* For `games` more with that clock in the venue, or each in a thread of its own there. */
enum live_room live_room_for(struct host *host, struct time_control control, const struct venue *venue,
                             bool has_own_threads, int64_t games);

/* How many messages one budget of a limited network can carry in the time that a turn may take to be shown.
 */
int64_t prompts_in_time(struct network_rate rate);
