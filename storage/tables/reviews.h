/* Reviews of finished games, whole or in the making. */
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
