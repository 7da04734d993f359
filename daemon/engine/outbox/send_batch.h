/* The next messages of one lane of the outbox, on its way to a network. */
#pragma once

#include <stdatomic.h>

#include "adapters/message.h"
#include "daemon/dice/keyring.h"
#include "daemon/render/drawing.h"
#include "storage/tables/outbox.h"

struct pending_reply {
    struct send_batch *batch;
    struct reply reply;       /* only read, by either thread */
    struct outgoing outgoing; /* the event loop's, once it has been sent there */
    bool keeps_crashing;      /* so it is not to be drawn or sent, but given a receipt at once */
    /* The next part of a merged message. The first part's `outgoing` becomes the whole message, and its
     * receipt counts for every part. */
    struct pending_reply *next_part;
};

struct send_batch {
    atomic_size_t references;
    struct arena arena;
    struct pending_reply *pending;
    size_t count;
    size_t weight;     /* roughly the bytes that it holds once it is drawn */
    struct lane *lane; /* the host thread's */
    bool is_drawn;
};

/* How to draw a reply that has no look of its own. */
struct draw_defaults {
    bool pictures;
    enum text_style text;
};

bool reply_is_drawn_as_picture(const struct reply *reply, struct draw_defaults draw_defaults);

/* Reads what the replies' slots hold. They go as one message if `are_merged`, and else as one each. It takes
 * over the database's arena, and the caller has the only reference. NULL if there are none, or on trouble. */
struct send_batch *send_batch_new(struct db *db, struct replies replies, bool are_merged);
/* Completes any link to the page, whose secret is never stored. */
void send_batch_add_secrets(struct send_batch *batch, const struct keyring *keys);
struct send_batch *send_batch_retain(struct send_batch *batch);
void send_batch_release(struct send_batch *batch);

bool send_batch_needs_drawing(const struct send_batch *batch);
/* On any one thread. */
void send_batch_draw(struct send_batch *batch, struct draw_defaults draw_defaults);
