/* The networks' seam. A network fills in one `struct network`, and is given one `struct port` to call back
 * through. Everything here happens on the event loop, and nothing may block. No port function calls back
 * before it has returned. */
#pragma once

#include <uv.h>

#include "adapters/batch.h"
#include "adapters/command_spec.h"
#include "adapters/share.h"
#include "common/settings.h"

/* `chancellor restore` adds this key to every network's state. An adapter whose state must never go back in
 * time starts afresh when it finds it, and removes it. */
#define RESTORED_STATE "restored"

enum { MOST_NETWORKS = 4 }; /* in one daemon */

struct suggestion {
    const char *label; /* both at most 100 characters */
    const char *value;
};

/* The arguments of these callbacks are valid only during the call. */
typedef void state_loaded(void *context, const struct state_entry *entries, size_t count);
typedef void suggestions_found(void *context, const struct suggestion *suggestions, size_t count);

/* A network's own secrets, which are not in the database: one for each of the host's keys, oldest first.
 * `chancellor rotate-key` adds one, and means that the earlier ones may have been stolen. */
struct state_keys {
    uint8_t (*items)[32];
    uint32_t count;
};

struct port {
    uv_loop_t *loop;
    const struct settings *settings;
    const struct command_spec *const *commands; /* ends with NULL */
    struct share share;
    struct state_keys state_keys;
    void *terminal; /* only for the console: its `struct console_options` */

    /* Takes the batch. An adapter bounds its own intake, by waiting for `stored` before it reads more. */
    void (*submit)(struct port *port, struct batch *batch);

    /* Reads this network's state entries whose keys begin with `prefix`, in byte order of key, as they
     * are after every batch submitted so far. */
    void (*load_state)(struct port *port, const char *prefix, state_loaded *loaded, void *context);

    /* Asks for at most 25 values for the option named `option`, of which `typed` has been typed.
     * `message` is the command without that option. All is copied, and nothing is stored. */
    void (*suggest)(struct port *port, const struct incoming *message, const char *option, const char *typed,
                    suggestions_found *found, void *context);

    /* Messages may be going unread, until the next batch that is `caught_up`. A network starts out cut off.
     */
    void (*cut_off)(struct port *port);

    /* The network cannot go on until the operator acts, and has logged why. Its replies stay queued and the
     * other networks go on; with none left, the daemon exits. stop() is still called. */
    void (*give_up)(struct port *port);
};

enum finding { FINDING_GOOD, FINDING_WARNING, FINDING_FAULT };

/* What `chancellor doctor` gives a network. The daemon may be running, so a check must change nothing. */
struct doctor {
    uv_loop_t *loop; /* doctor runs it until it is idle */
    const struct settings *settings;
    const struct state_entry *state; /* all of this network's; none if it has never run */
    size_t state_count;
    struct state_keys state_keys; /* none if the host has no keys yet */
    /* `cure` says how to mend it, and is NULL for what is good. */
    void (*report)(struct doctor *doctor, enum finding finding, const char *what, const char *cure);
};

struct archive_source;

struct network {
    const char *name;       /* the NETWORK of its ids */
    struct section section; /* its configuration keys */

    /* The terminal is scripted by other programs, so all must happen in one order. Its replies are offered
     * many at a time in a single lane. In a batch that has `stored`, each message waits for the jobs and
     * timers of those before it, and `stored` comes only when every reply has its receipt. */
    bool is_terminal;

    /* Whether the operator has set it up at all. */
    bool (*is_configured)(const struct settings *settings);

    /* Optional: says what this daemon is to serve. By default `share` is a whole network of one shard. */
    bool (*read_share)(const struct settings *settings, struct share *share, struct problem *problem);
    /* Optional: what `incoming.is_unlisted` would be for a message from there. Any thread. */
    bool (*is_unlisted)(const struct settings *settings, const char *community, const char *channel);

    /* Begins to connect, and returns the adapter; or NULL if its settings do not fit together. */
    void *(*start)(struct port *port, struct problem *problem);

    /* Sends one message, and answers it with exactly one receipt. The message lasts until that receipt is
     * submitted. It may come before the adapter has connected. The outbox offers one message at a time for
     * each channel, for each answer token, and for each person written to directly. Short waits and retries
     * are the adapter's own; a long wait is a DELIVERY_LATER. */
    void (*send)(void *adapter, const struct outgoing *message);

    /* A deadline has come: read what is waiting, then submit a `caught_up` batch. At most once a second. */
    void (*catch_up)(void *adapter);

    /* Optional: leave a community, and submit an INCOMING_REMOVED once out of it, even if the bot was never
     * in it. Until then this is repeated every minute. */
    void (*leave)(void *adapter, const char *community);

    /* Optional: the port's `state_keys` have gained a new one. */
    void (*keys_rotated)(void *adapter);

    /* Optional: the daemon is about to stop. Take no more messages in, but go on sending. */
    void (*wind_down)(void *adapter);

    /* Drops everything, closes its handles and frees the adapter once they have closed. Unanswered messages
     * stay queued. No callback comes after this, not even a batch's `stored`; the port may still be used
     * during the call, and what is submitted then is stored. */
    void (*stop)(void *adapter);

    /* Optional: begins the checks of `chancellor doctor`. */
    void (*run_doctor)(struct doctor *doctor);

    /* Optional: how `chancellor verify --channel` reads a channel. See archive.h. */
    const struct archive_source *archive;
};

extern const struct network matrix_network;
extern const struct network discord_network;
