/* `chancellor verify --channel`: reads the channels, and reports how the record compares with them. */
#pragma once

#include "common/buffer.h"
#include "common/problem.h"

struct channel_options {
    const char *channels; /* with commas between */
    const char *token_file;
    const char *server; /* optional */
};

enum channel_verdict { CHANNEL_UNREAD, CHANNEL_CONFIRMS, CHANNEL_INCOMPLETE, CHANNEL_CONTRADICTS };

/* The game's record has been verified. CHANNEL_UNREAD comes with a problem, and the others with a report. */
enum channel_verdict verify_channel(struct bytes text, const struct channel_options *options,
                                    struct buffer *report, struct problem *problem);
