#include "adapters/matrix/crypto/crypto.h"

#include <sodium.h>
#include <stdlib.h>

#include "adapters/matrix/crypto/olm_sessions.h"
#include "adapters/matrix/crypto/rollback_guard.h"

struct crypto *crypto_new(struct bot *bot)
{
    struct crypto *crypto = allocate(1, sizeof *crypto);
    crypto->bot = bot;

    own_device_load(crypto);
    crypto->guard = rollback_guard_new(bot);
    crypto->inbox = to_device_inbox_new(crypto);
    return crypto;
}

void crypto_free(struct crypto *crypto)
{
    if (!crypto) return;
    megolm_free_sessions(crypto);
    device_list_free(crypto);
    to_device_inbox_free(crypto->inbox);
    rollback_guard_free(crypto->guard);
    own_device_unload(crypto);
    sodium_memzero(crypto, sizeof *crypto);
    free(crypto);
}

void crypto_take_device_changes(struct crypto *crypto, struct json_object *response, bool is_first)
{
    struct json_object *lists = json_get_object(response, "device_lists");
    struct json_object *changed = json_get_array(lists, "changed"), *left = json_get_array(lists, "left");

    if (is_first) device_list_outdate_all(crypto);
    for (size_t i = 0; i < json_count(changed); i++)
        device_list_outdate(crypto, json_as_text(json_item(changed, i)));
    for (size_t i = 0; i < json_count(left); i++)
        device_list_note_parting(crypto, json_as_text(json_item(left, i)));
}

void crypto_forget_parted(struct crypto *crypto, int64_t date)
{
    struct json_object *users = device_list_parted_before(crypto, date);
    for (size_t i = 0; i < json_count(users); i++) {
        const char *user = json_as_text(json_item(users, i));
        device_list_forget(crypto, user, olm_sessions_forget);
        megolm_forget_user(crypto->bot->store, user);
    }
    json_object_put(users);
}
