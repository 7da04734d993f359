/* What Tab offers: the commands' names, and whatever the host suggests for their options, such as legal
 * moves. */
#pragma once

#include "adapters/console/console.h"

struct completion {
    struct arena arena;
    const char *line; /* up to the cursor */
    const char *word; /* its end, which a candidate would replace */
    const char **candidates;
    size_t count;

    const char *typed; /* the words that the host's suggestions begin with */
    int unanswered;
    void (*done)(void *context);
    void *context;
};

/* On the event loop. Set `line`, `done` and `context` first, and free the arena afterwards. */
void completion_find(struct completion *completion, struct port *port, const struct console_options *options);
