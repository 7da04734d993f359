/* Opens each network when this daemon gets its lease, and closes it when the lease is lost. */
#include <string.h>

#include "common/log.h"
#include "common/strings.h"
#include "daemon/engine/host_thread.h"
#include "daemon/engine/set_aside.h"
#include "storage/tables/cluster.h"
#include "storage/tables/host_keys.h"
#include "storage/tables/network_rates.h"

/* Begins a notification that asks for a lane to be tried again at once. */
#define HURRY_NEWS "hurry "

bool slots_any_held(const struct host_thread *thread)
{
    for (size_t i = 0; i < thread->slot_count; i++)
        if (thread->slots[i].lease.is_held) return true;
    return false;
}

bool slots_review_is_due(const struct host_thread *thread)
{
    return !thread->is_draining && steady_time() >= thread->review_at;
}

struct shard_clock slot_clock(struct host_thread *thread, size_t index)
{
    return (struct shard_clock){thread->host.db, &thread->slots[index].lease, &thread->state.clocks[index],
                                &thread->state.sync_rounds[index]};
}

static void open_slot(struct host_thread *thread, size_t index, int64_t reading)
{
    struct network_slot *slot = &thread->slots[index];
    struct network_clock *clock = &thread->state.clocks[index];
    *clock = (struct network_clock){.reading = reading, .is_paused = clock->is_paused};
    thread->state.sync_rounds[index] = (struct sync_round){0};
    slot->lease.is_held = true;
    slot->is_standing_by = false;
    slot->lease.generation++;
    if (!share_is_whole(&slot->lease.share))
        log_info("%s: this daemon now holds shards %d-%d of %d", slot->network->name, slot->lease.share.first,
                 slot->lease.share.last, slot->lease.share.count);
    else if (cluster_is_possible(thread->host.db))
        log_info("%s: this daemon now holds it", slot->network->name);
    tell_event_loop(thread, MAIL_OPEN, index, NULL);
}

/* An account's limit shows only when it is met, so it is learned afresh: it may just have been lifted. */
static bool forget_rate(struct db *db, const char *network)
{
    db_begin(db);
    network_rate_store(db, network, (struct network_rate){0});
    return db_commit(db);
}

/* False on database trouble. */
static bool try_to_open(struct host_thread *thread, size_t index)
{
    struct db *db = thread->host.db;
    struct network_slot *slot = &thread->slots[index];
    const char *name = slot->network->name;
    struct problem problem;
    enum lease_outcome outcome = lease_lock(&slot->lease, db, &problem);
    if (outcome == LEASE_DB_TROUBLE) return false;
    if (outcome == LEASE_MISMATCH) {
        host_thread_halt(thread, "%s", problem.text);
        return true;
    }
    if (outcome == LEASE_TAKEN) {
        if (!slot->is_standing_by)
            log_at(slot->network->is_terminal ? LEVEL_DEBUG : LEVEL_INFO,
                   "%s: standing by, as another daemon holds it", name);
        slot->is_standing_by = true;
        return true;
    }

    db_begin_reading(db);
    int64_t reading = clock_reading(db, name);
    lanes_load(&slot->lanes, db);
    bool has_old_rate = slot->lanes.has_one_budget && network_rate_of(db, name).burst > 0;
    if (!db_commit(db) || (has_old_rate && !forget_rate(db, name))) {
        lanes_clear(&slot->lanes);
        lease_unlock(&slot->lease, db);
        return false;
    }
    open_slot(thread, index, reading);
    return true;
}

/* Another daemon may have rotated the keys, and without the new one we could not roll for its games. */
static void reload_rotated_keys(struct host_thread *thread, size_t generations)
{
    struct problem problem;
    if (generations <= keyring_newest(thread->keys)->number || host_thread_reload_keys(thread, &problem))
        return;
    if (db_trouble(thread->host.db) == DB_FINE) host_thread_halt(thread, "%s", problem.text);
}

static bool refresh_shared_state(struct host_thread *thread, bool *is_leaving)
{
    struct db *db = thread->host.db;
    db_begin(db);
    size_t generations = host_keys_find(db).count;
    int64_t date = thread->plan->is_simulated ? clock_reading(db, SIMULATED_CLOCK) : 0;
    if (thread->plan->is_simulated && !date) clock_store(db, SIMULATED_CLOCK, date = wall_time());
    jobs_release(db);
    if (!thread->review_at) release_after_upgrade(db);
    orders_follow_pause(thread);
    *is_leaving = orders_leave_communities(thread);
    if (!db_commit(db)) return false;
    thread->state.simulated_date = date;
    reload_rotated_keys(thread, generations);
    return db_trouble(db) == DB_FINE;
}

/* Timers and jobs may have come from another daemon, or from the last run. */
static void recheck_schedule(struct host_thread *thread)
{
    for (size_t i = 0; i < thread->slot_count; i++)
        thread->state.clocks[i].first_due = INT64_MIN;
    thread->state.first_wall_due = INT64_MIN;
    thread->state.jobs_may_wait = true;
}

/* A page shows only the changes that its own daemon makes. So one that serves it declares that nobody serves
 * the networks that it lacks, and any daemon that does declares the opposite. */
static void agree_on_networks(struct host_thread *thread)
{
    struct db *db = thread->host.db;
    for (const struct network *const *network = served_networks; *network; network++) {
        bool is_ours = false;
        for (size_t i = 0; i < thread->slot_count; i++)
            is_ours |= thread->slots[i].network == *network;
        const char *name = arena_format(db_arena(db), "%s is served", (*network)->name);
        if (!is_ours && (!thread->web || thread->plan->terminal)) continue;
        if (cluster_agree(db, name, is_ours ? "yes" : "no")) continue;
        host_thread_halt(thread,
                         "%s: of two daemons on this database, one serves it and the other has web.listen "
                         "without it. A daemon with web.listen must serve every network",
                         (*network)->name);
        return;
    }
}

bool slots_review(struct host_thread *thread)
{
    struct db *db = thread->host.db;
    bool is_joining = !cluster_is_member(db);
    for (size_t i = 0; i < thread->slot_count && is_joining; i++)
        thread->slots[i].lease.has_agreed = false;
    if (!slots_any_held(thread) && !cluster_join(db)) return false;
    if (is_joining || !thread->review_at) agree_on_networks(thread);
    if (thread->is_halted) return true;
    bool is_leaving;
    if (!refresh_shared_state(thread, &is_leaving)) return false;
    for (size_t i = 0; i < thread->slot_count && !thread->is_halted; i++)
        if (!thread->slots[i].lease.is_held && !thread->slots[i].has_given_up && !try_to_open(thread, i))
            return false;
    arena_free(db_arena(db));
    if (slots_any_held(thread)) recheck_schedule(thread);
    if (!thread->review_at && !thread->is_halted) tell_event_loop(thread, MAIL_READY, 0, NULL);
    thread->review_at = cluster_is_possible(db) || is_leaving ? steady_time() + CLUSTER_HEARTBEAT : NEVER;
    return true;
}

void slot_close(struct host_thread *thread, size_t index)
{
    struct network_slot *slot = &thread->slots[index];
    slot->lease.is_held = false;
    shard_clock_stop(slot_clock(thread, index));
    lanes_clear(&slot->lanes);
    tell_event_loop(thread, MAIL_CLOSE, index, NULL);
}

static void close_all_slots(struct host_thread *thread)
{
    if (thread->plan->terminal) host_thread_halt(thread, "the connection to PostgreSQL was lost");
    for (size_t i = 0; i < thread->slot_count && !thread->is_halted; i++) {
        if (!thread->slots[i].lease.is_held) continue;
        log_error("%s: stopped, because the connection to PostgreSQL was lost",
                  thread->slots[i].network->name);
        slot_close(thread, i);
    }
    for (struct worker *worker = thread->workers; worker; worker = worker->next)
        worker->is_abandoned = true;
}

static void take_news(struct host_thread *thread, const char *news)
{
    const char *space = strchr(news, ' ');
    struct network_slot *slot =
        space ? held_slot(thread, arena_bytes(db_arena(thread->host.db), news, (size_t)(space - news)))
              : NULL;
    if (!slot) return;
    const char *clock_news = after_prefix(space + 1, CLOCK_NEWS);
    const char *hurried = after_prefix(space + 1, HURRY_NEWS);
    if (hurried) {
        lanes_hurry(&slot->lanes, hurried);
        return;
    }
    if (!clock_news) {
        lanes_wake(&slot->lanes, space + 1, URGENCY_LIVE, false);
        return;
    }
    struct thread_message *mail = thread_message_new(MAIL_CLOCK_NEWS);
    mail->network = (size_t)(slot - thread->slots);
    mail->lease_generation = slot->lease.generation;
    mail->news = arena_string(&mail->arena, clock_news);
    mail_queue_push(&thread->backlog, mail);
}

void announce_reply(struct host_thread *thread, const struct reply *reply)
{
    struct db *db = thread->host.db;
    cluster_notify(db, arena_format(db_arena(db), "%s %s", reply->network, reply->lane));
}

void slots_hurry_lane(struct host_thread *thread, const struct reply *reply)
{
    struct db *db = thread->host.db;
    struct network_slot *slot = held_slot(thread, reply->network);
    if (slot && lanes_carry(&slot->lanes, reply))
        lanes_hurry(&slot->lanes, reply->lane);
    else
        cluster_notify(db, arena_format(db_arena(db), "%s " HURRY_NEWS "%s", reply->network, reply->lane));
}

void slots_poll_cluster(struct host_thread *thread)
{
    struct db *db = thread->host.db;
    if (thread->is_halted) return;
    if (!cluster_is_member(db) && slots_any_held(thread)) close_all_slots(thread);
    for (const char *news; (news = cluster_next_notification(db)); arena_free(db_arena(db)))
        take_news(thread, news);
}
