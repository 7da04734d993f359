/* What is posted about a tournament's lots. daemon/host/tournaments/lots.h tells how they are drawn. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/events.h"

/* The tournament's number follows. The reply's revision tells one of its notices from another. */
#define PURPOSE_LOT "lot "

void add_lot_notice(struct message_builder *builder, const struct tournament_event *event);
void add_lot(struct message_builder *builder, const struct tournament_event *event);
void add_fresh_commitment(struct message_builder *builder, const struct tournament_event *event);
/* The last two lines of an invitation. */
void add_lots_commitment(struct message_builder *builder, const struct tournament_event *event);
