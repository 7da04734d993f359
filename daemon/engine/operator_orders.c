/* Carries out what the operator has stored, through this daemon or another: the pause of all clocks, and
 * leaving communities. Since both are read from the database, a restart forgets neither. */
#include "common/log.h"
#include "daemon/engine/host_thread.h"
#include "daemon/host/operator/powers.h"
#include "storage/tables/access_marks.h"

/* How long a goodbye may take, and how long until a network that has not let us go is asked again. */
#define LEAVING_WAIT MINUTE

void orders_follow_pause(struct host_thread *thread)
{
    bool is_paused = clocks_paused_since(thread->host.db) != 0;
    if (db_trouble(thread->host.db) != DB_FINE || is_paused == thread->state.clocks[0].is_paused) return;
    for (size_t i = 0; i < thread->slot_count; i++)
        network_clock_pause(&thread->state.clocks[i], is_paused, steady_time());
    log_warning("%s",
                is_paused ? "all clocks are paused, until `chancellor admin resume`" : "the pause is over");
}

bool orders_leave_communities(struct host_thread *thread)
{
    struct db *db = thread->host.db;
    int64_t date = host_thread_date(thread);
    struct access_marks leaving = access_marks_before(db, ACCESS_LEAVING, INT64_MAX);
    for (struct access_mark *it = leaving.items; it < leaving.items + leaving.count; it++) {
        const struct network_slot *slot = held_slot(thread, network_of(&thread->host, it->subject));
        if (!slot || !slot->network->leave) continue;
        size_t index = (size_t)(slot - thread->slots);
        bool is_saying_goodbye = date - it->date < LEAVING_WAIT && community_is_owed_replies(db, it->subject);
        if (!thread->state.clocks[index].is_running || is_saying_goodbye || date - it->amount < LEAVING_WAIT)
            continue;
        it->amount = date;
        access_mark_store(db, it);
        /* The order was committed earlier, and asking twice does no harm, so this need not wait for a commit.
         */
        struct thread_message *mail = thread_message_new(MAIL_LEAVE);
        mail->network = index;
        mail->lease_generation = slot->lease.generation;
        mail->community = arena_string(&mail->arena, it->subject);
        mailbox_send(thread->loop_mailbox, mail);
    }
    return leaving.count > 0;
}
