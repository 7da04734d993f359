/* Taking up a network, and letting it go. Of the daemons that share a database one holds each shard
 * of it, and the others stand by. */
#include <string.h>

#include "common/log.h"
#include "common/strings.h"
#include "daemon/engine/host_thread.h"
#include "storage/tables/cluster.h"
#include "storage/tables/host_keys.h"

bool tenure_holds_any(const struct desk *desk)
{
    for (size_t i = 0; i < desk->post_count; i++)
        if (desk->posts[i].is_held) return true;
    return false;
}

bool tenure_is_due(const struct desk *desk)
{
    return !desk->is_draining && steady_time() >= desk->review_at;
}

static void begin_tenure(struct desk *desk, size_t index, int64_t reading)
{
    struct post *post = &desk->posts[index];
    desk->progress.clocks[index] = (struct network_clock){.reading = reading};
    desk->progress.musters[index] = (struct muster){0};
    post->is_held = true;
    post->is_standing_by = false;
    post->tenure++;
    if (!share_is_whole(&post->share))
        log_info("%s: this daemon now holds shards %d-%d of %d", post->network->name, post->share.first,
                 post->share.last, post->share.count);
    else if (cluster_is_possible(desk->host.db))
        log_info("%s: this daemon now holds it", post->network->name);
    desk_tell(desk, NOTE_OPEN, index, NULL);
}

static const char *shard_name(struct db *db, const struct post *post, int shard)
{
    return arena_format(db_arena(db), "%s shard %d", post->network->name, shard);
}

void tenure_let_go(struct desk *desk, size_t index, int last)
{
    const struct post *post = &desk->posts[index];
    for (int shard = post->share.first; shard <= last; shard++)
        cluster_let_go(desk->host.db, shard_name(desk->host.db, post, shard));
}

/* All of them, or none. */
static bool hold_shards(struct desk *desk, size_t index)
{
    const struct post *post = &desk->posts[index];
    for (int shard = post->share.first; shard <= post->share.last; shard++) {
        if (cluster_hold(desk->host.db, shard_name(desk->host.db, post, shard))) continue;
        tenure_let_go(desk, index, shard - 1);
        return false;
    }
    return true;
}

/* With another account a standby would wipe the holder's state, and with another number of shards two daemons
 * would serve one server. False on trouble. */
static bool agree(struct desk *desk, struct post *post)
{
    struct db *db = desk->host.db;
    const char *name = post->network->name, *account = post->share.account;
    const char *shards = arena_format(db_arena(db), "%d", post->share.count), *other = NULL;
    if (*account && !cluster_agree(db, arena_format(db_arena(db), "%s account", name), account))
        other = "account";
    else if (!cluster_agree(db, arena_format(db_arena(db), "%s shards", name), shards))
        other = "number of shards";
    if (db_trouble(db) != DB_FINE) return false;
    post->has_agreed = !other;
    if (other)
        desk_halt(desk,
                  "%s: a daemon on this database has another %s. Give this one the same, or stop all of them "
                  "to change it",
                  name, other);
    return true;
}

/* False on trouble. */
static bool try_to_take_up(struct desk *desk, size_t index)
{
    struct db *db = desk->host.db;
    struct post *post = &desk->posts[index];
    const char *name = post->network->name;
    if (!post->has_agreed && !agree(desk, post)) return false;
    if (desk->is_halted) return true;
    if (!hold_shards(desk, index)) {
        if (db_trouble(db) != DB_FINE) return false;
        if (!post->is_standing_by)
            log_at(post->network->is_terminal ? LEVEL_DEBUG : LEVEL_INFO,
                   "%s: standing by, as another daemon holds it", name);
        post->is_standing_by = true;
        return true;
    }

    db_begin_reading(db);
    int64_t reading = clock_reading(db, name);
    lanes_survey(&post->lanes, db);
    if (!db_commit(db)) {
        lanes_clear(&post->lanes);
        tenure_let_go(desk, index, post->share.last);
        return false;
    }
    begin_tenure(desk, index, reading);
    return true;
}

/* Another daemon may have rotated the keys, and without the new one we could not roll for its games. */
static void keep_up_with_keys(struct desk *desk, size_t generations)
{
    struct problem problem;
    if (generations <= keyring_newest(desk->keys)->number || desk_reload_keys(desk, &problem)) return;
    if (db_trouble(desk->host.db) == DB_FINE) desk_halt(desk, "%s", problem.text);
}

static bool take_stock(struct desk *desk)
{
    struct db *db = desk->host.db;
    db_begin(db);
    size_t generations = host_keys_find(db).count;
    int64_t date = desk->plan->is_simulated ? clock_reading(db, SIMULATED_CLOCK) : 0;
    if (desk->plan->is_simulated && !date) clock_store(db, SIMULATED_CLOCK, date = wall_time());
    jobs_release(db);
    if (!db_commit(db)) return false;
    desk->progress.simulated_date = date;
    keep_up_with_keys(desk, generations);
    return db_trouble(db) == DB_FINE;
}

/* Timers and jobs may have come from another daemon, or from the last run. */
static void look_afresh(struct desk *desk)
{
    for (size_t i = 0; i < desk->post_count; i++)
        desk->progress.clocks[i].first_due = INT64_MIN;
    desk->progress.first_wall_due = INT64_MIN;
    desk->progress.jobs_may_wait = true;
}

bool tenure_review(struct desk *desk)
{
    struct db *db = desk->host.db;
    for (size_t i = 0; i < desk->post_count && !cluster_is_member(db); i++)
        desk->posts[i].has_agreed = false;
    if (!tenure_holds_any(desk) && !cluster_join(db)) return false;
    if (!take_stock(desk)) return false;
    for (size_t i = 0; i < desk->post_count && !desk->is_halted; i++)
        if (!desk->posts[i].is_held && !desk->posts[i].has_given_up && !try_to_take_up(desk, i)) return false;
    arena_free(db_arena(db));
    if (tenure_holds_any(desk)) look_afresh(desk);
    if (!desk->review_at && !desk->is_halted) desk_tell(desk, NOTE_READY, 0, NULL);
    desk->review_at = cluster_is_possible(db) ? steady_time() + CLUSTER_PULSE : NEVER;
    return true;
}

void tenure_end(struct desk *desk, size_t index)
{
    struct post *post = &desk->posts[index];
    post->is_held = false;
    muster_cut_off(desk, index);
    lanes_clear(&post->lanes);
    desk_tell(desk, NOTE_CLOSE, index, NULL);
}

static void lose_all(struct desk *desk)
{
    if (desk->plan->terminal) desk_halt(desk, "the connection to PostgreSQL was lost");
    for (size_t i = 0; i < desk->post_count && !desk->is_halted; i++) {
        if (!desk->posts[i].is_held) continue;
        log_error("%s: stopped, because the connection to PostgreSQL was lost", desk->posts[i].network->name);
        tenure_end(desk, i);
    }
    for (struct worker *worker = desk->workers; worker; worker = worker->next)
        worker->is_abandoned = true;
}

static void hear_news(struct desk *desk, const char *news)
{
    const char *space = strchr(news, ' ');
    struct post *post =
        space ? desk_post(desk, arena_bytes(db_arena(desk->host.db), news, (size_t)(space - news))) : NULL;
    if (!post) return;
    const char *of_muster = after_prefix(space + 1, MUSTER_NEWS);
    if (!of_muster) {
        lanes_wake(&post->lanes, space + 1, false);
        return;
    }
    struct note *note = note_new(NOTE_MUSTER);
    note->network = (size_t)(post - desk->posts);
    note->tenure = post->tenure;
    note->news = arena_string(&note->arena, of_muster);
    notes_push(&desk->backlog, note);
}

void tenure_announce(struct desk *desk, const struct reply *reply)
{
    struct db *db = desk->host.db;
    cluster_announce(db, arena_format(db_arena(db), "%s %s", reply->network, reply->lane));
}

void tenure_listen(struct desk *desk)
{
    struct db *db = desk->host.db;
    if (desk->is_halted) return;
    if (!cluster_is_member(db) && tenure_holds_any(desk)) lose_all(desk);
    for (const char *news; (news = cluster_news(db)); arena_free(db_arena(db)))
        hear_news(desk, news);
}
