#include "daemon/web/page/wasm/call.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/wording.h"
#include "rules/board/board.h"
#include "rules/board/square_names.h"

static struct call coming, answered;

/* The script fills the space that this returns. */
__attribute__((export_name("add_argument"))) void *call_add_argument(size_t length);

void *call_add_argument(size_t length)
{
    uint8_t *data = arena_allocate(&coming.arena, length + 1, 1);
    coming.arguments =
        arena_make_room(&coming.arena, coming.arguments, coming.argument_count, sizeof *coming.arguments);
    coming.arguments[coming.argument_count++] = (struct bytes){data, length};
    return data;
}

const char *call_run(void (*answer)(struct call *call))
{
    arena_free(&answered.arena);
    buffer_free(&answered.answer);
    answered = coming;
    coming = (struct call){0};
    open_object(&answered, NULL);
    answer(&answered);
    close_object(&answered);
    return buffer_text(&answered.answer);
}

struct bytes take_bytes(struct call *call)
{
    if (call->arguments_taken == call->argument_count) return bytes_of_text("");
    return call->arguments[call->arguments_taken++];
}

const char *take_text(struct call *call)
{
    return (const char *)take_bytes(call).data;
}

int take_number(struct call *call)
{
    return (int)strtol(take_text(call), NULL, 10);
}

static struct buffer *begin_value(struct call *call, const char *key)
{
    struct buffer *out = &call->answer;
    if (out->length > 0 && !strchr("[{", out->data[out->length - 1])) buffer_add_char(out, ',');
    if (key) buffer_format(out, "\"%s\":", key);
    return out;
}

void put_text(struct call *call, const char *key, const char *text)
{
    struct buffer *out = begin_value(call, key);
    if (!text) {
        buffer_add_text(out, "null");
        return;
    }
    buffer_add_char(out, '"');
    for (; *text; text++) {
        if ((uint8_t)*text < ' ' || *text == '"' || *text == '\\')
            buffer_format(out, "\\u%04x", (unsigned)*text);
        else
            buffer_add_char(out, *text);
    }
    buffer_add_char(out, '"');
}

void put_number(struct call *call, const char *key, int64_t number)
{
    buffer_format(begin_value(call, key), "%" PRId64, number);
}

void put_flag(struct call *call, const char *key, bool flag)
{
    buffer_add_text(begin_value(call, key), flag ? "true" : "false");
}

void put_letter(struct call *call, const char *key, char letter)
{
    put_text(call, key, letter ? (const char[]){letter, '\0'} : NULL);
}

void put_square(struct call *call, const char *key, int square)
{
    put_text(call, key, square == NO_SQUARE ? NULL : square_text(square).text);
}

void put_squares(struct call *call, const char *key, uint64_t squares)
{
    open_list(call, key);
    while (squares)
        put_square(call, NULL, squares_pop(&squares));
    close_list(call);
}

void put_look(struct call *call, struct look look)
{
    put_letter(call, "figure", look.kind == KIND_COUNT ? '\0' : kind_letter(look.kind));
    put_flag(call, "isLeader", look.leader);
    put_flag(call, "isDefensive", look.defensive);
}

void open_object(struct call *call, const char *key)
{
    buffer_add_char(begin_value(call, key), '{');
}

void close_object(struct call *call)
{
    buffer_add_char(&call->answer, '}');
}

void open_list(struct call *call, const char *key)
{
    buffer_add_char(begin_value(call, key), '[');
}

void close_list(struct call *call)
{
    buffer_add_char(&call->answer, ']');
}

void put_words(struct call *call, const char *key, const char *text)
{
    put_text(call, key, plain_words(&call->arena, default_language(), text));
}

void put_spans(struct call *call, const char *key, const char *text)
{
    struct buffer styled = {.arena = &call->arena};
    word_styled(&styled, default_language(), text);
    struct spans spans = styled_spans(&call->arena, buffer_text(&styled));
    open_list(call, key);
    for (const struct span *span = spans.items; span < spans.items + spans.count; span++) {
        if (span->is_about_typing) continue;
        open_object(call, NULL);
        put_text(call, "text", span->text);
        if (span->bold || span->kind == SPAN_COMMAND) put_flag(call, "bold", true);
        if (span->italic) put_flag(call, "italic", true);
        if (span->kind == SPAN_CODE) put_flag(call, "code", true);
        close_object(call);
    }
    close_list(call);
}

void put_error(struct call *call, const char *text)
{
    put_text(call, "error", text);
}
