#include "adapters/matrix/crypto/enrolment.h"

#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/inspection.h"
#include "adapters/matrix/crypto/witness.h"
#include "adapters/matrix/login.h"
#include "common/log.h"

struct enrolment {
    struct task task;
    struct crypto *crypto;
    struct device_standing standing;
    bool has_sent_password;
    device_enrolled *done;
    void *context;
};

static void finish(struct enrolment *enrolment, enum enrolment_result result, const char *why)
{
    if (result == ENROLMENT_INTERRUPTED)
        why = arena_format(&enrolment->task.arena, "cannot set up encryption: %s", why);
    enrolment->done(enrolment->context, result, why);
    task_end(&enrolment->task);
}

/* Most clients will still talk to a device that is not cross-signed, so the bot goes on. */
static void finish_unsigned(struct enrolment *enrolment, const struct api_reply *reply)
{
    if (reply->is_transient) {
        finish(enrolment, ENROLMENT_INTERRUPTED, reply->error);
        return;
    }
    log_warning("matrix: strict clients will not talk to this device, which cannot be cross-signed: %s",
                reply->ok              ? "the server refuses the signature"
                : reply->status == 401 ? "the server wants the change approved, by matrix.password or on its "
                                         "account page"
                                       : reply->error);
    finish(enrolment, ENROLLED, NULL);
}

static void on_signature(void *context, const struct api_reply *reply)
{
    struct json_walk failures = json_walk(json_get_object(reply->body, "failures"));
    if (reply->ok && !json_step(&failures))
        finish(context, ENROLLED, NULL);
    else
        finish_unsigned(context, reply);
}

static void cross_sign(struct enrolment *enrolment)
{
    struct crypto *crypto = enrolment->crypto;
    struct bot *bot = crypto->bot;
    identity_sign(&crypto->identity, ROLE_SELF_SIGNING, bot->user, crypto->own.description);
    if (enrolment->standing.identity == IDENTITY_OURS && enrolment->standing.is_cross_signed) {
        finish(enrolment, ENROLLED, NULL);
        return;
    }
    struct api_request request = {.route = "POST /keys/signatures/upload", .body = json_object_new_object()};
    json_share(json_set_object(request.body, bot->user), bot->device, crypto->own.description);
    api_call(bot->api, &request, on_signature, enrolment);
}

static void upload_identity(struct enrolment *enrolment, const char *session);

static void on_identity(void *context, const struct api_reply *reply)
{
    struct enrolment *enrolment = context;
    const char *session = reply->status == 401 ? json_get_text(reply->body, "session") : NULL;
    if (reply->ok)
        cross_sign(enrolment);
    else if (session && enrolment->task.bot->options->password && !enrolment->has_sent_password)
        upload_identity(enrolment, session);
    else
        finish_unsigned(enrolment, reply);
}

/* `session` is that of the server's demand for the password, or NULL. */
static void upload_identity(struct enrolment *enrolment, const char *session)
{
    struct bot *bot = enrolment->task.bot;
    struct api_request request = {
        .route = "POST /keys/device_signing/upload",
        .body = identity_describe(&enrolment->crypto->identity, bot->user),
    };
    if (session) {
        struct json_object *credentials = login_credentials(bot);
        json_set_text(credentials, "session", session);
        json_object_object_add(request.body, "auth", credentials);
        enrolment->has_sent_password = true;
    }
    api_call(bot->api, &request, on_identity, enrolment);
}

static void on_published(void *context, enum result result, const char *why)
{
    struct enrolment *enrolment = context;
    const struct device_standing *standing = &enrolment->standing;
    if (result != RESULT_DONE) {
        finish(enrolment, result == RESULT_REFUSED ? ENROLMENT_IMPOSSIBLE : ENROLMENT_INTERRUPTED, why);
    } else if (standing->identity == IDENTITY_OURS) {
        cross_sign(enrolment);
    } else if (standing->identity == IDENTITY_NONE || enrolment->task.bot->options->replace_identity) {
        upload_identity(enrolment, NULL);
    } else {
        if (!standing->is_cross_signed)
            log_warning("matrix: strict clients will not talk to this device, since the account has other "
                        "cross-signing keys; %s",
                        identity_cure);
        finish(enrolment, ENROLLED, NULL);
    }
}

static void on_inspected(void *context, const struct device_standing *standing, const char *why)
{
    struct enrolment *enrolment = context;
    struct crypto *crypto = enrolment->crypto;
    if (!standing) {
        finish(enrolment, ENROLMENT_INTERRUPTED, why);
        return;
    }
    if (standing->is_unsupported || standing->unfit) {
        finish(enrolment, standing->unfit ? ENROLMENT_NEEDS_NEW_DEVICE : ENROLMENT_IMPOSSIBLE,
               standing->unfit ? standing->unfit : why);
        return;
    }
    enrolment->standing = *standing;
    if (!crypto->own.account) device_create(crypto);
    if (standing->is_published)
        witness_commit(crypto->witness, on_published, enrolment);
    else
        supply_publish_device(crypto, on_published, enrolment);
}

void enrol_device(struct crypto *crypto, device_enrolled *done, void *context)
{
    struct enrolment *enrolment = task_begin(crypto->bot, sizeof *enrolment);
    enrolment->crypto = crypto;
    enrolment->done = done;
    enrolment->context = context;
    device_inspect(crypto, on_inspected, enrolment);
}
