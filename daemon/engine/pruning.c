/* Removes rows that are no longer needed, a few in each transaction so that nobody waits for it. */
#include "daemon/engine/host_thread.h"
#include "daemon/host/learning/exercises.h"
#include "daemon/host/operator/retention.h"
#include "daemon/host/people/cooldowns.h"
#include "daemon/host/people/moderation_log.h"
#include "storage/tables/conversations.h"
#include "storage/tables/inbox.h"
#include "storage/tables/page.h"
#include "storage/tables/set_aside.h"

#define PRUNE_EVERY (10 * MINUTE)
/* Far longer than any network takes to repeat an event. */
#define INBOX_KEPT (14 * DAY)
#define SET_ASIDE_MESSAGES_KEPT (90 * DAY)

int64_t pruning_next_date(const struct host_thread *thread)
{
    return thread->state.pruned_at + PRUNE_EVERY;
}

bool pruning_is_due(const struct host_thread *thread)
{
    int64_t date = host_thread_date(thread);
    bool is_time = date >= pruning_next_date(thread) || date < thread->state.pruned_at;
    return is_time && !thread->is_draining && slots_any_held(thread);
}

void pruning_run(struct host_thread *thread)
{
    struct db *db = thread->host.db;
    int64_t date = thread->host.date;
    if (inbox_prune(db, date - INBOX_KEPT, MOST_IN_A_TRANSACTION) == MOST_IN_A_TRANSACTION) return;
    if (posted_prune(db, date)) return;
    if (conversations_prune(db, date)) return;
    if (exercises_prune(db, date - EXERCISE_KEPT)) return;
    if (host_apply_retention(&thread->host)) return;
    moderation_prune(db, date, date - STRIKES_LAST, date - MODERATION_LOG_KEPT);
    set_aside_prune(db, date - SET_ASIDE_MESSAGES_KEPT);
    page_prune(db, date);
    thread->state.pruned_at = date;
}
