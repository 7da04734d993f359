/* A round's pairings and results, as part of a message. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/loaded_tournament.h"

/* In place of a round's number. A timed tournament lists its games in play, or once it is over its last
 * results.
 */
enum { ALL_ROUNDS = 0, GAMES_IN_PLAY = -1 };

void add_round_heading(struct message_builder *builder, const struct loaded_tournament *tournament,
                       int round);

/* As many lines as a message holds, and if that is not all, all of them as its file. `reader` is the person
 * who asked, and gets links to their own games. With NULL the pairings are news, and a player who has no
 * game is notified. */
void add_pairings(struct message_builder *builder, const struct loaded_tournament *tournament, int round,
                  const char *reader);
