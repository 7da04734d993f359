#include "adapters/matrix/crypto/inspection.h"

#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/signing.h"
#include "adapters/matrix/crypto/witness.h"
#include "common/strings.h"

const char device_cure[] = "set matrix.password, or put in matrix.token a token from a new login that no "
                           "client has used";
const char identity_cure[] =
    "verify the session \"Chancellor\" from the client that made them, or start once "
    "with matrix.replace_identity = on";

struct inspection {
    struct task task;
    struct crypto *crypto;
    bool is_store_old;
    device_inspected *done;
    void *context;
};

static const char *why_unfit(const struct inspection *inspection, struct json_object *published)
{
    const struct crypto *crypto = inspection->crypto;
    const char *key =
        json_get_text(json_get_object(published, "keys"), store_key("ed25519:%s", crypto->bot->device).text);
    if (published && store_has(crypto->bot->store, RESTORED_STATE))
        return "the store has been restored from a backup";
    if (published && !(crypto->own.account && same_text(key, crypto->own.keys.ed25519)))
        return "this device has keys that are not in the store";
    return inspection->is_store_old ? "the store is an older copy of this device's" : NULL;
}

static struct device_standing judge(const struct inspection *inspection, struct json_object *answer)
{
    const struct crypto *crypto = inspection->crypto;
    const char *user = crypto->bot->user;
    struct json_object *published =
        json_get_object(json_get_object(json_get_object(answer, "device_keys"), user), crypto->bot->device);
    struct public_identity identity = identity_read(answer, user);
    bool is_ours = same_text(identity.master, crypto->identity.public_keys[ROLE_MASTER]);
    return (struct device_standing){
        .unfit = why_unfit(inspection, published),
        .is_published = published != NULL,
        .identity = !identity.master ? IDENTITY_NONE
                    : is_ours        ? IDENTITY_OURS
                                     : IDENTITY_FOREIGN,
        .is_cross_signed = has_signature(published, user, identity.self_signing, identity.self_signing),
    };
}

static void on_own_keys(void *context, const struct api_reply *reply)
{
    struct inspection *inspection = context;
    struct device_standing standing = judge(inspection, reply->body);
    standing.is_unsupported = result_of(reply) == RESULT_REFUSED || reply->status == 404;
    inspection->done(inspection->context, reply->ok || standing.is_unsupported ? &standing : NULL,
                     reply->error);
    task_end(&inspection->task);
}

static void on_testimony(void *context, const struct api_reply *reply)
{
    struct inspection *inspection = context;
    struct bot *bot = inspection->task.bot;
    if (result_of(reply) == RESULT_TRY_LATER && reply->status != 404) {
        inspection->done(inspection->context, NULL, reply->error);
        task_end(&inspection->task);
        return;
    }
    struct api_request request = {.route = "POST /keys/query", .body = json_object_new_object()};
    inspection->is_store_old = witness_accuses(inspection->crypto->witness, reply->body);
    json_set_array(json_set_object(request.body, "device_keys"), bot->user);
    api_call(bot->api, &request, on_own_keys, inspection);
}

void device_inspect(struct crypto *crypto, device_inspected *done, void *context)
{
    struct inspection *inspection = task_begin(crypto->bot, sizeof *inspection);
    struct api_request request = witness_question(crypto->witness);
    inspection->crypto = crypto;
    inspection->done = done;
    inspection->context = context;
    api_call(crypto->bot->api, &request, on_testimony, inspection);
}
