/* Why the host will not serve a person or a community, or change what it keeps for them. */
#pragma once

#include "daemon/host/result.h"

enum person_refusal_code {
    REFUSED_NOT_A_MODERATOR,
    REFUSED_NAMELESS_ARMY,
    REFUSED_MARK_IN_ARMY_NAME, /* mark */
    REFUSED_TOO_MANY_ARMIES,
    REFUSED_NOT_WARNED, /* of what erasing does */
    REFUSED_SUSPENDED,
    REFUSED_COMMUNITY_SUSPENDED,
    REFUSED_COMMUNITY_UNLISTED,
    REFUSED_COMMUNITY_GAMES,
    REFUSED_COMMUNITY_TOURNAMENTS,
    REFUSED_BANNED,
    REFUSED_BANNED_FOR_A_TIME, /* time_left */
    REFUSED_MUST_WAIT,         /* time_left */
    REFUSED_NOT_OPEN_TO_THEM,  /* a challenge. It has several causes, so that it gives none away */
    REFUSED_FOR_MODERATORS,
    REFUSED_NO_COMMUNITY, /* to moderate, in a direct chat */
    REFUSED_ON_SELF,
    REFUSED_BAN_LENGTH,
    REFUSED_LONG_REASON,
    REFUSED_NOT_BANNED,
    REFUSED_TOO_MANY_BLOCKS,
};

struct person_refusal {
    enum person_refusal_code code;
    int64_t time_left;
    char mark[2];
};

static inline struct host_result person_refuse_for(struct host *host, enum person_refusal_code code,
                                                   int64_t time_left)
{
    struct person_refusal refusal = {.code = code, .time_left = time_left};
    return (struct host_result){.refusal.person = arena_bytes(host_arena(host), &refusal, sizeof refusal)};
}

static inline struct host_result person_refuse(struct host *host, enum person_refusal_code code)
{
    return person_refuse_for(host, code, 0);
}
