/* What chat remembers of how it has shown each game. The host never reads it, and no result depends on it. */
#pragma once

#include "common/buffer.h"
#include "storage/db.h"

struct game_view {
    struct bytes scene;    /* what the last board showed of the turn before it */
    struct bytes deferred; /* a message that waits to go out with the computer's turn */

    const char *prompt; /* the message that last asked for a turn or an answer */
    int64_t prompt_revision;
};

/* All empty if nothing has been kept. */
struct game_view game_view_of(struct db *db, int64_t game);
void game_view_store_board(struct db *db, int64_t game, struct bytes scene, struct bytes deferred);
void game_view_store_prompt(struct db *db, int64_t game, int64_t revision, const char *message);
