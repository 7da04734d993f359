/* Showing an army, and what is said of two before they meet. */
#pragma once

#include "daemon/chat/output/looks.h"
#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/host/people/armies.h"

/* The army in full, with its prices, as words and as the message's drawing. That can fill a message, so give
 * it one of its own. `owner` may be NULL. */
void show_army(struct host *host, struct message_builder *builder, const struct person *owner,
               const struct army *army, const char *channel, const struct language *language);

/* Lines on unequal prices, forced quick wins and house abilities; nothing in a game without armies. Until the
 * challenge is taken, seat b's army is the one that a plain `accept` would bring. */
void add_matchup(struct host *host, struct message_builder *builder, const struct loaded_game *loaded);
/* For its maker: how an army compares with the standard one. */
void add_army_advice(struct host *host, struct message_builder *builder, const struct army *army,
                     const struct origin *origin);
