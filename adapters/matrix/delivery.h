/* Sends the outbox's messages: finds the room, uploads, shares keys, posts, and gives the receipt. */
#pragma once

#include "adapters/matrix/room.h"

struct dispatcher *dispatcher_new(struct bot *bot);
void dispatcher_free(struct dispatcher *dispatcher);

void dispatcher_add(struct dispatcher *dispatcher, const struct outgoing *message);
/* Hands every message back to the outbox, to be offered again. */
void dispatcher_postpone(struct dispatcher *dispatcher);
/* Rooms have changed, or have become known. */
void dispatcher_wake(struct dispatcher *dispatcher);

/* The adapter's own reply to an event, in styled text. It is stored until it has been sent; the caller
 * commits. */
void dispatcher_add_note(struct dispatcher *dispatcher, const struct room *room, struct json_object *event,
                         const char *text);
/* Takes up the notes that were still owed at the last stop. */
void dispatcher_resume_notes(struct dispatcher *dispatcher);
