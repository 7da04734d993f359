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

/* Most clients will still talk to a device that is not cross-signed, so the bot goes on. */
static void finish_unsigned(struct setup *setup, const struct api_reply *reply)
{
    if (reply->is_transient) {
        finish(setup, SETUP_INTERRUPTED, reply->error);
        return;
    }
    log_warning("matrix: strict clients will not talk to this device, which cannot be cross-signed: %s",
                reply->ok              ? "the server refuses the signature"
                : reply->status == 401 ? "the server wants the change approved, by matrix.password or on its "
                                         "account page"
                                       : reply->error);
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

static void cross_sign(struct setup *setup)
{
    struct crypto *crypto = setup->crypto;
    struct bot *bot = crypto->bot;
    cross_signing_sign(&crypto->identity, ROLE_SELF_SIGNING, bot->user, crypto->own.description);
    if (setup->status.identity == IDENTITY_OURS && setup->status.is_cross_signed) {
        finish(setup, SETUP_DONE, NULL);
        return;
    }
    struct api_request request = {.route = "POST /keys/signatures/upload", .body = json_object_new_object()};
    json_share(json_set_object(request.body, bot->user), bot->device, crypto->own.description);
    api_call(bot->api, &request, on_signature, setup);
}

static void upload_identity(struct setup *setup, const char *session);

static void on_identity(void *context, const struct api_reply *reply)
{
    struct setup *setup = context;
    const char *session = reply->status == 401 ? json_get_text(reply->body, "session") : NULL;
    if (reply->ok)
        cross_sign(setup);
    else if (session && setup->task.bot->options->password && !setup->has_sent_password)
        upload_identity(setup, session);
    else
        finish_unsigned(setup, reply);
}

/* `session` is that of the server's demand for the password, or NULL. */
static void upload_identity(struct setup *setup, const char *session)
{
    struct bot *bot = setup->task.bot;
    struct api_request request = {
        .route = "POST /keys/device_signing/upload",
        .body = cross_signing_describe(&setup->crypto->identity, bot->user),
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
        cross_sign(setup);
    } else if (status->identity == IDENTITY_NONE || setup->task.bot->options->replace_identity) {
        upload_identity(setup, NULL);
    } else {
        if (!status->is_cross_signed)
            log_warning("matrix: strict clients will not talk to this device, since the account has other "
                        "cross-signing keys; %s",
                        identity_cure);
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
