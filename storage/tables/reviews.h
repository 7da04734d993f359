/* Reviews of finished games, whole or in the making, and the positions that none may touch. */
#pragma once

#include "common/buffer.h"
#include "storage/db.h"

struct stored_review {
    int64_t version; /* of the judge that made it */
    struct bytes turns;
    bool is_whole;
};

bool review_find(struct db *db, int64_t game, struct stored_review *review);
/* Makes an empty one, in place of any other of that game. */
void review_begin(struct db *db, int64_t game, int64_t version, const char *asker, int64_t date);
void review_store_turns(struct db *db, int64_t game, struct bytes turns, bool is_whole);

/* How many a person has asked for since that date. */
int64_t reviews_asked_since(struct db *db, const char *asker, int64_t date);
/* Whether a job of this kind is making one that they asked for. */
bool review_is_being_made_for(struct db *db, const char *asker, const char *job_kind);
void reviews_forget(struct db *db, const char *person);

struct game_in_play {
    struct bytes state;
    const char *people[2];
    bool has_set_position;
};

struct games_in_play {
    struct game_in_play *items;
    size_t count;
};

/* Those of one variant in which the person or any crowd has a seat, or that are played in the channel. */
struct games_in_play games_in_play_near(struct db *db, const char *variant, const char *person,
                                        const char *channel);
