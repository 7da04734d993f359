#include "adapters/matrix/sync/sync_prefetch.h"

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/rooms/room.h"
#include "adapters/matrix/sync/timeline.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

#define REST_AFTER_FAILED_MEMBERS (5 * MINUTE)

enum { ROOMS_AT_ONCE = 8, MOST_PAGES = 500, LARGEST_PAGE = 16 << 20 };

struct prefetch {
    struct task task;
    const char *since;
    struct json_walk rooms; /* those not yet begun */
    size_t busy;
    const char *fault;
    result_callback *done;
    void *context;
};

struct room_fetch {
    struct prefetch *prefetch;
    struct room *room;
    struct json_object *section, *timeline;
    int pages;
};

static void fetch_next_rooms(struct prefetch *prefetch);

static void end_part(void *context)
{
    struct prefetch *prefetch = context;
    prefetch->busy--;
    fetch_next_rooms(prefetch);
}

/* Without the list, names are plainer and nothing else suffers. */
static void on_members(void *context, enum result result, const char *why)
{
    struct room_fetch *fetch = context;
    if (result != RESULT_DONE) log_warning("matrix: cannot list the members of %s: %s", fetch->room->id, why);
    end_part(fetch->prefetch);
}

static bool has_user_message(const struct bot *bot, struct json_object *events)
{
    for (size_t i = 0; i < json_count(events); i++)
        if (!json_member(json_item(events, i), "state_key") &&
            !same_text(json_get_text(json_item(events, i), "sender"), bot->user))
            return true;
    return false;
}

static bool needs_members(const struct room_fetch *fetch)
{
    const struct bot *bot = fetch->prefetch->task.bot;
    const struct members *members = &fetch->room->members;
    if (members->is_complete) return false;
    if (members->failed_at && steady_time() - members->failed_at < REST_AFTER_FAILED_MEMBERS) return false;
    return fetch->room->began_as_direct ||
           (fetch->prefetch->since && (has_user_message(bot, json_get_array(fetch->timeline, "events")) ||
                                       has_user_message(bot, json_get_array(fetch->section, GAP_EVENTS))));
}

static bool fetch_members(struct room_fetch *fetch)
{
    if (!needs_members(fetch)) return false;
    members_fetch(fetch->prefetch->task.bot, fetch->room, on_members, fetch);
    return true;
}

static void fetch_page(struct room_fetch *fetch, const char *from);

static void on_page(void *context, const struct api_reply *reply)
{
    struct room_fetch *fetch = context;
    struct json_object *events = json_get_array(reply->body, "chunk");
    const char *next = reply->ok ? json_get_text(reply->body, "end") : NULL;
    for (size_t i = 0; i < json_count(events); i++)
        json_object_array_add(json_get_array(fetch->section, GAP_EVENTS),
                              json_object_get(json_item(events, i)));
    bool is_stuck = !json_count(events) && same_text(next, json_get_text(reply->body, "start"));
    if (next && !is_stuck && ++fetch->pages < MOST_PAGES) {
        fetch_page(fetch, next);
        return;
    }
    if (result_of(reply) == RESULT_TRY_LATER)
        fetch->prefetch->fault =
            arena_format(&fetch->prefetch->task.arena, "earlier messages in %s cannot be fetched: %s",
                         fetch->room->id, reply->error);
    else if (!reply->ok || (next && !is_stuck))
        log_error("matrix: some earlier messages in %s are missed: %s", fetch->room->id,
                  reply->ok ? "there are too many" : reply->error);
    if (!fetch_members(fetch)) end_part(fetch->prefetch);
}

static void fetch_page(struct room_fetch *fetch, const char *from)
{
    struct api_request request = {
        .route = "GET /rooms/{}/messages?dir=f&limit=100&from={}&to={}",
        .arguments = {fetch->room->id, from, json_get_text(fetch->timeline, "prev_batch")},
        .max_bytes = LARGEST_PAGE,
    };
    api_call(fetch->prefetch->task.bot->api, &request, on_page, fetch);
}

static bool has_gap(const struct room_fetch *fetch)
{
    const struct prefetch *prefetch = fetch->prefetch;
    return prefetch->since && json_get_flag(fetch->timeline, "limited") &&
           json_get_text(fetch->timeline, "prev_batch") &&
           !timeline_own_join(prefetch->task.bot, json_get_array(fetch->timeline, "events"));
}

/* Without them the chat's first words go unanswered, and nothing else suffers. */
static void on_before_join(void *context, const struct api_reply *reply)
{
    struct room_fetch *fetch = context;
    struct json_object *events = json_get_array(reply->body, "chunk");
    for (size_t count = json_count(events); count > 0; count--)
        json_object_array_add(json_get_array(fetch->section, GAP_EVENTS),
                              json_object_get(json_item(events, count - 1)));
    if (!fetch_members(fetch)) end_part(fetch->prefetch);
}

/* A direct chat is read from the invitation on, which after a join over federation is not in the timeline. */
static bool fetch_before_join(struct room_fetch *fetch)
{
    struct bot *bot = fetch->prefetch->task.bot;
    struct json_object *events = json_get_array(fetch->timeline, "events");
    const char *from = json_get_text(fetch->timeline, "prev_batch");
    if (!fetch->prefetch->since || !fetch->room->began_as_direct || !from ||
        !json_get_flag(fetch->timeline, "limited") || !timeline_own_join(bot, events) ||
        timeline_has_own_invitation(bot, events))
        return false;
    struct api_request request = {.route = "GET /rooms/{}/messages?dir=b&limit=50&from={}",
                                  .arguments = {fetch->room->id, from},
                                  .timeout = 10 * SECOND};
    api_call(bot->api, &request, on_before_join, fetch);
    return true;
}

/* False if the room needs nothing. */
static bool begin_room(struct prefetch *prefetch, const char *id, struct json_object *section)
{
    struct room_fetch *fetch = arena_allocate(&prefetch->task.arena, 1, sizeof *fetch);
    *fetch = (struct room_fetch){prefetch, room_find_or_add(prefetch->task.bot, id), section,
                                 json_get_object(section, "timeline"), 0};
    json_set_array(section, GAP_EVENTS);
    if (!prefetch->since || json_get_flag(fetch->timeline, "limited")) members_clear(&fetch->room->members);
    if (!has_gap(fetch)) return fetch_before_join(fetch) || fetch_members(fetch);
    fetch_page(fetch, prefetch->since);
    return true;
}

static void fetch_next_rooms(struct prefetch *prefetch)
{
    struct json_walk *rooms = &prefetch->rooms;
    while (prefetch->busy < ROOMS_AT_ONCE && json_step(rooms))
        if (is_room_id(rooms->key) && json_object_is_type(rooms->value, json_type_object))
            prefetch->busy += begin_room(prefetch, rooms->key, rooms->value);
    if (prefetch->busy) return;
    prefetch->done(prefetch->context, prefetch->fault ? RESULT_TRY_LATER : RESULT_DONE, prefetch->fault);
    task_end(&prefetch->task);
}

void sync_prefetch(struct bot *bot, struct json_object *response, const char *since, result_callback *done,
                   void *context)
{
    struct prefetch *prefetch = task_begin(bot, sizeof *prefetch);
    prefetch->since = arena_string(&prefetch->task.arena, since);
    prefetch->rooms = json_walk(json_get_object(json_get_object(response, "rooms"), "join"));
    prefetch->done = done;
    prefetch->context = context;
    if (bot->crypto) crypto_take_device_changes(bot->crypto, response, !since);
    if (bot->crypto) prefetch->busy += to_device_query_senders(bot->crypto, response, end_part, prefetch);
    fetch_next_rooms(prefetch);
}
