/* Whether a move is for the sender's lesson or puzzle, or for a game. Where it could be for either, it asks.
 *
 * The exercise is "in front" if it is the last board that they were shown in that place: they have sent no
 * command about a game there since, and no game has begun or come to wait for them. */
#pragma once

#include "daemon/chat/input/request.h"
#include "daemon/host/learning/exercises.h"

/* Its position and draft, in the shape that turn_input.h reads a move against. It is no stored game. */
NEVER_NULL const struct loaded_game *exercise_as_game(struct host *host, const struct exercise *exercise);

void put_exercise_in_front(const struct request *request, const char *place);
void put_exercise_behind(const struct request *request);

enum move_route { ROUTE_GAME, ROUTE_EXERCISE, ROUTE_ANSWERED };

/* For a request about a game. With ROUTE_EXERCISE it has become one for `solve`. `is_talk` says that the
 * message was not addressed to us. */
enum move_route route_move(struct request *request, const struct command *solve, bool is_talk);
