/* Runs the console's lines so that the same input always gives the same conversation: a line waits for the
 * jobs and timers of those before it, and simulated time passes only while nothing is left to do. */
#include "daemon/engine/host_thread.h"

static bool has_pending_work(const struct host_thread *thread)
{
    return thread->state.jobs_may_wait || thread->state.busy_workers > 0 || timers_may_be_due(thread);
}

bool console_script_can_run(const struct host_thread *thread)
{
    const struct thread_message *script = thread->console_scripts.first;
    if (!script || thread->state.is_script_over || thread->is_draining || has_pending_work(thread))
        return false;
    /* Lines do not wait for each other's replies, which lets them share a commit. */
    bool is_amid_lines =
        thread->state.script_lines_done > 0 && thread->state.script_lines_done < script->batch->message_count;
    return is_amid_lines || table_count(&thread->slots[script->network].lanes.by_name) == 0;
}

bool console_script_has_more(const struct host_thread *thread)
{
    if (!thread->console_scripts.first) return false;
    const struct transaction_state *state = &thread->state;
    const struct batch *batch = thread->console_scripts.first->batch;
    return state->script_lines_done < batch->message_count || state->script_time_passed < batch->wait ||
           (batch->jump && !state->script_has_jumped);
}

const char *console_script_line(const struct host_thread *thread)
{
    const struct thread_message *script = thread->console_scripts.first;
    return script && thread->state.script_lines_done
               ? script->batch->messages[thread->state.script_lines_done - 1].id
               : NULL;
}

static void move_date(struct host_thread *thread, int64_t span)
{
    thread->state.simulated_date += span;
    thread->host.date = thread->state.simulated_date;
    clock_store(thread->host.db, SIMULATED_CLOCK, thread->host.date);
}

static int64_t no_further_than(int64_t span, int64_t now, int64_t due)
{
    return due < now + span ? due - now : span;
}

/* Up to the next timer, so that each fires at its own moment. */
static void let_time_pass(struct host_thread *thread, const struct thread_message *script)
{
    struct transaction_state *state = &thread->state;
    struct network_clock *clock = &state->clocks[script->network];
    int64_t span = script->batch->wait - state->script_time_passed;
    span = no_further_than(span, clock->reading, clock->first_due);
    span = no_further_than(span, state->simulated_date, state->first_wall_due);
    state->script_time_passed += span;
    clock->reading += span;
    clock_store(thread->host.db, thread->slots[script->network].network->name, clock->reading);
    move_date(thread, span);
}

void console_script_run(struct host_thread *thread)
{
    struct transaction_state *state = &thread->state;
    while (console_script_can_run(thread) && db_trouble(thread->host.db) == DB_FINE) {
        const struct thread_message *script = thread->console_scripts.first;
        const struct batch *batch = script->batch;
        if (!console_script_has_more(thread)) {
            work_on_batch_end(thread, script);
            state->is_script_over = true;
            return;
        }
        if (state->script_lines_done < batch->message_count) {
            work_on_message(thread, script, &batch->messages[state->script_lines_done++]);
        } else if (state->script_time_passed < batch->wait) {
            let_time_pass(thread, script);
        } else {
            state->script_has_jumped = true;
            move_date(thread, batch->jump);
        }
        timers_fire(thread);
    }
}
