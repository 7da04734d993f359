/* The words for a tournament's opening, and for people who join and leave it. Each takes its own event. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/events.h"

void add_invitation(struct message_builder *builder, const struct tournament_event *event);
/* Joining, returning, or a change of army. */
void add_entry(struct message_builder *builder, const struct tournament_event *event);
/* Leaving or removal. */
void add_withdrawal(struct message_builder *builder, const struct tournament_event *event);
void add_absence(struct message_builder *builder, const struct tournament_event *event);
void add_readmission(struct message_builder *builder, const struct tournament_event *event);
/* For the one message that sums up a large field's joins and leaves. */
void add_latest_entrants(struct message_builder *builder, const struct loaded_tournament *tournament);

/* A line with its system, game, clock and other terms. */
void add_conditions(struct message_builder *builder, const struct loaded_tournament *tournament);
