#include <stdlib.h>
#include <string.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/signed_json.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"
#include "common/utf8.h"

#define DEVICES SEALED "devices/%s"
#define REST_AFTER_FAILURE MINUTE

enum { MOST_DEVICES = 5000, LARGEST_ANSWER = 128 << 20 };

struct device_list {
    const char *user;
    const char *master;
    struct table devices; /* by id, gone ones too */
    struct devices trusted;
    uint64_t outdated, asked; /* by the lists' clock; `asked` is that of the last answered query */
    int64_t retry_at;
};

static bool is_trusted(const struct crypto *crypto, const struct device *device)
{
    return device->is_cross_signed || !crypto->bot->options->cross_signed_only;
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

static void add_if_trusted(const struct crypto *crypto, struct device_list *list, struct device *device)
{
    bool is_own = same_text(device->user, crypto->bot->user) && same_text(device->id, crypto->bot->device);
    if (device->is_gone || is_own || !is_trusted(crypto, device)) return;
    list->trusted.items = make_room(list->trusted.items, list->trusted.count, sizeof *list->trusted.items);
    list->trusted.items[list->trusted.count++] = device;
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
    for (struct json_walk at = json_walk(json_get_object(saved, "devices")); json_step(&at);) {
        struct device_keys keys;
        if (!copy_keys(json_get_text(at.value, "curve25519"), json_get_text(at.value, "ed25519"), &keys))
            continue;
        struct device *device = add_device(crypto, list, at.key, keys);
        device->is_cross_signed = json_get_flag(at.value, "cross_signed");
        device->is_gone = json_get_flag(at.value, "gone");
        add_if_trusted(crypto, list, device);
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
}

static void save_list(struct crypto *crypto, const struct device_list *list)
{
    if (!table_count(&list->devices)) return;
    struct json_object *saved = json_object_new_object();
    json_set_text(saved, "master", list->master);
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
    return search.found && is_trusted(crypto, search.found) ? search.found : NULL;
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

static void note_master(struct crypto *crypto, struct device_list *list, const char *master)
{
    if (!is_key_text(master) || same_text(master, list->master)) return;
    if (list->master) log_warning("matrix: %s has new cross-signing keys", list->user);
    list->master = arena_string(&crypto->device_lists.arena, master);
}

static void update_list(struct crypto *crypto, struct device_list *list, struct json_object *response)
{
    struct public_identity identity = cross_signing_read(response, list->user);
    struct json_object *listed = json_get_object(json_get_object(response, "device_keys"), list->user);
    note_master(crypto, list, identity.master);
    table_each(&list->devices, mark_gone, NULL);
    free(list->trusted.items);
    list->trusted = (struct devices){0};
    for (struct json_walk at = json_walk(listed); json_step(&at);) {
        struct device *device = admit(crypto, list, at.key, at.value);
        if (!device) continue;
        device->is_gone = false;
        device->is_cross_signed =
            crypto->bot->options->cross_signed_only &&
            has_signature(at.value, list->user, identity.self_signing, identity.self_signing);
        add_if_trusted(crypto, list, device);
    }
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
static void on_answer(void *context, const struct api_reply *reply)
{
    struct keys_query *query = context;
    struct crypto *crypto = query->task.bot->crypto;
    for (struct json_walk at = json_walk(reply->ok ? query->users : NULL); json_step(&at);) {
        struct device_list *list = list_of(crypto, at.key);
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
        json_set_array(query->users, list_of(crypto, users[i])->user);
    api_call(crypto->bot->api, &request, on_answer, query);
}
