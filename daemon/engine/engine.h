/* The running host: the event loop with its networks, the host thread and the workers. */
#pragma once

#include "daemon/engine/installation.h"
#include "daemon/engine/outbox/send_batch.h"

struct engine_plan {
    const struct installation *installation;
    const struct network *const *networks; /* ends with NULL */
    struct draw_defaults draw_defaults;
    void *terminal;    /* its port's `terminal`, if the one network is the terminal */
    bool is_simulated; /* time moves only as the terminal's batches say */
};

/* Runs until a signal stops it, or the terminal gives up. False if it could not start, or could not go on. */
bool engine_run(const struct engine_plan *plan, struct problem *problem);
