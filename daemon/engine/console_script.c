/* The terminal's batches, taken so that the same lines always give the same conversation: a line waits for
 * the jobs and timers of those before it, and simulated time passes only while nothing is left to do. */
#include "daemon/engine/host_thread.h"

static bool is_thinking(const struct desk *desk)
{
    return desk->progress.jobs_may_wait || desk->progress.busy_workers > 0 || timers_may_be_due(desk);
}

bool script_can_go_on(const struct desk *desk)
{
    const struct note *script = desk->scripts.first;
    if (!script || desk->progress.is_script_over || desk->is_draining || is_thinking(desk)) return false;
    /* Lines do not wait for each other's replies, which lets them share a commit. */
    bool is_amid_lines = desk->progress.heard > 0 && desk->progress.heard < script->batch->message_count;
    return is_amid_lines || table_count(&desk->posts[script->network].lanes.by_name) == 0;
}

bool script_has_more(const struct desk *desk)
{
    if (!desk->scripts.first) return false;
    const struct progress *progress = &desk->progress;
    const struct batch *batch = desk->scripts.first->batch;
    return progress->heard < batch->message_count || progress->waited < batch->wait ||
           (batch->jump && !progress->has_jumped);
}

const char *script_line(const struct desk *desk)
{
    const struct note *script = desk->scripts.first;
    return script && desk->progress.heard ? script->batch->messages[desk->progress.heard - 1].id : NULL;
}

static void move_date(struct desk *desk, int64_t span)
{
    desk->progress.simulated_date += span;
    desk->host.date = desk->progress.simulated_date;
    clock_store(desk->host.db, SIMULATED_CLOCK, desk->host.date);
}

static int64_t no_further_than(int64_t span, int64_t now, int64_t due)
{
    return due < now + span ? due - now : span;
}

/* Up to the next timer, so that each rings at its own moment. */
static void let_time_pass(struct desk *desk, const struct note *script)
{
    struct progress *progress = &desk->progress;
    struct network_clock *clock = &progress->clocks[script->network];
    int64_t span = script->batch->wait - progress->waited;
    span = no_further_than(span, clock->reading, clock->first_due);
    span = no_further_than(span, progress->simulated_date, progress->first_wall_due);
    progress->waited += span;
    clock->reading += span;
    clock_store(desk->host.db, desk->posts[script->network].network->name, clock->reading);
    move_date(desk, span);
}

void script_go_on(struct desk *desk)
{
    struct progress *progress = &desk->progress;
    while (script_can_go_on(desk) && db_trouble(desk->host.db) == DB_FINE) {
        const struct note *script = desk->scripts.first;
        const struct batch *batch = script->batch;
        if (!script_has_more(desk)) {
            part_end_batch(desk, script);
            progress->is_script_over = true;
            return;
        }
        if (progress->heard < batch->message_count) {
            part_hear(desk, script, &batch->messages[progress->heard++]);
        } else if (progress->waited < batch->wait) {
            let_time_pass(desk, script);
        } else {
            progress->has_jumped = true;
            move_date(desk, batch->jump);
        }
        timers_ring(desk);
    }
}
