/* A Matrix room's events, as any member reads them without its keys. */
#include "adapters/archive.h"

#include "adapters/matrix/client/ids.h"
#include "common/strings.h"

static const char *read_channel(struct arena *arena, const char *typed)
{
    (void)arena;
    const char *id = from_host_id(typed) ? from_host_id(typed) : typed;
    return is_room_id(id) ? id : NULL;
}

/* An edit is an event of its own, and leaves the original as it was. */
static void add_event(struct archive_reader *reader, const char *room, struct json_object *event)
{
    const char *type = json_get_text(event, "type");
    struct json_object *content = json_get_object(event, "content");
    struct json_object *replied = json_get_object(json_get_object(content, "m.relates_to"), "m.in_reply_to");
    bool is_reaction = same_text(type, "m.reaction"), is_clear = same_text(type, "m.room.message");
    if (!is_reaction && !is_clear && !same_text(type, "m.room.encrypted")) return;
    archive_add(reader, (struct archived_message){
                            .id = json_get_text(event, "event_id"),
                            .sender = json_get_text(event, "sender"),
                            .channel = room,
                            .text = is_reaction ? ""
                                    : is_clear  ? json_get_text(content, "body")
                                                : NULL,
                            .reply_to = json_get_text(replied, "event_id"),
                            .order = -(int64_t)reader->count,
                            .time = json_get_integer(event, "origin_server_ts", 0),
                        });
}

static bool read_page(struct archive_reader *reader, const char *room, const char **cursor)
{
    struct buffer path = {.arena = reader->arena};
    buffer_add_text(&path, "/_matrix/client/v3/rooms/");
    add_percent_encoded(&path, room);
    buffer_add_text(&path, *cursor ? "/messages?dir=b&limit=100&from=" : "/messages?dir=b&limit=100");
    if (*cursor) add_percent_encoded(&path, *cursor);
    struct json_object *page = archive_get(reader, buffer_text(&path)),
                       *events = json_get_array(page, "chunk");
    if (!page) return false;
    for (size_t i = 0; i < json_count(events); i++)
        add_event(reader, room, json_item(events, i));
    *cursor = arena_string(reader->arena, json_get_text(page, "end"));
    json_object_put(page);
    return true;
}

const struct archive_source matrix_archive = {
    .network = "matrix",
    .authorization = "Bearer",
    .read_channel = read_channel,
    .read_page = read_page,
    .how_to_confirm = "by running this check with their own token, and their direct chat with the bot added "
                      "to --channel",
};
