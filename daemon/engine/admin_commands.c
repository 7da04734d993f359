#include "daemon/engine/admin_commands.h"

#include <inttypes.h>

#include "common/duration.h"
#include "common/strings.h"
#include "daemon/engine/host_thread.h"
#include "daemon/engine/set_aside.h"
#include "daemon/host/operator/powers.h"

static void show_status(struct admin_request *request)
{
    struct host_thread *thread = request->engine;
    json_set_text(request->answer, "version", CHANCELLOR_VERSION);
    json_set_flag(request->answer, "is_paused", clocks_paused_since(thread->host.db) != 0);
    admin_show_row(request, report_totals(thread->host.db));
    struct json_object *networks = json_set_array(request->answer, "networks");
    for (size_t i = 0; i < thread->slot_count; i++) {
        struct json_object *row = json_push_object(networks);
        json_set_text(row, "name", thread->slots[i].network->name);
        json_set_flag(row, "is_held", thread->slots[i].lease.is_held);
        json_set_flag(row, "is_heard", thread->state.clocks[i].is_running);
    }
}

static const char *why_waiting(struct host_thread *thread, const struct reply *reply)
{
    if (same_text(reply->network, SET_ASIDE_NETWORK)) return "it is set aside";
    const struct network_slot *slot = held_slot(thread, reply->network);
    if (!slot || !lanes_carry(&slot->lanes, reply)) return "this daemon does not hold its network or shard";
    if (!thread->state.clocks[slot - thread->slots].is_running) return "its network cannot be reached";
    struct lane_status status = lanes_status(&slot->lanes, reply);
    struct arena *arena = host_arena(&thread->host);
    struct duration_text left = duration_short(status.wait);
    switch (status.hold) {
    case HOLD_SENDING: return "it is being sent, or retried";
    case HOLD_BEHIND: return "it is behind one that is being sent";
    case HOLD_PUT_OFF: return arena_format(arena, "the network refused for now; next try in %s", left.text);
    case HOLD_BUDGET: return arena_format(arena, "the rate limit is used up for %s", left.text);
    case HOLD_NONE: break;
    }
    return "it waits for its turn";
}

static void list_outbox(struct admin_request *request)
{
    struct json_object *rows = admin_list(request, "outbox", report_outbox);
    for (size_t i = 0; i < json_count(rows); i++) {
        struct reply reply;
        if (outbox_find(request->host->db, json_get_integer(json_item(rows, i), "number", 0), &reply))
            json_set_text(json_item(rows, i), "why", why_waiting(request->engine, &reply));
    }
}

static bool read_reply(struct admin_request *request, struct reply *reply)
{
    int64_t number;
    if (!admin_read_number(request, &number)) return false;
    if (!outbox_find(request->host->db, number, reply))
        return admin_refuse(request, "there is no reply %" PRId64 " in the outbox; it may have been sent",
                            number);
    return !same_text(reply->network, SET_ASIDE_NETWORK) ||
           admin_refuse(request, "reply %" PRId64 " is set aside: see `admin set-aside`", number);
}

static void retry(struct admin_request *request)
{
    struct reply reply;
    if (!read_reply(request, &reply)) return;
    slots_hurry_lane(request->engine, &reply);
    admin_done(request, "Reply %" PRId64 " is tried again as soon as its network is free to.", reply.number);
}

/* A merged message may have been sent, so it must never lose a part: it goes whole. */
static struct replies whole_message(struct db *db, struct reply *reply)
{
    struct replies merged = outbox_merged(db, reply->network, reply->lane);
    for (size_t i = 0; i < merged.count; i++)
        if (merged.items[i].number == reply->number) return merged;
    return (struct replies){reply, 1};
}

static void drop(struct admin_request *request)
{
    struct reply reply;
    if (!read_reply(request, &reply)) return;
    struct replies parts = whole_message(request->host->db, &reply);
    for (const struct reply *part = parts.items; part < parts.items + parts.count; part++)
        if (outbox_remove(request->host->db, part->number))
            chat_delivered(request->host, part,
                           &(struct receipt){.number = part->number, .delivery = DELIVERY_FAILED});
    slots_hurry_lane(request->engine, &reply);
    admin_done(request,
               "Replies dropped: %zu. A turn or a result among them goes to its player's direct chat.",
               parts.count);
}

static void list_set_aside(struct admin_request *request)
{
    struct json_object *rows = admin_list(request, "set_aside", report_set_aside);
    for (size_t i = 0; i < json_count(rows); i++) {
        struct set_aside item;
        struct incoming message;
        bool has_text =
            set_aside_find(request->host->db, json_get_integer(json_item(rows, i), "number", 0), &item) &&
            set_aside_read_message(host_arena(request->host), &item, &message);
        json_set_text(json_item(rows, i), "text", has_text ? message.text : NULL);
    }
}

static void release(struct admin_request *request)
{
    struct host_thread *thread = request->engine;
    struct db *db = thread->host.db;
    int64_t number;
    struct set_aside item;
    struct incoming message;
    struct reply reply;
    if (!admin_read_number(request, &number)) return;
    if (!set_aside_find(db, number, &item)) {
        admin_refuse(request, "nothing numbered %" PRId64 " is set aside", number);
        return;
    }
    if (!same_text(item.work, SET_ASIDE_MESSAGE)) {
        set_aside_release(db, &item);
        if (same_text(item.work, SET_ASIDE_REPLY) && outbox_find(db, item.subject, &reply))
            slots_hurry_lane(thread, &reply);
    } else if (set_aside_read_message(db_arena(db), &item, &message)) {
        set_aside_remove(db, number);
        work_on_released_message(thread, &message);
    } else {
        admin_refuse(request, "that message could not be read, so its sender must send it again");
        return;
    }
    admin_done(request, "The %s is released, and is tried again.", item.work);
}

static const struct admin_command status_commands[] = {
    {"status", "", "show what the daemon is doing", 0, 0, show_status},
    {0},
};

static const struct admin_command queue_commands[] = {
    {"outbox", "[ID]", "list the replies that wait, and why", 0, 1, list_outbox},
    {"retry", "N", "end a reply's wait", 1, 1, retry},
    {"drop", "N", "give up on a reply", 1, 1, drop},
    {"set-aside", "[ID]", "list the work that kept crashing the daemon", 0, 1, list_set_aside},
    {"release", "N", "try such work again", 1, 1, release},
    {0},
};

const struct admin_command *const admin_groups[] = {status_commands, admin_views, admin_changes,
                                                    queue_commands, NULL};
