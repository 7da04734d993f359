/* The Swiss format. dutch.h pairs its rounds. */
#pragma once

#include "daemon/tournament/format.h"

extern const struct tournament_format swiss_format, swiss_league_format;
