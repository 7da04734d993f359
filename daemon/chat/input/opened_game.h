/* The game that someone has just looked at, which is the one that their next words mean. */
#pragma once

#include "daemon/host/host.h"
#include "storage/tables/conversations.h"
#include "storage/tables/games.h"

struct opened_game {
    int64_t number; /* 0 if there is none */
    int64_t revision;
};

void game_note_opened(struct host *host, struct memo_key key, struct opened_game opened);
/* None once it is old, or once another of their games has begun, ended or come to wait for them: that game's
 * board may be the last that they saw. */
struct opened_game game_opened(struct host *host, struct memo_key key);
