/* What is posted about a tournament's lots. daemon/host/tournaments/lots.h tells how they are drawn. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/events.h"

void add_lot_notice(struct message_builder *builder, const struct tournament_event *event);
void add_lot(struct message_builder *builder, const struct tournament_event *event);
void add_fresh_commitment(struct message_builder *builder, const struct tournament_event *event);
/* The last two lines of an invitation. */
void add_lots_commitment(struct message_builder *builder, const struct tournament_event *event);

/* If the reply was a lot's notice, has the lot drawn and announces what follows. */
void lot_notice_delivered(struct host *host, const struct reply *reply, const struct receipt *receipt);
