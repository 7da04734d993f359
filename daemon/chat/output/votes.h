/* What a crowd is told: how to vote, the tally, and what came of it. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/events.h"

/* Votes are gathered until it rings, so that hundreds cost a few edits of one message. */
#define TALLY_TIMER "tally"

/* For VOTE_CAST and MOTION_BACKED. */
void announce_vote(struct host *host, const struct game_event *event, const struct origin *origin);
void announce_motion_carried(struct host *host, const struct game_event *event, const struct origin *origin);
void announce_vote_extended(struct host *host, const struct game_event *event);
/* Posts the crowd's one tally for this turn, or edits it. */
void announce_tally(struct host *host, const struct loaded_game *loaded);
/* For a game that is put to the vote. */
NEVER_NULL struct message_builder *tally_message(struct host *host, const struct loaded_game *loaded);

#define PURPOSE_PRESS "press" /* it is sent to show the id of the press that it answers */

void add_voting_terms(struct buffer *text, const struct game_row *game);
void add_how_to_vote(struct host *host, struct buffer *text, const struct game_row *game);
/* For VOTE_CLOSED. */
void add_vote_result(struct host *host, struct buffer *text, const struct game_event *event);
/* Who most often chose the turn that was played. A game in two channels has a message for each instead,
 * since one community's names are not the other's to see. */
void add_best_voters(struct host *host, struct buffer *text, const struct game_row *game);
void send_best_voters(struct host *host, const struct game_row *game);
