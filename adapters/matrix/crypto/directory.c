#include <stdlib.h>
#include <string.h>

#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/signing.h"
#include "adapters/matrix/ids.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"
#include "common/utf8.h"

#define DEVICES SEALED "devices/%s"
#define REST_AFTER_FAILURE MINUTE

enum { MOST_DEVICES = 5000, LARGEST_ANSWER = 128 << 20 };

struct owner {
    const char *user;
    const char *master;
    struct table devices; /* by id, gone ones too */
    struct devices served;
    uint64_t outdated, asked; /* by the directory's clock; `asked` is that of the last answered question */
    int64_t rests_until;
};

static bool is_trusted(const struct crypto *crypto, const struct device *device)
{
    return device->is_cross_signed || !crypto->bot->options->cross_signed_only;
}

static struct device *add_device(struct crypto *crypto, struct owner *owner, const char *id,
                                 struct device_keys keys)
{
    struct arena *arena = &crypto->directory.arena;
    struct device *device = arena_allocate(arena, 1, sizeof *device);
    *device = (struct device){.user = owner->user, .id = arena_string(arena, id), .keys = keys};
    table_put(&owner->devices, id, device);
    return device;
}

static void serve_if_fit(const struct crypto *crypto, struct owner *owner, struct device *device)
{
    bool is_own = same_text(device->user, crypto->bot->user) && same_text(device->id, crypto->bot->device);
    if (device->is_gone || is_own || !is_trusted(crypto, device)) return;
    owner->served.items = make_room(owner->served.items, owner->served.count, sizeof *owner->served.items);
    owner->served.items[owner->served.count++] = device;
}

static bool copy_keys(const char *curve25519, const char *ed25519, struct device_keys *keys)
{
    if (!is_key_text(curve25519) || !is_key_text(ed25519)) return false;
    utf8_copy(keys->curve25519, sizeof keys->curve25519, curve25519);
    utf8_copy(keys->ed25519, sizeof keys->ed25519, ed25519);
    return true;
}

static void load_owner(struct crypto *crypto, struct owner *owner)
{
    struct json_object *saved = store_get(crypto->bot->store, store_key(DEVICES, owner->user).text);
    owner->master = arena_string(&crypto->directory.arena, json_get_text(saved, "master"));
    for (struct json_walk at = json_walk(json_get_object(saved, "devices")); json_step(&at);) {
        struct device_keys keys;
        if (!copy_keys(json_get_text(at.value, "curve25519"), json_get_text(at.value, "ed25519"), &keys))
            continue;
        struct device *device = add_device(crypto, owner, at.key, keys);
        device->is_cross_signed = json_get_flag(at.value, "cross_signed");
        device->is_gone = json_get_flag(at.value, "gone");
        serve_if_fit(crypto, owner, device);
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

static void save_owner(struct crypto *crypto, const struct owner *owner)
{
    if (!table_count(&owner->devices)) return;
    struct json_object *saved = json_object_new_object();
    json_set_text(saved, "master", owner->master);
    table_each(&owner->devices, describe_device, json_set_object(saved, "devices"));
    store_put(crypto->bot->store, store_key(DEVICES, owner->user).text, saved);
    json_object_put(saved);
}

static struct owner *owner_named(struct crypto *crypto, const char *user)
{
    struct directory *directory = &crypto->directory;
    struct owner *owner = table_get(&directory->people, user);
    if (owner) return owner;
    owner = arena_allocate(&directory->arena, 1, sizeof *owner);
    owner->user = arena_string(&directory->arena, user);
    table_put(&directory->people, user, owner);
    load_owner(crypto, owner);
    return owner;
}

static void free_owner(void *value)
{
    struct owner *owner = value;
    table_free(&owner->devices, NULL);
    free(owner->served.items);
}

void directory_free(struct crypto *crypto)
{
    table_free(&crypto->directory.people, free_owner);
    arena_free(&crypto->directory.arena);
}

void directory_outdate(struct crypto *crypto, const char *user)
{
    struct owner *owner = user ? table_get(&crypto->directory.people, user) : NULL;
    if (owner) owner->outdated = ++crypto->directory.clock;
}

static void outdate_each(const char *user, void *owner, void *crypto)
{
    (void)owner;
    directory_outdate(crypto, user);
}

void directory_outdate_all(struct crypto *crypto)
{
    table_each(&crypto->directory.people, outdate_each, crypto);
}

bool directory_is_current(struct crypto *crypto, const char *user)
{
    const struct owner *owner = owner_named(crypto, user);
    return owner->asked > owner->outdated;
}

bool directory_is_due(struct crypto *crypto, const char *user)
{
    return !directory_is_current(crypto, user) && steady_time() >= owner_named(crypto, user)->rests_until;
}

struct devices directory_devices(struct crypto *crypto, const char *user)
{
    return owner_named(crypto, user)->served;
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

struct device *directory_find(struct crypto *crypto, const char *user, const char *curve25519)
{
    struct search search = {.curve25519 = curve25519};
    table_each(&owner_named(crypto, user)->devices, match_key, &search);
    return search.found && is_trusted(crypto, search.found) ? search.found : NULL;
}

bool directory_read_keys(struct json_object *description, const char *user, struct device_keys *keys)
{
    const char *id = json_get_text(description, "device_id");
    struct json_object *listed = json_get_object(description, "keys");
    return id && strlen(id) <= LONGEST_MATRIX_ID && same_text(json_get_text(description, "user_id"), user) &&
           copy_keys(json_get_text(listed, store_key("curve25519:%s", id).text),
                     json_get_text(listed, store_key("ed25519:%s", id).text), keys) &&
           has_signature(description, user, id, keys->ed25519);
}

/* NULL, with the reason logged, if the device must be skipped. */
static struct device *admit(struct crypto *crypto, struct owner *owner, const char *id,
                            struct json_object *description)
{
    struct device_keys keys;
    struct device *known = table_get(&owner->devices, id);
    const char *fault = NULL;
    if (!same_text(json_get_text(description, "device_id"), id) ||
        !directory_read_keys(description, owner->user, &keys))
        fault = "its keys are not properly signed";
    else if (known && (!same_text(known->keys.ed25519, keys.ed25519) ||
                       !same_text(known->keys.curve25519, keys.curve25519)))
        fault = "its keys have changed";
    else if (!known && table_count(&owner->devices) >= MOST_DEVICES)
        fault = "that user has had too many";
    if (!fault) return known ? known : add_device(crypto, owner, id, keys);
    log_warning("matrix: skipping device %.100s of %s: %s", id, owner->user, fault);
    return NULL;
}

static void mark_gone(const char *id, void *device, void *context)
{
    (void)id;
    (void)context;
    ((struct device *)device)->is_gone = true;
}

static void note_master(struct crypto *crypto, struct owner *owner, const char *master)
{
    if (!is_key_text(master) || same_text(master, owner->master)) return;
    if (owner->master) log_warning("matrix: %s has new cross-signing keys", owner->user);
    owner->master = arena_string(&crypto->directory.arena, master);
}

static void update_owner(struct crypto *crypto, struct owner *owner, struct json_object *answer)
{
    struct public_identity identity = identity_read(answer, owner->user);
    struct json_object *listed = json_get_object(json_get_object(answer, "device_keys"), owner->user);
    note_master(crypto, owner, identity.master);
    table_each(&owner->devices, mark_gone, NULL);
    free(owner->served.items);
    owner->served = (struct devices){0};
    for (struct json_walk at = json_walk(listed); json_step(&at);) {
        struct device *device = admit(crypto, owner, at.key, at.value);
        if (!device) continue;
        device->is_gone = false;
        device->is_cross_signed =
            crypto->bot->options->cross_signed_only &&
            has_signature(at.value, owner->user, identity.self_signing, identity.self_signing);
        serve_if_fit(crypto, owner, device);
    }
    save_owner(crypto, owner);
}

struct question {
    struct task task;
    struct json_object *users;
    uint64_t asked;
    result_callback *done;
    void *context;
};

/* Of two questions about one person the later wins, and a change during either leaves the list outdated. */
static void on_answer(void *context, const struct api_reply *reply)
{
    struct question *question = context;
    struct crypto *crypto = question->task.bot->crypto;
    for (struct json_walk at = json_walk(reply->ok ? question->users : NULL); json_step(&at);) {
        struct owner *owner = owner_named(crypto, at.key);
        if (json_member(json_get_object(reply->body, "failures"), server_of(at.key))) {
            owner->rests_until = steady_time() + REST_AFTER_FAILURE;
        } else if (question->asked > owner->asked) {
            owner->asked = question->asked;
            update_owner(crypto, owner, reply->body);
        }
    }
    question->done(question->context, result_of(reply), reply->ok ? NULL : reply->error);
    task_end(&question->task);
}

void directory_refresh(struct crypto *crypto, const char *const *users, size_t count, result_callback *done,
                       void *context)
{
    struct question *question = task_begin(crypto->bot, sizeof *question);
    struct api_request request = {
        .route = "POST /keys/query",
        .body = json_object_new_object(),
        .timeout = 2 * MINUTE,
        .max_bytes = LARGEST_ANSWER,
    };
    question->users =
        task_keep(&question->task, json_object_get(json_set_object(request.body, "device_keys")));
    question->asked = ++crypto->directory.clock;
    question->done = done;
    question->context = context;
    json_set_integer(request.body, "timeout", 10 * SECOND);
    for (size_t i = 0; i < count; i++)
        json_set_array(question->users, owner_named(crypto, users[i])->user);
    api_call(crypto->bot->api, &request, on_answer, question);
}
