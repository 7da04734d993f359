/* What can happen to a game. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"

enum game_event_type {
    GAME_ENDED, /* the outcome is in `loaded` */
};

struct game_event {
    enum game_event_type type;
    const struct loaded_game *loaded; /* a copy of the game as it stood just after the event */

    const struct tournament_event *cause; /* GAME_ENDED: why its tournament ended it, or NULL */
};

/* Adds the event, with a copy of the game. */
void game_add_event(struct host *host, struct host_events *events, const struct loaded_game *loaded,
                    struct game_event event);
