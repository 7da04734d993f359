#include <inttypes.h>
#include <string.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/rollback_guard.h"
#include "adapters/matrix/crypto/signed_json.h"
#include "common/log.h"
#include "common/strings.h"

/* The owner is part of a session's name, so nobody can spoil another's key by passing it on as their own. */
#define SESSIONS SEALED "megolm/"
#define SESSION SESSIONS "%s %s %s"
#define SESSIONS_OF SEALED "megolm-of/%s"

/* A client changes its session at least weekly, and only the newest in each room is still of use. */
enum { SESSIONS_KEPT_OF_ONE = 256, INDEXES_KEPT = 128, FINGERPRINT_LENGTH = 16 };

static void list_session(struct store *store, const char *user, const char *key)
{
    struct store_key name = store_key(SESSIONS_OF, user);
    struct json_object *keys = store_get(store, name.text);
    if (!keys) keys = json_object_new_array();
    json_push_text(keys, key);
    if (json_count(keys) > SESSIONS_KEPT_OF_ONE) {
        store_remove(store, json_as_text(json_item(keys, 0)));
        json_object_array_del_idx(keys, 0, 1);
    }
    store_put(store, name.text, keys);
    json_object_put(keys);
}

static void keep(struct store *store, const struct device *owner, const char *room,
                 struct inbound_group inbound)
{
    struct store_key key = store_key(SESSION, inbound.id, room, owner->user);
    struct json_object *session = store_get(store, key.text);
    if (!session) {
        session = json_object_new_object();
        json_set_text(session, "device", owner->id);
        json_set_object(session, "seen");
        list_session(store, owner->user, key.text);
    }
    if (same_text(json_get_text(session, "device"), owner->id) &&
        inbound.first_index < json_get_integer(session, "first_index", INT64_MAX)) {
        json_set_text(session, "state", inbound.saved);
        json_set_integer(session, "first_index", inbound.first_index);
        store_put(store, key.text, session);
    }
    json_object_put(session);
}

const char *megolm_add_room_key(struct crypto *crypto, const struct device *owner,
                                struct json_object *content)
{
    const char *room = json_get_text(content, "room_id"), *key = json_get_text(content, "session_key");
    if (!same_text(json_get_text(content, "algorithm"), MEGOLM) || !is_room_id(room) || !key)
        return "its room key is of no known kind";
    struct arena arena = {0};
    struct inbound_group inbound = inbound_group_new(&arena, key);
    bool is_sound = inbound.saved && same_text(inbound.id, json_get_text(content, "session_id"));
    if (is_sound) keep(crypto->bot->store, owner, room, inbound);
    arena_free(&arena);
    return is_sound ? NULL : "its room key is malformed";
}

/* What is too old to be remembered counts as seen. */
static void forget_oldest(struct json_object *session, struct json_object *seen)
{
    struct json_walk oldest = json_walk(seen);
    int64_t index = 0;
    if (json_object_object_length(seen) <= INDEXES_KEPT || !json_step(&oldest)) return;
    if (read_integer(oldest.key, 0, UINT32_MAX, &index) &&
        index >= json_get_integer(session, "seen_below", 0))
        json_set_integer(session, "seen_below", index + 1);
    json_object_object_del(seen, oldest.key);
}

/* False for a replay: a message that was first seen as another event. */
static bool note_seen(struct json_object *session, uint32_t index, const char *event)
{
    struct json_object *seen = json_get_object(session, "seen");
    struct store_key name = store_key("%" PRIu32, index);
    struct transaction_id fingerprint = transaction_for(event);
    fingerprint.text[FINGERPRINT_LENGTH] = '\0';
    if (json_member(seen, name.text)) return same_text(json_get_text(seen, name.text), fingerprint.text);
    if (index < json_get_integer(session, "seen_below", 0)) return false;
    json_set_text(seen, name.text, fingerprint.text);
    forget_oldest(session, seen);
    return true;
}

static enum decryption refuse(struct json_object *event, const char *why)
{
    log_warning("matrix: skipping %s from %s: %s", json_get_text(event, "event_id"),
                json_get_text(event, "sender"), why);
    return DECRYPTION_REFUSED;
}

static enum decryption unwrap(const char *plain, const char *room, struct json_object *event,
                              struct json_object **content)
{
    struct json_object *payload = api_parse(bytes_of_text(plain));
    bool is_here = same_text(json_get_text(payload, "room_id"), room);
    if (is_here && same_text(json_get_text(payload, "type"), "m.room.message"))
        *content = json_object_get(json_get_object(payload, "content"));
    json_object_put(payload);
    return is_here ? DECRYPTION_DONE : refuse(event, "it was not written for this room");
}

static enum decryption read_with(struct json_object *session, const char *room, struct json_object *event,
                                 struct json_object **content)
{
    struct arena arena = {0};
    const char *ciphertext = json_get_text(json_get_object(event, "content"), "ciphertext");
    struct group_message message = group_decrypt(&arena, json_get_text(session, "state"), ciphertext);
    enum decryption result = DECRYPTION_LACKS_KEY;
    if (!message.plain && !message.is_before_key)
        result = refuse(event, "its signature or its ciphertext is bad");
    else if (message.plain && !note_seen(session, message.index, json_get_text(event, "event_id")))
        result = refuse(event, "it is a replay of an earlier message");
    else if (message.plain)
        result = unwrap(message.plain, room, event, content);
    arena_free(&arena);
    return result;
}

bool megolm_key_came_from(struct crypto *crypto, const char *room, struct json_object *event,
                          const char *user)
{
    const char *id = json_get_text(json_get_object(event, "content"), "session_id");
    return is_key_text(id) && same_text(server_of(user), server_of(json_get_text(event, "sender"))) &&
           store_has(crypto->bot->store, store_key(SESSION, id, room, user).text);
}

const char *megolm_writer(struct crypto *crypto, struct arena *arena, const char *room,
                          struct json_object *event)
{
    const char *sender = json_get_text(event, "sender");
    if (megolm_key_came_from(crypto, room, event, sender)) return sender;
    for (const char *const *bridge = matrix_options_bridges(crypto->bot->options, arena); *bridge; bridge++)
        if (megolm_key_came_from(crypto, room, event, *bridge)) return *bridge;
    return sender;
}

enum decryption megolm_decrypt(struct crypto *crypto, const char *room, struct json_object *event,
                               const char *writer, struct json_object **content)
{
    struct json_object *encrypted = json_get_object(event, "content");
    const char *id = json_get_text(encrypted, "session_id");
    if (!same_text(json_get_text(encrypted, "algorithm"), MEGOLM) || !is_key_text(id) ||
        !json_get_text(encrypted, "ciphertext"))
        return refuse(event, "it is no Megolm message");
    struct store_key key = store_key(SESSION, id, room, writer);
    struct json_object *session = store_get(crypto->bot->store, key.text);
    enum decryption result = DECRYPTION_LACKS_KEY;
    if (session && !device_list_trusts(crypto, writer, json_get_text(session, "device")))
        result = DECRYPTION_UNVERIFIED;
    else if (session)
        result = read_with(session, room, event, content);
    if (result == DECRYPTION_DONE) {
        store_put(crypto->bot->store, key.text, session);
        rollback_guard_commit_soon(crypto->guard);
    }
    json_object_put(session);
    return result;
}

static bool is_of_room(void *rooms, const char *name, struct json_object *session)
{
    const char *room = skip_spaces(name + strcspn(name, " "));
    (void)session;
    return table_get(rooms, store_key("%.*s", (int)strcspn(room, " "), room).text) != NULL;
}

void megolm_forget_rooms(struct store *store, struct table *rooms)
{
    store_remove_if(store, SESSIONS, is_of_room, rooms);
}

void megolm_forget_user(struct store *store, const char *user)
{
    struct store_key name = store_key(SESSIONS_OF, user);
    struct json_object *keys = store_get(store, name.text);
    for (size_t i = 0; i < json_count(keys); i++)
        store_remove(store, json_as_text(json_item(keys, i)));
    store_remove(store, name.text);
    json_object_put(keys);
}
