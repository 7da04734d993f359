#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/olm_sessions.h"
#include "adapters/matrix/crypto/signed_json.h"
#include "common/strings.h"

#define ACCOUNT SEALED "account"
#define RESTORED_DEVICE "restored-device"

void own_device_mark_restored(struct store *store)
{
    store_put_text(store, RESTORED_DEVICE, "1");
}

/* `doctor` may look before the daemon has turned the first mark into the second. */
bool own_device_is_restored(const struct store *store)
{
    return store_has(store, RESTORED_STATE) || store_has(store, RESTORED_DEVICE);
}

void own_device_sign(struct crypto *crypto, struct json_object *object)
{
    struct arena arena = {0};
    add_signature(object, crypto->bot->user, crypto->bot->device,
                  account_sign(crypto->own.account, &arena, signed_part(&arena, object)));
    arena_free(&arena);
}

static void adopt_account(struct crypto *crypto, struct olm_account *account)
{
    struct own_device *own = &crypto->own;
    const struct bot *bot = crypto->bot;
    own->account = account;
    own->keys = account_keys(account);
    own->description = json_object_new_object();
    struct json_object *algorithms = json_set_array(own->description, "algorithms");
    struct json_object *keys = json_set_object(own->description, "keys");
    json_set_text(own->description, "user_id", bot->user);
    json_set_text(own->description, "device_id", bot->device);
    json_push_text(algorithms, OLM);
    json_push_text(algorithms, MEGOLM);
    json_set_text(keys, store_key("curve25519:%s", bot->device).text, own->keys.curve25519);
    json_set_text(keys, store_key("ed25519:%s", bot->device).text, own->keys.ed25519);
    own_device_sign(crypto, own->description);
}

void own_device_load(struct crypto *crypto)
{
    struct json_object *saved = store_get(crypto->bot->store, ACCOUNT);
    const char *state = json_get_text(saved, "state");
    bool is_this_device = state && same_text(json_get_text(saved, "device"), crypto->bot->device);
    bool is_restored = own_device_is_restored(crypto->bot->store);
    struct olm_account *account = is_this_device && !is_restored ? account_load(state) : NULL;
    if (account) adopt_account(crypto, account);
    if (account) crypto->own.fallback_changed_at = json_get_integer(saved, "fallback_changed_at", 0);
    json_object_put(saved);
}

void own_device_save(struct crypto *crypto)
{
    struct arena arena = {0};
    struct json_object *saved = json_object_new_object();
    json_set_text(saved, "device", crypto->bot->device);
    json_set_text(saved, "state", account_save(crypto->own.account, &arena));
    json_set_integer(saved, "fallback_changed_at", crypto->own.fallback_changed_at);
    store_put(crypto->bot->store, ACCOUNT, saved);
    json_object_put(saved);
    arena_free(&arena);
}

void own_device_unload(struct crypto *crypto)
{
    account_free(crypto->own.account);
    json_object_put(crypto->own.description);
}

void own_device_create(struct crypto *crypto)
{
    store_remove(crypto->bot->store, RESTORED_DEVICE);
    olm_sessions_forget_all(crypto);
    adopt_account(crypto, account_new());
    own_device_save(crypto);
}
