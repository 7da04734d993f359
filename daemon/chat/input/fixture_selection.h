/* Which of a tournament's pairings or players a command means, its result, and the reason given. */
#pragma once

#include "daemon/chat/input/tournament_selection.h"
#include "daemon/host/tournaments/loaded_tournament.h"

/* Reads `#12`, or gives 0. */
int64_t take_game_number(struct request *request);
/* These return NULL or false after refusing the command. */

/* Reads `#GAME` or `[NAME] @WHITE @BLACK`. Failing both, it is the game whose thread this is. */
struct fixture *take_fixture(struct request *request, struct loaded_tournament **tournament);
bool take_fixture_result(struct request *request, enum fixture_result *result);

/* Reads so many mentions, before the tournament's name or after it. */
struct loaded_tournament *take_people(struct request *request, enum wanted wanted, struct person *people,
                                      int count);

/* All that is left, as one line, with or without a `because` before it; or NULL. */
const char *take_reason(struct request *request);
#define REASON_OPTION(is_required)                                                                           \
    {                                                                                                        \
        "reason", TEMPLATE("Why. It is public, and goes in the record"), OPTION_TEXT,                        \
            .lead = "because ", .required = (is_required)                                                    \
    }
