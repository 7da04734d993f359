#include "daemon/web/server/topics.h"

#include <stdlib.h>
#include <string.h>

#include "common/json.h"

struct topic_part {
    int64_t number;
    uint64_t version, previous;
    struct event_text *whole;
    struct event_text *change; /* for a reader who has the previous version; or NULL */
    char *record;
};

struct event_text *event_text_new(const char *text)
{
    size_t length = strlen(text);
    struct event_text *event = allocate(1, sizeof *event + length + 1);
    event->references = 1;
    event->length = length;
    memcpy(event->text, text, length + 1);
    return event;
}

void event_text_release(struct event_text *event)
{
    if (event && --event->references == 0) free(event);
}

/* `known` is the record that the reader has. */
static struct event_text *compose(const struct web_update *update, const char *known)
{
    struct buffer text = {0};
    buffer_format(&text, "event: %s\ndata: %s", update->event, update->json);
    if (update->record) {
        size_t lines = 0, shared = 0;
        for (size_t i = 0; known[i] && known[i] == update->record[i]; i++) {
            if (known[i] != '\n') continue;
            lines++;
            shared = i + 1;
        }
        struct json_object *added = json_object_new_string(update->record + shared);
        /* These go inside the object's closing brace. */
        buffer_truncate(&text, text.length - 1);
        buffer_format(&text, ",\"record_keeps\":%zu,\"record\":%s}", lines, json_write(added));
        json_object_put(added);
    }
    buffer_add_text(&text, "\n\n");
    struct event_text *event = event_text_new(buffer_text(&text));
    buffer_free(&text);
    return event;
}

static void part_free(struct topic_part *part)
{
    event_text_release(part->whole);
    event_text_release(part->change);
    free(part->record);
}

static bool is_kept(const struct web_update *update, int64_t number)
{
    for (size_t i = 0; i < update->board_count; i++)
        if (update->boards[i] == number) return true;
    return update->part != 0 && update->part != number;
}

void topic_parts_update(struct topic_parts *parts, const struct web_update *update)
{
    struct topic_part fresh = {.number = update->part,
                               .version = ++parts->version,
                               .whole = compose(update, ""),
                               .record = copy_string(update->record)};
    size_t kept = 0;
    for (struct topic_part *old = parts->items; old < parts->items + parts->count; old++) {
        if (old->number == update->part && old->record) {
            fresh.previous = old->version;
            fresh.change = compose(update, old->record);
        }
        if (is_kept(update, old->number))
            parts->items[kept++] = *old;
        else
            part_free(old);
    }
    parts->items = reallocarray(parts->items, kept + 1, sizeof *parts->items);
    if (!parts->items) abort();
    parts->items[kept] = fresh;
    parts->count = kept + 1;
}

struct event_text *topic_parts_next(const struct topic_parts *parts, struct topic_cursor *cursor)
{
    size_t next = parts->count;
    while (next > 0 && parts->items[next - 1].version > cursor->sent)
        next--;
    if (next == parts->count) return NULL;
    const struct topic_part *part = &parts->items[next];
    struct event_text *event =
        part->change && part->previous <= cursor->caught_up ? part->change : part->whole;
    cursor->sent = part->version;
    if (part->version == parts->version) cursor->caught_up = parts->version;
    event->references++;
    return event;
}

void topic_parts_free(struct topic_parts *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        part_free(&parts->items[i]);
    free(parts->items);
}
