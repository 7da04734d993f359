/* How fast each network lets the bot post, as learned from its answers. */
#pragma once

#include "storage/db.h"

struct network_rate {
    int64_t burst;       /* messages that may go at once; 0 if no limit has been met */
    int64_t interval;    /* milliseconds for each further message */
    bool is_per_channel; /* else it is one budget for the whole account */
    int64_t games_a_message;
};

void network_rate_store(struct db *db, const char *network, struct network_rate rate);
struct network_rate network_rate_of(struct db *db, const char *network);

/* The live games that are being played in one channel or thread, and so can share a message. */
struct live_place {
    const char *channel;
    const char *thread;   /* optional */
    bool has_own_threads; /* each of these games has a thread to itself instead */
    int64_t games;
};

struct live_places {
    struct live_place *items;
    size_t count;
};

struct live_places live_places_in_channel(struct db *db, const char *channel);
struct live_places live_places_on_network(struct db *db, const char *network);
