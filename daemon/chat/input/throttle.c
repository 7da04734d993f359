#include "daemon/chat/input/throttle.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/moment.h"
#include "common/strings.h"
#include "common/table.h"
#include "daemon/chat/input/command.h"
#include "daemon/host/configuration.h"

/* A person's allowance of answers that have yet to be sent. */
enum { MOST_OWED_ANSWERS = 40, MOST_OWED_BYTES = 4 * 1024 * 1024 };

struct tally {
    int64_t export_sent; /* what throttle_is_repeat() was last given */
    bool knows_of_backlog;
    int64_t commands;
    bool is_told;            /* that they have sent too many */
    const char *limit_known; /* the last limit that they were told of, or NULL */
};

/* Both tables are by person. A transaction changes only `pending`, so a retry counts nothing twice. */
struct throttle {
    struct table committed, pending;
    int64_t minute, pending_minute;
};

struct throttle *throttle_new(void)
{
    return allocate(1, sizeof(struct throttle));
}

void throttle_free(struct throttle *throttle)
{
    if (!throttle) return;
    table_free(&throttle->committed, free);
    table_free(&throttle->pending, free);
    free(throttle);
}

static void commit_tally(const char *person, void *tally, void *committed)
{
    free(table_get(committed, person));
    table_put(committed, person, tally);
}

void throttle_commit(struct throttle *throttle)
{
    if (throttle->minute != throttle->pending_minute) table_free(&throttle->committed, free);
    throttle->minute = throttle->pending_minute;
    table_each(&throttle->pending, commit_tally, &throttle->committed);
    table_free(&throttle->pending, NULL);
}

void throttle_roll_back(struct throttle *throttle)
{
    table_free(&throttle->pending, free);
    throttle->pending_minute = throttle->minute;
}

static struct tally *tally_of(const struct request *request)
{
    struct throttle *throttle = request->throttle;
    const char *person = request->sender.id;
    if (llabs(request->host->date - throttle->pending_minute) >= MINUTE) {
        table_free(&throttle->pending, free);
        throttle->pending_minute = request->host->date;
    }
    struct tally *tally = table_get(&throttle->pending, person);
    if (tally) return tally;
    table_put(&throttle->pending, person, tally = allocate(1, sizeof *tally));
    const struct tally *committed = table_get(&throttle->committed, person);
    if (committed && throttle->minute == throttle->pending_minute) *tally = *committed;
    return tally;
}

/* A press has to be answered, but nobody else sees that answer. */
static bool is_owed_an_answer(const struct request *request)
{
    return request->origin.token != NULL;
}

/* What a player does in a game is always heard: a clock may be running. */
static bool is_within_allowance(const struct request *request, struct tally *tally)
{
    enum target target = request->command ? request->command->target : TARGET_NONE;
    if (target != TARGET_NONE && target != TARGET_WATCHED && target != TARGET_RECORD) return true;
    struct owed_answers owed = outbox_owed_to(request->host->db, request->sender.id);
    /* An interaction's answer waits behind no other. */
    bool has_room = owed.count < MOST_OWED_ANSWERS || is_owed_an_answer(request);
    if (has_room && owed.bytes < MOST_OWED_BYTES) return true;
    if (!tally->knows_of_backlog || is_owed_an_answer(request))
        refuse(request,
               WORDS("{player}, I am still sending you earlier answers. Ask again once they have come.",
                     PERSON("player", &request->sender)));
    tally->knows_of_backlog = true;
    return false;
}

bool throttle_admits(const struct request *request)
{
    int64_t limit = request_limit(request, "limits.commands_per_minute");
    if (limit == INT64_MAX) return true;
    struct tally *tally = tally_of(request);
    if (++tally->commands <= limit) return is_within_allowance(request, tally);
    if (!tally->is_told || is_owed_an_answer(request))
        refuse(request,
               WORDS("{player}, that is more than {limit} commands in a minute. I will listen again in "
                     "under a minute.",
                     PERSON("player", &request->sender), NUMBER("limit", limit)));
    tally->is_told = true;
    return false;
}

bool throttle_counts_action(struct throttle *throttle, struct host *host, const struct actor *actor)
{
    struct tally *tally =
        tally_of(&(struct request){.host = host, .throttle = throttle, .sender = actor->person});
    return ++tally->commands <= actor_limit(host, actor, "limits.commands_per_minute");
}

void throttle_count_talk(const struct request *request)
{
    tally_of(request)->commands++;
}

bool throttle_has_told(const struct request *request)
{
    return tally_of(request)->is_told;
}

bool throttle_tells_limit(const struct request *request, const char *name)
{
    struct tally *tally = tally_of(request);
    bool is_news = !same_text(tally->limit_known, name);
    tally->limit_known = name;
    return is_news || is_owed_an_answer(request);
}

bool throttle_is_repeat(const struct request *request, int64_t export)
{
    if (request_limit(request, "limits.commands_per_minute") == INT64_MAX) return false;
    struct tally *tally = tally_of(request);
    bool is_repeat = tally->export_sent == export;
    tally->export_sent = export;
    return is_repeat;
}

void throttle_note_room(const struct request *request)
{
    tally_of(request)->limit_known = NULL;
}
