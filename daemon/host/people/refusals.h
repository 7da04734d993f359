/* Why the host will not serve a person or a community, or change what it keeps for them. */
#pragma once

#include "daemon/host/result.h"

enum person_refusal_code {
    REFUSED_NOT_A_MODERATOR,
    REFUSED_NAMELESS_ARMY,
    REFUSED_TOO_MANY_ARMIES,
    REFUSED_NOT_WARNED, /* of what erasing does */
    REFUSED_SUSPENDED,
    REFUSED_COMMUNITY_SUSPENDED,
    REFUSED_COMMUNITY_UNLISTED,
    REFUSED_COMMUNITY_GAMES,
    REFUSED_COMMUNITY_TOURNAMENTS,
};

struct person_refusal {
    enum person_refusal_code code;
};

static inline struct host_result person_refuse(struct host *host, enum person_refusal_code code)
{
    struct person_refusal refusal = {code};
    return (struct host_result){.refusal.person = arena_bytes(host_arena(host), &refusal, sizeof refusal)};
}
