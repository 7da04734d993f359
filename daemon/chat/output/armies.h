/* Armies in chat: naming one, showing one, and what is said of two before they meet. */
#pragma once

#include "daemon/chat/commands.h"
#include "daemon/chat/output/looks.h"
#include "daemon/host/people/armies.h"

/* Reads the longest run of words that names one of the sender's armies or a shipped one. *text is NULL for
 * the standard army. Otherwise it refuses the command, and gives false. */
bool take_army(struct request *request, const char **text);
/* For a command that has left the name out: asks for it, and offers each army as `command` and its name. */
void ask_which_army(struct request *request, const char *command);
void suggest_armies(struct request *request, struct suggestions *found);

/* The army in full, with its prices, as words and as the post's drawing. That can fill a message, so give it
 * a post of its own. `owner` may be NULL. */
void show_army(struct host *host, struct message_builder *builder, const struct person *owner,
               const struct army *army, const char *channel);

/* Lines on unequal prices, forced quick wins and house abilities; nothing in a game without armies. Until the
 * challenge is taken, seat b's army is the one that a plain `accept` would bring. */
void add_matchup(struct message_builder *builder, const struct loaded_game *loaded);
/* For its maker: how an army compares with the standard one. */
void add_army_advice(struct host *host, struct message_builder *builder, const struct army *army);
