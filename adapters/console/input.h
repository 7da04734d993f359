/* Standard input as whole lines, whether it is a terminal, a pipe or a file. */
#pragma once

#include <stdbool.h>

#include "common/buffer.h"

enum { LONGEST_LINE = 64 * 1024 };

struct input {
    int source; /* standard input, or the line editor */
    struct buffer unread;
    size_t start; /* of what is unread */
    bool has_ended;
    int64_t lines; /* how many have been taken */

    struct buffer line; /* with those before it that ended in a backslash */
    bool is_too_long, is_continued;
    bool is_whole; /* the next call begins another */
};

/* Reads once, which may block. False on an error, with errno. */
bool input_read(struct input *input);
/* False if there is no whole line yet. Otherwise look at `line`, unless it `is_continued` or `is_too_long`.
 */
bool input_next(struct input *input);
void input_free(struct input *input);
