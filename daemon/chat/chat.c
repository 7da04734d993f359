/* Chat's configuration, and which part of it each timer and job belongs to. */
#include "daemon/chat/chat.h"

#include "common/strings.h"
#include "daemon/chat/opponent.h"
#include "daemon/chat/output/replay.h"
#include "daemon/chat/output/results.h"
#include "daemon/chat/output/tournament_export.h"
#include "daemon/chat/timekeeping.h"
#include "daemon/host/dispatch/schedule.h"
#include "daemon/host/games/clocks.h"

static const char *check_game(const char *value)
{
    for (size_t i = 0; i < variant_count(); i++)
        if (same_word(value, variant_at(i)->name)) return NULL;
    return "the name of a game, such as standard or dice";
}

const struct section games_section = {
    "games",
    (const struct setting[]){
        {"default", SETTING_TEXT, "dice", .check = check_game},
        {.key = "language", .kind = SETTING_TEXT, .initial = "en"},
        {"vacation_days", SETTING_INTEGER, "30", .most = 366},
        {0},
    },
};

/* Each is for one person, and 0 lifts it. */
const struct section limits_section = {
    "limits",
    (const struct setting[]){
        {"games", SETTING_INTEGER, "100", .most = 1000000},
        {"challenges", SETTING_INTEGER, "20", .most = 1000000},
        {"commands_per_minute", SETTING_INTEGER, "120", .most = 1000000},
        {0},
    },
};

static const struct {
    const char *kind;
    void (*ring)(struct host *host, const struct timer *timer);
} timers[] = {
    {GAME_TIMER, ring_for_game},
    {THINKING_TIMER, ring_for_thinking},
};

static const struct job_kind {
    const char *kind;
    void (*work)(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
    void (*finish)(struct host *host, const struct job *job, struct bytes result);
} jobs[] = {
    {EXPORT_JOB, export_work, export_finish},
    {THINK_JOB, think, finish_thinking},
    {HINT_JOB, think, finish_hint},
    {REPLAY_JOB, replay_work, replay_finish},
};

void chat_ring(struct host *host, const struct timer *timer)
{
    for (size_t i = 0; i < COUNT_OF(timers); i++) {
        if (!same_text(timer->kind, timers[i].kind)) continue;
        timers[i].ring(host, timer);
        return;
    }
    announce_events(host, host_timer_due(host, timer).events, NULL);
}

static const struct job_kind *kind_of(const struct job *job)
{
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        if (same_text(job->kind, jobs[i].kind)) return &jobs[i];
    return NULL;
}

void chat_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    const struct job_kind *kind = kind_of(job);
    (kind ? kind->work : host_job_work)(job, result, abandoned);
}

void chat_finish(struct host *host, const struct job *job, struct bytes result)
{
    const struct job_kind *kind = kind_of(job);
    if (kind)
        kind->finish(host, job, result);
    else
        announce_events(host, host_job_done(host, job, result).events, NULL);
}
