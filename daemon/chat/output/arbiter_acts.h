/* What a tournament's arbiters have done and may do, in words. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/events.h"
#include "daemon/host/tournaments/refusals.h"

/* For ARBITER_ACTED. */
void add_arbiter_act(struct message_builder *builder, const struct tournament_event *event);
/* Its arbiters, its terms, those kept apart and the disputes that are open. */
void add_arbiters_overview(struct message_builder *builder, const struct loaded_tournament *tournament);
/* Why someone's rating or number of games keeps them out. */
void add_unmet_condition(struct buffer *out, const struct tournament_refusal *refusal);
/* Adds to terms_label() the entry conditions, points and so on, where they are not the usual ones. */
void add_arbiter_terms(struct buffer *out, const struct loaded_tournament *tournament);
