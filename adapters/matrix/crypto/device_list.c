#include <stdlib.h>
#include <string.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/signed_json.h"
#include "adapters/matrix/rooms/room.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"
#include "common/utf8.h"

#define DEVICES SEALED "devices/%s"
#define PARTED "parted/"
#define REST_AFTER_FAILURE MINUTE

enum { MOST_DEVICES = 5000, LARGEST_ANSWER = 128 << 20 };

struct device_list {
    const char *user;
    const char *master; /* the last one seen, even if the server now shows none */
    const char *self_signing;
    struct json_object *untold_rooms; /* by id: those yet to hear that `master` is new */
    struct table devices;             /* by id, gone ones too */
    struct devices trusted, unverified;
    unsigned open_queries;
    uint64_t outdated, asked; /* by the lists' clock; `asked` is that of the last answered query */
    int64_t retry_at;
};

static bool is_trusted(const struct crypto *crypto, const struct device_list *list,
                       const struct device *device)
{
    enum device_trust trust = crypto->bot->options->device_trust;
    return device->is_cross_signed || trust == TRUST_ALL ||
           (trust == TRUST_SIGNED_IF_ANY_IDENTITY && !list->master);
}

static struct device *add_device(struct crypto *crypto, struct device_list *list, const char *id,
                                 struct device_keys keys)
{
    struct arena *arena = &crypto->device_lists.arena;
    struct device *device = arena_allocate(arena, 1, sizeof *device);
    *device = (struct device){.user = list->user, .id = arena_string(arena, id), .keys = keys};
    table_put(&list->devices, id, device);
    return device;
}

static void sort_by_trust(const struct crypto *crypto, struct device_list *list, struct device *device)
{
    bool is_own = same_text(device->user, crypto->bot->user) && same_text(device->id, crypto->bot->device);
    if (device->is_gone || is_own) return;
    struct devices *devices = is_trusted(crypto, list, device) ? &list->trusted : &list->unverified;
    devices->items = make_room(devices->items, devices->count, sizeof *devices->items);
    devices->items[devices->count++] = device;
}

static bool copy_keys(const char *curve25519, const char *ed25519, struct device_keys *keys)
{
    if (!is_key_text(curve25519) || !is_key_text(ed25519)) return false;
    utf8_copy(keys->curve25519, sizeof keys->curve25519, curve25519);
    utf8_copy(keys->ed25519, sizeof keys->ed25519, ed25519);
    return true;
}

static void load_list(struct crypto *crypto, struct device_list *list)
{
    struct json_object *saved = store_get(crypto->bot->store, store_key(DEVICES, list->user).text);
    list->master = arena_string(&crypto->device_lists.arena, json_get_text(saved, "master"));
    list->self_signing = arena_string(&crypto->device_lists.arena, json_get_text(saved, "self_signing"));
    list->untold_rooms = json_object_get(json_get_object(saved, "untold_rooms"));
    for (struct json_walk at = json_walk(json_get_object(saved, "devices")); json_step(&at);) {
        struct device_keys keys;
        if (!copy_keys(json_get_text(at.value, "curve25519"), json_get_text(at.value, "ed25519"), &keys))
            continue;
        struct device *device = add_device(crypto, list, at.key, keys);
        device->is_cross_signed = json_get_flag(at.value, "cross_signed");
        device->is_gone = json_get_flag(at.value, "gone");
        device->was_reported = json_get_flag(at.value, "reported");
        sort_by_trust(crypto, list, device);
    }
    json_object_put(saved);
}

static void describe_device(const char *id, void *value, void *devices)
{
    const struct device *device = value;
    struct json_object *saved = json_set_object(devices, id);
    json_set_text(saved, "curve25519", device->keys.curve25519);
    json_set_text(saved, "ed25519", device->keys.ed25519);
    json_set_flag(saved, "cross_signed", device->is_cross_signed);
    json_set_flag(saved, "gone", device->is_gone);
    json_set_flag(saved, "reported", device->was_reported);
}

static void save_list(struct crypto *crypto, const struct device_list *list)
{
    if (!table_count(&list->devices) && !list->master) return;
    struct json_object *saved = json_object_new_object();
    json_set_text(saved, "master", list->master);
    json_set_text(saved, "self_signing", list->self_signing);
    json_share(saved, "untold_rooms", list->untold_rooms);
    table_each(&list->devices, describe_device, json_set_object(saved, "devices"));
    store_put(crypto->bot->store, store_key(DEVICES, list->user).text, saved);
    json_object_put(saved);
}

static struct device_list *list_of(struct crypto *crypto, const char *user)
{
    struct device_lists *device_lists = &crypto->device_lists;
    struct device_list *list = table_get(&device_lists->by_user, user);
    if (list) return list;
    list = arena_allocate(&device_lists->arena, 1, sizeof *list);
    list->user = arena_string(&device_lists->arena, user);
    table_put(&device_lists->by_user, user, list);
    load_list(crypto, list);
    return list;
}

static void free_list(void *value)
{
    struct device_list *list = value;
    table_free(&list->devices, NULL);
    free(list->trusted.items);
    free(list->unverified.items);
    json_object_put(list->untold_rooms);
}

void device_list_free(struct crypto *crypto)
{
    table_free(&crypto->device_lists.by_user, free_list);
    arena_free(&crypto->device_lists.arena);
}

void device_list_outdate(struct crypto *crypto, const char *user)
{
    struct device_list *list = user ? table_get(&crypto->device_lists.by_user, user) : NULL;
    if (list) list->outdated = ++crypto->device_lists.clock;
}

static void outdate_each(const char *user, void *list, void *crypto)
{
    (void)list;
    device_list_outdate(crypto, user);
}

void device_list_outdate_all(struct crypto *crypto)
{
    table_each(&crypto->device_lists.by_user, outdate_each, crypto);
}

bool device_list_is_current(struct crypto *crypto, const char *user)
{
    const struct device_list *list = list_of(crypto, user);
    return list->asked > list->outdated;
}

bool device_list_is_due(struct crypto *crypto, const char *user)
{
    return !device_list_is_current(crypto, user) && steady_time() >= list_of(crypto, user)->retry_at;
}

struct devices device_list_trusted(struct crypto *crypto, const char *user)
{
    return list_of(crypto, user)->trusted;
}

struct devices device_list_unverified(struct crypto *crypto, const char *user)
{
    return list_of(crypto, user)->unverified;
}

bool device_list_is_being_queried(struct crypto *crypto, const char *user)
{
    return list_of(crypto, user)->open_queries > 0;
}

bool device_list_has_identity(struct crypto *crypto, const char *user)
{
    return list_of(crypto, user)->master != NULL;
}

bool device_list_trusts(struct crypto *crypto, const char *user, const char *device_id)
{
    const struct device_list *list = list_of(crypto, user);
    const struct device *device = device_id ? table_get(&list->devices, device_id) : NULL;
    return device && is_trusted(crypto, list, device);
}

const char *device_list_take_unreported(struct crypto *crypto, const char *user)
{
    struct device_list *list = list_of(crypto, user);
    const char *found = NULL;
    for (size_t i = 0; i < list->unverified.count; i++) {
        struct device *device = list->unverified.items[i];
        if (!device->was_reported) found = device->id;
        device->was_reported = true;
    }
    if (found) save_list(crypto, list);
    return found;
}

const char *device_list_take_identity_change(struct crypto *crypto, const char *user, const char *room)
{
    struct device_list *list = list_of(crypto, user);
    if (!json_member(list->untold_rooms, room)) return NULL;
    json_object_object_del(list->untold_rooms, room);
    save_list(crypto, list);
    return list->master;
}

struct search {
    const char *curve25519;
    struct device *found;
};

static void match_key(const char *id, void *value, void *context)
{
    struct search *search = context;
    struct device *device = value;
    (void)id;
    if (same_text(device->keys.curve25519, search->curve25519) && (!search->found || search->found->is_gone))
        search->found = device;
}

struct device *device_list_find(struct crypto *crypto, const char *user, const char *curve25519)
{
    struct search search = {.curve25519 = curve25519};
    table_each(&list_of(crypto, user)->devices, match_key, &search);
    return search.found;
}

bool device_list_read_keys(struct json_object *description, const char *user, struct device_keys *keys)
{
    const char *id = json_get_text(description, "device_id");
    struct json_object *listed = json_get_object(description, "keys");
    return id && strlen(id) <= LONGEST_MATRIX_ID && same_text(json_get_text(description, "user_id"), user) &&
           copy_keys(json_get_text(listed, store_key("curve25519:%s", id).text),
                     json_get_text(listed, store_key("ed25519:%s", id).text), keys) &&
           has_signature(description, user, id, keys->ed25519);
}

/* NULL, with the reason logged, if the device must be skipped. */
static struct device *admit(struct crypto *crypto, struct device_list *list, const char *id,
                            struct json_object *description)
{
    struct device_keys keys;
    struct device *known = table_get(&list->devices, id);
    const char *fault = NULL;
    if (!same_text(json_get_text(description, "device_id"), id) ||
        !device_list_read_keys(description, list->user, &keys))
        fault = "its keys are not properly signed";
    else if (known && (!same_text(known->keys.ed25519, keys.ed25519) ||
                       !same_text(known->keys.curve25519, keys.curve25519)))
        fault = "its keys have changed";
    else if (!known && table_count(&list->devices) >= MOST_DEVICES)
        fault = "that user has had too many";
    if (!fault) return known ? known : add_device(crypto, list, id, keys);
    log_warning("matrix: skipping device %.100s of %s: %s", id, list->user, fault);
    return NULL;
}

static void mark_gone(const char *id, void *device, void *context)
{
    (void)id;
    (void)context;
    ((struct device *)device)->is_gone = true;
}

static void mark_unsigned(const char *id, void *device, void *context)
{
    (void)id;
    (void)context;
    ((struct device *)device)->is_cross_signed = false;
}

/* Member lists are fetched only when needed, so this takes in every room that the person may be in. */
static void add_untold_room(const char *id, void *value, void *context)
{
    const struct room *room = value;
    struct device_list *list = context;
    bool may_be_in = room->members.is_complete ? members_status(&room->members, list->user) != MEMBER_GONE
                                               : !room->partner || same_text(room->partner, list->user);
    if (room->is_joined && room->is_encrypted && may_be_in) json_set_flag(list->untold_rooms, id, true);
}

static void update_identity(struct crypto *crypto, struct device_list *list, struct public_identity identity)
{
    struct arena *arena = &crypto->device_lists.arena;
    if (!same_text(identity.self_signing, list->self_signing)) {
        table_each(&list->devices, mark_unsigned, NULL);
        list->self_signing = arena_string(arena, identity.self_signing);
    }
    if (!is_key_text(identity.master) || same_text(identity.master, list->master)) return;
    if (list->master && !same_text(list->user, crypto->bot->user)) {
        log_warning("matrix: %s has new cross-signing keys", list->user);
        if (!list->untold_rooms) list->untold_rooms = json_object_new_object();
        table_each(&crypto->bot->rooms, add_untold_room, list);
    }
    list->master = arena_string(arena, identity.master);
}

static void update_list(struct crypto *crypto, struct device_list *list, struct json_object *response)
{
    struct public_identity identity = cross_signing_read(response, list->user);
    struct json_object *listed = json_get_object(json_get_object(response, "device_keys"), list->user);
    update_identity(crypto, list, identity);
    table_each(&list->devices, mark_gone, NULL);
    free(list->trusted.items);
    free(list->unverified.items);
    list->trusted = list->unverified = (struct devices){0};
    for (struct json_walk at = json_walk(listed); json_step(&at);) {
        struct device *device = admit(crypto, list, at.key, at.value);
        if (!device) continue;
        device->is_gone = false;
        device->is_cross_signed =
            has_signature(at.value, list->user, identity.self_signing, identity.self_signing);
        sort_by_trust(crypto, list, device);
    }
    save_list(crypto, list);
    store_remove(crypto->bot->store, store_key(PARTED "%s", list->user).text);
}

void device_list_note_parting(struct crypto *crypto, const char *user)
{
    struct store *store = crypto->bot->store;
    device_list_outdate(crypto, user);
    if (!is_user_id(user) || !store_has(store, store_key(DEVICES, user).text)) return;
    struct json_object *now = json_object_new_int64(wall_time());
    store_put(store, store_key(PARTED "%s", user).text, now);
    json_object_put(now);
}

struct parted {
    int64_t before;
    struct json_object *users;
};

static void list_if_parted(void *context, const char *user, struct json_object *date)
{
    const struct parted *parted = context;
    if (json_object_get_int64(date) < parted->before) json_push_text(parted->users, user);
}

struct json_object *device_list_parted_before(struct crypto *crypto, int64_t date)
{
    struct parted parted = {date, json_object_new_array()};
    store_each(crypto->bot->store, PARTED, list_if_parted, &parted);
    return parted.users;
}

struct forgetting {
    struct crypto *crypto;
    void (*forget)(struct crypto *crypto, const struct device *device);
};

static void forget_device(const char *id, void *device, void *context)
{
    const struct forgetting *forgetting = context;
    (void)id;
    forgetting->forget(forgetting->crypto, device);
}

void device_list_forget(struct crypto *crypto, const char *user,
                        void (*forget)(struct crypto *crypto, const struct device *device))
{
    struct device_list *list = list_of(crypto, user);
    table_each(&list->devices, forget_device, &(struct forgetting){crypto, forget});
    table_free(&list->devices, NULL);
    list->trusted.count = list->unverified.count = 0;
    device_list_outdate(crypto, user);
    store_remove(crypto->bot->store, store_key(PARTED "%s", user).text);
    store_remove(crypto->bot->store, store_key(DEVICES, user).text);
    save_list(crypto, list);
}

struct keys_query {
    struct task task;
    struct json_object *users;
    uint64_t asked;
    result_callback *done;
    void *context;
};

/* Of two queries about one person the later wins, and a change during either leaves the list outdated. */
static void on_keys(void *context, const struct api_reply *reply)
{
    struct keys_query *query = context;
    struct crypto *crypto = query->task.bot->crypto;
    for (struct json_walk at = json_walk(query->users); json_step(&at);) {
        struct device_list *list = list_of(crypto, at.key);
        list->open_queries--;
        if (!reply->ok) continue;
        if (json_member(json_get_object(reply->body, "failures"), server_of(at.key))) {
            list->retry_at = steady_time() + REST_AFTER_FAILURE;
        } else if (query->asked > list->asked) {
            list->asked = query->asked;
            update_list(crypto, list, reply->body);
        }
    }
    query->done(query->context, result_of(reply), reply->ok ? NULL : reply->error);
    task_end(&query->task);
}

void device_list_query(struct crypto *crypto, const char *const *users, size_t count, result_callback *done,
                       void *context)
{
    struct keys_query *query = task_begin(crypto->bot, sizeof *query);
    struct api_request request = {
        .route = "POST /keys/query",
        .body = json_object_new_object(),
        .timeout = 2 * MINUTE,
        .max_bytes = LARGEST_ANSWER,
    };
    query->users = task_keep(&query->task, json_object_get(json_set_object(request.body, "device_keys")));
    query->asked = ++crypto->device_lists.clock;
    query->done = done;
    query->context = context;
    json_set_integer(request.body, "timeout", 10 * SECOND);
    for (size_t i = 0; i < count; i++)
        json_set_array(query->users, users[i]);
    for (struct json_walk at = json_walk(query->users); json_step(&at);)
        list_of(crypto, at.key)->open_queries++;
    api_call(crypto->bot->api, &request, on_keys, query);
}
