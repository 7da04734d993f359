#include "adapters/matrix/rooms/relation.h"

#include "adapters/matrix/client/ids.h"
#include "common/strings.h"

static const char *event_named_in(struct json_object *object)
{
    const char *id = json_get_text(object, "event_id");
    return is_event_id(id) ? id : NULL;
}

struct relation event_relation(struct json_object *event)
{
    struct json_object *given = json_get_object(json_get_object(event, "content"), "m.relates_to");
    const char *type = json_get_text(given, "rel_type");
    bool is_thread = same_text(type, "m.thread");
    bool is_fallback = is_thread && json_get_flag(given, "is_falling_back");
    return (struct relation){
        .thread = is_thread ? event_named_in(given) : NULL,
        .reply_to = is_fallback ? NULL : event_named_in(json_get_object(given, "m.in_reply_to")),
        .edits = same_text(type, "m.replace") ? event_named_in(given) : NULL,
        .reacts_to = same_text(type, "m.annotation") ? event_named_in(given) : NULL,
        .key = json_get_text(given, "key"),
        .is_edit_or_reaction = same_text(type, "m.replace") || same_text(type, "m.annotation"),
    };
}
