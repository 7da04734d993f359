/* Gets each outgoing message to Discord by the best way that still works: as the answer to its interaction,
 * as an edit, in its thread, in its channel, and without its picture. */
#pragma once

#include "adapters/discord/api/bot.h"

/* Messages wait until deliveries_begin(). */
struct deliveries *deliveries_new(struct bot *bot);
void deliveries_begin(struct deliveries *deliveries);
/* Only once `rest` has been freed. Messages with no receipt stay queued. */
void deliveries_free(struct deliveries *deliveries);

void deliveries_add(struct deliveries *deliveries, const struct outgoing *message);
