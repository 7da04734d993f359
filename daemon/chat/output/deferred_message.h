/* The words for a person's turn, kept back to go out with the computer's turn if that comes soon. */
#pragma once

#include "daemon/chat/output/message_builder.h"

/* Rings when the words have waited long enough. */
#define DEFERRAL_TIMER "thinking"

struct deferred_message {
    const char *words;           /* NULL if nothing is deferred */
    struct bytes scene;          /* what the computer's board must show too, since no board has shown it */
    const struct origin *origin; /* optional */
};

/* `board` is the scene to show if the computer takes too long. */
void message_defer(struct host *host, const struct game_row *game, struct bytes board,
                   struct deferred_message message);
/* Removes it, and cancels the timer. */
struct deferred_message message_take_deferred(struct host *host, const struct game_row *game);
