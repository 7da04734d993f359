/* The host has one batch of lines at a time. A line is reported as done when a reply to a later line is sent,
 * or when its batch is `stored`, which happens only after all the batch's replies have been shown. */
#include "adapters/console/console.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "adapters/console/editor.h"
#include "adapters/console/input.h"
#include "adapters/console/line.h"
#include "adapters/console/output.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

#define HEARTBEAT (30 * SECOND)

enum { LINES_AT_ONCE = 256 };

struct console {
    struct port *port;
    struct console_options *options;
    char id_prefix[48]; /* a message's id is this, which no other run shares, and its line's number */

    struct editor *editor; /* NULL if there is none */
    struct input input;
    bool is_line_held; /* the input's line has been read, and belongs to the next batch */
    bool is_pollable;
    uv_poll_t readable;
    uv_timer_t heartbeat;
    uv_idle_t flusher;
    int open_handles;

    struct buffer output;
    struct batch *receipts;  /* for what is in the output */
    int64_t submitted, done; /* lines */
    bool is_busy, is_prompting, is_winding_down, is_over;
};

static void resume_reading(struct console *console);

static void end(struct console *console, const char *what_broke)
{
    if (console->is_over) return;
    if (what_broke) log_error("console: cannot %s: %s", what_broke, strerror(errno));
    console->options->has_failed = what_broke != NULL;
    console->is_over = true;
    if (console->is_pollable) uv_poll_stop(&console->readable);
    console->port->give_up(console->port);
}

static void flush(struct console *console)
{
    if (console->options->has_failed) return;
    if (console->editor) editor_print(console->editor, &console->output);
    if (!output_flush(&console->output)) {
        end(console, "write the output");
    } else if (console->receipts) {
        console->port->submit(console->port, console->receipts);
        console->receipts = NULL;
    }
}

static void prompt(struct console *console)
{
    if (!console->options->is_interactive || console->editor || console->is_prompting) return;
    console->is_prompting = true;
    buffer_add_text(&console->output, console->input.is_continued ? "… " : "> ");
}

static void on_idle(uv_idle_t *flusher)
{
    struct console *console = flusher->data;
    uv_idle_stop(flusher);
    if (!console->is_busy) prompt(console);
    flush(console);
}

static void mark_done(struct console *console, int64_t line)
{
    while (console->done < line) {
        console->done++;
        if (console->options->is_json)
            buffer_format(&console->output, "{\"done\": %" PRId64 "}\n", console->done);
    }
}

static void send_message(void *adapter, const struct outgoing *message)
{
    struct console *console = adapter;
    const char *number = message->cause ? after_prefix(message->cause, console->id_prefix) : NULL;
    int64_t line;
    if (number && read_integer(number, 1, INT64_MAX, &line)) mark_done(console, line - 1);
    if (console->is_prompting) buffer_add_char(&console->output, '\n');
    console->is_prompting = false;
    output_add_message(&console->output, message, console->options);
    if (!console->receipts) console->receipts = batch_new();
    batch_add_receipt(console->receipts, &(struct receipt){.number = message->number});
    uv_idle_start(&console->flusher, on_idle);
}

static void on_stored(void *context)
{
    struct console *console = context;
    console->is_busy = false;
    mark_done(console, console->submitted);
    flush(console);
    resume_reading(console);
}

static void submit(struct console *console, struct batch *batch)
{
    console->is_busy = true;
    console->submitted = console->input.lines - console->is_line_held;
    batch->caught_up = true;
    batch->stored = on_stored;
    batch->context = console;
    console->port->submit(console->port, batch);
}

static void report_skipped_line(struct console *console, const char *fault)
{
    if (console->editor)
        buffer_format(&console->output, "That line was left out: %s.\n", fault);
    else if (console->options->is_interactive)
        fprintf(stderr, "That line was left out: %s.\n", fault);
    else
        fprintf(stderr, "chancellor: line %" PRId64 " was left out: %s\n", console->input.lines, fault);
}

/* Returns whether the batch has room for more. */
static bool add_line(struct console *console, struct batch *batch, struct line *line, struct arena *arena)
{
    switch (line->kind) {
    case LINE_BLANK: return true;
    case LINE_WRONG: report_skipped_line(console, line->fault); return true;
    case LINE_QUIT: console->is_winding_down = console->input.has_ended = true; return false;
    case LINE_MESSAGE:
        line->message.id = arena_format(arena, "%s%" PRId64, console->id_prefix, console->input.lines);
        batch_add_message(batch, &line->message);
        return batch->message_count < LINES_AT_ONCE;
    default:
        /* Time passes in a batch of its own, so that what happens in it is attributed to this line. */
        console->is_line_held = console->input.lines - 1 > console->done;
        if (!console->is_line_held) *(line->kind == LINE_WAIT ? &batch->wait : &batch->jump) = line->span;
        return false;
    }
}

static bool take_line(struct console *console, struct batch *batch)
{
    struct input *input = &console->input;
    if (!console->is_line_held && !input_next(input)) return false;
    console->is_line_held = console->is_prompting = false;
    if (input->is_too_long) report_skipped_line(console, "it is longer than 64 KiB");
    if (input->is_too_long || input->is_continued) return true;
    struct arena arena = {0};
    struct line line = line_read(&arena, buffer_text(&input->line), console->options);
    bool has_room = add_line(console, batch, &line, &arena);
    arena_free(&arena);
    return has_room;
}

static bool submit_lines(struct console *console)
{
    struct batch *batch = batch_new();
    while (take_line(console, batch))
        continue;
    bool has_lines = console->input.lines > console->done;
    if (has_lines)
        submit(console, batch);
    else
        batch_free(batch);
    return has_lines;
}

static void read_input(struct console *console)
{
    if (!input_read(&console->input)) end(console, "read the input");
}

static void on_readable(uv_poll_t *readable, int status, int events)
{
    (void)status, (void)events;
    uv_poll_stop(readable);
    read_input(readable->data);
    resume_reading(readable->data);
}

static void resume_reading(struct console *console)
{
    while (!console->is_over && (console->is_winding_down || !submit_lines(console))) {
        if (console->input.has_ended) {
            if (console->is_prompting) buffer_add_char(&console->output, '\n');
            flush(console);
            end(console, NULL);
        } else if (console->is_winding_down) {
            return;
        } else if (console->is_pollable) {
            prompt(console);
            uv_poll_start(&console->readable, UV_READABLE, on_readable);
            flush(console);
            return;
        } else {
            read_input(console);
        }
    }
}

static void catch_up(void *adapter)
{
    struct console *console = adapter;
    if (console->is_busy || console->is_over) return;
    struct batch *batch = batch_new();
    batch->caught_up = true;
    console->port->submit(console->port, batch);
}

static void on_heartbeat(uv_timer_t *heartbeat)
{
    catch_up(heartbeat->data);
}

static void open_handles(struct console *console, uv_loop_t *loop)
{
    /* Undo the O_NONBLOCK that libuv sets, since other processes share the input. A file cannot be polled. */
    int source = console->input.source, flags = fcntl(source, F_GETFL);
    console->is_pollable = uv_poll_init(loop, &console->readable, source) == 0;
    fcntl(source, F_SETFL, flags);
    uv_timer_init(loop, &console->heartbeat);
    uv_idle_init(loop, &console->flusher);
    console->readable.data = console->heartbeat.data = console->flusher.data = console;
    console->open_handles = 2 + console->is_pollable;
    if (!console->options->is_simulated)
        uv_timer_start(&console->heartbeat, on_heartbeat, HEARTBEAT, HEARTBEAT);
}

static void *start(struct port *port, struct problem *problem)
{
    (void)problem;
    struct console *console = allocate(1, sizeof *console);
    console->port = port;
    console->options = port->terminal;
    snprintf(console->id_prefix, sizeof console->id_prefix, CONSOLE_ID "%" PRIx64 "%08" PRIx32 ".",
             (uint64_t)wall_time(), randombytes_random());
    console->editor = editor_start(port, console->options);
    console->input.source = console->editor ? editor_lines(console->editor) : STDIN_FILENO;
    open_handles(console, port->loop);
    if (console->options->greets) output_add_greeting(&console->output, console->options);
    /* Whatever the last run left undone comes before the first line. */
    submit(console, batch_new());
    return console;
}

static void wind_down(void *adapter)
{
    struct console *console = adapter;
    console->is_winding_down = true;
    if (console->is_pollable) uv_poll_stop(&console->readable);
}

static void on_closed(uv_handle_t *handle)
{
    struct console *console = handle->data;
    if (--console->open_handles > 0) return;
    if (console->receipts) batch_free(console->receipts);
    input_free(&console->input);
    buffer_free(&console->output);
    free(console);
}

static void stop(void *adapter)
{
    struct console *console = adapter;
    if (console->is_prompting && !console->is_over) buffer_add_char(&console->output, '\n');
    flush(console);
    if (console->is_pollable) uv_close((uv_handle_t *)&console->readable, on_closed);
    if (console->editor) editor_stop(console->editor);
    uv_close((uv_handle_t *)&console->heartbeat, on_closed);
    uv_close((uv_handle_t *)&console->flusher, on_closed);
}

const struct network console_network = {
    .name = "console",
    .is_terminal = true,
    .start = start,
    .send = send_message,
    .catch_up = catch_up,
    .wind_down = wind_down,
    .stop = stop,
};
