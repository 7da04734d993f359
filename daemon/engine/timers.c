#include <inttypes.h>

#include "common/log.h"
#include "common/strings.h"
#include "daemon/engine/host_thread.h"

#define SECOND_CHANCE HOUR

void timers_notice(struct desk *desk, const struct timer *timer)
{
    int64_t *first_due = same_text(timer->clock, WALL_CLOCK) ? &desk->progress.first_wall_due : NULL;
    for (size_t i = 0; i < desk->post_count; i++)
        if (same_text(timer->clock, desk->posts[i].network->name))
            first_due = &desk->progress.clocks[i].first_due;
    if (first_due && timer->due < *first_due) *first_due = timer->due;
}

bool timers_may_be_due(const struct desk *desk)
{
    if (desk->is_draining || !tenure_holds_any(desk)) return false;
    for (size_t i = 0; i < desk->post_count; i++) {
        const struct network_clock *clock = &desk->progress.clocks[i];
        if (post_keeps_time(&desk->posts[i]) && clock->first_due <= clock->reading) return true;
    }
    return desk->progress.first_wall_due <= desk_date(desk);
}

static void ring(struct desk *desk, struct timer timer, int64_t now)
{
    struct db *db = desk->host.db;
    desk->progress.timers++;
    db_begin_part(db);
    timer_cancel(db, timer.kind, timer.subject);
    chat_ring(&desk->host, &timer);
    if (db_end_part(db)) return;
    desk->progress.refusals++;
    log_error("the timer '%s' of %" PRId64 " failed, and is put off for an hour: %s", timer.kind,
              timer.subject, db_trouble_text(db));
    timer.due = now + SECOND_CHANCE;
    timer_set(db, &timer);
}

static void ring_clock(struct desk *desk, const char *clock, int64_t now, int64_t *first_due)
{
    struct db *db = desk->host.db;
    for (int rung = 0; *first_due <= now && rung < MOST_IN_A_ROUND; rung++) {
        struct timer timer;
        if (timer_claim(db, clock, now, &timer))
            ring(desk, timer, now);
        else
            *first_due = timer_next_due(db, clock, now);
        arena_free(db_arena(db));
    }
}

void timers_ring(struct desk *desk)
{
    if (!timers_may_be_due(desk)) return;
    for (size_t i = 0; i < desk->post_count; i++) {
        struct network_clock *clock = &desk->progress.clocks[i];
        if (post_keeps_time(&desk->posts[i]))
            ring_clock(desk, desk->posts[i].network->name, clock->reading, &clock->first_due);
    }
    desk->host.date = desk_date(desk);
    ring_clock(desk, WALL_CLOCK, desk->host.date, &desk->progress.first_wall_due);
}
