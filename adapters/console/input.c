#include "adapters/console/input.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 64 * 1024 };

bool input_read(struct input *input)
{
    char chunk[READ_SIZE];
    ssize_t got = read(input->source, chunk, sizeof chunk);
    if (got < 0) return errno == EINTR || errno == EAGAIN;
    input->has_ended = got == 0;
    buffer_truncate(&input->unread, 0);
    input->start = 0;
    buffer_add(&input->unread, chunk, (size_t)got);
    return true;
}

static void add(struct input *input, const char *bytes, size_t length)
{
    input->is_too_long |= input->line.length + length > LONGEST_LINE;
    if (input->is_too_long) return;
    char *added = memcpy(buffer_extend(&input->line, length), bytes, length);
    for (char *at = added; (at = memchr(at, '\0', length - (size_t)(at - added)));)
        *at = ' ';
}

static void end_line(struct input *input)
{
    struct buffer *line = &input->line;
    input->lines++;
    if (line->length && line->data[line->length - 1] == '\r') buffer_truncate(line, line->length - 1);
    input->is_continued = !input->is_too_long && line->length && line->data[line->length - 1] == '\\';
    if (input->is_continued) line->data[line->length - 1] = '\n';
    input->is_whole = !input->is_continued;
}

bool input_next(struct input *input)
{
    if (input->is_whole) {
        buffer_truncate(&input->line, 0);
        input->is_whole = input->is_too_long = false;
    }
    const char *start = buffer_text(&input->unread) + input->start;
    size_t left = input->unread.length - input->start;
    const char *end = memchr(start, '\n', left);
    size_t length = end ? (size_t)(end - start) : left;
    add(input, start, length);
    input->start += length + (end != NULL);
    if (!end && !(input->has_ended && (input->line.length || input->is_too_long))) return false;
    end_line(input);
    return true;
}

void input_free(struct input *input)
{
    buffer_free(&input->unread);
    buffer_free(&input->line);
}
