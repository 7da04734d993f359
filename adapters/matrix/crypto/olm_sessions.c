#include "adapters/matrix/crypto/olm_sessions.h"

#include <stdlib.h>

#include "adapters/matrix/crypto/crypto.h"
#include "common/moment.h"

#define SESSIONS SEALED "olm/"

enum { MOST_SESSIONS = 8 };

/* Anyone can list another's key as their own, so the owner is part of the name. */
static struct store_key key_of(const char *kind, const struct device *device)
{
    return store_key(SESSIONS "%s %s %s", kind, device->keys.curve25519, device->user);
}

static struct json_object *load(const struct crypto *crypto, const struct device *device)
{
    return store_get(crypto->bot->store, key_of("channels", device).text);
}

/* Stores `saved` as the first, in place of the one at `replaced` if there is such a place. */
static void put_first(struct crypto *crypto, const struct device *device, struct json_object *old,
                      const char *saved, size_t replaced)
{
    struct json_object *sessions = json_object_new_array();
    json_push_text(sessions, saved);
    for (size_t i = 0; i < json_count(old) && json_count(sessions) < MOST_SESSIONS; i++)
        if (i != replaced) json_object_array_add(sessions, json_object_get(json_item(old, i)));
    store_put(crypto->bot->store, key_of("channels", device).text, sessions);
    json_object_put(sessions);
}

bool olm_sessions_exist(const struct crypto *crypto, const struct device *device)
{
    return store_has(crypto->bot->store, key_of("channels", device).text);
}

bool olm_sessions_open(struct crypto *crypto, const struct device *device, const char *one_time_key)
{
    struct arena arena = {0};
    struct json_object *sessions = load(crypto, device);
    const char *saved =
        session_create_outbound(&arena, crypto->own.account, device->keys.curve25519, one_time_key);
    bool is_open = saved != NULL;
    if (is_open) put_first(crypto, device, sessions, saved, SIZE_MAX);
    json_object_put(sessions);
    arena_free(&arena);
    return is_open;
}

struct olm_message olm_sessions_encrypt(struct crypto *crypto, struct arena *arena,
                                        const struct device *device, const char *plain)
{
    struct json_object *sessions = load(crypto, device);
    const char *saved = json_as_text(json_item(sessions, 0));
    struct olm_message message = session_encrypt(arena, &saved, plain);
    if (message.body) put_first(crypto, device, sessions, saved, 0);
    json_object_put(sessions);
    return message;
}

static const char *decrypt(struct crypto *crypto, struct arena *arena, const struct device *device,
                           struct json_object *sessions, struct olm_message message)
{
    const char *saved = NULL, *plain = NULL;
    for (size_t i = 0; i < json_count(sessions); i++) {
        saved = json_as_text(json_item(sessions, i));
        if (message.is_pre_key && !session_matches(saved, device->keys.curve25519, message)) continue;
        plain = session_decrypt(arena, &saved, message);
        if (plain) put_first(crypto, device, sessions, saved, i);
        if (plain || message.is_pre_key) return plain;
    }
    if (message.is_pre_key)
        plain = session_create_inbound(arena, crypto->own.account, device->keys.curve25519, message, &saved);
    if (!plain) return NULL;
    put_first(crypto, device, sessions, saved, SIZE_MAX);
    own_device_save(crypto);
    return plain;
}

const char *olm_sessions_decrypt(struct crypto *crypto, struct arena *arena, const struct device *device,
                                 struct olm_message message)
{
    struct json_object *sessions = load(crypto, device);
    const char *plain = decrypt(crypto, arena, device, sessions, message);
    json_object_put(sessions);
    return plain;
}

bool olm_sessions_claim_unwedging(struct crypto *crypto, const struct device *device)
{
    struct store_key key = key_of("mended", device);
    struct json_object *last = store_get(crypto->bot->store, key.text),
                       *now = json_object_new_int64(wall_time());
    bool is_due = llabs(json_object_get_int64(now) - json_object_get_int64(last)) >= HOUR;
    if (is_due) store_put(crypto->bot->store, key.text, now);
    json_object_put(last);
    json_object_put(now);
    return is_due;
}

void olm_sessions_forget_all(struct crypto *crypto)
{
    store_remove_all(crypto->bot->store, SESSIONS);
}

void olm_sessions_forget(struct crypto *crypto, const struct device *device)
{
    store_remove(crypto->bot->store, key_of("channels", device).text);
    store_remove(crypto->bot->store, key_of("mended", device).text);
}
