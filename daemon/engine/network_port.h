/* One network on the event loop: its adapter, and the port that the adapter calls. */
#pragma once

#include "common/table.h"
#include "daemon/engine/mailbox.h"
#include "daemon/engine/outbox/send_batch.h"

struct network_port {
    struct port port; /* first, so that a pointer to it is also a pointer to this struct */
    const struct network *network;
    size_t index;
    struct draw_defaults draw_defaults;
    struct mailbox *host_mailbox;

    void *adapter; /* NULL while it is closed */
    uint32_t lease_generation;
    bool has_given_up;
    struct table unanswered; /* pending replies by number, each holding a reference to its send_batch */
};

/* Fills in the port's functions. */
void network_port_prepare(struct network_port *self);
bool network_port_open(struct network_port *self, uint32_t lease_generation, struct problem *problem);
/* Takes, and frees, a message from the host thread that is for the adapter. */
void network_port_take(struct network_port *self, struct thread_message *mail);
void network_port_wind_down(struct network_port *self);
void network_port_close(struct network_port *self);
