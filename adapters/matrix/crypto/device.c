#include "adapters/matrix/crypto/channels.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/signing.h"
#include "adapters/matrix/crypto/witness.h"
#include "adapters/matrix/login.h"
#include "common/log.h"
#include "common/strings.h"

#define ACCOUNT SEALED "account"

const char device_cure[] = "set matrix.password, or put in matrix.token a token from a new login that no "
                           "client has used";
const char identity_cure[] =
    "verify the session \"Chancellor\" from the client that made them, or start once "
    "with matrix.replace_identity = on";

void device_sign(struct crypto *crypto, struct json_object *object)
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
    device_sign(crypto, own->description);
}

void device_load(struct crypto *crypto)
{
    struct json_object *saved = store_get(crypto->bot->store, ACCOUNT);
    const char *state = json_get_text(saved, "state");
    bool is_this_device = state && same_text(json_get_text(saved, "device"), crypto->bot->device);
    bool is_restored = store_has(crypto->bot->store, RESTORED_STATE);
    struct olm_account *account = is_this_device && !is_restored ? account_load(state) : NULL;
    if (account) adopt_account(crypto, account);
    if (account) crypto->own.fallback_changed_at = json_get_integer(saved, "fallback_changed_at", 0);
    json_object_put(saved);
}

void device_save(struct crypto *crypto)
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

void device_unload(struct crypto *crypto)
{
    account_free(crypto->own.account);
    json_object_put(crypto->own.description);
}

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
    if (result_of(reply) == RESULT_REFUSED) standing.unfit = reply->error;
    inspection->done(inspection->context, result_of(reply) == RESULT_TRY_LATER ? NULL : &standing,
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

struct preparation {
    struct task task;
    struct crypto *crypto;
    struct device_standing standing;
    bool has_sent_password;
    result_callback *done;
    void *context;
};

static void finish(struct preparation *preparation, enum result result, const char *why)
{
    if (result == RESULT_TRY_LATER)
        why = arena_format(&preparation->task.arena, "cannot set up encryption: %s", why);
    preparation->done(preparation->context, result, why);
    task_end(&preparation->task);
}

/* Most clients will still talk to a device that is not cross-signed, so the bot goes on. */
static void finish_unsigned(struct preparation *preparation, const struct api_reply *reply)
{
    if (reply->is_transient) {
        finish(preparation, RESULT_TRY_LATER, reply->error);
        return;
    }
    log_warning("matrix: strict clients will not talk to this device, which cannot be cross-signed: %s",
                reply->ok              ? "the server refuses the signature"
                : reply->status == 401 ? "the server wants the change approved, by matrix.password or on its "
                                         "account page"
                                       : reply->error);
    finish(preparation, RESULT_DONE, NULL);
}

static void on_signature(void *context, const struct api_reply *reply)
{
    struct json_walk failures = json_walk(json_get_object(reply->body, "failures"));
    if (reply->ok && !json_step(&failures))
        finish(context, RESULT_DONE, NULL);
    else
        finish_unsigned(context, reply);
}

static void cross_sign(struct preparation *preparation)
{
    struct crypto *crypto = preparation->crypto;
    struct bot *bot = crypto->bot;
    identity_sign(&crypto->identity, ROLE_SELF_SIGNING, bot->user, crypto->own.description);
    if (preparation->standing.identity == IDENTITY_OURS && preparation->standing.is_cross_signed) {
        finish(preparation, RESULT_DONE, NULL);
        return;
    }
    struct api_request request = {.route = "POST /keys/signatures/upload", .body = json_object_new_object()};
    json_share(json_set_object(request.body, bot->user), bot->device, crypto->own.description);
    api_call(bot->api, &request, on_signature, preparation);
}

static void upload_identity(struct preparation *preparation, const char *session);

static void on_identity(void *context, const struct api_reply *reply)
{
    struct preparation *preparation = context;
    const char *session = reply->status == 401 ? json_get_text(reply->body, "session") : NULL;
    if (reply->ok)
        cross_sign(preparation);
    else if (session && preparation->task.bot->options->password && !preparation->has_sent_password)
        upload_identity(preparation, session);
    else
        finish_unsigned(preparation, reply);
}

/* `session` is that of the server's demand for the password, or NULL. */
static void upload_identity(struct preparation *preparation, const char *session)
{
    struct bot *bot = preparation->task.bot;
    struct api_request request = {
        .route = "POST /keys/device_signing/upload",
        .body = identity_describe(&preparation->crypto->identity, bot->user),
    };
    if (session) {
        struct json_object *credentials = login_credentials(bot);
        json_set_text(credentials, "session", session);
        json_object_object_add(request.body, "auth", credentials);
        preparation->has_sent_password = true;
    }
    api_call(bot->api, &request, on_identity, preparation);
}

static void on_published(void *context, enum result result, const char *why)
{
    struct preparation *preparation = context;
    const struct device_standing *standing = &preparation->standing;
    if (result != RESULT_DONE) {
        finish(preparation, RESULT_TRY_LATER, why);
    } else if (standing->identity == IDENTITY_OURS) {
        cross_sign(preparation);
    } else if (standing->identity == IDENTITY_NONE || preparation->task.bot->options->replace_identity) {
        upload_identity(preparation, NULL);
    } else {
        if (!standing->is_cross_signed)
            log_warning("matrix: strict clients will not talk to this device, since the account has other "
                        "cross-signing keys; %s",
                        identity_cure);
        finish(preparation, RESULT_DONE, NULL);
    }
}

static void on_inspected(void *context, const struct device_standing *standing, const char *why)
{
    struct preparation *preparation = context;
    struct crypto *crypto = preparation->crypto;
    if (!standing || standing->unfit) {
        finish(preparation, standing ? RESULT_REFUSED : RESULT_TRY_LATER, standing ? standing->unfit : why);
        return;
    }
    preparation->standing = *standing;
    if (!crypto->own.account) {
        store_remove(crypto->bot->store, RESTORED_STATE);
        channels_forget_all(crypto);
        adopt_account(crypto, account_new());
    }
    if (standing->is_published)
        witness_commit(crypto->witness, on_published, preparation);
    else
        supply_publish_device(crypto, on_published, preparation);
}

void device_prepare(struct crypto *crypto, result_callback *done, void *context)
{
    struct preparation *preparation = task_begin(crypto->bot, sizeof *preparation);
    preparation->crypto = crypto;
    preparation->done = done;
    preparation->context = context;
    device_inspect(crypto, on_inspected, preparation);
}
