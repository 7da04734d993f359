/* Which room a message belongs in, and whether it can go there now. */
#pragma once

#include "adapters/matrix/rooms/room.h"

enum destination_kind {
    DESTINATION_READY,
    DESTINATION_AWAITED,        /* a later sync may show it */
    DESTINATION_NEEDS_CREATING, /* a direct chat, of which there is none yet */
    DESTINATION_NEEDS_MEMBERS,
    DESTINATION_CLOSED,
};

struct destination {
    enum destination_kind kind;
    struct room *room;
    const char *why; /* it is closed */
};

struct destination destination_of(struct bot *bot, const struct outgoing *message);
/* Whether the message belongs to an encrypted room, and so may go only to one. */
bool destination_must_encrypt(struct bot *bot, const struct outgoing *message);
