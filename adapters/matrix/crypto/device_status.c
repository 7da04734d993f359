#include "adapters/matrix/crypto/device_status.h"

#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/rollback_guard.h"
#include "adapters/matrix/crypto/signed_json.h"
#include "common/strings.h"

const char device_cure[] = "set matrix.password, or put in matrix.token a token from a new login that no "
                           "client has used";
const char identity_cure[] =
    "verify the session \"Chancellor\" from the client that made them, or start once "
    "with matrix.replace_identity = on";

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
    if (published && store_has(crypto->bot->store, RESTORED_STATE))
        return "the store has been restored from a backup";
    if (published && !(crypto->own.account && same_text(key, crypto->own.keys.ed25519)))
        return "this device has keys that are not in the store";
    return query->is_store_old ? "the store is an older copy of this device's" : NULL;
}

static struct device_status read_status(const struct status_query *query, struct json_object *response)
{
    const struct crypto *crypto = query->crypto;
    const char *user = crypto->bot->user;
    struct json_object *published =
        json_get_object(json_get_object(json_get_object(response, "device_keys"), user), crypto->bot->device);
    struct public_identity identity = cross_signing_read(response, user);
    bool is_ours = same_text(identity.master, crypto->identity.public_keys[ROLE_MASTER]);
    return (struct device_status){
        .unfit = why_unfit(query, published),
        .is_published = published != NULL,
        .identity = !identity.master ? IDENTITY_NONE
                    : is_ours        ? IDENTITY_OURS
                                     : IDENTITY_FOREIGN,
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
