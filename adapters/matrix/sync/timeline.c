#include "adapters/matrix/sync/timeline.h"

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/incoming/incoming_queue.h"
#include "adapters/matrix/incoming/reread.h"
#include "adapters/matrix/rooms/invites.h"
#include "adapters/matrix/sync/sync_prefetch.h"
#include "common/crash_guard.h"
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
    const char *id = json_get_text(event, "event_id"), *key = json_get_text(event, "state_key");
    bool was_encrypted = room->is_encrypted;
    if (!key) return;
    struct crash_guard guard;
    if (crash_guard_enter(&guard, "matrix-state", is_event_id(id) ? id : room->id))
        room_apply(bot, room, event);
    else
        log_error("matrix: skipping a state event in %s that has crashed the daemon twice", room->id);
    crash_guard_leave(&guard);
    if (same_text(key, "") && same_text(json_get_text(event, "type"), "m.room.tombstone"))
        invites_follow(bot, room, json_get_text(event, "sender"));
    if (room->is_encrypted && !was_encrypted && !bot->crypto)
        log_warning("matrix: %s is encrypted, and cannot be served", room->id);
}

static void take_message(struct bot *bot, struct room *room, struct json_object *event)
{
    struct json_object *extra = json_get_object(event, "unsigned");
    if (json_member(event, "state_key") || (json_get_text(extra, "membership") && !says_join(extra))) return;
    room_save(bot, room);
    incoming_queue_add(bot->incoming_queue, room, event);
}

static void apply_room(struct bot *bot, struct room *room, struct json_object *section, bool is_first)
{
    struct json_object *state = json_get_array(json_get_object(section, "state"), "events");
    struct json_object *gap = json_get_array(section, GAP_EVENTS);
    struct json_object *events = json_get_array(json_get_object(section, "timeline"), "events");
    size_t before_joining = timeline_own_join(bot, events);
    room_set_joined(room, true);
    reread_mark(bot, gap, events);
    for (size_t i = 0; i < json_count(state); i++)
        apply_state(bot, room, json_item(state, i));
    for (size_t i = timeline_own_join(bot, gap); i < json_count(gap); i++)
        take_message(bot, room, json_item(gap, i));
    for (size_t i = 0; i < json_count(events); i++) {
        struct json_object *event = json_item(events, i);
        apply_state(bot, room, event);
        /* A server reports changes to someone's devices only while they share a room with us. */
        if (bot->crypto && is_joining(event))
            device_list_outdate(bot->crypto, json_get_text(event, "state_key"));
        if (!is_first && i >= before_joining) take_message(bot, room, event);
    }
    room_save(bot, room);
}

static void leave_room(struct bot *bot, struct room *room)
{
    if (!room || !room->is_joined) return;
    log_info("matrix: no longer in %s", room->id);
    room_set_joined(room, false);
    room_save(bot, room);
    if (bot->crypto) megolm_discard_session(bot->crypto, room->id);
}

static void answer_invitation(struct bot *bot, const char *room, struct json_object *section)
{
    struct crash_guard guard;
    if (crash_guard_enter(&guard, "matrix-invite", room))
        invites_answer(bot, room, json_get_array(json_get_object(section, "invite_state"), "events"));
    else
        log_error("matrix: skipping an invitation to %s that has crashed the daemon twice", room);
    crash_guard_leave(&guard);
}

void timeline_apply(struct bot *bot, struct json_object *response, bool is_first)
{
    struct json_object *rooms = json_get_object(response, "rooms"), *joined = json_get_object(rooms, "join");
    if (bot->crypto) to_device_receive(bot->crypto, response);
    incoming_queue_retry(bot->incoming_queue);
    for (struct json_walk at = json_walk(json_get_object(rooms, "leave")); json_step(&at);)
        leave_room(bot, room_find(bot, at.key));
    for (struct json_walk at = json_walk(joined); json_step(&at);)
        if (is_room_id(at.key)) apply_room(bot, room_find_or_add(bot, at.key), at.value, is_first);
    for (struct json_walk at = json_walk(json_get_object(rooms, "invite")); json_step(&at);) {
        if (!is_room_id(at.key) || json_member(joined, at.key)) continue;
        leave_room(bot, room_find(bot, at.key));
        answer_invitation(bot, at.key, at.value);
    }
}
