/* Replies as the console shows them: for a person, or one JSON object a line. */
#pragma once

#include "adapters/console/console.h"

/* Also saves any file or picture. */
void output_add_message(struct buffer *out, const struct outgoing *message,
                        const struct console_options *options);
void output_add_greeting(struct buffer *out, const struct console_options *options);

/* Writes it all to standard output and empties it. False on an error, with errno. */
bool output_flush(struct buffer *out);
