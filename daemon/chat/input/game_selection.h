/* Which game a command means. It never guesses. */
#pragma once

#include "daemon/chat/input/command.h"

/* The game that a message names, replies to or is in the thread of; or 0. */
int64_t game_pointed_at(const struct request *request);
/* Puts a game that fits the command's target in the request, or else refuses. */
bool choose_game(struct request *request);
/* The game that waits for the sender's turn, as `move` would choose it; but it never answers. */
bool choose_quietly(struct request *request);
/* Whether talk that is nothing but steps is meant as a move. */
bool bare_move_is_meant(struct request *request);
/* The correspondence games in view that wait for the sender's turn; or the one that they have just opened. */
struct seat_summaries slow_games_waiting(const struct request *request);
/* The sender's seats in this channel's open games or, in a direct chat, in all that are in reach. */
struct seat_summaries own_seats_in_view(const struct request *request);
/* Why some are not. */
extern const struct sentence *const out_of_reach;
/* Those seats, and the crowds that they may vote in. Beside a game of their own, a vote has to name or answer
 * its game. */
struct seat_summaries own_and_crowd_seats(const struct request *request);
/* The sender's open games in view. */
struct seat_summaries own_open_games(const struct request *request);
/* The answer completes the request's command. It returns false, as a refusal does. */
bool ask_which_game(const struct request *request, struct seat_summaries found);
/* Makes the request's game the one that the sender's next words there mean. */
void note_game_opened(const struct request *request);
/* The game that has just asked the sender a question which these words answer. It never refuses. */
bool choose_by_question(struct request *request);
/* The tournament games in view that wait for the sender's `ready`. */
struct seat_summaries pairings_waiting(const struct request *request);
