#include "adapters/matrix/rooms/room.h"

#include <stdlib.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/rooms/direct.h"
#include "common/moment.h"
#include "common/strings.h"

#define ROOMS "room/"

enum { MODERATOR_LEVEL = 50, MOST_UPGRADES = 100 };

struct room *room_find(const struct bot *bot, const char *id)
{
    return id ? table_get(&bot->rooms, id) : NULL;
}

struct room *room_find_or_add(struct bot *bot, const char *id)
{
    struct room *room = room_find(bot, id);
    if (room) return room;
    room = allocate(1, sizeof *room);
    room->id = copy_string(id);
    room->absent_since = wall_time();
    table_put(&bot->rooms, id, room);
    return room;
}

static void load_room(void *bot, const char *id, struct json_object *saved)
{
    struct room *room = room_find_or_add(bot, id);
    room->is_joined = json_get_flag(saved, "joined");
    room->is_newly_joined = json_get_flag(saved, "newly_joined");
    room->absent_since = json_get_integer(saved, "absent_since", 0);
    room->is_forgotten = json_get_flag(saved, "forgotten");
    room->name = copy_string(json_get_text(saved, "name"));
    room->alias = copy_string(json_get_text(saved, "alias"));
    room->is_encrypted = json_get_flag(saved, "encrypted");
    room->rotation_messages = json_get_integer(saved, "rotation_messages", 0);
    room->rotation_period = json_get_integer(saved, "rotation_period", 0);
    room->hides_history = json_get_flag(saved, "hides_history");
    room->shares_history = json_get_flag(saved, "shares_history");
    room->levels = json_object_get(json_get_object(saved, "levels"));
    room->creators = json_object_get(json_get_array(saved, "creators"));
    room->creators_have_all_power = json_get_flag(saved, "creators_are_supreme");
    room->predecessor = copy_string(json_get_text(saved, "predecessor"));
    room->successor = copy_string(json_get_text(saved, "successor"));
    room->replaced_at = json_get_integer(saved, "replaced_at", 0);
    room->began_as_direct = json_get_flag(saved, "began_as_direct");
    room->partner = copy_string(json_get_text(saved, "partner"));
}

static struct json_object *describe(const struct room *room)
{
    struct json_object *saved = json_object_new_object();
    json_set_flag(saved, "joined", room->is_joined);
    json_set_flag(saved, "newly_joined", room->is_newly_joined);
    json_set_integer(saved, "absent_since", room->absent_since);
    json_set_flag(saved, "forgotten", room->is_forgotten);
    json_set_text(saved, "name", room->name);
    json_set_text(saved, "alias", room->alias);
    json_set_flag(saved, "encrypted", room->is_encrypted);
    json_set_integer(saved, "rotation_messages", room->rotation_messages);
    json_set_integer(saved, "rotation_period", room->rotation_period);
    json_set_flag(saved, "hides_history", room->hides_history);
    json_set_flag(saved, "shares_history", room->shares_history);
    json_share(saved, "levels", room->levels);
    json_share(saved, "creators", room->creators);
    json_set_flag(saved, "creators_are_supreme", room->creators_have_all_power);
    json_set_text(saved, "predecessor", room->predecessor);
    json_set_text(saved, "successor", room->successor);
    json_set_integer(saved, "replaced_at", room->replaced_at);
    json_set_flag(saved, "began_as_direct", room->began_as_direct);
    json_set_text(saved, "partner", room->partner);
    return saved;
}

void room_save(struct bot *bot, struct room *room)
{
    direct_update_partner(bot, room);
    if (!room->is_unsaved) return;
    struct json_object *saved = describe(room);
    store_put(bot->store, store_key(ROOMS "%s", room->id).text, saved);
    json_object_put(saved);
    room->is_unsaved = false;
}

void rooms_load(struct bot *bot)
{
    store_each(bot->store, ROOMS, load_room, bot);
}

static void free_room(void *value)
{
    struct room *room = value;
    char *texts[] = {room->id, room->name, room->alias, room->predecessor, room->successor, room->partner};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    json_object_put(room->levels);
    json_object_put(room->creators);
    members_free(&room->members);
    free(room->answer_loop.answerer);
    free(room);
}

void rooms_free(struct bot *bot)
{
    table_free(&bot->rooms, free_room);
}

static void replace(char **field, const char *text)
{
    free(*field);
    *field = text && *text ? copy_string(text) : NULL;
}

static void apply_create(struct room *room, const char *sender, struct json_object *content)
{
    const char *version = json_get_text(content, "room_version");
    const char *predecessor = json_get_text(json_get_object(content, "predecessor"), "room_id");
    struct json_object *others = json_get_array(content, "additional_creators");
    room->creators_have_all_power = version && read_integer(version, 12, INT64_MAX, &(int64_t){0});
    replace(&room->predecessor, is_room_id(predecessor) ? predecessor : NULL);
    json_object_put(room->creators);
    room->creators = json_object_new_array();
    json_push_text(room->creators, sender);
    for (size_t i = 0; room->creators_have_all_power && i < json_count(others); i++)
        json_object_array_add(room->creators, json_object_get(json_item(others, i)));
}

static void apply_levels(struct room *room, struct json_object *content)
{
    static const char *const needed[] = {"users", "users_default", "kick", "events", "events_default"};
    json_object_put(room->levels);
    room->levels = json_object_new_object();
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        json_share(room->levels, needed[i], json_member(content, needed[i]));
}

static void apply_encryption(struct room *room, struct json_object *content)
{
    room->is_encrypted = true;
    room->rotation_messages = json_get_integer(content, "rotation_period_msgs", 0);
    room->rotation_period = json_get_integer(content, "rotation_period_ms", 0);
}

static void apply_history_visibility(struct room *room, const char *visibility)
{
    room->hides_history = same_text(visibility, "joined");
    room->shares_history = same_text(visibility, "shared") || same_text(visibility, "world_readable");
}

static void apply_tombstone(struct room *room, const char *successor)
{
    if (!same_text(room->successor, successor)) room->replaced_at = wall_time();
    replace(&room->successor, is_room_id(successor) && !same_text(successor, room->id) ? successor : NULL);
}

static bool apply_setting(struct room *room, const char *type, const char *sender,
                          struct json_object *content)
{
    if (same_text(type, "m.room.create"))
        apply_create(room, sender, content);
    else if (same_text(type, "m.room.power_levels"))
        apply_levels(room, content);
    else if (same_text(type, "m.room.encryption"))
        apply_encryption(room, content);
    else if (same_text(type, "m.room.tombstone"))
        apply_tombstone(room, json_get_text(content, "replacement_room"));
    else if (same_text(type, "m.room.history_visibility"))
        apply_history_visibility(room, json_get_text(content, "history_visibility"));
    else if (same_text(type, "m.room.name"))
        replace(&room->name, json_get_text(content, "name"));
    else if (same_text(type, "m.room.canonical_alias"))
        replace(&room->alias, json_get_text(content, "alias"));
    else
        return false;
    return true;
}

void room_apply(struct bot *bot, struct room *room, struct json_object *event)
{
    const char *type = json_get_text(event, "type"), *key = json_get_text(event, "state_key");
    const char *sender = json_get_text(event, "sender");
    if (!key) return;
    if (same_text(type, "m.room.member")) {
        members_apply(&room->members, event);
        direct_apply_member(bot, room, event);
    } else if (!*key) {
        room->is_unsaved |=
            apply_setting(room, type, sender ? sender : "", json_get_object(event, "content"));
    }
}

void room_set_joined(struct room *room, bool is_joined)
{
    if (room->is_joined == is_joined) return;
    room->is_joined = is_joined;
    room->is_unsaved = true;
    room->is_forgotten = false;
    room->absent_since = wall_time();
    if (!is_joined) members_clear(&room->members);
}

void room_forget(struct bot *bot, struct room *room)
{
    replace(&room->name, NULL);
    replace(&room->alias, NULL);
    json_object_put(room->levels);
    json_object_put(room->creators);
    room->levels = room->creators = NULL;
    room->is_forgotten = room->is_unsaved = true;
    room_save(bot, room);
    if (!room->is_encrypted && !room->predecessor && !room->successor)
        store_remove(bot->store, store_key(ROOMS "%s", room->id).text);
}

/* Before room version 10 a level may be written as a string. */
static int64_t level_at(struct json_object *object, const char *key, int64_t otherwise)
{
    const char *text = json_get_text(object, key);
    int64_t level = 0;
    if (text && read_integer(skip_spaces(text), INT64_MIN, INT64_MAX, &level)) return level;
    return json_get_integer(object, key, otherwise);
}

static int64_t level_of(const struct room *room, const char *user)
{
    if ((room->creators_have_all_power || !room->levels) && json_lists_text(room->creators, user))
        return INT64_MAX;
    return level_at(json_get_object(room->levels, "users"), user, level_at(room->levels, "users_default", 0));
}

bool room_lets_send(const struct room *room, const char *user, const char *type)
{
    int64_t usual = level_at(room->levels, "events_default", 0);
    return level_of(room, user) >= level_at(json_get_object(room->levels, "events"), type, usual);
}

bool room_is_moderator(const struct room *room, const char *user)
{
    int64_t usual = level_at(room->levels, "users_default", 0), level = level_of(room, user);
    return level >= MODERATOR_LEVEL ||
           (level > usual && level >= level_at(room->levels, "kick", MODERATOR_LEVEL));
}

/* Each room must name the other, or anyone could claim a channel's games for a room of their own. An
 * encrypted room's games wait until its replacement is encrypted too. */
static bool replaces(const struct room *later, const struct room *earlier)
{
    return later && earlier && same_text(later->predecessor, earlier->id) &&
           same_text(earlier->successor, later->id) && (later->is_encrypted || !earlier->is_encrypted);
}

const struct room *room_first_of(const struct bot *bot, const struct room *room)
{
    for (int i = 0; i < MOST_UPGRADES && replaces(room, room_find(bot, room->predecessor)); i++)
        room = room_find(bot, room->predecessor);
    return room;
}

struct room *room_latest_of(const struct bot *bot, struct room *room)
{
    for (int i = 0; room && i < MOST_UPGRADES && replaces(room_find(bot, room->successor), room); i++)
        room = room_find(bot, room->successor);
    return room;
}
