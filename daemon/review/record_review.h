/* Walks a record's turns for review. Turns that were taken back, and house abilities, are passed over. */
#pragma once

#include "daemon/record/replayer.h"
#include "daemon/review/review.h"

struct record_review {
    size_t turns, done;
    int effort; /* review_effort(), unless the caller changes it */
    struct replayer replayer;
    size_t next_play;
    int turns_before; /* in the numbering of a game from a set position */
};

/* Refuses a game that is not over, or that the rules do not allow. It checks no signature or roll: that is
 * for record_verify(). The record must outlive the walk and the reviews. After success, call
 * record_review_end(). */
bool record_review_begin(struct record_review *walk, const struct record *record, struct problem *problem);
void record_review_end(struct record_review *walk);

/* Reviews the next turn or, if `review` is NULL, skips it. There must be one: `done` is below `turns`. */
void record_review_next(struct record_review *walk, const atomic_bool *abandoned, struct turn_review *review);
