/* All that the host is handed for one piece of work: a message, a receipt, a timer or a finished job. It
 * keeps nothing between two of them, and never asks the system for the time. */
#pragma once

#include "common/settings.h"
#include "daemon/dice/keyring.h"
#include "storage/db.h"

struct host {
    struct db *db; /* inside a transaction */
    const struct keyring *keys;
    const struct settings *settings;
    bool draws_pictures; /* for whoever has not chosen how boards are drawn */
    int64_t date; /* Unix milliseconds. It can jump, so nothing that is owed to a player is measured by it */

    /* A network's clock runs only while that network can be heard. A timer on it falls due only once all
     * that the network received before then has been read. */
    int64_t (*read_clock)(void *context, const char *network);
    void *context;

    const struct host_page *page; /* page.h; NULL unless this daemon serves the page */
};

static inline struct arena *host_arena(const struct host *host)
{
    return db_arena(host->db);
}

static inline int64_t host_clock(const struct host *host, const char *network)
{
    return host->read_clock(host->context, network);
}

/* The NETWORK of a NETWORK:ID, in the host's arena. */
const char *network_of(const struct host *host, const char *id);
