#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/matrix/crypto/channels.h"
#include "adapters/matrix/crypto/courier.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/witness.h"
#include "adapters/matrix/ids.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

#define HELD SEALED "held"
#define LONGEST_HOLD DAY
/* Waiting for a lookup keeps messages in order, but a slow server must not hold up every room. */
#define TIMEOUT (2 * SECOND)
#define IMPATIENT_FOR MINUTE

enum { MOST_HELD = 256 };

struct mailbox {
    struct crypto *crypto;
    struct json_object *held; /* of {event, since} */
    struct alarm *timeout;
    int64_t impatient_until;
    void (*waiting)(void *context);
    void *context;
};

static void on_mended(void *context, enum result result, const char *why, struct devices reached)
{
    (void)context;
    (void)reached;
    if (result != RESULT_DONE) log_warning("matrix: cannot open a new Olm channel: %s", why);
}

static void mend(struct crypto *crypto, struct device *device)
{
    if (!device || device->is_gone || !channels_take_mending_turn(crypto, device)) return;
    struct parcel parcel = {"m.dummy", json_object_new_object(), {&device, 1}, .needs_new_channels = true};
    courier_send(crypto, &parcel, on_mended, NULL);
}

static struct device *author_of(struct crypto *crypto, struct json_object *event)
{
    return directory_find(crypto, json_get_text(event, "sender"),
                          json_get_text(json_get_object(event, "content"), "sender_key"));
}

void mail_solicit_key(struct crypto *crypto, struct json_object *event)
{
    mend(crypto, author_of(crypto, event));
}

static bool is_olm(struct json_object *event)
{
    return same_text(json_get_text(event, "type"), "m.room.encrypted") &&
           is_user_id(json_get_text(event, "sender")) &&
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
    return directory_read_keys(description, device->user, &keys) &&
           same_text(keys.ed25519, device->keys.ed25519) &&
           same_text(keys.curve25519, device->keys.curve25519);
}

static const char *fault_in(const struct crypto *crypto, struct json_object *letter,
                            const struct device *device)
{
    struct json_object *description = json_member(letter, "sender_device_keys");
    if (!description) description = json_member(letter, "org.matrix.msc4147.device_keys");
    if (!same_text(json_get_text(letter, "recipient"), crypto->bot->user) ||
        !same_text(json_get_text(json_get_object(letter, "recipient_keys"), "ed25519"),
                   crypto->own.keys.ed25519))
        return "it is addressed to someone else";
    if (!same_text(json_get_text(letter, "sender"), device->user) ||
        !same_text(json_get_text(json_get_object(letter, "keys"), "ed25519"), device->keys.ed25519) ||
        (description && !describes(description, device)))
        return "it names another sender";
    return NULL;
}

/* Forwarded keys and requests for keys are ignored: neither proves whose a key is. */
static const char *read_letter(struct crypto *crypto, struct device *device, const char *plain)
{
    struct json_object *letter = api_parse(bytes_of_text(plain));
    const char *type = json_get_text(letter, "type"), *fault = fault_in(crypto, letter, device);
    if (!fault && same_text(type, "m.room_key"))
        fault = room_keys_add(crypto, device, json_get_object(letter, "content"));
    else if (!fault && same_text(type, "m.dummy"))
        sharing_unserve(crypto, device);
    json_object_put(letter);
    return fault;
}

static const char *open_envelope(struct crypto *crypto, struct device *device, struct olm_message message)
{
    struct arena arena = {0};
    const char *plain = channels_decrypt(crypto, &arena, device, message);
    const char *fault = plain ? read_letter(crypto, device, plain) : "it cannot be decrypted";
    if (plain)
        witness_notice_change(crypto->witness);
    else
        mend(crypto, device);
    arena_free(&arena);
    return fault;
}

static void hold(struct mailbox *mailbox, struct json_object *event, int64_t since)
{
    struct json_object *entry = json_push_object(mailbox->held);
    json_share(entry, "event", event);
    json_set_integer(entry, "since", since);
}

static void take_olm(struct mailbox *mailbox, struct json_object *event, int64_t since)
{
    struct crypto *crypto = mailbox->crypto;
    const char *sender = json_get_text(event, "sender"), *fault = NULL;
    struct olm_message message = our_part(crypto, event);
    struct device *device = message.body ? author_of(crypto, event) : NULL;
    bool can_wait = json_count(mailbox->held) < MOST_HELD && wall_time() - since < LONGEST_HOLD;
    if (!message.body)
        fault = "it is for another device";
    else if (device)
        fault = open_envelope(crypto, device, message);
    else if (can_wait && !directory_is_current(crypto, sender))
        hold(mailbox, event, since);
    else
        fault = "it is from no device that can be trusted";
    if (fault) log_warning("matrix: skipping an Olm message from %s: %s", sender, fault);
}

static void note_withheld(struct json_object *event)
{
    const char *sender = json_get_text(event, "sender");
    const char *code = json_get_text(json_get_object(event, "content"), "code");
    if (is_user_id(sender) && code) log_warning("matrix: %s withholds a room key (%.40s)", sender, code);
}

static void take_events(struct mailbox *mailbox, struct json_object *events)
{
    struct json_object *earlier = mailbox->held;
    mailbox->held = json_object_new_array();
    for (size_t i = 0; i < json_count(earlier); i++)
        take_olm(mailbox, json_member(json_item(earlier, i), "event"),
                 json_get_integer(json_item(earlier, i), "since", 0));
    json_object_put(earlier);
    for (size_t i = 0; i < json_count(events); i++) {
        struct json_object *event = json_item(events, i);
        if (is_olm(event)) take_olm(mailbox, event, wall_time());
        if (same_text(json_get_text(event, "type"), "m.room_key.withheld")) note_withheld(event);
    }
    if (json_count(mailbox->held))
        store_put(mailbox->crypto->bot->store, HELD, mailbox->held);
    else
        store_remove(mailbox->crypto->bot->store, HELD);
}

static struct json_object *events_of(struct json_object *answer)
{
    return json_get_array(json_get_object(answer, "to_device"), "events");
}

void mail_take(struct crypto *crypto, struct json_object *answer)
{
    take_events(crypto->mailbox, events_of(answer));
}

static void release_sync(struct mailbox *mailbox)
{
    void (*waiting)(void *context) = mailbox->waiting;
    mailbox->waiting = NULL;
    alarm_clear(mailbox->timeout);
    waiting(mailbox->context);
}

static void on_timeout(void *context)
{
    struct mailbox *mailbox = context;
    mailbox->impatient_until = steady_time() + IMPATIENT_FOR;
    release_sync(mailbox);
}

static void on_looked_up(void *context, enum result result, const char *why)
{
    struct mailbox *mailbox = context;
    if (result != RESULT_DONE) log_warning("matrix: cannot look up the devices that wrote to ours: %s", why);
    take_events(mailbox, NULL);
    if (mailbox->waiting)
        release_sync(mailbox);
    else
        store_commit(mailbox->crypto->bot->store, NULL, NULL);
}

struct strangers {
    const char **users;
    size_t count;
};

static void add_if_due(struct crypto *crypto, struct strangers *strangers, struct json_object *event)
{
    const char *sender = json_get_text(event, "sender");
    if (!directory_is_due(crypto, sender)) return;
    strangers->users = make_room(strangers->users, strangers->count, sizeof *strangers->users);
    strangers->users[strangers->count++] = sender;
}

static struct strangers find_strangers(struct crypto *crypto, struct json_object *events)
{
    struct strangers strangers = {0};
    struct json_object *held = crypto->mailbox->held;
    for (size_t i = 0; i < json_count(held); i++)
        add_if_due(crypto, &strangers, json_member(json_item(held, i), "event"));
    for (size_t i = 0; i < json_count(events); i++) {
        struct json_object *event = json_item(events, i);
        if (!is_olm(event) || !our_part(crypto, event).body || author_of(crypto, event)) continue;
        directory_outdate(crypto, json_get_text(event, "sender"));
        add_if_due(crypto, &strangers, event);
    }
    return strangers;
}

bool mail_meet_senders(struct crypto *crypto, struct json_object *answer, void (*done)(void *context),
                       void *context)
{
    struct mailbox *mailbox = crypto->mailbox;
    struct strangers strangers = find_strangers(crypto, events_of(answer));
    if (strangers.count) directory_refresh(crypto, strangers.users, strangers.count, on_looked_up, mailbox);
    free(strangers.users);
    if (!strangers.count || steady_time() < mailbox->impatient_until) return false;
    mailbox->waiting = done;
    mailbox->context = context;
    alarm_set(mailbox->timeout, TIMEOUT);
    return true;
}

struct mailbox *mailbox_new(struct crypto *crypto)
{
    struct mailbox *mailbox = allocate(1, sizeof *mailbox);
    mailbox->crypto = crypto;
    mailbox->held = store_get(crypto->bot->store, HELD);
    mailbox->timeout = alarm_new(crypto->bot->loop, on_timeout, mailbox);
    return mailbox;
}

void mailbox_free(struct mailbox *mailbox)
{
    alarm_free(mailbox->timeout);
    json_object_put(mailbox->held);
    free(mailbox);
}
