/* Tells a game's channels what has happened in it. Each tell_ function also saves the game and does what
 * follows: conditional moves, the computer's turn, a tournament's result. `cause` may be NULL. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/events.h"
#include "daemon/text/narration/narration.h"

/* What a reply's receipt is wanted for. */
#define PURPOSE_ASK "ask"         /* it asks for an answer or a turn, and may be linked to */
#define PURPOSE_CLOCK "clock"     /* the same, and the time for that runs from its delivery */
#define PURPOSE_END "end"         /* it tells how the game ended */
#define PURPOSE_REMINDER "remind" /* it goes to the channel if a direct chat refuses it */

struct players players_of(const struct game_row *game);
/* Marks a post as asking for what the game waits for. */
void message_mark_prompt(struct message_builder *builder, const struct game_row *game);

/* For a challenge or a game that has been set up: adds the pledge, which may be NULL, and the buttons to the
 * words in `post`, and sends it. */
void tell_challenge(struct host *host, struct loaded_game *loaded, struct message_builder *builder,
                    const struct signed_commitment *commitment, const struct origin *origin);

/* `opening` is NULL, or holds words to go first. */
void announce_game_event(struct host *host, const struct game_event *event, struct message_builder *opening,
                         const struct origin *origin);

/* Begins a game whose players are both ready. */
void tell_start(struct host *host, struct loaded_game *loaded, const struct origin *origin);

/* Plays steps that finish the turn, as turn_finish() does. */
void tell_turn(struct host *host, struct loaded_game *loaded, const struct turn_steps *steps,
               const struct origin *origin, int64_t received);

/* After a takeback or a house ability: the words in `post`, and then the position as for a turn. */
void tell_change(struct host *host, struct loaded_game *loaded, struct message_builder *builder,
                 const struct rule_events *events, const struct origin *origin);

/* Closes an open game. `post` is NULL, or holds words to go first. */
void tell_ending(struct host *host, struct loaded_game *loaded, struct outcome outcome,
                 struct message_builder *builder, const struct origin *origin);

/* Closes a game that has not begun, outside a tournament, with the words in `post` alone. */
void tell_withdrawal(struct host *host, struct loaded_game *loaded, const struct message_builder *builder,
                     const struct origin *origin);

/* Sends whatever was held back to go out with the computer's turn. */
void tell_untold(struct host *host, struct loaded_game *loaded);
/* Plays the computer's turn. */
void tell_computer_turn(struct host *host, struct loaded_game *loaded, const struct turn_steps *steps);
