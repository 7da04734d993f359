/* `chancellor verify --channel`: reads the channels, and reports how the record compares with them. */
#pragma once

#include "common/buffer.h"
#include "common/problem.h"

struct channel_options {
    const char *channels; /* with commas between */
    const char *token_file;
    const char *server; /* optional */
};

/* The game's record has been verified. False if the channels cannot be read; else `matches` is the answer. */
bool verify_channel(struct bytes text, const struct channel_options *options, struct buffer *report,
                    bool *matches, struct problem *problem);
