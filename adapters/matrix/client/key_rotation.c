/* The new key is recorded last, so after a crash all of this is done again. */
#include "adapters/matrix/client/key_rotation.h"

#include "adapters/matrix/client/login.h"
#include "common/log.h"
#include "common/strings.h"

struct rotation {
    struct task task;
    result_callback *done;
    void *context;
};

static void finish(void *context, enum result result, const char *why)
{
    struct rotation *rotation = context;
    if (result == RESULT_DONE) login_mark_current(rotation->task.bot);
    store_commit(rotation->task.bot->store, NULL, NULL);
    rotation->done(rotation->context, result, why);
    task_end(&rotation->task);
}

static void try_later(struct rotation *rotation, const struct api_reply *reply)
{
    finish(rotation, RESULT_TRY_LATER,
           arena_format(&rotation->task.arena, "cannot sign the old device out: %s", reply->error));
}

static bool is_signed_out(const struct api_reply *reply)
{
    return reply->ok || reply->is_unauthorised;
}

static void sign_out(struct rotation *rotation, const char *route, const char *token, api_callback *done)
{
    struct api_request request = {.route = route, .body = json_object_new_object(), .token = token};
    api_call(rotation->task.bot->api, &request, done, rotation);
}

static void on_ready_to_sign_in(void *context, const struct api_reply *reply)
{
    struct rotation *rotation = context;
    if (is_signed_out(reply))
        login_anew(rotation->task.bot, finish, rotation);
    else
        try_later(rotation, reply);
}

static void on_all_signed_out(void *context, const struct api_reply *reply)
{
    if (is_signed_out(reply) || reply->is_transient)
        on_ready_to_sign_in(context, reply);
    else /* not every authentication service has /logout/all */
        sign_out(context, "POST /logout", NULL, on_ready_to_sign_in);
}

static void on_stored_token_signed_out(void *context, const struct api_reply *reply)
{
    if (is_signed_out(reply))
        finish(context, RESULT_DONE, NULL);
    else
        try_later(context, reply);
}

static void on_own_token_signed_out(void *context, const struct api_reply *reply)
{
    struct rotation *rotation = context;
    if (!is_signed_out(reply)) {
        try_later(rotation, reply);
        return;
    }
    login_mark_current(rotation->task.bot);
    finish(rotation, RESULT_REFUSED,
           arena_format(&rotation->task.arena, "the keys were rotated, so the token has been signed out; %s",
                        login_token_cure));
}

/* With no password the bot cannot make a device, and can sign out only one whose token it has. */
static void rotate_without_password(struct rotation *rotation, struct login_age age)
{
    struct bot *bot = rotation->task.bot;
    const char *stored_token = login_stored_token(bot, &rotation->task.arena);
    if (!age.key_generation) {
        log_warning("matrix: an older version rotated the keys and kept this device; run rotate-key again to "
                    "replace it");
        finish(rotation, RESULT_DONE, NULL);
    } else if (same_text(age.device, bot->device)) {
        sign_out(rotation, "POST /logout", NULL, on_own_token_signed_out);
    } else if (stored_token) {
        sign_out(rotation, "POST /logout", stored_token, on_stored_token_signed_out);
    } else {
        log_warning("matrix: the old token is no longer known; if device %s is still signed in, sign it out "
                    "from a client",
                    age.device ? age.device : "(none)");
        finish(rotation, RESULT_DONE, NULL);
    }
}

void key_rotation_apply(struct bot *bot, result_callback *done, void *context)
{
    struct rotation *rotation = task_begin(bot, sizeof *rotation);
    struct login_age age = login_age(bot, &rotation->task.arena);
    rotation->done = done;
    rotation->context = context;
    if (bot->keys->count == 1 || age.key_generation >= bot->keys->count) {
        finish(rotation, RESULT_DONE, NULL);
    } else if (bot->options->password) {
        /* Every device, since an older backup may hold the token of one that this store has forgotten. */
        log_info(
            "matrix: the keys were rotated, so the account's devices are signed out and a new one is made");
        sign_out(rotation, "POST /logout/all", NULL, on_all_signed_out);
    } else {
        rotate_without_password(rotation, age);
    }
}
