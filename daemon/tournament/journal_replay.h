/* Reads the body of a tournament's record into an event, checking each line against what must come next. */
#pragma once

#include "common/table.h"
#include "daemon/tournament/journal.h"

/* Fill in `in`, `event`'s arena and format, and `link`; release `numbers` with table_free(). */
struct journal_replay {
    struct line_reader *in;
    struct event event;
    struct link link;     /* the last one revealed */
    const char *seed;     /* as the record spells it */
    struct table numbers; /* an entrant's number, by person */
    enum tournament_stage stage;
    int ties, corrections;
};

/* Takes the current line, and any that must follow it at once. */
bool journal_replay_line(struct journal_replay *replay);
