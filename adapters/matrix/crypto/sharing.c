#include <stdlib.h>

#include "adapters/matrix/crypto/courier.h"
#include "adapters/matrix/crypto/crypto.h"
#include "common/moment.h"

#define USUAL_PERIOD (7 * DAY)

/* Encrypting for a device takes up to two milliseconds, during which the loop does nothing else. */
enum { USUAL_MESSAGES = 100, DEVICES_AT_ONCE = 100, MOST_ROUNDS = 400 };

/* A device that the key was meant for. It may hold the key even if sending seemed to fail. */
struct holder {
    bool is_served;
    uint64_t tried_in; /* the number of the last preparation that tried it */
};

struct outbound {
    struct group_writer *writer; /* NULL if the next message needs a new one */
    int64_t began_at;
    struct table holders;
    uint64_t preparations;
};

struct preparation {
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
    struct preparation *preparation;
    struct arena arena;
    const char **outdated;
    size_t outdated_count;
    struct devices devices;
};

static struct store_key name_of(const struct device *device)
{
    return store_key("%s\n%s", device->user, device->id);
}

static struct holder *holder_of(const struct outbound *outbound, const struct device *device)
{
    return table_get(&outbound->holders, name_of(device).text);
}

static void retire(struct outbound *outbound)
{
    group_writer_free(outbound->writer);
    outbound->writer = NULL;
    table_free(&outbound->holders, free);
}

static void add_to(struct arena *arena, struct devices *devices, struct device *device)
{
    devices->items = arena_make_room(arena, devices->items, devices->count, sizeof *devices->items);
    devices->items[devices->count++] = device;
}

static void add_member(void *context, const struct member *member)
{
    struct audience *audience = context;
    struct crypto *crypto = audience->preparation->crypto;
    if (member->membership == MEMBER_INVITED && audience->preparation->room->hides_history) return;
    if (directory_is_due(crypto, member->id)) {
        audience->outdated = arena_make_room(&audience->arena, audience->outdated, audience->outdated_count,
                                             sizeof *audience->outdated);
        audience->outdated[audience->outdated_count++] = member->id;
    }
    struct devices devices = directory_devices(crypto, member->id);
    for (size_t i = 0; i < devices.count; i++)
        add_to(&audience->arena, &audience->devices, devices.items[i]);
}

static bool is_worn_out(const struct outbound *outbound, const struct room *room)
{
    int64_t messages = room->rotation_messages > 0 ? room->rotation_messages : USUAL_MESSAGES;
    int64_t period = room->rotation_period > 0 ? room->rotation_period : USUAL_PERIOD;
    uint32_t count = group_writer_count(outbound->writer);
    /* An unused session is kept however short the period, or sharing it might never be over. */
    return count >= messages || (count > 0 && steady_time() - outbound->began_at >= period);
}

static bool has_lost_a_holder(const struct outbound *outbound, struct devices devices)
{
    size_t staying = 0;
    for (size_t i = 0; i < devices.count; i++)
        staying += holder_of(outbound, devices.items[i]) != NULL;
    return staying < table_count(&outbound->holders);
}

static void rotate_if_due(struct outbound *outbound, const struct room *room, struct devices devices)
{
    if (outbound->writer && !is_worn_out(outbound, room) && !has_lost_a_holder(outbound, devices)) return;
    retire(outbound);
    outbound->writer = group_writer_new();
    outbound->began_at = steady_time();
}

static struct devices pick_unserved(struct audience *audience)
{
    struct outbound *outbound = audience->preparation->outbound;
    struct devices picked = {0};
    for (size_t i = 0; i < audience->devices.count && picked.count < DEVICES_AT_ONCE; i++) {
        struct device *device = audience->devices.items[i];
        struct holder *holder = holder_of(outbound, device);
        if (holder && (holder->is_served || holder->tried_in == outbound->preparations)) continue;
        if (!courier_may_reach(audience->preparation->crypto, device)) continue;
        if (!holder)
            table_put(&outbound->holders, name_of(device).text, holder = allocate(1, sizeof *holder));
        holder->tried_in = outbound->preparations;
        add_to(&audience->arena, &picked, device);
    }
    return picked;
}

static void go_on(void *context, enum result result, const char *why);

static void on_key_sent(void *context, enum result result, const char *why, struct devices reached)
{
    struct preparation *preparation = context;
    for (size_t i = 0; i < reached.count; i++) {
        struct holder *holder = holder_of(preparation->outbound, reached.items[i]);
        if (holder) holder->is_served = true;
    }
    go_on(preparation, result, why);
}

/* False if everyone has it. */
static bool send_key(struct audience *audience)
{
    struct preparation *preparation = audience->preparation;
    rotate_if_due(preparation->outbound, preparation->room, audience->devices);
    struct group_writer *writer = preparation->outbound->writer;
    struct parcel parcel = {.type = "m.room_key", .recipients = pick_unserved(audience)};
    if (!parcel.recipients.count) return false;
    parcel.content = json_object_new_object();
    json_set_text(parcel.content, "algorithm", MEGOLM);
    json_set_text(parcel.content, "room_id", preparation->room->id);
    json_set_text(parcel.content, "session_id", group_writer_id(writer, &audience->arena));
    json_set_text(parcel.content, "session_key", group_writer_key(writer, &audience->arena));
    courier_send(preparation->crypto, &parcel, on_key_sent, preparation);
    return true;
}

/* Begins the next thing that is missing; false if nothing is. */
static bool begin_next_step(struct preparation *preparation)
{
    struct audience audience = {.preparation = preparation};
    if (!preparation->room->members.is_complete) {
        members_fetch(preparation->task.bot, preparation->room, go_on, preparation);
        return true;
    }
    members_each(&preparation->room->members, add_member, &audience);
    if (audience.outdated_count)
        directory_refresh(preparation->crypto, audience.outdated, audience.outdated_count, go_on,
                          preparation);
    bool is_busy = audience.outdated_count || send_key(&audience);
    arena_free(&audience.arena);
    return is_busy;
}

/* People come and go during every step, so each round looks at the whole room again. */
static void go_on(void *context, enum result result, const char *why)
{
    struct preparation *preparation = context;
    if (result == RESULT_DONE && ++preparation->rounds > MOST_ROUNDS) {
        result = RESULT_TRY_LATER;
        why = "the room's devices keep changing";
    }
    if (result == RESULT_DONE && begin_next_step(preparation)) return;
    preparation->done(preparation->context, result, why);
    task_end(&preparation->task);
}

void sharing_prepare(struct crypto *crypto, struct room *room, result_callback *done, void *context)
{
    struct preparation *preparation = task_begin(crypto->bot, sizeof *preparation);
    struct outbound *outbound = table_get(&crypto->outbound, room->id);
    if (!outbound) table_put(&crypto->outbound, room->id, outbound = allocate(1, sizeof *outbound));
    outbound->preparations++;
    preparation->crypto = crypto;
    preparation->room = room;
    preparation->outbound = outbound;
    preparation->done = done;
    preparation->context = context;
    go_on(preparation, RESULT_DONE, NULL);
}

struct json_object *sharing_encrypt(struct crypto *crypto, const struct room *room,
                                    struct json_object *content)
{
    struct arena arena = {0};
    struct outbound *outbound = table_get(&crypto->outbound, room->id);
    struct json_object *payload = json_object_new_object(), *envelope = json_object_new_object();
    /* The server has to see a relation, to file the event under its thread or original. */
    json_share(envelope, "m.relates_to", json_member(content, "m.relates_to"));
    json_set_text(payload, "type", "m.room.message");
    json_set_text(payload, "room_id", room->id);
    json_share(payload, "content", content);
    json_set_text(envelope, "algorithm", MEGOLM);
    json_set_text(envelope, "sender_key", crypto->own.keys.curve25519);
    json_set_text(envelope, "device_id", crypto->bot->device);
    json_set_text(envelope, "session_id", group_writer_id(outbound->writer, &arena));
    json_set_text(envelope, "ciphertext", group_encrypt(outbound->writer, &arena, json_write(payload)));
    json_object_put(payload);
    arena_free(&arena);
    return envelope;
}

static void unserve_in(const char *room, void *outbound, void *name)
{
    struct holder *holder = table_get(&((struct outbound *)outbound)->holders, name);
    (void)room;
    if (holder) *holder = (struct holder){0};
}

void sharing_unserve(struct crypto *crypto, const struct device *device)
{
    struct store_key name = name_of(device);
    table_each(&crypto->outbound, unserve_in, name.text);
}

void sharing_discard(struct crypto *crypto, const char *room)
{
    struct outbound *outbound = table_get(&crypto->outbound, room);
    if (outbound) retire(outbound);
}

static void free_outbound(void *outbound)
{
    retire(outbound);
    free(outbound);
}

void sharing_free(struct crypto *crypto)
{
    table_free(&crypto->outbound, free_outbound);
}
