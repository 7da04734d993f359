/* What the bot says when it has been added to a server, a room or a direct chat. */
#pragma once

#include "daemon/chat/output/message_builder.h"

/* Takes an INCOMING_ADDED. Each community is welcomed once. */
void welcome(struct host *host, const struct incoming *added);

/* Names the channel settings that help where words go missing, on a network that has them. */
void add_missing_words_advice(struct buffer *text, const char *channel);
