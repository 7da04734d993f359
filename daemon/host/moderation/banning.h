/* Making and lifting bans. docs/organisers/moderation.md gives the rule by which a ban settles games. */
#pragma once

#include "daemon/host/people/person_events.h"

struct ban_order {
    struct person person;
    bool has_length; /* if not, it lasts until it is lifted */
    int64_t length;
    const char *reason; /* optional */
};

/* It replaces any earlier ban, and settles what that one left. */
struct host_result host_ban(struct host *host, const struct actor *actor, struct ban_order order);
/* Also ends the person's cooldown. */
struct host_result host_unban(struct host *host, const struct actor *actor, const struct person *person,
                              const char *reason);

/* What a banned person is still in there, since the moderator could have gained by ending it. */
struct unsettled {
    size_t games, tournaments;
};

struct unsettled ban_unsettled(struct host *host, const char *community, const char *person);

/* Follows PERSON_BANNED, after the tournaments have. */
void games_follow_ban(struct host *host, struct host_events *events, const struct person_event *ban);
