/* House abilities: changes to the board that one player proposes and the other allows. */
#pragma once

#include "daemon/chat/input/request.h"

/* Carries out the standing OFFER_HOUSE of the request's game, tells its channels and saves it. The caller has
 * checked that the sender is the other player or a moderator. */
void house_allow(struct request *request);
