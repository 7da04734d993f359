/* Reads the body of a tournament's record into a state, checking each line against what must come next. */
#pragma once

#include "common/table.h"
#include "daemon/tournament/record/record.h"

/* Fill in `in`, `state`'s arena, format, version and options, and `link`; release `numbers` and `messages`
 * with table_free(). */
struct tournament_replay {
    struct line_reader *in;
    struct tournament_state state;
    struct link link;      /* the last one revealed */
    const char *seed;      /* as the record spells it */
    struct table numbers;  /* an entrant's number, by person */
    struct table messages; /* those that have seeded a tie */
    enum tournament_stage stage;
    int ties, corrections, commitments;
};

/* Takes the current line, and any that must follow it at once. */
bool tournament_replay_line(struct tournament_replay *replay);
