/* One line of the console's input: `[#CHANNEL] NAME: TEXT [<PATH]`, `@wait SPAN` or `@jump SPAN`. */
#pragma once

#include "adapters/console/console.h"

#define CONSOLE_ID "console:"

enum line_kind { LINE_BLANK, LINE_MESSAGE, LINE_WAIT, LINE_JUMP, LINE_QUIT, LINE_WRONG };

struct line {
    enum line_kind kind;
    struct incoming message; /* without its id */
    int64_t span;
    const char *fault;
};

/* The result lives in the arena. It reads any attached file. */
struct line line_read(struct arena *arena, const char *text, const struct console_options *options);
