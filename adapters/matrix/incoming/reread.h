/* After a restore, the messages since the backup are read again. This finds out which of them the bot had
 * answered, so that the host replays only those turns. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* Added to each event that is read again. It holds `incoming.confirmation`. */
#define REREAD_FIELD "chancellor.reread"

/* Stored, so that it lasts over a crash until reread_end(). The caller commits. */
void reread_begin(struct store *store);
void reread_end(struct store *store);

/* Sets or removes that field in one room's events, which come oldest first. */
void reread_mark(const struct bot *bot, struct json_object *events);
/* For an event that was parked in the backup, and may have been answered since. */
void reread_mark_parked(const struct bot *bot, struct json_object *event);
