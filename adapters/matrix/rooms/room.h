/* What the bot knows of its rooms. All but the members is stored. */
#pragma once

#include "adapters/matrix/client/bot.h"
#include "adapters/matrix/rooms/answer_loop.h"
#include "adapters/matrix/rooms/members.h"

/* A room lasts as long as the bot does, even once it has been left. */
struct room {
    char *id;
    bool is_joined;
    bool is_newly_joined; /* from accepting an invitation until the host has been told */
    int64_t absent_since; /* while it is not joined */
    bool is_forgotten;    /* by room_forget() */
    char *name, *alias;

    bool is_encrypted; /* for good, whatever later state says */
    int64_t rotation_messages, rotation_period;
    bool hides_history;  /* from those who are only invited */
    bool shares_history; /* with those who join later */

    struct json_object *levels;   /* m.room.power_levels, or NULL */
    struct json_object *creators; /* an array, the sender of m.room.create first */
    bool creators_have_all_power; /* from room version 12 */

    char *predecessor, *successor;
    int64_t replaced_at;

    bool began_as_direct;
    char *partner; /* the one other person here, while it is a direct chat */

    struct members members;
    struct answer_loop answer_loop;
    bool has_logged_silence;
    bool is_sending; /* one event at a time keeps them in order */
    bool is_unsaved;
};

void rooms_load(struct bot *bot);
void rooms_free(struct bot *bot);

/* NULL if it is unknown, or `id` is NULL. */
struct room *room_find(const struct bot *bot, const char *id);
struct room *room_find_or_add(struct bot *bot, const char *id);

/* Takes in any event of the room; only state changes it. */
void room_apply(struct bot *bot, struct room *room, struct json_object *event);
void room_set_joined(struct room *room, bool is_joined);
/* Puts in the store what has changed. */
void room_save(struct bot *bot, struct room *room);

/* For a room that was left. Only the fact that it was encrypted, and its place among upgrades, stay stored:
 * games that began there still depend on those. */
void room_forget(struct bot *bot, struct room *room);

bool room_is_moderator(const struct room *room, const char *user);
/* Whether power levels let the user send events of this type. */
bool room_lets_send(const struct room *room, const char *user, const char *type);

/* A channel is named after its first room, and goes on in the rooms that replace that one. */
const struct room *room_first_of(const struct bot *bot, const struct room *room);
struct room *room_latest_of(const struct bot *bot, struct room *room);
