/* Taking a cheat's games out of a community's ratings and ladders. The games' results and records stay as
 * they are. */
#pragma once

#include "daemon/host/people/refusals.h"

enum { MOST_VOIDED_AT_ONCE = 40 };

struct void_order {
    struct person person;
    int64_t span;       /* how far back; 0 for all their games */
    const char *reason; /* optional */
};

struct refund {
    struct person person;
    double points; /* negative for someone who had gained from those games */
};

struct voiding {
    size_t games;                         /* that the order covers */
    size_t own_games;                     /* that it leaves, because the moderator played in them */
    size_t ladder_wins, ladder_wins_kept; /* likewise; the moderator would climb by those that are kept */

    /* Only from host_void_games(). */
    bool is_done;
    size_t voided, left;
    struct refund *refunds; /* the largest first */
    size_t refund_count;
};

/* Changes nothing. */
struct host_result voiding_check(struct host *host, const struct actor *actor, struct void_order order,
                                 struct voiding *voiding);
/* The newest first, and no more than MOST_VOIDED_AT_ONCE. Only ratings in the actor's community change. */
struct host_result host_void_games(struct host *host, const struct actor *actor, struct void_order order,
                                   struct voiding *voiding);
/* The next batch, for an order that has games left. It adds to `voided` and `refunds`. */
void host_void_more(struct host *host, const struct actor *actor, struct void_order order,
                    struct voiding *voiding);
void voiding_add_refund(struct host *host, struct voiding *voiding, struct refund refund);
