/* The messages about a game that has not begun. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/new_game.h"

/* Each is for the event of that name. `origin` may be NULL for one that a timer can cause. */
void announce_challenge_made(struct host *host, const struct game_event *event, const struct origin *origin);
void announce_challenge_accepted(struct host *host, const struct game_event *event,
                                 const struct origin *origin);
void announce_challenge_closed(struct host *host, const struct game_event *event,
                               const struct origin *origin);
void announce_challenge_unanswered(struct host *host, const struct game_event *event);
void announce_player_ready(struct host *host, const struct game_event *event, const struct origin *origin);

/* Asks for an answer or for `ready`: adds the commitment, which may be NULL, and the buttons, and sends. */
void tell_challenge(struct host *host, const struct loaded_game *loaded, struct message_builder *builder,
                    const struct signed_commitment *commitment, const struct origin *origin);
void offer_ready_button(struct message_builder *builder, const struct game_row *game);

/* Adds nothing if there is none. */
void add_commitment(struct buffer *text, const struct signed_commitment *commitment);
