/* A move that is merely typed in the channel of a slow game. Days of other talk go by there, so it is offered
 * and not played. */
#pragma once

#include "daemon/chat/input/request.h"

/* The sender's games here in which the request's words are a legal move. It says nothing. */
struct seat_summaries games_for_stray_move(const struct request *request);
/* The same for a move that had other words around it, which is offered in a live game too. */
struct seat_summaries games_for_move_in_talk(struct request *request);
/* "Play it?", or "Which game?". There is at least one. */
void offer_stray_move(struct request *request, struct seat_summaries games);

/* Likewise a bare `accept`, from someone whom a challenge here names. Other talk gets nothing. */
void offer_stray_acceptance(struct request *request);
/* For `ok` or `start` that is addressed to us, with no question open. It offers to begin the game that waits
 * for the sender. False, with nothing said, if there is none. */
bool answer_go_ahead(struct request *request);
