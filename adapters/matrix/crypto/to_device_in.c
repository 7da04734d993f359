#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/olm_sessions.h"
#include "adapters/matrix/crypto/rollback_guard.h"
#include "adapters/matrix/crypto/to_device_out.h"
#include "common/crash_guard.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

#define HELD SEALED "held"
#define LONGEST_HOLD DAY
/* Waiting for a lookup keeps messages in order, but a slow server must not hold up every room. */
#define TIMEOUT (2 * SECOND)
#define NO_WAITING_FOR MINUTE

enum { MOST_HELD = 256 };

struct to_device_inbox {
    struct crypto *crypto;
    struct json_object *held; /* of {event, since} */
    struct alarm *timeout;
    int64_t no_waiting_until;
    void (*waiting)(void *context);
    void *context;
};

static void on_unwedged(void *context, enum result result, const char *why, struct devices reached)
{
    (void)context;
    (void)reached;
    if (result != RESULT_DONE) log_warning("matrix: cannot open a new Olm session: %s", why);
}

static void unwedge(struct crypto *crypto, struct device *device)
{
    if (!device || device->is_gone || !olm_sessions_claim_unwedging(crypto, device)) return;
    struct to_device_event event = {
        "m.dummy", json_object_new_object(), {&device, 1}, .needs_new_sessions = true};
    to_device_send(crypto, &event, on_unwedged, NULL);
}

static struct device *sending_device(struct crypto *crypto, struct json_object *event)
{
    return device_list_find(crypto, json_get_text(event, "sender"),
                            json_get_text(json_get_object(event, "content"), "sender_key"));
}

void to_device_unwedge_sender(struct crypto *crypto, struct json_object *event)
{
    unwedge(crypto, sending_device(crypto, event));
}

static bool is_encrypted(struct json_object *event)
{
    return same_text(json_get_text(event, "type"), "m.room.encrypted") &&
           is_user_id(json_get_text(event, "sender"));
}

static bool is_olm(struct json_object *event)
{
    return is_encrypted(event) &&
           same_text(json_get_text(json_get_object(event, "content"), "algorithm"), OLM);
}

/* The body is NULL unless it is meant for this device. */
static struct olm_message our_part(const struct crypto *crypto, struct json_object *event)
{
    struct json_object *parts = json_get_object(json_get_object(event, "content"), "ciphertext");
    struct json_object *part = json_get_object(parts, crypto->own.keys.curve25519);
    return (struct olm_message){json_get_integer(part, "type", 1) == 0, json_get_text(part, "body")};
}

static bool describes(struct json_object *description, const struct device *device)
{
    struct device_keys keys;
    return device_list_read_keys(description, device->user, &keys) &&
           same_text(keys.ed25519, device->keys.ed25519) &&
           same_text(keys.curve25519, device->keys.curve25519);
}

static const char *fault_in(const struct crypto *crypto, struct json_object *payload,
                            const struct device *device)
{
    struct json_object *description = json_member(payload, "sender_device_keys");
    if (!description) description = json_member(payload, "org.matrix.msc4147.device_keys");
    if (!same_text(json_get_text(payload, "recipient"), crypto->bot->user) ||
        !same_text(json_get_text(json_get_object(payload, "recipient_keys"), "ed25519"),
                   crypto->own.keys.ed25519))
        return "it is addressed to someone else";
    if (!same_text(json_get_text(payload, "sender"), device->user) ||
        !same_text(json_get_text(json_get_object(payload, "keys"), "ed25519"), device->keys.ed25519) ||
        (description && !describes(description, device)))
        return "it names another sender";
    return NULL;
}

/* Forwarded keys and requests for keys are ignored: neither proves whose a key is. */
static const char *read_payload(struct crypto *crypto, struct device *device, const char *plain)
{
    struct json_object *payload = api_parse(bytes_of_text(plain));
    const char *type = json_get_text(payload, "type"), *fault = fault_in(crypto, payload, device);
    if (!fault && same_text(type, "m.room_key"))
        fault = megolm_add_room_key(crypto, device, json_get_object(payload, "content"));
    else if (!fault && same_text(type, "m.dummy"))
        megolm_reshare_with(crypto, device);
    json_object_put(payload);
    return fault;
}

static const char *decrypt_event(struct crypto *crypto, struct device *device, struct olm_message message)
{
    struct arena arena = {0};
    const char *plain = olm_sessions_decrypt(crypto, &arena, device, message);
    const char *fault = plain ? read_payload(crypto, device, plain) : "it cannot be decrypted";
    if (plain)
        rollback_guard_commit_soon(crypto->guard);
    else
        unwedge(crypto, device);
    arena_free(&arena);
    return fault;
}

static void hold(struct to_device_inbox *inbox, struct json_object *event, int64_t since)
{
    struct json_object *entry = json_push_object(inbox->held);
    json_share(entry, "event", event);
    json_set_integer(entry, "since", since);
}

static void take_olm(struct to_device_inbox *inbox, struct json_object *event, int64_t since)
{
    struct crypto *crypto = inbox->crypto;
    const char *sender = json_get_text(event, "sender"), *fault = NULL;
    struct olm_message message = our_part(crypto, event);
    struct device *device = message.body ? sending_device(crypto, event) : NULL;
    bool can_wait = json_count(inbox->held) < MOST_HELD && wall_time() - since < LONGEST_HOLD;
    if (!message.body)
        fault = "it is for another device";
    else if (device)
        fault = decrypt_event(crypto, device, message);
    else if (can_wait && !device_list_is_current(crypto, sender))
        hold(inbox, event, since);
    else
        fault = "it is from no known device";
    if (fault) log_warning("matrix: skipping an Olm message from %s: %s", sender, fault);
}

static void note_withheld(struct json_object *event)
{
    const char *sender = json_get_text(event, "sender");
    const char *code = json_get_text(json_get_object(event, "content"), "code");
    if (is_user_id(sender) && code) log_warning("matrix: %s withholds a room key (%.40s)", sender, code);
}

static void take_events(struct to_device_inbox *inbox, struct json_object *events)
{
    struct json_object *earlier = inbox->held;
    inbox->held = json_object_new_array();
    for (size_t i = 0; i < json_count(earlier); i++)
        take_olm(inbox, json_member(json_item(earlier, i), "event"),
                 json_get_integer(json_item(earlier, i), "since", 0));
    json_object_put(earlier);
    for (size_t i = 0; i < json_count(events); i++) {
        struct json_object *event = json_item(events, i);
        struct crash_guard guard;
        if (!crash_guard_enter(&guard, "matrix-to-device", transaction_for(json_write(event)).text))
            log_error("matrix: skipping a to-device event that has crashed the daemon twice");
        else if (is_olm(event))
            take_olm(inbox, event, wall_time());
        crash_guard_leave(&guard);
        if (same_text(json_get_text(event, "type"), "m.room_key.withheld")) note_withheld(event);
    }
    if (json_count(inbox->held))
        store_put(inbox->crypto->bot->store, HELD, inbox->held);
    else
        store_remove(inbox->crypto->bot->store, HELD);
}

static struct json_object *events_of(struct json_object *response)
{
    return json_get_array(json_get_object(response, "to_device"), "events");
}

void to_device_receive(struct crypto *crypto, struct json_object *response)
{
    take_events(crypto->inbox, events_of(response));
}

static void release_sync(struct to_device_inbox *inbox)
{
    void (*waiting)(void *context) = inbox->waiting;
    inbox->waiting = NULL;
    alarm_clear(inbox->timeout);
    waiting(inbox->context);
}

static void on_timeout(void *context)
{
    struct to_device_inbox *inbox = context;
    inbox->no_waiting_until = steady_time() + NO_WAITING_FOR;
    release_sync(inbox);
}

static void on_looked_up(void *context, enum result result, const char *why)
{
    struct to_device_inbox *inbox = context;
    if (result != RESULT_DONE) log_warning("matrix: cannot look up the devices that wrote to ours: %s", why);
    take_events(inbox, NULL);
    if (inbox->waiting)
        release_sync(inbox);
    else
        store_commit(inbox->crypto->bot->store, NULL, NULL);
}

struct senders {
    const char **users;
    size_t count;
};

static void add_if_due(struct crypto *crypto, struct senders *senders, struct json_object *event)
{
    const char *sender = json_get_text(event, "sender");
    if (!device_list_is_due(crypto, sender)) return;
    senders->users = make_room(senders->users, senders->count, sizeof *senders->users);
    senders->users[senders->count++] = sender;
}

static void add_room_senders(struct crypto *crypto, struct senders *senders, struct json_object *section)
{
    struct json_object *events = json_get_array(json_get_object(section, "timeline"), "events");
    for (size_t i = 0; i < json_count(events); i++)
        if (is_encrypted(json_item(events, i)) &&
            !same_text(json_get_text(json_item(events, i), "sender"), crypto->bot->user))
            add_if_due(crypto, senders, json_item(events, i));
}

static struct senders senders_to_query(struct crypto *crypto, struct json_object *response)
{
    struct json_object *events = events_of(response);
    struct senders senders = {0};
    struct json_object *held = crypto->inbox->held;
    for (size_t i = 0; i < json_count(held); i++)
        add_if_due(crypto, &senders, json_member(json_item(held, i), "event"));
    for (size_t i = 0; i < json_count(events); i++) {
        struct json_object *event = json_item(events, i);
        if (!is_olm(event) || !our_part(crypto, event).body || sending_device(crypto, event)) continue;
        device_list_outdate(crypto, json_get_text(event, "sender"));
        add_if_due(crypto, &senders, event);
    }
    for (struct json_walk at = json_walk(json_get_object(json_get_object(response, "rooms"), "join"));
         json_step(&at);)
        add_room_senders(crypto, &senders, at.value);
    return senders;
}

bool to_device_query_senders(struct crypto *crypto, struct json_object *response, void (*done)(void *context),
                             void *context)
{
    struct to_device_inbox *inbox = crypto->inbox;
    struct senders senders = senders_to_query(crypto, response);
    if (senders.count) device_list_query(crypto, senders.users, senders.count, on_looked_up, inbox);
    free(senders.users);
    if (!senders.count || steady_time() < inbox->no_waiting_until) return false;
    inbox->waiting = done;
    inbox->context = context;
    alarm_set(inbox->timeout, TIMEOUT);
    return true;
}

struct to_device_inbox *to_device_inbox_new(struct crypto *crypto)
{
    struct to_device_inbox *inbox = allocate(1, sizeof *inbox);
    inbox->crypto = crypto;
    inbox->held = store_get(crypto->bot->store, HELD);
    inbox->timeout = alarm_new(crypto->bot->loop, on_timeout, inbox);
    return inbox;
}

void to_device_inbox_free(struct to_device_inbox *inbox)
{
    alarm_free(inbox->timeout);
    json_object_put(inbox->held);
    free(inbox);
}
