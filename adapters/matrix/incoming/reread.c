#include "adapters/matrix/incoming/reread.h"

#include "adapters/matrix/outgoing/content.h"
#include "adapters/matrix/rooms/relation.h"
#include "common/strings.h"

#define REREADING "rereading"

void reread_begin(struct store *store)
{
    store_put_text(store, REREADING, "1");
}

void reread_end(struct store *store)
{
    store_remove(store, REREADING);
}

struct evidence {
    struct json_object *confirmations; /* by the id of the event that was answered */
    struct json_object *editors;       /* by the id of the event that was edited, and then by sender */
};

/* The first reply to an event is the one that counts. */
static void note_confirmation(struct evidence *evidence, const char *event, int64_t confirmation)
{
    if (event && confirmation > 0 && confirmation <= INT32_MAX &&
        !json_member(evidence->confirmations, event))
        json_set_integer(evidence->confirmations, event, confirmation);
}

static void collect(const struct bot *bot, struct evidence *evidence, struct json_object *event)
{
    struct relation relation = event_relation(event);
    const char *sender = json_get_text(event, "sender");
    struct json_object *content = json_get_object(event, "content");
    if (relation.edits && sender) json_set_flag(json_child(evidence->editors, relation.edits), sender, true);
    if (!same_text(sender, bot->user)) return;
    note_confirmation(evidence, relation.reply_to, json_get_integer(content, CONFIRMATION_FIELD, 0));
    struct json_object *merged = json_get_object(content, CONFIRMATION_FIELD);
    for (struct json_walk at = json_walk(merged); json_step(&at);)
        note_confirmation(evidence, at.key, json_get_integer(merged, at.key, 0));
}

static int64_t confirmation_of(const struct evidence *evidence, struct json_object *event)
{
    const char *id = json_get_text(event, "event_id");
    struct json_object *bundled = json_get_object(json_get_object(event, "unsigned"), "m.relations");
    bool is_edited = json_member(bundled, "m.replace") ||
                     json_member(json_member(evidence->editors, id), json_get_text(event, "sender"));
    return is_edited ? 0 : json_get_integer(evidence->confirmations, id, 0);
}

/* Without evidence the field is removed, in case a server put it there. */
static void mark(const struct evidence *evidence, struct json_object *events)
{
    for (size_t i = 0; i < json_count(events); i++) {
        struct json_object *event = json_item(events, i);
        if (!json_object_is_type(event, json_type_object)) continue;
        if (evidence->confirmations)
            json_set_integer(event, REREAD_FIELD, confirmation_of(evidence, event));
        else
            json_object_object_del(event, REREAD_FIELD);
    }
}

void reread_mark(const struct bot *bot, struct json_object *events)
{
    struct evidence evidence = {0};
    if (store_has(bot->store, REREADING)) {
        evidence = (struct evidence){json_object_new_object(), json_object_new_object()};
        for (size_t i = 0; i < json_count(events); i++)
            collect(bot, &evidence, json_item(events, i));
    }
    mark(&evidence, events);
    json_object_put(evidence.confirmations);
    json_object_put(evidence.editors);
}

void reread_mark_parked(const struct bot *bot, struct json_object *event)
{
    if (store_has(bot->store, REREADING) && !json_member(event, REREAD_FIELD))
        json_set_integer(event, REREAD_FIELD, 0);
}
