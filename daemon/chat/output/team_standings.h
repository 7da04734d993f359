/* The table of a tournament of teams, as text and as a picture. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/loaded_tournament.h"

void add_team_table(struct message_builder *builder, const struct loaded_tournament *tournament);

/* The first page has the table. The players follow on it if they are few, and otherwise a team to a page. */
int team_standings_pages(const struct loaded_tournament *tournament);
void add_team_standings_page(struct message_builder *builder, const struct loaded_tournament *tournament,
                             int page);

/* Who won, and the picture. */
void add_team_outcome(struct message_builder *builder, const struct loaded_tournament *tournament);
