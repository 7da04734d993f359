#include "adapters/matrix/crypto/device_setup.h"

#include "adapters/matrix/client/login.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/device_status.h"
#include "adapters/matrix/crypto/rollback_guard.h"
#include "common/log.h"

struct setup {
    struct task task;
    struct crypto *crypto;
    struct device_status status;
    bool has_sent_password;
    device_setup_done *done;
    void *context;
};

static void finish(struct setup *setup, enum setup_result result, const char *why)
{
    if (result == SETUP_INTERRUPTED)
        why = arena_format(&setup->task.arena, "cannot set up encryption: %s", why);
    setup->done(setup->context, result, why);
    task_end(&setup->task);
}

static const char *why_refused(struct setup *setup, const struct api_reply *reply)
{
    struct json_object *approval = json_get_object(json_get_object(reply->body, "params"), "m.oauth");
    if (reply->ok) return "the server refuses the signature";
    if (json_get_text(approval, "url"))
        return arena_format(&setup->task.arena, "approve the change at %.300s and restart the daemon",
                            json_get_text(approval, "url"));
    return reply->status == 401
               ? "the server wants the account's password: start once with matrix.user and matrix.password"
               : reply->error;
}

/* Most clients will still talk to a device that is not cross-signed, so the bot goes on. */
static void finish_unsigned(struct setup *setup, const struct api_reply *reply)
{
    if (reply->is_transient) {
        finish(setup, SETUP_INTERRUPTED, reply->error);
        return;
    }
    log_warning("matrix: strict clients will not talk to this device, which cannot be cross-signed: %s",
                why_refused(setup, reply));
    finish(setup, SETUP_DONE, NULL);
}

static void on_signature(void *context, const struct api_reply *reply)
{
    struct json_walk failures = json_walk(json_get_object(reply->body, "failures"));
    if (reply->ok && !json_step(&failures))
        finish(context, SETUP_DONE, NULL);
    else
        finish_unsigned(context, reply);
}

/* `generation` is that of the identity that the server now has. */
static void cross_sign(struct setup *setup, uint32_t generation)
{
    struct crypto *crypto = setup->crypto;
    struct bot *bot = crypto->bot;
    cross_signing_sign_device(bot->keys->items[generation - 1], bot->user, crypto->own.description);
    if (generation == setup->status.identity_generation && setup->status.is_cross_signed) {
        finish(setup, SETUP_DONE, NULL);
        return;
    }
    struct api_request request = {.route = "POST /keys/signatures/upload", .body = json_object_new_object()};
    json_share(json_set_object(request.body, bot->user), bot->device, crypto->own.description);
    api_call(bot->api, &request, on_signature, setup);
}

/* A stolen identity is no safer for leaving our own device unsigned, and strict clients would stop playing.
 */
static void keep_rotated_identity(struct setup *setup, const struct api_reply *reply)
{
    log_error("matrix: the account still has the cross-signing keys from before rotate-key: %s",
              why_refused(setup, reply));
    cross_sign(setup, setup->status.identity_generation);
}

static void upload_identity(struct setup *setup, const char *session);

static void on_identity(void *context, const struct api_reply *reply)
{
    struct setup *setup = context;
    const char *session = reply->status == 401 ? json_get_text(reply->body, "session") : NULL;
    if (reply->ok)
        cross_sign(setup, setup->task.bot->keys->count);
    else if (session && setup->task.bot->options->password && !setup->has_sent_password)
        upload_identity(setup, session);
    else if (setup->status.identity == IDENTITY_ROTATED && !reply->is_transient)
        keep_rotated_identity(setup, reply);
    else
        finish_unsigned(setup, reply);
}

/* `session` is that of the server's demand for the password, or NULL. */
static void upload_identity(struct setup *setup, const char *session)
{
    struct bot *bot = setup->task.bot;
    struct api_request request = {
        .route = "POST /keys/device_signing/upload",
        .body = cross_signing_describe(bot->keys->items[bot->keys->count - 1], bot->user),
    };
    if (session) {
        struct json_object *credentials = login_credentials(bot);
        json_set_text(credentials, "session", session);
        json_object_object_add(request.body, "auth", credentials);
        setup->has_sent_password = true;
    }
    api_call(bot->api, &request, on_identity, setup);
}

static void on_published(void *context, enum result result, const char *why)
{
    struct setup *setup = context;
    const struct device_status *status = &setup->status;
    if (result != RESULT_DONE) {
        finish(setup, result == RESULT_REFUSED ? SETUP_IMPOSSIBLE : SETUP_INTERRUPTED, why);
    } else if (status->identity == IDENTITY_OURS) {
        cross_sign(setup, status->identity_generation);
    } else if (status->identity != IDENTITY_FOREIGN || setup->task.bot->options->replace_identity) {
        upload_identity(setup, NULL);
    } else {
        if (!status->is_cross_signed)
            log_warning("matrix: strict clients will not talk to this device, since the account has other "
                        "cross-signing keys; %s",
                        identity_cure(setup->crypto, &setup->task.arena));
        finish(setup, SETUP_DONE, NULL);
    }
}

static void on_device_status(void *context, const struct device_status *status, const char *why)
{
    struct setup *setup = context;
    struct crypto *crypto = setup->crypto;
    if (!status) {
        finish(setup, SETUP_INTERRUPTED, why);
        return;
    }
    if (status->is_unsupported || status->unfit) {
        finish(setup, status->unfit ? SETUP_NEEDS_NEW_DEVICE : SETUP_IMPOSSIBLE,
               status->unfit ? status->unfit : why);
        return;
    }
    setup->status = *status;
    if (!crypto->own.account) own_device_create(crypto);
    if (status->is_published)
        rollback_guard_commit(crypto->guard, on_published, setup);
    else
        one_time_keys_publish_device(crypto, on_published, setup);
}

void device_setup(struct crypto *crypto, device_setup_done *done, void *context)
{
    struct setup *setup = task_begin(crypto->bot, sizeof *setup);
    setup->crypto = crypto;
    setup->done = done;
    setup->context = context;
    device_status_query(crypto, on_device_status, setup);
}
