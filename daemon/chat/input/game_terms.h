/* A game, a clock and whether it is rated, in any order. */
#pragma once

#include "daemon/chat/input/game_options.h"

struct game_terms {
    const struct variant *variant;
    struct time_control control;
    bool is_rated;
};

/* Reads all that is left, and changes what it names. False if the command has been refused. */
bool take_game_terms(struct request *request, struct game_terms *terms);
/* Values for the options "game" and "clock". */
void suggest_game_terms(struct request *request, struct suggestions *found);
/* Reads the name of a pace, such as `blitz`, as its usual clock. */
bool take_pace(struct request *request, struct time_control *control);

#define GAME_TERM_OPTIONS(clock_help)                                                                        \
    VARIANT_OPTION, {"clock", clock_help, OPTION_TEXT, .completes = true},                                   \
    {                                                                                                        \
        "rated", TEMPLATE("Count it toward ratings"), OPTION_FLAG, .lead = "rated"                           \
    }
