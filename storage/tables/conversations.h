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
    MEMO_EXERCISE_IN_FRONT = 3,
    MEMO_WAITING_SEED = 4, /* an index and personal_data.c spell the number out */
    MEMO_PROPOSAL_PRESS = 5,
    MEMO_DAILY_PUZZLE_ADVICE = 6,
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

/* A message that waits for its game's commitment. Its place is the game and the message. */
struct waiting_seed {
    struct memo_key key;
    struct bytes detail;
};

struct waiting_seeds {
    struct waiting_seed *items; /* the earliest first */
    size_t count;
};

struct memo_key waiting_seed_key(struct db *db, int64_t game, const char *person, const char *message);
struct waiting_seeds waiting_seeds_of(struct db *db, int64_t game);

/* That person's own, and any that mention them. */
void conversations_forget(struct db *db, const char *person);
/* Removes a few that are too old. True if there may be more. */
bool conversations_prune(struct db *db, int64_t date);
