/* The host thread, which runs chat, the host and storage. Each of its transactions covers all that has come
 * in since the last. Nothing leaves the thread before the commit, and a transaction that fails is retried. */
#pragma once

#include "daemon/chat/chat.h"
#include "daemon/engine/cluster/shard_clock.h"
#include "daemon/engine/engine.h"

#include "daemon/engine/outbox/outbox_lanes.h"
#include "daemon/engine/status/counters.h"
#include "daemon/engine/worker.h"

/* The clock in which a simulated date is kept. */
#define SIMULATED_CLOCK "simulated date"

/* A transaction takes no more mail, and fires no more timers, once it has spent SLICE_MS on either. So the
 * first replies need not wait for a long queue, nor new mail for many timers. */
enum { MOST_IN_A_TRANSACTION = 256, SLICE_MS = 8 };

/* One of the networks that this daemon serves. */
struct network_slot {
    const struct network *network;
    struct network_lease lease;
    bool is_standing_by, has_given_up;
    struct outbox_lanes lanes;
    int64_t age_check_at; /* steady time at which to look for its oldest reply again */
};

/* What a transaction changes in memory. It is restored from a copy if the transaction is rolled back. */
struct transaction_state {
    struct network_clock clocks[MOST_NETWORKS];
    struct sync_round sync_rounds[MOST_NETWORKS];
    /* web_port.c's measure of the time that each of those clocks has missed. These are steady times. */
    struct outage {
        int64_t lag; /* the steady time less the clock's reading, as far as that has been dealt with */
        int64_t measured_at, counts_from;
        bool is_on;
    } outages[MOST_NETWORKS];
    int64_t simulated_date;
    int64_t first_wall_due; /* no timer on the wall clock is earlier */
    int64_t pruned_at;
    bool jobs_may_wait; /* a job has been added, or a worker freed, since jobs were last claimed */
    size_t busy_workers, busy_in_class[JOB_CLASSES];

    size_t batch_messages_done; /* of the first mail in the backlog */

    /* Progress through the first of `console_scripts`. */
    size_t script_lines_done;
    int64_t script_time_passed;
    bool script_has_jumped, is_script_over;

    /* Added to the counters after the commit. */
    int64_t messages[MOST_NETWORKS], refusals, timers;
};

struct host_thread {
    const struct engine_plan *plan;
    struct mailbox *mailbox, *loop_mailbox;
    struct counters *counters;
    pthread_t id;

    struct host host;
    struct keyring *keys;
    struct settings *reloaded; /* NULL until the first SIGHUP */
    struct throttle *throttle;
    struct web_port *web; /* NULL without web.listen */

    struct network_slot slots[MOST_NETWORKS];
    size_t slot_count;
    int64_t review_at;                 /* steady time at which to call slots_review() again; 0 at first */
    struct mail_queue backlog;         /* waiting for a transaction */
    struct mail_queue console_scripts; /* batches of console lines, which console_script.c takes in order */
    struct transaction_state state;
    int64_t asked_at; /* the date at which the message that is being acted on came in, or 0 */
    struct worker *workers;
    size_t most_workers; /* for each class of job */

    struct failure {
        int64_t since, logged_at, retry_at; /* steady time; all 0 while the database works */
        int64_t pause;
    } failure;
    bool is_draining, has_drained, is_stopping, is_halted;
};

/* host_thread.c. The caller fills in the plan, mailboxes, counters and slots, and the thread takes over the
 * keys. host_thread_join() returns once a MAIL_STOP has been handled. */
void host_thread_start(struct host_thread *thread, struct db *db, struct keyring *keys);
void host_thread_join(struct host_thread *thread);
int64_t host_thread_date(const struct host_thread *thread);
/* NULL unless this daemon holds that network. */
struct network_slot *held_slot(struct host_thread *thread, const char *network);
bool host_thread_reload_keys(struct host_thread *thread, struct problem *problem);
/* Stops using the database, and makes the daemon exit with this reason. */
void host_thread_halt(struct host_thread *thread, const char *format, ...) PRINTF_LIKE(2, 3);

void tell_event_loop(struct host_thread *thread, enum mail_kind kind, size_t index, struct send_batch *batch);

/* transaction.c */
/* Unlike the time that passes, this does not depend on what else the machine is doing. */
int64_t thread_cpu_microseconds(void);
bool transaction_is_due(const struct host_thread *thread);
/* False if nothing was stored. */
bool transaction_run(struct host_thread *thread);
/* The date by which another transaction is due, if nothing comes in. */
int64_t transaction_next_date(const struct host_thread *thread);

/* work_items.c: each is one item of a transaction, and is undone alone if the database refuses it. */
void work_on_message(struct host_thread *thread, const struct thread_message *mail,
                     const struct incoming *message);
/* A batch's receipts come before its messages, and its state and clock reading after them. */
void work_on_receipts(struct host_thread *thread, const struct thread_message *mail);
void work_on_batch_end(struct host_thread *thread, const struct thread_message *mail);
void work_on_job_result(struct host_thread *thread, const struct worker *worker);
/* False if the job has crashed twice, and has been set aside instead. */
bool work_on_claimed_job(struct host_thread *thread, const struct job *job);
void work_on_state_request(struct host_thread *thread, struct thread_message *mail);
void work_on_suggestions(struct host_thread *thread, struct thread_message *mail);
void work_on_admin_request(struct host_thread *thread, struct thread_message *mail);
/* Within such a request: acts on a message that had been set aside. */
void work_on_released_message(struct host_thread *thread, const struct incoming *message);

/* operator_orders.c, inside a transaction. */
void orders_follow_pause(struct host_thread *thread);
/* True while any community is still to be left. */
bool orders_leave_communities(struct host_thread *thread);

/* pruning.c */
bool pruning_is_due(const struct host_thread *thread);
int64_t pruning_next_date(const struct host_thread *thread);
void pruning_run(struct host_thread *thread);

/* timers.c */
bool timers_may_be_due(const struct host_thread *thread);
/* Fires those that are due, as many as one transaction takes. */
void timers_fire(struct host_thread *thread);
void timers_notice(struct host_thread *thread, const struct timer *timer);

/* console_script.c */
bool console_script_can_run(const struct host_thread *thread);
/* Whether any lines or time are left in the current script. */
bool console_script_has_more(const struct host_thread *thread);
void console_script_run(struct host_thread *thread);
/* The id of the line that is being acted on, or NULL. */
const char *console_script_line(const struct host_thread *thread);

/* network_slots.c */
struct shard_clock slot_clock(struct host_thread *thread, size_t index);
bool slots_any_held(const struct host_thread *thread);
bool slots_review_is_due(const struct host_thread *thread);
/* Outside a transaction, like the next two: opens the networks that no daemon holds, and picks up timers and
 * jobs from other daemons. False on database trouble. */
bool slots_review(struct host_thread *thread);
void slot_close(struct host_thread *thread, size_t index);

/* Reads other daemons' notifications, and closes every network if the connection has been lost. */
void slots_poll_cluster(struct host_thread *thread);
/* Inside a transaction: notifies the daemon that holds the network of a new reply. */
void announce_reply(struct host_thread *thread, const struct reply *reply);
/* Inside a transaction: ends the wait of a reply's lane, on whichever daemon holds it. */
void slots_hurry_lane(struct host_thread *thread, const struct reply *reply);
