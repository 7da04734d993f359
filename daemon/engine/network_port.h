/* One network on the event loop: its adapter, and the port that the adapter calls. */
#pragma once

#include "common/table.h"
#include "daemon/engine/mailbox.h"
#include "daemon/engine/outbox/send_batch.h"

struct station {
    struct port port; /* first, so that it leads back here */
    const struct network *network;
    size_t index;
    struct manner manner;
    struct mailbox *host_mailbox;

    void *adapter; /* NULL while it is closed */
    uint32_t tenure;
    bool has_given_up;
    struct table unanswered; /* parcels by number, each with a share of its consignment */
};

/* Fills in the port's functions. */
void station_prepare(struct station *station);
bool station_open(struct station *station, uint32_t tenure, struct problem *problem);
/* Takes, and frees, a note from the host thread that is for the adapter. */
void station_take(struct station *station, struct note *note);
void station_wind_down(struct station *station);
void station_close(struct station *station);
