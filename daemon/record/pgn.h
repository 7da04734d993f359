/* Games in Portable Game Notation. docs/players/records.md says how each variant is written. */
#pragma once

#include "daemon/host/games/loaded_game.h"

/* What a record does not say. Either may be NULL. */
struct pgn_labels {
    const char *event, *round;
};

/* Adds one game and the blank line after it. Fails, and adds nothing, if the record does not replay. */
bool pgn_write(struct buffer *out, const struct record *record, struct pgn_labels labels,
               struct problem *problem);
/* The same for a stored game that has begun. A failure refuses the work in hand. */
bool pgn_add_game(struct host *host, struct buffer *out, const struct loaded_game *loaded,
                  struct pgn_labels labels);
