/* Who is in a room. A sync shows only some of them, so the whole list is fetched when it is first needed. */
#pragma once

#include "adapters/matrix/client/bot.h"

enum membership { MEMBER_GONE, MEMBER_INVITED, MEMBER_JOINED };

struct member {
    char *id;
    char *name; /* may be NULL */
    enum membership membership;
    uint64_t changed; /* the list's `changes` at the time */
};

struct members {
    struct table by_id;
    struct table name_counts;
    size_t present; /* joined or invited */
    uint64_t changes;
    bool is_complete;
    uint64_t cleared;  /* `changes` when it was last emptied */
    int64_t failed_at; /* the steady time of the last fetch, if that failed */
};

struct room;

/* Takes in an m.room.member event. */
void members_apply(struct members *members, struct json_object *event);
/* For when changes may have been missed. */
void members_clear(struct members *members);
void members_free(struct members *members);

/* Unless the list is cleared meanwhile, it is then complete. */
void members_fetch(struct bot *bot, struct room *room, result_callback *done, void *context);

enum membership members_status(const struct members *members, const char *user);
/* Visits those who are joined or invited. */
void members_each(const struct members *members, void (*visit)(void *context, const struct member *member),
                  void *context);
/* The display name, with the id after it if someone else here has the same one. */
const char *members_name(const struct members *members, struct arena *arena, const char *user);
