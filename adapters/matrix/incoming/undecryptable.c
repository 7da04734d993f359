#include "adapters/matrix/incoming/undecryptable.h"

#include <string.h>

#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/outgoing/notices.h"
#include "common/log.h"
#include "common/strings.h"

#define BRIDGE_EXPLAINED "bridge/"
#define ASKED "asked/"

static void ask_to_resend(struct bot *bot, const struct room *room, struct json_object *event)
{
    const char *id = json_get_text(event, "event_id"), *sender = json_get_text(event, "sender");
    struct store_key asked = store_key(ASKED "%s %s", room->id, sender);
    if (store_has(bot->store, asked.text)) return;
    log_warning("matrix: cannot decrypt %s from %s, who is asked to send it again", id, sender);
    store_put_text(bot->store, asked.text, id);
    to_device_unwedge_sender(bot->crypto, event);
    notices_ask_to_resend(bot, room, event);
}

static void explain_bridge(struct bot *bot, const struct room *room, struct json_object *event,
                           const char *bridge)
{
    struct store_key explained = store_key(BRIDGE_EXPLAINED "%s", room->id);
    if (store_has(bot->store, explained.text)) return;
    log_warning("matrix: a message from %s was encrypted by another user; if that is a bridge that you "
                "trust, add %s to matrix.bridges",
                json_get_text(event, "sender"), bridge);
    store_put_text(bot->store, explained.text, bridge);
    notices_explain_bridge(bot, room, event);
}

struct bridge_search {
    struct crypto *crypto;
    const char *room;
    struct json_object *event;
    const char *found;
};

static void try_as_bridge(void *context, const struct member *member)
{
    struct bridge_search *search = context;
    if (!same_text(member->id, json_get_text(search->event, "sender")) &&
        megolm_key_came_from(search->crypto, search->room, search->event, member->id))
        search->found = member->id;
}

void undecryptable_explain(struct bot *bot, const struct room *room, struct json_object *event)
{
    struct arena arena = {0};
    struct bridge_search search = {.crypto = bot->crypto, .room = room->id, .event = event};
    bool is_named_bridge =
        !same_text(megolm_writer(bot->crypto, &arena, room->id, event), json_get_text(event, "sender"));
    if (!is_named_bridge) members_each(&room->members, try_as_bridge, &search);
    if (search.found)
        explain_bridge(bot, room, event, search.found);
    else
        ask_to_resend(bot, room, event);
    arena_free(&arena);
}

void undecryptable_clear(struct bot *bot, const struct room *room, const char *sender)
{
    store_remove(bot->store, store_key(ASKED "%s %s", room->id, sender).text);
}

static bool begins_with_room(void *rooms, const char *name, struct json_object *value)
{
    (void)value;
    return table_get(rooms, store_key("%.*s", (int)strcspn(name, " "), name).text) != NULL;
}

void undecryptable_forget_rooms(struct bot *bot, struct table *rooms)
{
    store_remove_if(bot->store, ASKED, begins_with_room, rooms);
    store_remove_if(bot->store, BRIDGE_EXPLAINED, begins_with_room, rooms);
}
