/* Bans, voided games and the moderators' log, in words. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/moderation/banning.h"
#include "daemon/host/moderation/voiding.h"

void add_ban(struct buffer *text, const struct person *moderator, const struct ban_order *order,
             struct unsettled left);
/* What was voided or, if nothing has been yet, what would be. */
void add_voiding(struct host *host, struct buffer *text, const struct person *moderator,
                 const struct void_order *order, const struct voiding *voiding);

/* Pages count from 1. */
void add_bans(struct host *host, struct buffer *text, const char *community, int64_t page);
/* `person` may be NULL, for everyone. */
void add_moderation_log(struct host *host, struct buffer *text, const struct venue *reader,
                        const struct person *person, int64_t page);
