/* The words of `tournament create`. */
#pragma once

#include "daemon/chat/input/request.h"
#include "storage/tables/tournaments.h"

#define USUAL_BREAK (2 * MINUTE)

/* Fills in all that a tournament is created with. False refuses the command. */
bool take_tournament_terms(struct request *request, struct tournament *terms);
