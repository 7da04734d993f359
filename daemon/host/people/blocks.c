#include "daemon/host/people/blocks.h"

#include "common/strings.h"
#include "daemon/host/people/identity.h"
#include "storage/tables/moderation.h"

bool has_blocked(struct host *host, const char *blocker, const char *other)
{
    return block_exists(host->db, blocker, identity_of(host, other));
}

bool either_has_blocked(struct host *host, const char *one, const char *other)
{
    return has_blocked(host, one, other) || has_blocked(host, other, one);
}

struct host_result host_block(struct host *host, const struct actor *actor, const struct person *other)
{
    const char *blocker = actor->person.id;
    if (same_text(blocker, other->id)) return person_refuse(host, REFUSED_ON_SELF);
    if (has_blocked(host, blocker, other->id)) return NOT_REFUSED;
    if (blocks_of(host->db, blocker).count >= MOST_BLOCKS)
        return person_refuse(host, REFUSED_TOO_MANY_BLOCKS);
    block_add(host->db, blocker, other);
    return NOT_REFUSED;
}

struct host_result host_unblock(struct host *host, const struct actor *actor, const struct person *other)
{
    if (other)
        block_remove(host->db, actor->person.id, identity_of(host, other->id));
    else
        blocks_clear(host->db, actor->person.id);
    return NOT_REFUSED;
}
