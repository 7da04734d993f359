#include "adapters/matrix/rooms/invites.h"

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/rooms/direct.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"
#include "common/wording.h"

#define REQUESTS "errand/"

/* Over federation, an invitation can arrive before the room's servers allow the join. */
#define INVITATION_GRACE (5 * MINUTE)

enum { RETRIES = 60 }; /* about six hours */

struct membership_request {
    struct task task;
    const char *room;
    bool joins, is_invited;
    struct api_call *call;
};

static void decline(struct bot *bot, const char *room, const struct sentence *reason);

static void on_answered(void *context, const struct api_reply *reply)
{
    struct membership_request *pending = context;
    struct bot *bot = pending->task.bot;
    if (!reply->ok)
        log_warning("matrix: cannot %s %s: %s", pending->joins ? "join" : "decline or leave", pending->room,
                    reply->error);
    else if (pending->joins)
        log_info("matrix: joined %s", pending->room);
    store_remove(bot->store, store_key(REQUESTS "%s", pending->room).text);
    table_remove(&bot->membership_requests, pending->room);
    /* While an invitation stands, a server passes on no new one. */
    if (!reply->ok && pending->is_invited)
        decline(bot, pending->room, WORDS("I could not join this room. Please invite me again."));
    store_commit(bot->store, NULL, NULL);
    task_end(&pending->task);
}

static void cancel_request(struct membership_request *pending)
{
    if (!pending) return;
    api_cancel(pending->call);
    task_end(&pending->task);
}

/* `plan` has either `via`, a server to join through, or `reason`, for declining. An invited join also has
 * `until`, the end of its grace. */
static void send_request(void *context, const char *room, struct json_object *plan)
{
    struct bot *bot = context;
    struct membership_request *pending = task_begin(bot, sizeof *pending);
    const char *via = json_get_text(plan, "via");
    pending->room = arena_string(&pending->task.arena, room);
    pending->joins = via != NULL;
    pending->is_invited = json_member(plan, "until") != NULL;
    struct api_request request = {
        .route = via ? "POST /join/{}?via={}&server_name={}" : "POST /rooms/{}/leave",
        .arguments = {room, via, via},
        .body = json_object_new_object(),
        .retries = RETRIES,
        .retries_refusals_until = json_get_integer(plan, "until", 0),
        .timeout = 3 * MINUTE, /* a large room on another server is slow to join */
    };
    json_share(request.body, "reason", json_member(plan, "reason"));
    pending->call = api_call(bot->api, &request, on_answered, pending);
    cancel_request(table_get(&bot->membership_requests, room));
    table_put(&bot->membership_requests, room, pending);
}

/* Takes the plan. */
static void begin_request(struct bot *bot, const char *room, struct json_object *plan)
{
    store_put(bot->store, store_key(REQUESTS "%s", room).text, plan);
    send_request(bot, room, plan);
    json_object_put(plan);
}

static void decline(struct bot *bot, const char *room, const struct sentence *reason)
{
    struct arena arena = {0};
    struct json_object *plan = json_object_new_object();
    json_set_text(plan, "reason", worded(&arena, default_language(), reason));
    begin_request(bot, room, plan);
    arena_free(&arena);
}

/* `member` is someone in the room, through whose server the join goes. */
static struct json_object *join_plan(const struct bot *bot, const char *member)
{
    struct json_object *plan = json_object_new_object();
    json_set_text(plan, "via", server_of(is_user_id(member) ? member : bot->user));
    return plan;
}

void invites_resume(struct bot *bot)
{
    store_each(bot->store, REQUESTS, send_request, bot);
}

static struct json_object *find_state(struct json_object *events, const char *type, const char *key)
{
    for (size_t i = json_count(events); i-- > 0;) {
        struct json_object *event = json_item(events, i);
        if (same_text(json_get_text(event, "type"), type) &&
            same_text(json_get_text(event, "state_key"), key))
            return event;
    }
    return NULL;
}

struct search {
    const char *room;
    bool found;
};

static void look_for_successor(const char *id, void *value, void *context)
{
    struct search *search = context;
    const struct room *room = value;
    (void)id;
    search->found |= room->is_joined && same_text(room->successor, search->room);
}

static bool is_allowed(const struct bot *bot, const char *room, const char *inviter)
{
    struct search search = {.room = room};
    if (matrix_options_admit(bot->options, inviter)) return true;
    table_each(&bot->rooms, look_for_successor, &search);
    return search.found;
}

static void accept_invitation(struct bot *bot, const char *id, struct json_object *invitation)
{
    struct room *room = room_find_or_add(bot, id);
    room->is_newly_joined = room->is_unsaved = true;
    room->absent_since = wall_time();
    direct_apply_member(bot, room, invitation);
    room_save(bot, room);
    struct json_object *plan = join_plan(bot, json_get_text(invitation, "sender"));
    json_set_integer(plan, "until", wall_time() + INVITATION_GRACE);
    begin_request(bot, id, plan);
}

void invites_answer(struct bot *bot, const char *room, struct json_object *events)
{
    struct json_object *invitation = find_state(events, "m.room.member", bot->user);
    const char *inviter = json_get_text(invitation, "sender");
    if (!is_allowed(bot, room, inviter)) {
        log_info("matrix: declining an invitation from %s, who is not in matrix.allow",
                 inviter ? inviter : "someone unnamed");
        decline(bot, room, WORDS("This host is private."));
    } else if (!bot->options->encryption && find_state(events, "m.room.encryption", "")) {
        log_info("matrix: declining an invitation to %s, since matrix.encryption is off", room);
        decline(bot, room, WORDS("This host plays only in rooms that are not encrypted."));
    } else {
        accept_invitation(bot, room, invitation);
    }
}

void invites_leave(struct bot *bot, const char *room)
{
    decline(bot, room, WORDS("This host's operator has taken me out of this room."));
}

void invites_follow(struct bot *bot, const struct room *room, const char *upgrader)
{
    const struct room *successor = room_find(bot, room->successor);
    if (!room->successor || (successor && successor->is_joined)) return;
    log_info("matrix: %s has been replaced by %s", room->id, room->successor);
    begin_request(bot, room->successor, join_plan(bot, upgrader));
}
