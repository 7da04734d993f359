/* The messages about a team and its people. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/teams/loaded_team.h"

void announce_team_event(struct host *host, const struct team_event *event, const struct origin *origin);
void announce_team_refusal(struct host *host, const struct team_refusal *refusal,
                           const struct origin *origin);

/* Its captain, its members, and who is waiting to become one. */
void add_team(struct message_builder *builder, const struct loaded_team *team);
