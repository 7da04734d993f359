/* What a tournament tells its channel as it runs. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/tournament/games.h"

void add_start(struct message_builder *builder, const struct contest *contest);
/* Of the round just paired. */
void tell_pairings(const struct contest *contest);
/* It saves the game. */
void tell_new_game(const struct contest *contest, const struct new_game *game);
void tell_lot(const struct contest *contest, const struct fixture *last_replay);
void tell_absence(const struct contest *contest, int entrant);
void tell_round_over(const struct contest *contest);
void tell_finish(const struct contest *contest);
/* The winners in words, and the table or bracket as the post's drawing. */
void add_outcome(struct message_builder *builder, const struct contest *contest);
