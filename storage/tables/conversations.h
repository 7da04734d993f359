/* What chat remembers, for a day, of its talk with one person in one place. Losing a row loses no game. */
#pragma once

#include "common/buffer.h"
#include "common/moment.h"
#include "storage/db.h"

#define CONVERSATION_KEPT DAY
/* The place of every direct chat, whose id is not known to whoever sends there first. */
#define DIRECT_PLACE ""

/* Stored. */
enum memo_kind {
    MEMO_QUESTION = 0,
    MEMO_OPENED_GAME = 1,
    MEMO_SCRATCH_BOARD = 2,
    MEMO_EXERCISE_IN_FRONT = 3
};

struct memo_key {
    const char *person;
    const char *place; /* a thread, a channel or DIRECT_PLACE */
    enum memo_kind kind;
};

struct memo {
    struct bytes detail;
    const char *mentions; /* optional: other people's ids and names, a line each, where erasure finds them */
    int64_t date;
};

void memo_store(struct db *db, struct memo_key key, struct memo memo);
bool memo_find(struct db *db, struct memo_key key, struct memo *memo);
void memo_drop(struct db *db, struct memo_key key);

/* That person's own, and any that mention them. */
void conversations_forget(struct db *db, const char *person);
/* Removes a few that are too old. True if there may be more. */
bool conversations_prune(struct db *db, int64_t date);
