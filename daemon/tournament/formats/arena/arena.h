/* An arena: it runs for a fixed time, and whoever is free is paired. docs/organisers/arena.md has the rules.
 */
#pragma once

#include "daemon/tournament/format.h"

extern const struct tournament_format arena_tournament_format;
