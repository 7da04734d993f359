/* One person's finished games, newest first, a bounded number at a time. */
#pragma once

#include "common/styled.h"
#include "storage/db.h"

struct past_game {
    int64_t game;
    int64_t closed; /* the date that it ended, which no other game of theirs shares */
    const char *variant;
    const char *channel;    /* the person's own */
    struct person opponent; /* whose name is NULL once it is forgotten */
};

struct past_games {
    struct past_game *items;
    size_t count;
};

/* Those whose `closed` is less than `before`. */
struct past_games past_games_of(struct db *db, const char *person, int64_t before, int64_t most);
