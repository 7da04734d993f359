#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/rollback_guard.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

/* Messages made with the last fallback key may be on their way for about this long. */
#define FALLBACK_OVERLAP HOUR
#define REST_AFTER_FAILURE (10 * SECOND)

struct publication {
    struct task task;
    struct crypto *crypto;
    bool with_device;
    result_callback *done;
    void *context;
};

static size_t count_unpublished(struct crypto *crypto, enum key_kind kind)
{
    struct json_object *keys = account_unpublished(crypto->own.account, kind);
    size_t count = (size_t)json_object_object_length(keys);
    json_object_put(keys);
    return count;
}

static void add_signed_keys(struct crypto *crypto, struct json_object *out, enum key_kind kind)
{
    struct json_object *keys = account_unpublished(crypto->own.account, kind);
    for (struct json_walk at = json_walk(keys); json_step(&at);) {
        struct json_object *key = json_set_object(out, store_key(SIGNED_KEY ":%s", at.key).text);
        json_share(key, "key", at.value);
        if (kind == KEY_FALLBACK) json_set_flag(key, "fallback", true);
        own_device_sign(crypto, key);
    }
    json_object_put(keys);
}

static void finish(struct publication *publication, enum result result, const char *why)
{
    publication->done(publication->context, result, why);
    task_end(&publication->task);
}

static void on_uploaded(void *context, const struct api_reply *reply)
{
    struct publication *publication = context;
    struct crypto *crypto = publication->crypto;
    /* Keys that were refused would be refused for ever, so they too are given up. */
    if (result_of(reply) != RESULT_TRY_LATER) {
        account_mark_published(crypto->own.account);
        own_device_save(crypto);
        store_commit(crypto->bot->store, NULL, NULL);
    }
    finish(publication, result_of(reply), reply->ok ? NULL : reply->error);
}

static void on_count_uploaded(void *context, enum result result, const char *why)
{
    struct publication *publication = context;
    struct crypto *crypto = publication->crypto;
    if (result != RESULT_DONE) {
        finish(publication, result, why);
        return;
    }
    struct api_request request = {.route = "POST /keys/upload", .body = json_object_new_object()};
    if (publication->with_device) json_share(request.body, "device_keys", crypto->own.description);
    add_signed_keys(crypto, json_set_object(request.body, "one_time_keys"), KEY_ONE_TIME);
    add_signed_keys(crypto, json_set_object(request.body, "fallback_keys"), KEY_FALLBACK);
    api_call(crypto->bot->api, &request, on_uploaded, publication);
}

struct shortage {
    size_t one_time_keys;
    bool fallback_key, device_keys;
};

static void publish(struct crypto *crypto, struct shortage shortage, result_callback *done, void *context)
{
    struct publication *publication = task_begin(crypto->bot, sizeof *publication);
    size_t ready = count_unpublished(crypto, KEY_ONE_TIME);
    publication->crypto = crypto;
    publication->with_device = shortage.device_keys;
    publication->done = done;
    publication->context = context;
    if (shortage.one_time_keys > ready)
        account_add_one_time_keys(crypto->own.account, shortage.one_time_keys - ready);
    if (shortage.fallback_key && !count_unpublished(crypto, KEY_FALLBACK)) {
        account_add_fallback_key(crypto->own.account);
        crypto->own.fallback_changed_at = shortage.device_keys ? 0 : wall_time();
    }
    own_device_save(crypto);
    rollback_guard_commit(crypto->guard, on_count_uploaded, publication);
}

void one_time_keys_publish_device(struct crypto *crypto, result_callback *done, void *context)
{
    publish(crypto, (struct shortage){ONE_TIME_KEYS_KEPT, true, true}, done, context);
}

static bool is_fallback_used(struct json_object *response)
{
    struct json_object *unused = json_get_array(response, "device_unused_fallback_key_types");
    return unused && !json_lists_text(unused, SIGNED_KEY);
}

static void forget_old_fallback(struct crypto *crypto)
{
    if (!crypto->own.fallback_changed_at || wall_time() - crypto->own.fallback_changed_at < FALLBACK_OVERLAP)
        return;
    account_forget_old_fallback_key(crypto->own.account);
    crypto->own.fallback_changed_at = 0;
    own_device_save(crypto);
}

static struct shortage find_shortage(struct crypto *crypto, struct json_object *response)
{
    int64_t left = json_get_integer(json_get_object(response, "device_one_time_keys_count"), SIGNED_KEY, 0);
    /* Only two fallback keys are kept, so a third must wait until the first may go. */
    return (struct shortage){
        .one_time_keys = left >= 0 && left < ONE_TIME_KEYS_KEPT ? (size_t)(ONE_TIME_KEYS_KEPT - left) : 0,
        .fallback_key = is_fallback_used(response) &&
                        (!crypto->own.fallback_changed_at || count_unpublished(crypto, KEY_FALLBACK)),
    };
}

struct top_up {
    struct task task;
    void (*done)(void *context);
    void *context;
};

static void on_topped_up(void *context, enum result result, const char *why)
{
    struct top_up *top_up = context;
    struct own_device *own = &top_up->task.bot->crypto->own;
    if (result != RESULT_DONE && !own->upload_failed_at)
        log_warning("matrix: cannot upload one-time keys: %s", why);
    own->upload_failed_at = result == RESULT_DONE ? 0 : steady_time();
    top_up->done(top_up->context);
    task_end(&top_up->task);
}

bool one_time_keys_top_up(struct crypto *crypto, struct json_object *response, void (*done)(void *context),
                          void *context)
{
    forget_old_fallback(crypto);
    struct shortage shortage = find_shortage(crypto, response);
    int64_t failed_at = crypto->own.upload_failed_at;
    if (!shortage.one_time_keys && !shortage.fallback_key) return false;
    if (failed_at && steady_time() - failed_at < REST_AFTER_FAILURE) return false;
    struct top_up *top_up = task_begin(crypto->bot, sizeof *top_up);
    top_up->done = done;
    top_up->context = context;
    publish(crypto, shortage, on_topped_up, top_up);
    return true;
}
