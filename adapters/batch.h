/* What an adapter hands to the host. All of a batch is stored in one transaction, in the order of
 * submission: receipts, messages with their effects and replies, and the adapter's own state. While the
 * database is failing, a batch simply waits. */
#pragma once

#include "adapters/message.h"

/* One of an adapter's own durable values. Each network has its own keys. */
struct state_entry {
    const char *key;
    struct bytes value; /* with NULL data: remove the key */
};

struct batch {
    struct arena arena; /* holds all that the batch points to */
    struct incoming *messages;
    size_t message_count;
    struct receipt *receipts;
    size_t receipt_count;
    struct state_entry *state;
    size_t state_count;

    /* Everything that the network had received until now is in this batch or an earlier one. Players'
     * clocks run only between two such batches with no cut_off() between them, so set it whenever it is true,
     * and at least once a minute while connected, on an empty batch if need be. */
    bool caught_up;

    /* Only for the console with simulated time, and applied after the messages. `wait` advances the date and
     * the clocks. `jump` moves the date alone, as an outage or a change to the system clock would. */
    int64_t wait, jump;

    /* Optional. Called on the event loop once the batch is on disk; the batch is then freed. */
    void (*stored)(void *context);
    void *context;
};

struct batch *batch_new(void);
void batch_free(struct batch *batch);

/* Each of these copies what it is given. */
void batch_add_message(struct batch *batch, const struct incoming *message);
void batch_add_receipt(struct batch *batch, const struct receipt *receipt);
void batch_put_state(struct batch *batch, const char *key, struct bytes value);
void batch_remove_state(struct batch *batch, const char *key);
