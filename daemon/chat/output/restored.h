/* Tells a game's channels that the host has been restored from a backup, and where the game now stands. */
#pragma once

#include "daemon/host/games/events.h"

void announce_restored(struct host *host, const struct game_event *event);
