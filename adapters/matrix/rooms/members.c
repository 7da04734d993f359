#include "adapters/matrix/rooms/members.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/rooms/room.h"
#include "common/moment.h"
#include "common/strings.h"
#include "common/utf8.h"

enum { LONGEST_NAME = 100, LARGEST_LIST = 128 << 20 };

static void count_member(struct members *members, const struct member *member, bool is_added)
{
    if (member->membership == MEMBER_GONE) return;
    members->present = is_added ? members->present + 1 : members->present - 1;
    if (!member->name) return;
    size_t *count = table_get(&members->name_counts, member->name);
    if (!count) table_put(&members->name_counts, member->name, count = allocate(1, sizeof *count));
    *count = is_added ? *count + 1 : *count - 1;
    if (*count == 0) free(table_remove(&members->name_counts, member->name));
}

static char *clean_name(const char *given)
{
    if (!given) return NULL;
    struct buffer clean = {0};
    utf8_add_clean(&clean, given, utf8_prefix(given, LONGEST_NAME));
    const char *name = clean.data ? trim_spaces(clean.data) : "";
    char *copy = *name ? copy_string(name) : NULL;
    buffer_free(&clean);
    return copy;
}

static enum membership membership_named(const char *word)
{
    return same_text(word, "join") ? MEMBER_JOINED : same_text(word, "invite") ? MEMBER_INVITED : MEMBER_GONE;
}

/* Leaves alone a member who has changed since `as_of`. */
static void set_member(struct members *members, struct json_object *event, uint64_t as_of)
{
    const char *user = json_get_text(event, "state_key");
    struct json_object *content = json_get_object(event, "content");
    if (!is_user_id(user)) return;
    struct member *member = table_get(&members->by_id, user);
    if (!member) {
        member = allocate(1, sizeof *member);
        member->id = copy_string(user);
        table_put(&members->by_id, user, member);
    }
    if (member->changed > as_of) return;
    count_member(members, member, false);
    free(member->name);
    member->name = clean_name(json_get_text(content, "displayname"));
    member->membership = membership_named(json_get_text(content, "membership"));
    member->changed = as_of;
    count_member(members, member, true);
}

void members_apply(struct members *members, struct json_object *event)
{
    set_member(members, event, ++members->changes);
}

static void free_member(void *value)
{
    struct member *member = value;
    free(member->id);
    free(member->name);
    free(member);
}

void members_free(struct members *members)
{
    table_free(&members->by_id, free_member);
    table_free(&members->name_counts, free);
}

void members_clear(struct members *members)
{
    uint64_t now = members->changes + 1;
    members_free(members);
    *members = (struct members){.changes = now, .cleared = now};
}

struct fetch {
    struct task task;
    struct room *room;
    uint64_t as_of;
    result_callback *done;
    void *context;
};

static void on_list(void *context, const struct api_reply *reply)
{
    struct fetch *fetch = context;
    struct members *members = &fetch->room->members;
    struct json_object *events = reply->ok ? json_get_array(reply->body, "chunk") : NULL;
    members->failed_at = events ? 0 : steady_time();
    if (events && members->cleared <= fetch->as_of) {
        for (size_t i = 0; i < json_count(events); i++)
            set_member(members, json_item(events, i), fetch->as_of);
        members->is_complete = true;
    }
    if (reply->ok && !events)
        fetch->done(fetch->context, RESULT_TRY_LATER, "the server lists no members");
    else
        fetch->done(fetch->context, result_of(reply), reply->ok ? NULL : reply->error);
    task_end(&fetch->task);
}

void members_fetch(struct bot *bot, struct room *room, result_callback *done, void *context)
{
    struct fetch *fetch = task_begin(bot, sizeof *fetch);
    fetch->room = room;
    fetch->as_of = room->members.changes;
    fetch->done = done;
    fetch->context = context;
    struct api_request request = {
        .route = "GET /rooms/{}/members",
        .arguments = {room->id},
        .timeout = 10 * SECOND,
        .max_bytes = LARGEST_LIST,
    };
    api_call(bot->api, &request, on_list, fetch);
}

enum membership members_status(const struct members *members, const char *user)
{
    const struct member *member = table_get(&members->by_id, user);
    return member ? member->membership : MEMBER_GONE;
}

struct visitor {
    void (*visit)(void *context, const struct member *member);
    void *context;
};

static void visit_present(const char *user, void *value, void *context)
{
    const struct visitor *visitor = context;
    const struct member *member = value;
    (void)user;
    if (member->membership != MEMBER_GONE) visitor->visit(visitor->context, member);
}

void members_each(const struct members *members, void (*visit)(void *context, const struct member *member),
                  void *context)
{
    table_each(&members->by_id, visit_present, &(struct visitor){visit, context});
}

const char *members_name(const struct members *members, struct arena *arena, const char *user)
{
    const struct member *member = table_get(&members->by_id, user);
    /* A name that looks like an id could pass for someone else. */
    if (!member || !member->name || is_user_id(member->name)) return user;
    const size_t *count = table_get(&members->name_counts, member->name);
    return count && *count > 1 ? arena_format(arena, "%s (%s)", member->name, user) : member->name;
}
