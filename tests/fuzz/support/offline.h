/* A host and a web for an adapter to run against. In every fuzzer these stand in for the HTTP client, so no
 * address that a fuzzer makes up is ever dialled. */
#pragma once

#include "adapters/network.h"

struct offline {
    struct port port;
    uv_loop_t loop;
    const struct network *network;
    void *adapter;
};

/* Starts the adapter with no stored state. `configuration` is a file's text, the same at every call. Each
 * message that it submits is checked against the seam's promises. */
void offline_start(struct offline *offline, const struct network *network, const char *configuration,
                   const struct command_spec *const *commands);
void offline_stop(struct offline *offline);

/* Runs what is due on the loop, and answers what the adapter has asked of the host. */
void offline_settle(struct offline *offline);

/* Answers the oldest waiting request whose URL holds `part`, if there is one, and settles. */
bool offline_answer(struct offline *offline, const char *part, int status, const char *body);
