#include "daemon/host/people/identity.h"

#include "daemon/host/keyed_digest.h"

struct identity identity_of(struct host *host, const char *person)
{
    struct keyed_digest digest = lasting_digest(host->keys, "forgotten person", bytes_of_text(person));
    return (struct identity){person, arena_string(host_arena(host), digest.hex)};
}
