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

enum engine_end {
    ENGINE_STOPPED, /* by a signal, or the terminal's end */
    ENGINE_FAILED,  /* it could not start, or could not go on */
    ENGINE_REFUSED, /* every network has given up until the operator acts */
};

/* Unless it is ENGINE_STOPPED, `problem` says why. */
enum engine_end engine_run(const struct engine_plan *plan, struct problem *problem);
