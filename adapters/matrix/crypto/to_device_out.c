#include "adapters/matrix/crypto/to_device_out.h"

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/olm_sessions.h"
#include "adapters/matrix/crypto/rollback_guard.h"
#include "adapters/matrix/crypto/signed_json.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

/* A device with no keys is tried with each of the next few messages. After that it has probably been
 * abandoned, and is not worth a round trip every turn. */
enum { EAGER_CLAIMS = 5 };
#define REST_BETWEEN_CLAIMS (5 * MINUTE)

struct sending {
    struct task task;
    struct crypto *crypto;
    struct to_device_event event;
    struct json_object *body;
    struct devices reached;
    to_device_sent *done;
    void *context;
};

static void finish(struct sending *sending, enum result result, const char *why)
{
    sending->done(sending->context, result, why,
                  result == RESULT_DONE ? sending->reached : (struct devices){0});
    task_end(&sending->task);
}

static void on_sent(void *context, const struct api_reply *reply)
{
    finish(context, result_of(reply), reply->ok ? NULL : reply->error);
}

static void on_count_uploaded(void *context, enum result result, const char *why)
{
    struct sending *sending = context;
    if (result != RESULT_DONE) {
        finish(sending, result, why);
        return;
    }
    struct transaction_id id = transaction_random();
    struct api_request request = {
        .route = "PUT /sendToDevice/m.room.encrypted/{}",
        .arguments = {id.text},
        .body = json_object_get(sending->body),
        .retries = 2,
    };
    api_call(sending->task.bot->api, &request, on_sent, sending);
}

/* Olm proves only the Curve25519 keys, so the payload itself names both ends. */
static struct json_object *write_payload(struct sending *sending)
{
    const struct crypto *crypto = sending->crypto;
    struct json_object *payload = task_keep(&sending->task, json_object_new_object());
    json_set_text(payload, "type", sending->event.type);
    json_share(payload, "content", sending->event.content);
    json_set_text(payload, "sender", crypto->bot->user);
    json_set_text(json_set_object(payload, "keys"), "ed25519", crypto->own.keys.ed25519);
    json_share(payload, "sender_device_keys", crypto->own.description);
    return payload;
}

static void add_encrypted(struct sending *sending, struct json_object *payload, struct device *device)
{
    struct arena arena = {0};
    json_set_text(payload, "recipient", device->user);
    json_set_text(json_set_object(payload, "recipient_keys"), "ed25519", device->keys.ed25519);
    struct olm_message message = olm_sessions_encrypt(sending->crypto, &arena, device, json_write(payload));
    if (message.body) {
        struct json_object *users = json_get_object(sending->body, "messages");
        struct json_object *content = json_set_object(json_child(users, device->user), device->id);
        struct json_object *ciphertext =
            json_set_object(json_set_object(content, "ciphertext"), device->keys.curve25519);
        json_set_text(content, "algorithm", OLM);
        json_set_text(content, "sender_key", sending->crypto->own.keys.curve25519);
        json_set_integer(ciphertext, "type", message.is_pre_key ? 0 : 1);
        json_set_text(ciphertext, "body", message.body);
        sending->reached.items[sending->reached.count++] = device;
    }
    arena_free(&arena);
}

static void encrypt_and_send(struct sending *sending)
{
    struct json_object *payload = write_payload(sending);
    const struct devices *recipients = &sending->event.recipients;
    sending->body = task_keep(&sending->task, json_object_new_object());
    json_set_object(sending->body, "messages");
    for (size_t i = 0; i < recipients->count; i++)
        add_encrypted(sending, payload, recipients->items[i]);
    rollback_guard_commit(sending->crypto->guard, on_count_uploaded, sending);
}

static bool needs_session(const struct sending *sending, const struct device *device)
{
    return sending->event.needs_new_sessions || !olm_sessions_exist(sending->crypto, device);
}

static bool create_session(struct crypto *crypto, struct device *device, struct json_object *response)
{
    struct json_object *theirs = json_get_object(json_get_object(response, "one_time_keys"), device->user);
    struct json_walk keys = json_walk(json_get_object(theirs, device->id));
    if (!json_step(&keys)) return false;
    const char *key = json_get_text(keys.value, "key");
    if (is_key_text(key) && has_signature(keys.value, device->user, device->id, device->keys.ed25519))
        return olm_sessions_open(crypto, device, key);
    log_warning("matrix: skipping device %s of %s: its one-time key is not properly signed", device->id,
                device->user);
    return false;
}

static bool use_claim(struct crypto *crypto, struct device *device, struct json_object *response)
{
    bool is_open = create_session(crypto, device, response);
    device->failed_claims = is_open ? 0 : device->failed_claims + 1;
    if (json_member(json_get_object(response, "failures"), server_of(device->user)))
        device->claim_after = steady_time() + MINUTE;
    else if (device->failed_claims >= EAGER_CLAIMS)
        device->claim_after = steady_time() + REST_BETWEEN_CLAIMS;
    return is_open;
}

static void on_claimed(void *context, const struct api_reply *reply)
{
    struct sending *sending = context;
    struct devices *recipients = &sending->event.recipients;
    size_t kept = 0;
    for (size_t i = 0; reply->ok && i < recipients->count; i++) {
        struct device *device = recipients->items[i];
        if (!needs_session(sending, device) || use_claim(sending->crypto, device, reply->body))
            recipients->items[kept++] = device;
    }
    recipients->count = kept;
    if (kept)
        encrypt_and_send(sending);
    else
        on_sent(sending, reply);
}

static bool claim_keys(struct sending *sending)
{
    struct api_request request = {
        .route = "POST /keys/claim", .body = json_object_new_object(), .timeout = 2 * MINUTE};
    struct json_object *users = json_set_object(request.body, "one_time_keys");
    json_set_integer(request.body, "timeout", 10 * SECOND);
    for (size_t i = 0; i < sending->event.recipients.count; i++) {
        const struct device *device = sending->event.recipients.items[i];
        if (needs_session(sending, device))
            json_set_text(json_child(users, device->user), device->id, SIGNED_KEY);
    }
    if (json_object_object_length(users) == 0) {
        json_object_put(request.body);
        return false;
    }
    api_call(sending->task.bot->api, &request, on_claimed, sending);
    return true;
}

void to_device_send(struct crypto *crypto, const struct to_device_event *event, to_device_sent *done,
                    void *context)
{
    struct sending *sending = task_begin(crypto->bot, sizeof *sending);
    struct arena *arena = &sending->task.arena;
    size_t size = event->recipients.count * sizeof *event->recipients.items;
    sending->crypto = crypto;
    sending->event = *event;
    sending->event.recipients.items = arena_bytes(arena, event->recipients.items, size);
    sending->reached.items = arena_allocate(arena, size, 1);
    sending->done = done;
    sending->context = context;
    task_keep(&sending->task, event->content);
    if (!claim_keys(sending)) encrypt_and_send(sending);
}

bool to_device_may_reach(const struct crypto *crypto, const struct device *device)
{
    return steady_time() >= device->claim_after || olm_sessions_exist(crypto, device);
}
