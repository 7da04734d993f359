/* Several replies as one message, each with its own words, pings, board and row of controls. */
#pragma once

#include "daemon/engine/outbox/send_batch.h"

/* What the parts so far take up of a message. Fill in the first two members, and leave the rest zero. */
struct message_room {
    const struct network_limits *limits;
    struct draw_defaults draw_defaults;
    const struct reply *first;
    size_t text, boards, rows, mentions;
};

/* Takes room for the reply, unless it cannot share a message with those before it. */
bool message_room_take(struct message_room *room, struct db *db, const struct reply *reply);

/* Whether a later part of its message has a board of the same game, so that this one's is left out. */
bool part_has_older_board(const struct pending_reply *part);

/* The parts have been drawn. Any thread. */
struct outgoing merged_message(struct arena *arena, const struct pending_reply *first);
