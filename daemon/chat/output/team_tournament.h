/* What a tournament's messages say where its format has teams. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/events.h"
#include "daemon/tournament/teams.h"

/* The first line of a challenge, and in any invitation the lines on how to take part. */
void add_team_challenge(struct message_builder *builder, const struct tournament_event *event);
void add_how_teams_enter(struct message_builder *builder, const struct loaded_tournament *tournament);
void add_team_of_entrant(struct message_builder *builder, const struct loaded_tournament *tournament,
                         const char *person);
void add_team_start(struct message_builder *builder, const struct loaded_tournament *tournament);

/* A match's heading among the pairings, or that a team rests. */
void add_team_match(struct buffer *line, const struct teams *teams, const struct team_match *match);
/* Who has no board in that round. */
void add_reserves(struct message_builder *builder, const struct loaded_tournament *tournament, int round);
/* Whom a game's players play for. */
void add_team_occasion(struct message_builder *builder, const struct loaded_tournament *tournament,
                       int64_t game);
