#include "adapters/matrix/crypto/device_status.h"

#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/rollback_guard.h"
#include "adapters/matrix/crypto/signed_json.h"
#include "common/strings.h"

const char device_cure[] = "set matrix.password, or put in matrix.token a token from a new login that no "
                           "client has used";

const char *identity_cure(const struct crypto *crypto, struct arena *arena)
{
    return arena_format(arena,
                        "in Element Web, signed in to the bot's account, type /verify %s %s, or start once "
                        "with matrix.replace_identity = on",
                        crypto->bot->device, crypto->own.keys.ed25519);
}

struct status_query {
    struct task task;
    struct crypto *crypto;
    bool is_store_old;
    device_status_found *done;
    void *context;
};

static const char *why_unfit(const struct status_query *query, struct json_object *published)
{
    const struct crypto *crypto = query->crypto;
    const char *key =
        json_get_text(json_get_object(published, "keys"), store_key("ed25519:%s", crypto->bot->device).text);
    if (published && own_device_is_restored(crypto->bot->store))
        return "the store has been restored from a backup";
    if (published && !(crypto->own.account && same_text(key, crypto->own.keys.ed25519)))
        return "this device has keys that are not in the store";
    return query->is_store_old ? "the store is an older copy of this device's" : NULL;
}

static uint32_t generation_of(const struct bot *bot, const char *master)
{
    uint32_t generation = master ? bot->keys->count : 0;
    while (generation > 0 && !cross_signing_is_master(bot->keys->items[generation - 1], bot->user, master))
        generation--;
    return generation;
}

static struct device_status read_status(const struct status_query *query, struct json_object *response)
{
    const struct crypto *crypto = query->crypto;
    const char *user = crypto->bot->user;
    struct json_object *published =
        json_get_object(json_get_object(json_get_object(response, "device_keys"), user), crypto->bot->device);
    struct public_identity identity = cross_signing_read(response, user);
    uint32_t generation = generation_of(crypto->bot, identity.master);
    return (struct device_status){
        .unfit = why_unfit(query, published),
        .is_published = published != NULL,
        .identity = !identity.master                        ? IDENTITY_NONE
                    : !generation                           ? IDENTITY_FOREIGN
                    : generation < crypto->bot->keys->count ? IDENTITY_ROTATED
                                                            : IDENTITY_OURS,
        .identity_generation = generation,
        .is_cross_signed = has_signature(published, user, identity.self_signing, identity.self_signing),
    };
}

static void on_own_keys(void *context, const struct api_reply *reply)
{
    struct status_query *query = context;
    struct device_status status = read_status(query, reply->body);
    status.is_unsupported = result_of(reply) == RESULT_REFUSED || reply->status == 404;
    query->done(query->context, reply->ok || status.is_unsupported ? &status : NULL, reply->error);
    task_end(&query->task);
}

static void on_server_count(void *context, const struct api_reply *reply)
{
    struct status_query *query = context;
    struct bot *bot = query->task.bot;
    if (result_of(reply) == RESULT_TRY_LATER && reply->status != 404) {
        query->done(query->context, NULL, reply->error);
        task_end(&query->task);
        return;
    }
    struct api_request request = {.route = "POST /keys/query", .body = json_object_new_object()};
    query->is_store_old = rollback_guard_detects(query->crypto->guard, reply->body);
    json_set_array(json_set_object(request.body, "device_keys"), bot->user);
    api_call(bot->api, &request, on_own_keys, query);
}

void device_status_query(struct crypto *crypto, device_status_found *done, void *context)
{
    struct status_query *query = task_begin(crypto->bot, sizeof *query);
    struct api_request request = rollback_guard_request(crypto->guard);
    query->crypto = crypto;
    query->done = done;
    query->context = context;
    api_call(crypto->bot->api, &request, on_server_count, query);
}
