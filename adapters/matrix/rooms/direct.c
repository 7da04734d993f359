#include "adapters/matrix/rooms/direct.h"

#include <stdlib.h>

#include "common/moment.h"
#include "common/strings.h"

#define DIRECT "direct/%s"
#define NEW_FOR (10 * MINUTE)

static void direct_mark(struct room *room)
{
    room->is_unsaved |= !room->began_as_direct;
    room->began_as_direct = true;
}

void direct_apply_member(const struct bot *bot, struct room *room, struct json_object *event)
{
    bool is_ours = same_text(json_get_text(event, "state_key"), bot->user) ||
                   same_text(json_get_text(event, "sender"), bot->user);
    struct json_object *before = json_get_object(json_get_object(event, "unsigned"), "prev_content");
    if (is_ours &&
        (json_get_flag(json_get_object(event, "content"), "is_direct") || json_get_flag(before, "is_direct")))
        direct_mark(room);
}

static void remember(struct bot *bot, const char *user, const char *room, int64_t opened)
{
    struct json_object *entry = json_object_new_object();
    json_set_text(entry, "room", room);
    json_set_integer(entry, "opened", opened);
    store_put(bot->store, store_key(DIRECT, user).text, entry);
    json_object_put(entry);
}

struct room *direct_room(struct bot *bot, const char *user)
{
    struct json_object *entry = store_get(bot->store, store_key(DIRECT, user).text);
    const char *id = json_get_text(entry, "room");
    struct room *room = id ? room_find_or_add(bot, id) : NULL;
    json_object_put(entry);
    return room_latest_of(bot, room);
}

bool direct_is_new(const struct bot *bot, const char *user)
{
    struct json_object *entry = store_get(bot->store, store_key(DIRECT, user).text);
    int64_t age = wall_time() - json_get_integer(entry, "opened", 0);
    json_object_put(entry);
    return age >= 0 && age < NEW_FOR;
}

struct search {
    const char *self;
    const struct member *other;
};

static void find_other(void *context, const struct member *member)
{
    struct search *search = context;
    if (!same_text(member->id, search->self)) search->other = member;
}

/* A chat that someone has only been invited to never displaces one that they use. */
static void prefer(struct bot *bot, struct room *room, const struct member *partner)
{
    struct room *known = direct_room(bot, partner->id);
    if (known != room && (!known || partner->membership == MEMBER_JOINED))
        remember(bot, partner->id, room->id, 0);
}

void direct_update_partner(struct bot *bot, struct room *room)
{
    struct search search = {.self = bot->user};
    if (room_first_of(bot, room)->began_as_direct) direct_mark(room);
    if (!room->began_as_direct) return;
    /* Part of a list can show that the chat is no longer private, but not that it is. */
    if (room->is_joined && !room->members.is_complete && room->members.present <= 2) return;
    if (room->is_joined && room->members.present == 2) members_each(&room->members, find_other, &search);
    const char *partner = search.other ? search.other->id : NULL;
    if (same_text(partner, room->partner)) return;
    free(room->partner);
    room->partner = copy_string(partner);
    room->is_unsaved = true;
    if (partner) prefer(bot, room, search.other);
}

void direct_add_created(struct bot *bot, const char *user, const char *id)
{
    struct room *room = room_find_or_add(bot, id);
    remember(bot, user, id, wall_time());
    direct_mark(room);
    room_save(bot, room);
}
