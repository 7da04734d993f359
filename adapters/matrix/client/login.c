#include "adapters/matrix/client/login.h"

#include <string.h>

#include "adapters/matrix/client/ids.h"
#include "common/log.h"
#include "common/strings.h"

#define SESSION SEALED "session"
#define OWNER "user"
#define LOGIN_AGE "login"

const char login_token_cure[] = "put a new one in matrix.token, or use matrix.password";

struct login {
    struct task task;
    result_callback *done;
    void *context;
};

static void finish(struct login *login, enum result result, const char *why)
{
    login->done(login->context, result, why);
    task_end(&login->task);
}

bool login_fits(const struct bot *bot, const char *user)
{
    const char *wanted = bot->options->user;
    if (!is_user_id(user)) return false;
    return !wanted || same_word(wanted, user) || has_local_part(user, wanted, strlen(wanted));
}

static const char *session_field(const struct bot *bot, struct arena *arena, const char *name)
{
    struct json_object *session = bot->options->password ? store_get(bot->store, SESSION) : NULL;
    bool is_ours = login_fits(bot, json_get_text(session, "user_id"));
    const char *value = is_ours ? arena_string(arena, json_get_text(session, name)) : NULL;
    json_object_put(session);
    return value;
}

const char *login_known_token(const struct bot *bot, struct arena *arena)
{
    const char *stored = session_field(bot, arena, "access_token");
    return stored ? stored : bot->options->token;
}

struct json_object *login_credentials(const struct bot *bot)
{
    struct json_object *credentials = json_object_new_object();
    struct json_object *identifier = json_set_object(credentials, "identifier");
    json_set_text(credentials, "type", "m.login.password");
    json_set_text(credentials, "password", bot->options->password);
    json_set_text(identifier, "type", "m.id.user");
    json_set_text(identifier, "user", bot->options->user);
    return credentials;
}

void login_mark_current(struct bot *bot)
{
    struct json_object *age = json_object_new_object();
    json_set_integer(age, "key_generation", bot->keys->count);
    json_set_text(age, "device", bot->device);
    store_put(bot->store, LOGIN_AGE, age);
    json_object_put(age);
}

struct login_age login_age(const struct bot *bot, struct arena *arena)
{
    struct json_object *saved = store_get(bot->store, LOGIN_AGE);
    struct login_age age = {(uint32_t)json_get_integer(saved, "key_generation", 0),
                            arena_string(arena, json_get_text(saved, "device"))};
    json_object_put(saved);
    return age;
}

const char *login_stored_token(const struct bot *bot, struct arena *arena)
{
    struct json_object *session = store_get(bot->store, SESSION);
    const char *token = arena_string(arena, json_get_text(session, "access_token"));
    json_object_put(session);
    return token;
}

/* Rooms, keys and the place in the stream mean nothing to another account. */
static void claim_store(struct login *login, const char *user)
{
    struct store *store = login->task.bot->store;
    const char *owner = store_get_text(store, &login->task.arena, OWNER);
    if (owner && !same_text(owner, user)) {
        log_warning("matrix: the account has changed from %s to %s, which must be invited to each room",
                    owner, user);
        store_remove_all(store, "");
    }
    if (!same_text(owner, user)) login_mark_current(login->task.bot);
    store_put_text(store, OWNER, user);
}

static void on_stored(void *context)
{
    finish(context, RESULT_DONE, NULL);
}

static void adopt(struct login *login, struct json_object *answer)
{
    struct bot *bot = login->task.bot;
    const char *user = json_get_text(answer, "user_id"), *token = json_get_text(answer, "access_token");
    if (!is_user_id(user)) {
        finish(login, RESULT_TRY_LATER, "cannot sign in: the server names no user");
    } else if (!login_fits(bot, user)) {
        finish(login, RESULT_REFUSED,
               arena_format(&login->task.arena, "the server knows this account as %s, but matrix.user is %s",
                            user, bot->options->user));
    } else {
        bot->user = arena_string(&bot->arena, user);
        bot->device = arena_string(&bot->arena, json_get_text(answer, "device_id"));
        claim_store(login, user);
        if (token) api_set_token(bot->api, token);
        if (token) store_put(bot->store, SESSION, answer);
        store_commit(bot->store, on_stored, login);
    }
}

static void fail(struct login *login, const struct api_reply *reply)
{
    finish(login, result_of(reply), arena_format(&login->task.arena, "cannot sign in: %s", reply->error));
}

static void on_login(void *context, const struct api_reply *reply)
{
    struct login *login = context;
    if (reply->ok && json_get_text(reply->body, "access_token"))
        adopt(login, reply->body);
    else if (reply->ok)
        finish(login, RESULT_TRY_LATER, "cannot sign in: the server gave no token");
    else if (same_text(reply->code, "M_FORBIDDEN"))
        finish(login, RESULT_REFUSED,
               arena_format(
                   &login->task.arena,
                   "the server refuses the password login, saying: %s; check matrix.user and matrix.password",
                   reply->error));
    else
        fail(login, reply);
}

/* Without `device`, the server makes a new one. */
static void use_password(struct login *login, const char *device)
{
    struct bot *bot = login->task.bot;
    struct api_request request = {
        .route = "POST /login", .body = login_credentials(bot), .is_anonymous = true};
    json_set_text(request.body, "initial_device_display_name", "Chancellor");
    if (device) json_set_text(request.body, "device_id", device);
    api_call(bot->api, &request, on_login, login);
}

static void on_whoami(void *context, const struct api_reply *reply)
{
    struct login *login = context;
    struct bot *bot = login->task.bot;
    bool keeps_device = json_get_flag(reply->body, "soft_logout");
    if (reply->ok)
        adopt(login, reply->body);
    else if (reply->status != 401 || result_of(reply) != RESULT_REFUSED)
        fail(login, reply);
    else if (bot->options->password)
        use_password(login, keeps_device ? session_field(bot, &login->task.arena, "device_id") : NULL);
    else
        finish(login, RESULT_REFUSED,
               arena_format(&login->task.arena, "the server refuses the token; %s", login_token_cure));
}

static struct login *login_new(struct bot *bot, result_callback *done, void *context)
{
    struct login *login = task_begin(bot, sizeof *login);
    login->done = done;
    login->context = context;
    return login;
}

void login_begin(struct bot *bot, result_callback *done, void *context)
{
    struct login *login = login_new(bot, done, context);
    const char *token = login_known_token(bot, &login->task.arena);
    if (token) {
        api_set_token(bot->api, token);
        api_call(bot->api, &(struct api_request){.route = "GET /account/whoami"}, on_whoami, login);
    } else {
        use_password(login, NULL);
    }
}

static void on_logout(void *context, const struct api_reply *reply)
{
    if (result_of(reply) == RESULT_TRY_LATER)
        fail(context, reply);
    else
        use_password(context, NULL);
}

void login_anew(struct bot *bot, result_callback *done, void *context)
{
    struct login *login = login_new(bot, done, context);
    if (same_text(session_field(bot, &login->task.arena, "device_id"), bot->device))
        api_call(bot->api, &(struct api_request){.route = "POST /logout", .body = json_object_new_object()},
                 on_logout, login);
    else
        use_password(login, NULL);
}
