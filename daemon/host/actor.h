/* The person who asks the host for something, as their front end vouches for them. */
#pragma once

#include "storage/tables/games.h"

struct actor {
    struct person person;
    struct venue venue; /* where they ask from */
    bool is_moderator;  /* of that venue's channel, and of no other */
    bool is_direct;     /* that channel is their direct chat */

    const char *message; /* the id of the message that asks. Dice are drawn from it */
    int64_t sent;        /* Unix milliseconds by the network's account, or 0 if it gives none */
    int64_t received;    /* on the clock of their network */
};
