#include "adapters/matrix/crypto/courier.h"

#include "adapters/matrix/crypto/channels.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/signing.h"
#include "adapters/matrix/crypto/witness.h"
#include "adapters/matrix/ids.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

/* A device with no keys is tried with each of the next few messages. After that it has probably been
 * abandoned, and is not worth a round trip every turn. */
enum { EAGER_CLAIMS = 5 };
#define REST_BETWEEN_CLAIMS (5 * MINUTE)

struct trip {
    struct task task;
    struct crypto *crypto;
    struct parcel parcel;
    struct json_object *body;
    struct devices reached;
    parcel_sent *done;
    void *context;
};

static void finish(struct trip *trip, enum result result, const char *why)
{
    trip->done(trip->context, result, why, result == RESULT_DONE ? trip->reached : (struct devices){0});
    task_end(&trip->task);
}

static void on_sent(void *context, const struct api_reply *reply)
{
    finish(context, result_of(reply), reply->ok ? NULL : reply->error);
}

static void on_witnessed(void *context, enum result result, const char *why)
{
    struct trip *trip = context;
    if (result != RESULT_DONE) {
        finish(trip, result, why);
        return;
    }
    struct transaction_id id = transaction_random();
    struct api_request request = {
        .route = "PUT /sendToDevice/m.room.encrypted/{}",
        .arguments = {id.text},
        .body = json_object_get(trip->body),
        .retries = 2,
    };
    api_call(trip->task.bot->api, &request, on_sent, trip);
}

static struct json_object *place_of(struct json_object *users, const char *user)
{
    struct json_object *devices = json_get_object(users, user);
    return devices ? devices : json_set_object(users, user);
}

/* Olm proves only the Curve25519 keys, so the letter itself names both ends. */
static struct json_object *write_letter(struct trip *trip)
{
    const struct crypto *crypto = trip->crypto;
    struct json_object *letter = task_keep(&trip->task, json_object_new_object());
    json_set_text(letter, "type", trip->parcel.type);
    json_share(letter, "content", trip->parcel.content);
    json_set_text(letter, "sender", crypto->bot->user);
    json_set_text(json_set_object(letter, "keys"), "ed25519", crypto->own.keys.ed25519);
    json_share(letter, "sender_device_keys", crypto->own.description);
    return letter;
}

static void add_envelope(struct trip *trip, struct json_object *letter, struct device *device)
{
    struct arena arena = {0};
    json_set_text(letter, "recipient", device->user);
    json_set_text(json_set_object(letter, "recipient_keys"), "ed25519", device->keys.ed25519);
    struct olm_message message = channels_encrypt(trip->crypto, &arena, device, json_write(letter));
    if (message.body) {
        struct json_object *users = json_get_object(trip->body, "messages");
        struct json_object *envelope = json_set_object(place_of(users, device->user), device->id);
        struct json_object *sealed =
            json_set_object(json_set_object(envelope, "ciphertext"), device->keys.curve25519);
        json_set_text(envelope, "algorithm", OLM);
        json_set_text(envelope, "sender_key", trip->crypto->own.keys.curve25519);
        json_set_integer(sealed, "type", message.is_first ? 0 : 1);
        json_set_text(sealed, "body", message.body);
        trip->reached.items[trip->reached.count++] = device;
    }
    arena_free(&arena);
}

static void seal_and_send(struct trip *trip)
{
    struct json_object *letter = write_letter(trip);
    const struct devices *recipients = &trip->parcel.recipients;
    trip->body = task_keep(&trip->task, json_object_new_object());
    json_set_object(trip->body, "messages");
    for (size_t i = 0; i < recipients->count; i++)
        add_envelope(trip, letter, recipients->items[i]);
    witness_commit(trip->crypto->witness, on_witnessed, trip);
}

static bool needs_channel(const struct trip *trip, const struct device *device)
{
    return trip->parcel.needs_new_channels || !channels_exist(trip->crypto, device);
}

static bool open_channel(struct crypto *crypto, struct device *device, struct json_object *answer)
{
    struct json_object *theirs = json_get_object(json_get_object(answer, "one_time_keys"), device->user);
    struct json_walk keys = json_walk(json_get_object(theirs, device->id));
    if (!json_step(&keys)) return false;
    const char *key = json_get_text(keys.value, "key");
    if (is_key_text(key) && has_signature(keys.value, device->user, device->id, device->keys.ed25519))
        return channels_open(crypto, device, key);
    log_warning("matrix: skipping device %s of %s: its one-time key is not properly signed", device->id,
                device->user);
    return false;
}

static bool use_claim(struct crypto *crypto, struct device *device, struct json_object *answer)
{
    bool is_open = open_channel(crypto, device, answer);
    device->failed_claims = is_open ? 0 : device->failed_claims + 1;
    if (json_member(json_get_object(answer, "failures"), server_of(device->user)))
        device->claim_after = steady_time() + MINUTE;
    else if (device->failed_claims >= EAGER_CLAIMS)
        device->claim_after = steady_time() + REST_BETWEEN_CLAIMS;
    return is_open;
}

static void on_claimed(void *context, const struct api_reply *reply)
{
    struct trip *trip = context;
    struct devices *recipients = &trip->parcel.recipients;
    size_t kept = 0;
    for (size_t i = 0; reply->ok && i < recipients->count; i++) {
        struct device *device = recipients->items[i];
        if (!needs_channel(trip, device) || use_claim(trip->crypto, device, reply->body))
            recipients->items[kept++] = device;
    }
    recipients->count = kept;
    if (kept)
        seal_and_send(trip);
    else
        on_sent(trip, reply);
}

static bool claim_keys(struct trip *trip)
{
    struct api_request request = {
        .route = "POST /keys/claim", .body = json_object_new_object(), .timeout = 2 * MINUTE};
    struct json_object *users = json_set_object(request.body, "one_time_keys");
    json_set_integer(request.body, "timeout", 10 * SECOND);
    for (size_t i = 0; i < trip->parcel.recipients.count; i++) {
        const struct device *device = trip->parcel.recipients.items[i];
        if (needs_channel(trip, device)) json_set_text(place_of(users, device->user), device->id, SIGNED_KEY);
    }
    if (json_object_object_length(users) == 0) {
        json_object_put(request.body);
        return false;
    }
    api_call(trip->task.bot->api, &request, on_claimed, trip);
    return true;
}

void courier_send(struct crypto *crypto, const struct parcel *parcel, parcel_sent *done, void *context)
{
    struct trip *trip = task_begin(crypto->bot, sizeof *trip);
    struct arena *arena = &trip->task.arena;
    size_t size = parcel->recipients.count * sizeof *parcel->recipients.items;
    trip->crypto = crypto;
    trip->parcel = *parcel;
    trip->parcel.recipients.items = arena_bytes(arena, parcel->recipients.items, size);
    trip->reached.items = arena_allocate(arena, size, 1);
    trip->done = done;
    trip->context = context;
    task_keep(&trip->task, parcel->content);
    if (!claim_keys(trip)) seal_and_send(trip);
}

bool courier_may_reach(const struct crypto *crypto, const struct device *device)
{
    return steady_time() >= device->claim_after || channels_exist(crypto, device);
}
