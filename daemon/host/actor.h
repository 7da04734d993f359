/* The person who asks the host for something, as their front end vouches for them. */
#pragma once

#include "storage/tables/games.h"

enum { LONGEST_NAME = 48 }; /* characters of a name that are shown or recorded */

struct actor {
    struct person person;
    struct venue venue;          /* where they ask from */
    bool is_moderator;           /* of that venue's channel */
    bool moderates_only_channel; /* and so has no say over its whole community */
    bool is_direct;              /* that channel is their direct chat */
    bool is_unlisted;            /* that community is not on the operator's list of those to serve */
    bool is_at_terminal;         /* they can hurt only themselves, so the default limits do not apply */

    const char *message; /* the id of the message that asks. Dice are drawn from it */
    int64_t sent;        /* Unix milliseconds by the network's account, or 0 if it gives none */
    int64_t received;    /* on the clock of their network */

    /* Only for a message that another server relayed, as in `struct incoming`. */
    int64_t written, lag;

    /* After a restore: the message is an old one, read again, and this is what the bot's reply to it had
     * confirmed. */
    bool is_reread;
    uint32_t confirmation;

    /* Optional, for a request about a game. */
    const char *invitation;    /* the code that they gave */
    const char *position_seen; /* the revision or position_tag() that they answer */
    int64_t offer_seen;        /* the number of the offer that they answer */
};
