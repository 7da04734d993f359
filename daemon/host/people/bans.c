#include "daemon/host/people/bans.h"

#include "daemon/host/people/identity.h"
#include "storage/tables/moderation.h"

struct host_result ban_check(struct host *host, const char *community, const char *person)
{
    int64_t ends = ban_ends(host->db, community, identity_of(host, person));
    if (ends <= host->date) return NOT_REFUSED;
    return ends == BAN_FOR_GOOD ? person_refuse(host, REFUSED_BANNED)
                                : person_refuse_for(host, REFUSED_BANNED_FOR_A_TIME, ends - host->date);
}

bool is_banned(struct host *host, const char *community, const char *person)
{
    return host_refused(ban_check(host, community, person));
}
