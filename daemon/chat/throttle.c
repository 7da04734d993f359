#include "daemon/chat/throttle.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/moment.h"
#include "common/table.h"
#include "daemon/chat/chat.h"

struct throttle {
    int64_t minute;
    struct table tallies; /* by person, for that minute alone */
};

struct throttle *throttle_new(void)
{
    return allocate(1, sizeof(struct throttle));
}

void throttle_free(struct throttle *throttle)
{
    if (throttle) table_free(&throttle->tallies, free);
    free(throttle);
}

bool throttle_admits(struct throttle *throttle, const struct request *request)
{
    int64_t limit = request_limit(request, "limits.commands_per_minute");
    if (limit == INT64_MAX) return true;
    if (llabs(request->host->date - throttle->minute) >= MINUTE) {
        table_free(&throttle->tallies, free);
        throttle->minute = request->host->date;
    }
    int64_t *tally = table_get(&throttle->tallies, request->sender.id);
    if (!tally) table_put(&throttle->tallies, request->sender.id, tally = allocate(1, sizeof *tally));
    if (++*tally <= limit) return true;
    /* A press has to be answered, but nobody else sees that answer. */
    if (*tally == limit + 1 || request->cause.token)
        refuse(request,
               "%p, that is more than %" PRId64
               " commands in a minute. I will listen again in under a minute.",
               &request->sender, limit);
    return false;
}
