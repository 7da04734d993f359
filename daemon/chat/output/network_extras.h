/* What a reply needs only on some networks, worked out as it is sent. */
#pragma once

#include "adapters/message.h"
#include "storage/db.h"

/* Adds its reactions, and its channel's settings for captions and notices, in the database's arena. */
void outgoing_fit_to_network(struct outgoing *message, struct db *db);

/* Whether a picture and its words go there as two messages. */
bool channel_avoids_captions(struct db *db, const char *channel);
