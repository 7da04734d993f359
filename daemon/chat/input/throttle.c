#include "daemon/chat/input/throttle.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/moment.h"
#include "common/strings.h"
#include "common/table.h"

struct tally {
    int64_t commands;
    const char *limit_known; /* the last that they were told of, or NULL */
};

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

static struct tally *tally_of(const struct request *request)
{
    struct throttle *throttle = request->throttle;
    if (llabs(request->host->date - throttle->minute) >= MINUTE) {
        table_free(&throttle->tallies, free);
        throttle->minute = request->host->date;
    }
    struct tally *tally = table_get(&throttle->tallies, request->sender.id);
    if (!tally) table_put(&throttle->tallies, request->sender.id, tally = allocate(1, sizeof *tally));
    return tally;
}

/* A press has to be answered, but nobody else sees that answer. */
static bool is_owed_an_answer(const struct request *request)
{
    return request->origin.token != NULL;
}

bool throttle_admits(const struct request *request)
{
    int64_t limit = request_limit(request, "limits.commands_per_minute");
    if (limit == INT64_MAX) return true;
    int64_t commands = ++tally_of(request)->commands;
    if (commands <= limit) return true;
    if (commands == limit + 1 || is_owed_an_answer(request))
        refuse(request,
               WORDS("{player}, that is more than {limit} commands in a minute. I will listen again in "
                     "under a minute.",
                     PERSON("player", &request->sender), NUMBER("limit", limit)));
    return false;
}

bool throttle_tells_limit(const struct request *request, const char *name)
{
    struct tally *tally = tally_of(request);
    bool is_news = !same_text(tally->limit_known, name);
    tally->limit_known = name;
    return is_news || is_owed_an_answer(request);
}

void throttle_note_room(const struct request *request)
{
    tally_of(request)->limit_known = NULL;
}
