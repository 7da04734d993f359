/* Passing a line to an opponent who plays from another channel. */
#pragma once

#include "daemon/host/community/events.h"

#define SAY_SETTING "say" /* a person's or a channel's; "off" takes no lines */

enum { LONGEST_LINE_SAID = 200, MOST_LINES_A_TURN = 3 }; /* characters; and for each seat */

/* `text` is one clean line. It may also be said once the game is over. */
struct host_result host_say(struct host *host, const struct loaded_game *loaded, const struct actor *actor,
                            const char *text);
