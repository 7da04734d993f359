/* Answers to a game that has not begun. The request holds it. */
#pragma once

#include "daemon/chat/commands.h"
#include "daemon/host/games/challenges.h"

/* Makes the challenge and posts it, unless the sender has too many. */
void issue_challenge(struct request *request, const struct terms *terms, struct game_seat seats[2]);
/* The sender's seat at a new game here. */
struct game_seat seat_for_sender(const struct request *request, const char *army);
bool expect_room_for_game(const struct request *request, bool is_challenge);

void accept_challenge(struct request *request);
void decline_challenge(struct request *request);
void cancel_challenge(struct request *request);
void say_ready(struct request *request);
