/* Which ends of a game count as a strike towards a player's cooldown. */
#pragma once

#include "daemon/host/games/events.h"

/* Follows GAME_ENDED: counts an abort or a no-show, or forgives one. */
void no_shows_follow_game_end(struct host *host, struct host_events *events, const struct game_event *event);
