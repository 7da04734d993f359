/* The further options of `tournament create`, by subject. They are tried before the basic ones, so each
 * reader must take only what plainly is its own. */
#pragma once

#include "daemon/chat/input/game_options.h"
#include "daemon/host/tournaments/create.h"

struct term_reader {
    /* Reads one option if it is next, usually with option_set() on terms->options. The system, the game and
     * the clock may be still to come. */
    enum taken (*take)(struct request *request, struct tournament_terms *terms);
    /* Optional, once every word has been read: sets defaults, and checks what goes together. Returns false
     * after refusing the command. */
    bool (*finish)(struct request *request, struct tournament_terms *terms);
};

/* Each is in NAME_terms.c, and ends with an empty row. */
extern const struct term_reader arbiter_terms[], timed_terms[], calendar_terms[], match_terms[], team_terms[];
