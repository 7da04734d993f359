/* Addresses on the page, as chat shows them. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/actor.h"
#include "daemon/host/tournaments/loaded_tournament.h"

#define PURPOSE_LINK "link" /* it holds a link's ticket, and nothing that anybody typed */

/* Styled text: the page's own address, and then this. */
NEVER_NULL const char *page_address(struct host *host, const char *format, ...) PRINTF_LIKE(2, 3);
/* A player's link, with its ticket where the secret will be. `game` is the board to open, or 0. */
NEVER_NULL const char *player_address(struct host *host, const char *ticket, int64_t game);
/* The text of a reply with PURPOSE_LINK, with the secret in place of the ticket. */
NEVER_NULL const char *with_link_secret(struct arena *arena, const struct keyring *keys, const char *stored);

/* Adds a link to the record's verdict, if there is a page and the actor may share what it records. */
void add_verdict_link(struct host *host, struct message_builder *builder, const struct game_row *game,
                      const struct actor *actor);
void add_tournament_verdict_link(struct message_builder *builder, const struct loaded_tournament *tournament,
                                 const struct actor *actor);

/* In worded text: names whoever is at that game's board on the page, without notifying them. */
NEVER_NULL const char *without_pings_at_board(struct host *host, int64_t game, const char *text);
/* If both players are at the board, makes a turn's message give way to all others, and to the next turn's. */
void make_spare_if_on_page(struct host *host, struct message_builder *builder, const struct game_row *game);
