#include "adapters/matrix/timeline.h"

#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/gathering.h"
#include "adapters/matrix/ids.h"
#include "adapters/matrix/intake.h"
#include "adapters/matrix/invites.h"
#include "common/log.h"
#include "common/strings.h"

static bool says_join(struct json_object *object)
{
    return same_text(json_get_text(object, "membership"), "join");
}

static bool is_member_event(struct json_object *event)
{
    return same_text(json_get_text(event, "type"), "m.room.member") && json_get_text(event, "state_key");
}

/* A change of name is a join that follows a join. */
static bool is_joining(struct json_object *event)
{
    return is_member_event(event) && says_join(json_get_object(event, "content")) &&
           !says_join(json_get_object(json_get_object(event, "unsigned"), "prev_content"));
}

size_t timeline_own_join(const struct bot *bot, struct json_object *events)
{
    for (size_t count = json_count(events); count > 0; count--) {
        struct json_object *event = json_item(events, count - 1);
        if (is_joining(event) && same_text(json_get_text(event, "state_key"), bot->user)) return count;
    }
    return 0;
}

static void apply_state(struct bot *bot, struct room *room, struct json_object *event)
{
    const char *key = json_get_text(event, "state_key");
    bool was_encrypted = room->is_encrypted;
    room_apply(bot, room, event);
    if (same_text(key, "") && same_text(json_get_text(event, "type"), "m.room.tombstone"))
        invites_follow(bot, room, json_get_text(event, "sender"));
    if (room->is_encrypted && !was_encrypted && !bot->crypto)
        log_warning("matrix: %s is encrypted, and cannot be served", room->id);
}

static void hear(struct bot *bot, struct room *room, struct json_object *event)
{
    struct json_object *notes = json_get_object(event, "unsigned");
    if (json_member(event, "state_key") || (json_get_text(notes, "membership") && !says_join(notes))) return;
    room_save(bot, room);
    intake_take(bot->intake, room, event);
}

static void apply_room(struct bot *bot, struct room *room, struct json_object *section, bool is_first)
{
    struct json_object *state = json_get_array(json_get_object(section, "state"), "events");
    struct json_object *gap = json_get_array(section, GAP_EVENTS);
    struct json_object *events = json_get_array(json_get_object(section, "timeline"), "events");
    size_t before_joining = timeline_own_join(bot, events);
    room_set_joined(room, true);
    for (size_t i = 0; i < json_count(state); i++)
        apply_state(bot, room, json_item(state, i));
    for (size_t i = timeline_own_join(bot, gap); i < json_count(gap); i++)
        hear(bot, room, json_item(gap, i));
    for (size_t i = 0; i < json_count(events); i++) {
        struct json_object *event = json_item(events, i);
        apply_state(bot, room, event);
        /* A server reports changes to someone's devices only while they share a room with us. */
        if (bot->crypto && is_joining(event))
            directory_outdate(bot->crypto, json_get_text(event, "state_key"));
        if (!is_first && i >= before_joining) hear(bot, room, event);
    }
    room_save(bot, room);
}

static void leave_room(struct bot *bot, struct room *room)
{
    if (!room || !room->is_joined) return;
    log_info("matrix: no longer in %s", room->id);
    room_set_joined(room, false);
    room_save(bot, room);
    if (bot->crypto) sharing_discard(bot->crypto, room->id);
}

void timeline_apply(struct bot *bot, struct json_object *answer, bool is_first)
{
    struct json_object *rooms = json_get_object(answer, "rooms"), *joined = json_get_object(rooms, "join");
    if (bot->crypto) crypto_take_sync(bot->crypto, answer, is_first);
    intake_review(bot->intake);
    for (struct json_walk at = json_walk(json_get_object(rooms, "leave")); json_step(&at);)
        leave_room(bot, room_find(bot, at.key));
    for (struct json_walk at = json_walk(joined); json_step(&at);)
        if (is_room_id(at.key)) apply_room(bot, room_find_or_add(bot, at.key), at.value, is_first);
    for (struct json_walk at = json_walk(json_get_object(rooms, "invite")); json_step(&at);) {
        if (!is_room_id(at.key) || json_member(joined, at.key)) continue;
        leave_room(bot, room_find(bot, at.key));
        invites_answer(bot, at.key, json_get_array(json_get_object(at.value, "invite_state"), "events"));
    }
}
