#include "adapters/console/output.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "adapters/console/line.h"
#include "common/files.h"
#include "common/json.h"
#include "common/log.h"
#include "common/strings.h"
#include "common/wording.h"

static const char *name_in(const char *id)
{
    const char *name = after_prefix(id, CONSOLE_ID);
    return name ? name : id;
}

/* Returns the full path, or NULL. */
static const char *save(struct arena *arena, const char *data, int64_t number, const char *name,
                        struct bytes contents)
{
    struct problem problem;
    const char *folder = arena_format(arena, "%s/files", data);
    const char *path = arena_format(arena, "%s/%" PRId64 "-%s", folder, number, name);
    if (!folder_make(folder, &problem) || !file_write(path, contents, &problem)) {
        log_error("console: %s", problem.text);
        return NULL;
    }
    char *full = path[0] == '/' ? NULL : realpath(path, NULL);
    if (full) path = arena_string(arena, full);
    free(full);
    return path;
}

static const char *colour_of(const struct span *span)
{
    if (span->is_small) return "\033[2m";
    if (span->kind == SPAN_COMMAND || span->kind == SPAN_CODE) return "\033[36m";
    if (span->notifies) return "\033[1;33m";
    if (span->bold) return "\033[1m";
    return span->italic ? "\033[3m" : NULL;
}

static void end_line(struct buffer *out)
{
    if (out->length && out->data[out->length - 1] != '\n') buffer_add_char(out, '\n');
}

static void add_words(struct buffer *out, struct spans spans, const struct console_options *options)
{
    for (size_t i = 0; i < spans.count; i++) {
        const struct span *span = &spans.items[i];
        const char *colour = options->has_colour ? colour_of(span) : NULL;
        if (span->kind == SPAN_BLOCK) end_line(out);
        if (colour) buffer_add_text(out, colour);
        if (span->kind == SPAN_COMMAND && !options->is_interactive) buffer_add_text(out, "!chess ");
        if (span->notifies && span->text[0] != '@') buffer_add_char(out, '@');
        buffer_add_text(out, span->text);
        if (colour) buffer_add_text(out, "\033[0m");
        if (span->kind == SPAN_BLOCK && i + 1 < spans.count && span[1].text[0] != '\n') end_line(out);
    }
}

struct shown {
    const char *channel, *thread, *text, *file;
    struct spans spans;
};

static struct shown show(struct arena *arena, const struct outgoing *message,
                         const struct console_options *options)
{
    struct shown shown = {.channel = name_in(message->channel), .spans = styled_spans(arena, message->text)};
    if (message->direct_to)
        shown.channel = arena_format(arena, "#@%s", name_in(message->direct_to));
    else if (message->thread)
        shown.thread = name_in(message->thread);
    if (message->file.name)
        shown.file =
            save(arena, options->folder, message->number, message->file.name, message->file.contents);
    else if (message->picture.png.length)
        shown.file = save(arena, options->folder, message->number, "picture.png", message->picture.png);

    struct buffer text = {.arena = arena};
    add_words(&text, shown.spans, options);
    if (message->drawing && !(message->picture.png.length && shown.file)) {
        end_line(&text);
        buffer_add_text(&text, message->drawing);
    }
    shown.text = buffer_text(&text);
    return shown;
}

static bool is_first_mention(struct spans spans, size_t index)
{
    const struct span *span = &spans.items[index];
    for (const struct span *earlier = spans.items; span->notifies && earlier < span; earlier++)
        if (earlier->notifies && same_text(earlier->person, span->person)) return false;
    return span->notifies && !span->is_silent;
}

static void add_json(struct buffer *out, const struct shown *shown, int64_t game)
{
    struct json_object *object = json_object_new_object();
    json_set_text(object, "channel", shown->channel);
    if (shown->thread) json_set_text(object, "thread", shown->thread);
    json_object_object_add(object, "game", game ? json_object_new_int64(game) : NULL);
    json_set_text(object, "text", shown->text);
    struct json_object *mentions = json_set_array(object, "mentions");
    for (size_t i = 0; i < shown->spans.count; i++)
        if (is_first_mention(shown->spans, i))
            json_push_text(mentions, name_in(shown->spans.items[i].person));
    struct json_object *files = json_set_array(object, "files");
    if (shown->file) json_push_text(files, shown->file);
    buffer_add_text(out, json_write(object));
    buffer_add_char(out, '\n');
    json_object_put(object);
}

static void add_plain(struct buffer *out, const struct shown *shown)
{
    const char *place = shown->thread ? shown->thread : shown->channel;
    if (!same_text(place, "#main")) buffer_format(out, "[%s] ", place);
    buffer_add_text(out, shown->text);
    end_line(out);
    if (shown->file) buffer_format(out, "Saved as %s\n", shown->file);
    buffer_add_char(out, '\n');
}

void output_add_message(struct buffer *out, const struct outgoing *message,
                        const struct console_options *options)
{
    struct arena arena = {0};
    struct shown shown = show(&arena, message, options);
    if (options->is_json)
        add_json(out, &shown, message->game);
    else
        add_plain(out, &shown);
    arena_free(&arena);
}

void output_add_greeting(struct buffer *out, const struct console_options *options)
{
    struct arena arena = {0};
    struct buffer text = {.arena = &arena};
    say(&text,
        WORDS(
            "*Chancellor* hosts chess variants. For a first game, type:\n\n"
            "  <play dice computer>    Dice Chess against the computer\n\n"
            "Then <ready>, and moves such as `e4` or `Nf3`. <help> lists the commands, and `quit` leaves."));
    say_line(&text, WORDS("Two can share this keyboard: `ada: play dice @bo`, and then `bo: accept`."));
    if (!options->is_interactive)
        say_line(
            &text,
            WORDS(
                "This input is no terminal, so each line needs a name and the prefix: `ada: !chess help`."));
    say_line(&text, WORDS("Games are saved in `{folder}`, and <games> finds yours again.",
                          TEXT("folder", options->folder)));
    struct buffer words = {.arena = &arena};
    word_styled(&words, default_language(), text.data);
    add_words(out, styled_spans(&arena, words.data), options);
    buffer_add_text(out, "\n\n");
    arena_free(&arena);
}

bool output_flush(struct buffer *out)
{
    for (size_t written = 0; written < out->length;) {
        ssize_t count = write(STDOUT_FILENO, out->data + written, out->length - written);
        if (count >= 0)
            written += (size_t)count;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    buffer_truncate(out, 0);
    return true;
}
