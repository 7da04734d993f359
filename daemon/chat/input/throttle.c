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
/* And of files that have been sent, which is what counts where the network is quick. */
enum { MOST_FILE_BYTES_AN_HOUR = 32 * 1024 * 1024 };

struct usage {
    int64_t export_sent; /* what throttle_is_repeat() was last given */
    bool knows_of_backlog, knows_of_files;
    int64_t commands;
    bool is_told;            /* that they have sent too many */
    const char *limit_known; /* the last limit that they were told of, or NULL */
};

/* Both tables are by person. A transaction changes only `pending`, so a retry counts nothing twice. */
struct throttle {
    struct table committed, pending;
    int64_t minute, pending_minute;
    struct table file_bytes; /* by person, since the date `hour` */
    int64_t hour;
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
    table_free(&throttle->file_bytes, free);
    free(throttle);
}

static void commit_usage(const char *person, void *usage, void *committed)
{
    free(table_get(committed, person));
    table_put(committed, person, usage);
}

void throttle_commit(struct throttle *throttle)
{
    if (throttle->minute != throttle->pending_minute) table_free(&throttle->committed, free);
    throttle->minute = throttle->pending_minute;
    table_each(&throttle->pending, commit_usage, &throttle->committed);
    table_free(&throttle->pending, NULL);
}

void throttle_roll_back(struct throttle *throttle)
{
    table_free(&throttle->pending, free);
    throttle->pending_minute = throttle->minute;
}

static struct usage *usage_of(const struct request *request)
{
    struct throttle *throttle = request->throttle;
    const char *person = request->sender.id;
    if (llabs(request->host->date - throttle->pending_minute) >= MINUTE) {
        table_free(&throttle->pending, free);
        throttle->pending_minute = request->host->date;
    }
    struct usage *usage = table_get(&throttle->pending, person);
    if (usage) return usage;
    table_put(&throttle->pending, person, usage = allocate(1, sizeof *usage));
    const struct usage *committed = table_get(&throttle->committed, person);
    if (committed && throttle->minute == throttle->pending_minute) *usage = *committed;
    return usage;
}

/* A press has to be answered, but nobody else sees that answer. */
static bool is_owed_an_answer(const struct request *request)
{
    return request->origin.token != NULL;
}

static bool hour_is_over(const struct throttle *throttle, int64_t date)
{
    return date < throttle->hour || date - throttle->hour >= HOUR;
}

void throttle_count_file(struct throttle *throttle, const char *person, size_t bytes, int64_t date)
{
    if (hour_is_over(throttle, date)) {
        table_free(&throttle->file_bytes, free);
        throttle->hour = date;
    }
    size_t *sent = table_get(&throttle->file_bytes, person);
    if (!sent) table_put(&throttle->file_bytes, person, sent = allocate(1, sizeof *sent));
    *sent += bytes;
}

static bool sends_files(const struct command *command)
{
    static const char *const names[] = {"pgn",
                                        "pgn all",
                                        "proof",
                                        "replay",
                                        "mydata",
                                        "army show",
                                        "army text",
                                        "tournament pairings",
                                        "tournament export"};
    for (size_t i = 0; command && i < COUNT_OF(names); i++)
        if (same_text(command->spec.name, names[i])) return true;
    return false;
}

static bool is_within_file_allowance(const struct request *request, struct usage *usage)
{
    const struct throttle *throttle = request->throttle;
    const size_t *sent = table_get(&throttle->file_bytes, request->sender.id);
    int64_t date = request->host->date;
    if (!sent || *sent < MOST_FILE_BYTES_AN_HOUR || hour_is_over(throttle, date) ||
        !sends_files(request->command))
        return true;
    int64_t minutes = (throttle->hour + HOUR - date + MINUTE - 1) / MINUTE;
    if (!usage->knows_of_files || is_owed_an_answer(request))
        refuse(request,
               WORDS("{player}, you have had as many files as I send in an hour. Ask again in {time}.",
                     PERSON("player", &request->sender), DURATION("time", minutes * MINUTE)));
    usage->knows_of_files = true;
    return false;
}

/* What a player does in a game is always heard: a clock may be running. */
static bool is_within_allowance(const struct request *request, struct usage *usage)
{
    enum target target = request->command ? request->command->target : TARGET_NONE;
    if (target != TARGET_NONE && target != TARGET_WATCHED && target != TARGET_RECORD) return true;
    struct owed_answers owed = outbox_owed_to(request->host->db, request->sender.id);
    /* An interaction's answer waits behind no other. */
    bool has_room = owed.count < MOST_OWED_ANSWERS || is_owed_an_answer(request);
    if (has_room && owed.bytes < MOST_OWED_BYTES) return true;
    if (!usage->knows_of_backlog || is_owed_an_answer(request))
        refuse(request,
               WORDS("{player}, I am still sending you earlier answers. Ask again once they have come.",
                     PERSON("player", &request->sender)));
    usage->knows_of_backlog = true;
    return false;
}

bool throttle_admits(const struct request *request)
{
    int64_t limit = request_limit(request, "limits.commands_per_minute");
    if (limit == INT64_MAX) return true;
    struct usage *usage = usage_of(request);
    if (++usage->commands <= limit)
        return is_within_allowance(request, usage) && is_within_file_allowance(request, usage);
    if (!usage->is_told || is_owed_an_answer(request))
        refuse(request,
               WORDS("{player}, that is more than {limit} commands in a minute. I will listen again in "
                     "under a minute.",
                     PERSON("player", &request->sender), NUMBER("limit", limit)));
    usage->is_told = true;
    return false;
}

bool throttle_counts_action(struct throttle *throttle, struct host *host, const struct actor *actor)
{
    struct usage *usage =
        usage_of(&(struct request){.host = host, .throttle = throttle, .sender = actor->person});
    return ++usage->commands <= actor_limit(host, actor, "limits.commands_per_minute");
}

void throttle_count_talk(const struct request *request)
{
    usage_of(request)->commands++;
}

bool throttle_has_told(const struct request *request)
{
    return usage_of(request)->is_told;
}

bool throttle_tells_limit(const struct request *request, const char *name)
{
    struct usage *usage = usage_of(request);
    bool is_news = !same_text(usage->limit_known, name);
    usage->limit_known = name;
    return is_news || is_owed_an_answer(request);
}

bool throttle_is_repeat(const struct request *request, int64_t export)
{
    if (request_limit(request, "limits.commands_per_minute") == INT64_MAX) return false;
    struct usage *usage = usage_of(request);
    bool is_repeat = usage->export_sent == export;
    usage->export_sent = export;
    return is_repeat;
}

void throttle_note_room(const struct request *request)
{
    usage_of(request)->limit_known = NULL;
}
