/* The words of `tournament create`. */
#pragma once

#include "daemon/chat/request.h"
#include "storage/tournaments.h"

#define USUAL_BREAK (2 * MINUTE)

/* Fills in all that a tournament is created with. False refuses the command. */
bool take_tournament_terms(struct request *request, struct tournament *terms);
