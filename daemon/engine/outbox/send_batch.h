/* The front of one lane of the outbox, on its way to a network. */
#pragma once

#include <stdatomic.h>

#include "adapters/message.h"
#include "daemon/render/drawing.h"
#include "storage/tables/outbox.h"

struct parcel {
    struct consignment *consignment;
    struct reply reply;       /* only read, by either thread */
    struct outgoing outgoing; /* the event loop's, once it has been posted there */
};

struct consignment {
    atomic_size_t shares;
    struct arena arena;
    struct parcel *parcels;
    size_t count;
    size_t weight;     /* roughly the bytes that it holds once it is drawn */
    struct lane *lane; /* the host thread's */
    bool is_drawn;
};

/* How to draw a reply that has no look of its own. */
struct manner {
    bool pictures;
    enum text_style text;
};

/* Reads the first `most` replies, and what their slots hold. It takes over the database's arena, and the
 * caller has the one share. NULL if there are none, or on trouble. */
struct consignment *consignment_load(struct db *db, const char *network, const char *lane, size_t most);
struct consignment *consignment_share(struct consignment *consignment);
void consignment_release(struct consignment *consignment);

bool consignment_needs_drawing(const struct consignment *consignment);
/* On any one thread. */
void consignment_draw(struct consignment *consignment, struct manner manner);
