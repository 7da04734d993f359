#include "adapters/matrix/gathering.h"

#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/ids.h"
#include "adapters/matrix/room.h"
#include "adapters/matrix/timeline.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

#define REST_AFTER_FAILED_MEMBERS (5 * MINUTE)

enum { ROOMS_AT_ONCE = 8, MOST_PAGES = 500, LARGEST_PAGE = 16 << 20 };

struct gathering {
    struct task task;
    const char *since;
    struct json_walk rooms; /* those not yet begun */
    size_t busy;
    const char *fault;
    result_callback *done;
    void *context;
};

struct visit {
    struct gathering *gathering;
    struct room *room;
    struct json_object *section, *timeline;
    int pages;
};

static void go_on(struct gathering *gathering);

static void end_part(void *context)
{
    struct gathering *gathering = context;
    gathering->busy--;
    go_on(gathering);
}

/* Without the list, names are plainer and nothing else suffers. */
static void on_members(void *context, enum result result, const char *why)
{
    struct visit *visit = context;
    if (result != RESULT_DONE) log_warning("matrix: cannot list the members of %s: %s", visit->room->id, why);
    end_part(visit->gathering);
}

static bool any_speech(const struct bot *bot, struct json_object *events)
{
    for (size_t i = 0; i < json_count(events); i++)
        if (!json_member(json_item(events, i), "state_key") &&
            !same_text(json_get_text(json_item(events, i), "sender"), bot->user))
            return true;
    return false;
}

static bool needs_members(const struct visit *visit)
{
    const struct bot *bot = visit->gathering->task.bot;
    const struct members *members = &visit->room->members;
    if (members->is_complete) return false;
    if (members->failed_at && steady_time() - members->failed_at < REST_AFTER_FAILED_MEMBERS) return false;
    return visit->room->began_as_direct ||
           (visit->gathering->since && (any_speech(bot, json_get_array(visit->timeline, "events")) ||
                                        any_speech(bot, json_get_array(visit->section, GAP_EVENTS))));
}

static bool fetch_members(struct visit *visit)
{
    if (!needs_members(visit)) return false;
    members_fetch(visit->gathering->task.bot, visit->room, on_members, visit);
    return true;
}

static void fetch_page(struct visit *visit, const char *from);

static void on_page(void *context, const struct api_reply *reply)
{
    struct visit *visit = context;
    struct json_object *events = json_get_array(reply->body, "chunk");
    const char *next = reply->ok ? json_get_text(reply->body, "end") : NULL;
    for (size_t i = 0; i < json_count(events); i++)
        json_object_array_add(json_get_array(visit->section, GAP_EVENTS),
                              json_object_get(json_item(events, i)));
    bool is_stuck = !json_count(events) && same_text(next, json_get_text(reply->body, "start"));
    if (next && !is_stuck && ++visit->pages < MOST_PAGES) {
        fetch_page(visit, next);
        return;
    }
    if (result_of(reply) == RESULT_TRY_LATER)
        visit->gathering->fault =
            arena_format(&visit->gathering->task.arena, "earlier messages in %s cannot be fetched: %s",
                         visit->room->id, reply->error);
    else if (!reply->ok || (next && !is_stuck))
        log_error("matrix: some earlier messages in %s are missed: %s", visit->room->id,
                  reply->ok ? "there are too many" : reply->error);
    if (!fetch_members(visit)) end_part(visit->gathering);
}

static void fetch_page(struct visit *visit, const char *from)
{
    struct api_request request = {
        .route = "GET /rooms/{}/messages?dir=f&limit=100&from={}&to={}",
        .arguments = {visit->room->id, from, json_get_text(visit->timeline, "prev_batch")},
        .max_bytes = LARGEST_PAGE,
    };
    api_call(visit->gathering->task.bot->api, &request, on_page, visit);
}

static bool has_gap(const struct visit *visit)
{
    const struct gathering *gathering = visit->gathering;
    return gathering->since && json_get_flag(visit->timeline, "limited") &&
           json_get_text(visit->timeline, "prev_batch") &&
           !timeline_own_join(gathering->task.bot, json_get_array(visit->timeline, "events"));
}

/* False if the room needs nothing. */
static bool begin_visit(struct gathering *gathering, const char *id, struct json_object *section)
{
    struct visit *visit = arena_allocate(&gathering->task.arena, 1, sizeof *visit);
    *visit = (struct visit){gathering, room_find_or_add(gathering->task.bot, id), section,
                            json_get_object(section, "timeline"), 0};
    json_set_array(section, GAP_EVENTS);
    if (!gathering->since || json_get_flag(visit->timeline, "limited")) members_clear(&visit->room->members);
    if (!has_gap(visit)) return fetch_members(visit);
    fetch_page(visit, gathering->since);
    return true;
}

static void go_on(struct gathering *gathering)
{
    struct json_walk *rooms = &gathering->rooms;
    while (gathering->busy < ROOMS_AT_ONCE && json_step(rooms))
        if (is_room_id(rooms->key) && json_object_is_type(rooms->value, json_type_object))
            gathering->busy += begin_visit(gathering, rooms->key, rooms->value);
    if (gathering->busy) return;
    gathering->done(gathering->context, gathering->fault ? RESULT_TRY_LATER : RESULT_DONE, gathering->fault);
    task_end(&gathering->task);
}

void gather(struct bot *bot, struct json_object *answer, const char *since, result_callback *done,
            void *context)
{
    struct gathering *gathering = task_begin(bot, sizeof *gathering);
    gathering->since = arena_string(&gathering->task.arena, since);
    gathering->rooms = json_walk(json_get_object(json_get_object(answer, "rooms"), "join"));
    gathering->done = done;
    gathering->context = context;
    if (bot->crypto) gathering->busy += mail_meet_senders(bot->crypto, answer, end_part, gathering);
    go_on(gathering);
}
