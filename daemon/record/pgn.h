/* Games in Portable Game Notation. docs/players/records.md says how each variant is written. */
#pragma once

#include "daemon/record/record.h"

/* What a record does not say. Any may be NULL. */
struct pgn_labels {
    const char *event, *round, *white_team, *black_team;
};

/* Adds one game and the blank line after it. Fails, and adds nothing, if the record does not replay. */
bool pgn_write(struct buffer *out, const struct record *record, struct pgn_labels labels,
               struct problem *problem);
