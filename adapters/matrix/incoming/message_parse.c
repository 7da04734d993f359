#include "adapters/matrix/incoming/message_parse.h"

#include <string.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/incoming/mentions.h"
#include "adapters/matrix/incoming/reread.h"
#include "common/strings.h"

bool content_has_file(struct json_object *content)
{
    const char *type = json_get_text(content, "msgtype");
    return same_text(type, "m.file") || same_text(type, "m.image");
}

static const char *typed_text(struct json_object *content)
{
    const char *body = json_get_text(content, "body"), *name = json_get_text(content, "filename");
    if (json_member(content, "m.new_content")) return NULL;
    if (content_has_file(content)) return name && !same_text(name, body) ? body : NULL;
    return same_text(json_get_text(content, "msgtype"), "m.text") ? body : NULL;
}

static const char *after_quote(const char *body)
{
    const char *at = body;
    while (after_prefix(at, "> ") || after_prefix(at, ">\n")) {
        at = strchrnul(at, '\n');
        at += *at == '\n';
    }
    return at == body ? body : skip_spaces(at);
}

struct incoming message_envelope(const struct bot *bot, const struct room *room, struct json_object *event,
                                 struct arena *arena)
{
    const char *sender = json_get_text(event, "sender");
    struct relation relation = event_relation(event);
    const char *channel = to_host_id(arena, room_first_of(bot, room)->id);
    return (struct incoming){
        .id = to_host_id(arena, json_get_text(event, "event_id")),
        .sender = {to_host_id(arena, sender), members_name(&room->members, arena, sender)},
        .is_moderator = room_is_moderator(room, sender),
        .community = channel,
        .channel = channel,
        .community_name = room->name ? room->name : room->alias,
        .thread = to_host_id(arena, relation.thread),
        .reply_to = to_host_id(arena, relation.reply_to),
        .is_direct = same_text(room->partner, sender),
        .is_encrypted = room->is_encrypted,
        .text = "",
        .is_reread = json_member(event, REREAD_FIELD) != NULL,
        .confirmation = (uint32_t)json_get_integer(event, REREAD_FIELD, 0),
    };
}

bool message_parse(const struct bot *bot, const struct room *room, struct json_object *event,
                   struct json_object *content, struct arena *arena, struct incoming *message)
{
    const char *body = typed_text(content);
    struct relation relation = event_relation(event);
    if (!body) return false;
    if (relation.reply_to || relation.thread) body = after_quote(body);
    *message = message_envelope(bot, room, event, arena);
    size_t length = strnlen(body, LONGEST_INCOMING_TEXT + 1);
    message->text = arena_bytes(arena, body, length);
    /* Rewriting mentions could shorten a truncated text, and chat would then take it for a whole one. */
    if (length <= LONGEST_INCOMING_TEXT) mentions_read(bot, room, content, body, arena, message);
    return true;
}
