/* Passes timers and jobs to the host, and words what comes of them. Chat keeps only those that change nothing
 * and end in a message. */
#include "daemon/chat/chat.h"

#include "common/strings.h"
#include "daemon/chat/commands/table.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/deferred_message.h"
#include "daemon/chat/output/earlier_position.h"
#include "daemon/chat/output/exercise_view.h"
#include "daemon/chat/output/move_lists.h"
#include "daemon/chat/output/my_data_file.h"
#include "daemon/chat/output/pgn_archive.h"
#include "daemon/chat/output/quick_win_warnings.h"
#include "daemon/chat/output/replay.h"
#include "daemon/chat/output/results.h"
#include "daemon/chat/output/tournament_export.h"
#include "daemon/chat/output/voiding_job.h"
#include "daemon/chat/output/votes.h"
#include "daemon/host/dispatch/schedule.h"

static const struct job_kind {
    const char *kind;
    void (*work)(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
    void (*finish)(struct host *host, const struct job *job, struct bytes result);
    job_reader *read; /* in place of `work` */
} jobs[] = {
    {EXPORT_JOB, export_work, .finish = export_finish},
    {MATCHUP_JOB, forced_wins_work, .finish = matchup_finish},
    {ARMY_ADVICE_JOB, forced_wins_work, .finish = army_advice_finish},
    {HISTORY_JOB, history_work, .finish = history_finish},
    {MY_DATA_JOB, .read = my_data_read, .finish = my_data_finish},
    {PGN_JOB, pgn_work, .finish = pgn_finish},
    {PGN_ARCHIVE_JOB, pgn_archive_work, .finish = pgn_archive_finish},
    {POSITION_JOB, position_work, .finish = position_finish},
    {REPLAY_JOB, replay_work, .finish = replay_finish},
    {VOID_JOB, voiding_work, .finish = voiding_finish},
};

const struct command_spec *const *chat_commands(void)
{
    return command_specs();
}

void chat_ring(struct host *host, const struct timer *timer)
{
    if (same_text(timer->kind, DAILY_PUZZLE_TIMER)) {
        struct daily_news news = host_daily_puzzle_due(host, timer);
        announce_daily_puzzle(host, &news, NULL);
        return;
    }
    bool is_tally = same_text(timer->kind, TALLY_TIMER);
    if (!is_tally && !same_text(timer->kind, DEFERRAL_TIMER)) {
        announce_events(host, host_timer_due(host, timer).events, NULL);
        return;
    }
    const struct loaded_game *loaded = loaded_game_read(host, timer->subject);
    if (loaded) (is_tally ? announce_tally : announce_deferred)(host, loaded);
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
    if (!kind)
        host_job_work(job, result, abandoned);
    else if (kind->work)
        kind->work(job, result, abandoned);
}

job_reader *chat_job_reader(const struct job *job)
{
    const struct job_kind *kind = kind_of(job);
    return kind ? kind->read : NULL;
}

void chat_finish(struct host *host, const struct job *job, struct bytes result)
{
    const struct job_kind *kind = kind_of(job);
    if (kind)
        kind->finish(host, job, result);
    else
        announce_events(host, host_job_done(host, job, result).events, NULL);
}
