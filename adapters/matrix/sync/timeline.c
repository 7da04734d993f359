#include "adapters/matrix/sync/timeline.h"

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/incoming/incoming_queue.h"
#include "adapters/matrix/incoming/reread.h"
#include "adapters/matrix/incoming/room_membership.h"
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

static bool is_own_invitation(const struct bot *bot, struct json_object *event)
{
    return is_member_event(event) && same_text(json_get_text(event, "state_key"), bot->user) &&
           same_text(json_get_text(json_get_object(event, "content"), "membership"), "invite");
}

bool timeline_has_own_invitation(const struct bot *bot, struct json_object *events)
{
    for (size_t i = 0; i < json_count(events); i++)
        if (is_own_invitation(bot, json_item(events, i))) return true;
    return false;
}

/* The index of the first event to act on: the one after the bot's join. In a direct chat it is the one after
 * the invitation, since Element sends the first message without waiting for the join. */
static size_t first_to_read(const struct bot *bot, const struct room *room, struct json_object *events)
{
    size_t joined = timeline_own_join(bot, events);
    for (size_t count = joined; room->began_as_direct && count > 0; count--)
        if (is_own_invitation(bot, json_item(events, count - 1))) return count;
    return joined;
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
    const char *membership = json_get_text(json_get_object(event, "unsigned"), "membership");
    bool was_present = !membership || same_text(membership, "join") ||
                       (room->began_as_direct && same_text(membership, "invite"));
    if (json_member(event, "state_key") || !was_present) return;
    report_added(bot, room);
    room_save(bot, room);
    incoming_queue_add(bot->incoming_queue, room, event);
}

/* The gap's events and then the timeline's. The caller releases the array. */
static struct json_object *all_events(struct json_object *section)
{
    struct json_object *parts[] = {json_get_array(section, GAP_EVENTS),
                                   json_get_array(json_get_object(section, "timeline"), "events")};
    struct json_object *events = json_object_new_array();
    for (size_t part = 0; part < COUNT_OF(parts); part++)
        for (size_t i = 0; i < json_count(parts[part]); i++)
            json_object_array_add(events, json_object_get(json_item(parts[part], i)));
    return events;
}

/* `state` covers a gap, and the timeline's state events follow it. A server that gives `state_after` instead
 * has resolved those too, and the timeline may show some that lost. */
static void apply_room(struct bot *bot, struct room *room, struct json_object *section, bool is_first)
{
    struct json_object *resolved = json_get_object(section, "state_after"), *events = all_events(section);
    if (!resolved) resolved = json_get_object(section, "org.matrix.msc4222.state_after");
    struct json_object *state =
        json_get_array(resolved ? resolved : json_get_object(section, "state"), "events");
    size_t gap_count = json_count(json_get_array(section, GAP_EVENTS));
    size_t first = is_first ? SIZE_MAX : first_to_read(bot, room, events);
    room_set_joined(room, true);
    reread_mark(bot, events);
    for (size_t i = 0; i < json_count(state); i++)
        apply_state(bot, room, json_item(state, i));
    for (size_t i = 0; i < json_count(events); i++) {
        struct json_object *event = json_item(events, i);
        if (!resolved && i >= gap_count) apply_state(bot, room, event);
        /* A server reports changes to someone's devices only while they share a room with us. */
        if (bot->crypto && is_joining(event))
            device_list_outdate(bot->crypto, json_get_text(event, "state_key"));
        if (i >= first) take_message(bot, room, event);
    }
    report_added(bot, room);
    room_save(bot, room);
    json_object_put(events);
}

static void leave_room(struct bot *bot, struct room *room)
{
    if (!room || !room->is_joined) return;
    log_info("matrix: no longer in %s", room->id);
    room_set_joined(room, false);
    room_save(bot, room);
    if (!room_latest_of(bot, room)->is_joined) report_removed(bot, room_first_of(bot, room)->id);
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
