#include <inttypes.h>

#include "common/crash_guard.h"
#include "common/log.h"
#include "common/strings.h"
#include "daemon/engine/host_thread.h"
#include "daemon/engine/set_aside.h"

#define RETRY_DELAY HOUR

void timers_notice(struct host_thread *thread, const struct timer *timer)
{
    int64_t *first_due = same_text(timer->clock, WALL_CLOCK) ? &thread->state.first_wall_due : NULL;
    for (size_t i = 0; i < thread->slot_count; i++)
        if (same_text(timer->clock, thread->slots[i].network->name))
            first_due = &thread->state.clocks[i].first_due;
    if (first_due && timer->due < *first_due) *first_due = timer->due;
}

bool timers_may_be_due(const struct host_thread *thread)
{
    if (thread->is_draining || !slots_any_held(thread)) return false;
    for (size_t i = 0; i < thread->slot_count; i++) {
        const struct network_clock *clock = &thread->state.clocks[i];
        if (lease_keeps_time(&thread->slots[i].lease) && clock->first_due <= clock->reading) return true;
    }
    return thread->state.first_wall_due <= host_thread_date(thread);
}

static void fire(struct host_thread *thread, struct timer timer, int64_t now)
{
    struct db *db = thread->host.db;
    thread->state.timers++;
    db_begin_part(db);
    timer_cancel(db, timer.kind, timer.subject);
    struct crash_guard guard;
    (guard_timer(&guard, db_arena(db), &timer) ? chat_ring : set_aside_timer)(&thread->host, &timer);
    crash_guard_leave(&guard);
    if (db_end_part(db)) return;
    thread->state.refusals++;
    log_error("the timer '%s' of %" PRId64 " failed, and is put off for an hour: %s", timer.kind,
              timer.subject, db_trouble_text(db));
    timer.due = now + RETRY_DELAY;
    timer_set(db, &timer);
}

static void fire_due(struct host_thread *thread, const char *clock, int64_t now, int64_t *first_due)
{
    struct db *db = thread->host.db;
    int64_t until = steady_time() + SLICE_MS;
    for (int fired = 0; *first_due <= now && fired < MOST_IN_A_TRANSACTION; fired++) {
        if (fired > 0 && steady_time() >= until) return;
        struct timer timer;
        if (timer_claim(db, clock, now, &timer))
            fire(thread, timer, now);
        else
            *first_due = timer_next_due(db, clock, now);
        arena_free(db_arena(db));
    }
}

void timers_fire(struct host_thread *thread)
{
    if (!timers_may_be_due(thread)) return;
    for (size_t i = 0; i < thread->slot_count; i++) {
        struct network_clock *clock = &thread->state.clocks[i];
        if (lease_keeps_time(&thread->slots[i].lease))
            fire_due(thread, thread->slots[i].network->name, clock->reading, &clock->first_due);
    }
    thread->host.date = host_thread_date(thread);
    fire_due(thread, WALL_CLOCK, thread->host.date, &thread->state.first_wall_due);
}
