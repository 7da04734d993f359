/* What the Gateway has said of each guild, cut down to what decides permissions and where threads belong. */
#pragma once

#include "common/json.h"
#include "common/table.h"

#define PERMISSION_ADMINISTRATOR (UINT64_C(1) << 3)
#define PERMISSION_MANAGE_CHANNELS (UINT64_C(1) << 4)
#define PERMISSION_MANAGE_GUILD (UINT64_C(1) << 5)
#define PERMISSION_VIEW (UINT64_C(1) << 10)
#define PERMISSION_SEND (UINT64_C(1) << 11)
#define PERMISSION_MANAGE_MESSAGES (UINT64_C(1) << 13)
#define PERMISSION_ATTACH (UINT64_C(1) << 15)
#define PERMISSION_HISTORY (UINT64_C(1) << 16)
#define PERMISSION_CREATE_THREADS (UINT64_C(1) << 35)
#define PERMISSION_SEND_IN_THREADS (UINT64_C(1) << 38)

/* What the invite link asks for. */
#define PERMISSIONS_WANTED                                                                                   \
    (PERMISSION_VIEW | PERMISSION_SEND | PERMISSION_ATTACH | PERMISSION_HISTORY |                            \
     PERMISSION_CREATE_THREADS | PERMISSION_SEND_IN_THREADS)
/* Any one of these makes a moderator. */
#define PERMISSIONS_MODERATING                                                                               \
    (PERMISSION_ADMINISTRATOR | PERMISSION_MANAGE_GUILD | PERMISSION_MANAGE_CHANNELS |                       \
     PERMISSION_MANAGE_MESSAGES)

/* Adds, unworded, the wanted permissions in the set by the names that Discord's settings show: "the A and B
 * permissions". */
void permissions_add_names(struct buffer *out, uint64_t permissions);
/* The same names, one to a line. */
void permissions_add_lines(struct buffer *out, uint64_t permissions);

/* These numbers are stored. */
enum thread_kind {
    THREAD_UNKNOWN = 0, /* also for a place that is no thread */
    THREAD_PUBLIC = 1,  /* whoever can read its channel can read it */
    THREAD_PRIVATE = 2,
    THREAD_FORUM_POST = 3, /* its channel takes no messages */
};

/* Where a message is. A direct chat has no guild, and `channel` is never a thread. */
struct place {
    uint64_t guild, channel, thread;
    enum thread_kind thread_kind;
};

/* Whether it is a thread that the host must treat as a channel of its own, since nothing said in it can go to
 * the channel that holds it. */
static inline bool place_stands_alone(struct place place)
{
    return place.thread_kind == THREAD_PRIVATE || place.thread_kind == THREAD_FORUM_POST;
}

/* The id that messages there are posted to. */
static inline uint64_t place_id(struct place place)
{
    return place.thread ? place.thread : place.channel;
}

/* `{0}` knows none. */
struct guilds {
    struct table by_id;
    uint64_t bot;
};

void guilds_free(struct guilds *guilds);

/* Learns from any Gateway event that bears on it. */
void guilds_notice(struct guilds *guilds, const char *event, struct json_object *data);

/* Where the channel or thread that a channel object describes is. */
struct place guilds_place_of(const struct guilds *guilds, uint64_t guild, struct json_object *channel);
/* Where the channel or thread with this id is; `channel` is 0 if it is unknown. */
struct place guilds_place(const struct guilds *guilds, uint64_t guild, uint64_t id);
/* NULL if it is unknown. */
const char *guilds_name(const struct guilds *guilds, uint64_t guild);

/* The role that Discord made for the bot, which has its name and so is often mentioned in its place; or 0. */
uint64_t guilds_bot_role(const struct guilds *guilds, uint64_t guild);

/* `roles` is the member's array of role ids, or NULL. Someone in an unknown guild may do nothing. */
uint64_t guilds_permissions(const struct guilds *guilds, struct place place, uint64_t user,
                            struct json_object *roles);
/* By their roles alone, whatever single channels allow them. */
bool guilds_is_moderator(const struct guilds *guilds, uint64_t guild, uint64_t user,
                         struct json_object *roles);
/* Where nothing is known, the bot is taken to have them all: Discord will say if it has not. */
uint64_t guilds_bot_permissions(const struct guilds *guilds, struct place place);
