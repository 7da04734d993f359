/* The words for matches of several games, and for a challenge to one. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/events.h"

/* Each adds nothing where it does not apply. */
void add_match_terms(struct buffer *out, const struct loaded_tournament *tournament);
/* Suggests longer matches, in a game that can be over in a few turns. */
void add_match_advice(struct message_builder *builder, const struct loaded_tournament *tournament);
void add_final_score(struct message_builder *builder, const struct loaded_tournament *tournament);

/* In place of an invitation's first line, and of what follows its terms. */
void add_match_challenge(struct message_builder *builder, const struct tournament_event *event);
void add_how_to_accept_match(struct message_builder *builder, const struct tournament_event *event);

/* The heading of a new game in a format of matches: its round, its place in its match, and the score. */
void add_match_occasion(struct message_builder *builder, const struct loaded_tournament *tournament,
                        int64_t game);
