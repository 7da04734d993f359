/* Why the host will not do what was asked about a ladder, a seek, a game to follow or a line to pass on. */
#pragma once

#include "daemon/host/result.h"

enum community_refusal_code {
    REFUSED_NEEDS_CHANNEL, /* it was asked in a direct chat */

    REFUSED_ON_LADDER_ALREADY, /* amount: the rung */
    REFUSED_LADDER_FULL,       /* amount */
    REFUSED_NOT_ON_LADDER,
    REFUSED_LADDER_CLOCK,
    REFUSED_DEFENDER_NOT_ON_LADDER, /* this and all down to the next gap: person, the defender */
    REFUSED_NOT_ABOVE,
    REFUSED_OUT_OF_REACH,
    REFUSED_CHALLENGER_AWAY,
    REFUSED_CHALLENGING_ALREADY, /* amount: the game */
    REFUSED_CHALLENGER_RESTS,    /* amount: for how much longer */
    REFUSED_DEFENDER_AWAY,
    REFUSED_DEFENDER_BANNED,
    REFUSED_DEFENDING_ALREADY, /* amount: the game */
    REFUSED_DEFENDER_RESTS,    /* amount: for how much longer */
    REFUSED_PAIR_PLAYING,      /* amount: the game */
    REFUSED_PAIR_RESTS,        /* amount: for how much longer */

    REFUSED_SEEKING_ALREADY, /* amount: the game */
    REFUSED_NOT_SEEKING,
    REFUSED_NO_ALERTS,

    REFUSED_FOLLOWING_OWN_GAME,
    REFUSED_FOLLOWING_ALREADY,  /* amount: the game */
    REFUSED_FOLLOWING_TOO_MANY, /* amount */
    REFUSED_TOO_MANY_FOLLOWERS, /* amount */
    REFUSED_NOT_FOLLOWING,

    REFUSED_SAME_CHANNEL,
    REFUSED_LINE_EMPTY,
    REFUSED_LINE_TOO_LONG,  /* amount: the most characters */
    REFUSED_TOO_MANY_LINES, /* amount */

    COMMUNITY_REFUSAL_COUNT,
};

struct community_refusal {
    enum community_refusal_code code;
    int64_t amount;
    struct person person;
};

static inline struct host_result community_refuse_with(struct host *host, struct community_refusal refusal)
{
    return (struct host_result){.refusal.community = arena_bytes(host_arena(host), &refusal, sizeof refusal)};
}

static inline struct host_result community_refuse(struct host *host, enum community_refusal_code code,
                                                  int64_t amount)
{
    return community_refuse_with(host, (struct community_refusal){.code = code, .amount = amount});
}
