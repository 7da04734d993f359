#include <stdlib.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/to_device_out.h"
#include "common/log.h"
#include "common/moment.h"

#define USUAL_PERIOD (7 * DAY)

/* Encrypting for a device takes up to two milliseconds, during which the loop does nothing else. */
enum { USUAL_MESSAGES = 100, DEVICES_AT_ONCE = 100, MOST_ROUNDS = 400 };

/* A device that the key was meant for. It may hold the key even if sending seemed to fail. */
struct recipient {
    bool has_key;
    uint64_t tried_in; /* the number of the last sharing that tried it */
};

struct outbound {
    struct outbound_group *session; /* NULL if the next message needs a new one */
    int64_t began_at;
    bool shares_history;
    struct table recipients;
    struct table withheld_from; /* the unverified devices that have been told so; only keys */
    uint64_t sharings;
};

struct key_sharing {
    struct task task;
    struct crypto *crypto;
    struct room *room;
    struct outbound *outbound;
    int rounds;
    result_callback *done;
    void *context;
};

/* The room as it is at one moment. */
struct audience {
    struct key_sharing *sharing;
    struct arena arena;
    const char **outdated;
    size_t outdated_count;
    struct devices devices, unverified;
};

static struct store_key name_of(const struct device *device)
{
    return store_key("%s\n%s", device->user, device->id);
}

static struct recipient *recipient_of(const struct outbound *outbound, const struct device *device)
{
    return table_get(&outbound->recipients, name_of(device).text);
}

static void discard(struct outbound *outbound)
{
    outbound_group_free(outbound->session);
    outbound->session = NULL;
    table_free(&outbound->recipients, free);
    table_free(&outbound->withheld_from, NULL);
}

static void add_to(struct arena *arena, struct devices *devices, struct device *device)
{
    devices->items = arena_make_room(arena, devices->items, devices->count, sizeof *devices->items);
    devices->items[devices->count++] = device;
}

static void add_member(void *context, const struct member *member)
{
    struct audience *audience = context;
    struct crypto *crypto = audience->sharing->crypto;
    if (member->membership == MEMBER_INVITED && audience->sharing->room->hides_history) return;
    if (device_list_is_due(crypto, member->id)) {
        audience->outdated = arena_make_room(&audience->arena, audience->outdated, audience->outdated_count,
                                             sizeof *audience->outdated);
        audience->outdated[audience->outdated_count++] = member->id;
    }
    struct devices devices = device_list_trusted(crypto, member->id);
    for (size_t i = 0; i < devices.count; i++)
        add_to(&audience->arena, &audience->devices, devices.items[i]);
    devices = device_list_unverified(crypto, member->id);
    for (size_t i = 0; i < devices.count; i++)
        add_to(&audience->arena, &audience->unverified, devices.items[i]);
}

static bool is_expired(const struct outbound *outbound, const struct room *room)
{
    int64_t messages = room->rotation_messages > 0 ? room->rotation_messages : USUAL_MESSAGES;
    int64_t period = room->rotation_period > 0 ? room->rotation_period : USUAL_PERIOD;
    uint32_t count = outbound_group_count(outbound->session);
    /* An unused session is kept however short the period, or sharing it might never be over. */
    return count >= messages || (count > 0 && steady_time() - outbound->began_at >= period);
}

static bool has_lost_a_recipient(const struct outbound *outbound, struct devices devices)
{
    size_t staying = 0;
    for (size_t i = 0; i < devices.count; i++)
        staying += recipient_of(outbound, devices.items[i]) != NULL;
    return staying < table_count(&outbound->recipients);
}

static void rotate_if_due(struct outbound *outbound, const struct room *room, struct devices devices)
{
    if (outbound->session && outbound->shares_history == room->shares_history &&
        !is_expired(outbound, room) && !has_lost_a_recipient(outbound, devices))
        return;
    discard(outbound);
    outbound->session = outbound_group_new();
    outbound->began_at = steady_time();
    outbound->shares_history = room->shares_history;
}

static struct devices pick_lacking_key(struct audience *audience)
{
    struct outbound *outbound = audience->sharing->outbound;
    struct devices picked = {0};
    for (size_t i = 0; i < audience->devices.count && picked.count < DEVICES_AT_ONCE; i++) {
        struct device *device = audience->devices.items[i];
        struct recipient *recipient = recipient_of(outbound, device);
        if (recipient && (recipient->has_key || recipient->tried_in == outbound->sharings)) continue;
        if (!to_device_may_reach(audience->sharing->crypto, device)) continue;
        if (!recipient)
            table_put(&outbound->recipients, name_of(device).text,
                      recipient = allocate(1, sizeof *recipient));
        recipient->tried_in = outbound->sharings;
        add_to(&audience->arena, &picked, device);
    }
    return picked;
}

static void continue_sharing(void *context, enum result result, const char *why);

static void on_key_sent(void *context, enum result result, const char *why, struct devices reached)
{
    struct key_sharing *sharing = context;
    for (size_t i = 0; i < reached.count; i++) {
        struct recipient *recipient = recipient_of(sharing->outbound, reached.items[i]);
        if (recipient) recipient->has_key = true;
    }
    continue_sharing(sharing, result, why);
}

/* False if everyone has it. */
static bool send_key(struct audience *audience)
{
    struct key_sharing *sharing = audience->sharing;
    rotate_if_due(sharing->outbound, sharing->room, audience->devices);
    struct outbound_group *session = sharing->outbound->session;
    struct to_device_event event = {.type = "m.room_key", .recipients = pick_lacking_key(audience)};
    if (!event.recipients.count) return false;
    event.content = json_object_new_object();
    json_set_text(event.content, "algorithm", MEGOLM);
    json_set_flag(event.content, "shared_history", sharing->outbound->shares_history);
    json_set_text(event.content, "room_id", sharing->room->id);
    json_set_text(event.content, "session_id", outbound_group_id(session, &audience->arena));
    json_set_text(event.content, "session_key", outbound_group_key(session, &audience->arena));
    to_device_send(sharing->crypto, &event, on_key_sent, sharing);
    return true;
}

static void on_withheld_sent(void *context, const struct api_reply *reply)
{
    if (!reply->ok)
        log_warning("matrix: cannot tell unverified devices why they get no key: %s", reply->error);
    continue_sharing(context, RESULT_DONE, NULL);
}

static struct json_object *withheld_content(struct audience *audience)
{
    const struct key_sharing *sharing = audience->sharing;
    struct json_object *content = task_keep(&audience->sharing->task, json_object_new_object());
    json_set_text(content, "algorithm", MEGOLM);
    json_set_text(content, "code", "m.unverified");
    json_set_text(content, "room_id", sharing->room->id);
    json_set_text(content, "session_id", outbound_group_id(sharing->outbound->session, &audience->arena));
    json_set_text(content, "sender_key", sharing->crypto->own.keys.curve25519);
    return content;
}

/* Lets clients show why they cannot decrypt. False if all have been told, which is once a session. */
static bool send_withheld(struct audience *audience)
{
    struct key_sharing *sharing = audience->sharing;
    struct table *told = &sharing->outbound->withheld_from;
    struct json_object *body = NULL, *content = NULL;
    for (size_t i = 0, count = 0; i < audience->unverified.count && count < DEVICES_AT_ONCE; i++) {
        struct device *device = audience->unverified.items[i];
        if (table_get(told, name_of(device).text)) continue;
        table_put(told, name_of(device).text, device);
        if (count++ == 0) {
            body = json_object_new_object();
            content = withheld_content(audience);
        }
        json_share(json_child(json_child(body, "messages"), device->user), device->id, content);
    }
    if (!body) return false;
    struct transaction_id id = transaction_random();
    struct api_request request = {.route = "PUT /sendToDevice/m.room_key.withheld/{}",
                                  .arguments = {id.text},
                                  .body = body,
                                  .retries = 2};
    api_call(sharing->task.bot->api, &request, on_withheld_sent, sharing);
    return true;
}

/* Begins the next thing that is missing; false if nothing is. */
static bool begin_next_step(struct key_sharing *sharing)
{
    struct audience audience = {.sharing = sharing};
    if (!sharing->room->members.is_complete) {
        members_fetch(sharing->task.bot, sharing->room, continue_sharing, sharing);
        return true;
    }
    members_each(&sharing->room->members, add_member, &audience);
    if (audience.outdated_count)
        device_list_query(sharing->crypto, audience.outdated, audience.outdated_count, continue_sharing,
                          sharing);
    bool is_busy = audience.outdated_count || send_key(&audience) || send_withheld(&audience);
    arena_free(&audience.arena);
    return is_busy;
}

/* People come and go during every step, so each round looks at the whole room again. */
static void continue_sharing(void *context, enum result result, const char *why)
{
    struct key_sharing *sharing = context;
    if (result == RESULT_DONE && ++sharing->rounds > MOST_ROUNDS) {
        result = RESULT_TRY_LATER;
        why = "the room's devices keep changing";
    }
    if (result == RESULT_DONE && begin_next_step(sharing)) return;
    sharing->done(sharing->context, result, why);
    task_end(&sharing->task);
}

void megolm_share_key(struct crypto *crypto, struct room *room, result_callback *done, void *context)
{
    struct key_sharing *sharing = task_begin(crypto->bot, sizeof *sharing);
    struct outbound *outbound = table_get(&crypto->outbound, room->id);
    if (!outbound) table_put(&crypto->outbound, room->id, outbound = allocate(1, sizeof *outbound));
    outbound->sharings++;
    sharing->crypto = crypto;
    sharing->room = room;
    sharing->outbound = outbound;
    sharing->done = done;
    sharing->context = context;
    continue_sharing(sharing, RESULT_DONE, NULL);
}

struct json_object *megolm_encrypt(struct crypto *crypto, const struct room *room,
                                   struct json_object *content)
{
    struct arena arena = {0};
    struct outbound *outbound = table_get(&crypto->outbound, room->id);
    struct json_object *payload = json_object_new_object(), *encrypted = json_object_new_object();
    /* The server has to see a relation, to file the event under its thread or original. */
    json_share(encrypted, "m.relates_to", json_member(content, "m.relates_to"));
    json_set_text(payload, "type", "m.room.message");
    json_set_text(payload, "room_id", room->id);
    json_share(payload, "content", content);
    json_set_text(encrypted, "algorithm", MEGOLM);
    json_set_text(encrypted, "sender_key", crypto->own.keys.curve25519);
    json_set_text(encrypted, "device_id", crypto->bot->device);
    json_set_text(encrypted, "session_id", outbound_group_id(outbound->session, &arena));
    json_set_text(encrypted, "ciphertext", group_encrypt(outbound->session, &arena, json_write(payload)));
    json_object_put(payload);
    arena_free(&arena);
    return encrypted;
}

static void reshare_in(const char *room, void *outbound, void *name)
{
    struct recipient *recipient = table_get(&((struct outbound *)outbound)->recipients, name);
    (void)room;
    if (recipient) *recipient = (struct recipient){0};
}

void megolm_reshare_with(struct crypto *crypto, const struct device *device)
{
    struct store_key name = name_of(device);
    table_each(&crypto->outbound, reshare_in, name.text);
}

void megolm_discard_session(struct crypto *crypto, const char *room)
{
    struct outbound *outbound = table_get(&crypto->outbound, room);
    if (outbound) discard(outbound);
}

static void free_outbound(void *outbound)
{
    discard(outbound);
    free(outbound);
}

void megolm_free_sessions(struct crypto *crypto)
{
    table_free(&crypto->outbound, free_outbound);
}
