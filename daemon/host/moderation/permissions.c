#include "daemon/host/moderation/permissions.h"

#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/host/people/access.h"
#include "daemon/tournament/record/limits.h"

struct host_result moderator_check(struct host *host, const struct actor *actor)
{
    if (actor->is_direct) return person_refuse(host, REFUSED_NO_COMMUNITY);
    return actor->is_moderator && !actor->moderates_only_channel
               ? NOT_REFUSED
               : person_refuse(host, REFUSED_FOR_MODERATORS);
}

struct host_result reason_check(struct host *host, const char *reason)
{
    return reason && utf8_count(reason, strlen(reason)) > LONGEST_REASON
               ? person_refuse(host, REFUSED_LONG_REASON)
               : NOT_REFUSED;
}

struct host_result moderator_check_sanction(struct host *host, const struct actor *actor,
                                            const struct person *person, const char *reason)
{
    struct host_result result = moderator_check(host, actor);
    if (!host_refused(result)) result = access_check(host, actor);
    if (host_refused(result)) return result;
    return same_text(person->id, actor->person.id) ? person_refuse(host, REFUSED_ON_SELF)
                                                   : reason_check(host, reason);
}
