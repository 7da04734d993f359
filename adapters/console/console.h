/* The terminal as a network: lines on standard input, and replies on standard output. */
#pragma once

#include "adapters/network.h"

/* Earlier lines, in the data folder. Deleting the file erases them from a running console too. */
#define CONSOLE_HISTORY_FILE "console-history"

struct console_options {
    const char *folder; /* files that are sent are saved under it */
    bool is_json;
    bool is_interactive; /* somebody is typing: there is a prompt, and no line needs a prefix or a name */
    bool greets;
    bool has_colour;
    bool is_simulated;

    bool has_failed; /* set if input or output broke */
};

extern const struct network console_network;
