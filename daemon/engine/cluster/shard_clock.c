/* One clock for a network whose shards are divided between daemons. It may run only while every shard is
 * heard.
 *
 * The holder of shard 0 keeps it, and rings its timers. Whenever that daemon is caught up it calls a muster,
 * each of the others answers once it is caught up too, and only then does the clock gain. The others keep a
 * copy, which is set after each muster. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/strings.h"
#include "daemon/engine/host_thread.h"
#include "storage/tables/cluster.h"

#define TIMEOUT (10 * SECOND)
/* Too long ago for any time since to count. */
#define LONG_AGO (INT64_MIN / 2)

/* News is a word, the muster that it is about, and a value. A muster is known by the keeper's steady time. */
#define CALL "call"
#define HERE "here" /* with the number of shards */
#define BACK "back" /* after a gap in which messages may have gone unread */
#define TIME "time" /* with the clock's reading */

static void announce(struct desk *desk, size_t index, const char *word, int64_t muster, int64_t value)
{
    struct db *db = desk->host.db;
    cluster_announce(db, arena_format(db_arena(db), "%s " MUSTER_NEWS "%s %" PRId64 " %" PRId64,
                                      desk->posts[index].network->name, word, muster, value));
}

void muster_cut_off(struct desk *desk, size_t index)
{
    desk->progress.clocks[index].is_running = false;
    desk->progress.musters[index] = (struct muster){0};
}

static void call(struct desk *desk, const struct note *note)
{
    struct muster *muster = &desk->progress.musters[note->network];
    const struct share *share = &desk->posts[note->network].share;
    if (muster->is_open && note->steady - muster->number < TIMEOUT) return;
    if (muster->is_open) muster_cut_off(desk, note->network);
    *muster = (struct muster){.is_open = true, .number = note->steady, .present = share->last + 1};
    announce(desk, note->network, CALL, muster->number, 0);
}

static void answer(struct desk *desk, const struct note *note)
{
    struct muster *muster = &desk->progress.musters[note->network];
    struct network_clock *clock = &desk->progress.clocks[note->network];
    const struct share *share = &desk->posts[note->network].share;
    if (!clock->is_running) {
        clock->is_running = note->steady >= clock->trusted_from;
        clock->caught_up_at = LONG_AGO;
        muster->is_open = false;
        announce(desk, note->network, BACK, 0, 0);
    } else if (muster->is_open && note->steady >= muster->heard_at) {
        muster->is_open = false;
        announce(desk, note->network, HERE, muster->number, share->last - share->first + 1);
    }
}

void muster_caught_up(struct desk *desk, const struct note *note)
{
    (post_keeps_time(&desk->posts[note->network]) ? call : answer)(desk, note);
}

static void count_in(struct desk *desk, size_t index, int64_t shards)
{
    struct muster *muster = &desk->progress.musters[index];
    struct network_clock *clock = &desk->progress.clocks[index];
    muster->present += shards;
    if (muster->present < desk->posts[index].share.count) return;
    muster->is_open = false;
    if (network_clock_catch_up(clock, muster->number))
        clock_store(desk->host.db, desk->posts[index].network->name, clock->reading);
    announce(desk, index, TIME, muster->number, clock->reading);
}

/* False unless the news begins with this word. */
static bool read_news(const char *news, const char *word, int64_t *muster, int64_t *value)
{
    const char *rest = after_prefix(news, word);
    if (!rest) return false;
    char *end = NULL;
    *muster = strtoll(rest, &end, 10);
    *value = strtoll(end, NULL, 10);
    return true;
}

void muster_hear(struct desk *desk, const struct note *note)
{
    size_t index = note->network;
    struct muster *muster = &desk->progress.musters[index];
    int64_t number = 0, value = 0;
    if (post_keeps_time(&desk->posts[index])) {
        if (read_news(note->news, HERE, &number, &value) && muster->is_open && number == muster->number) {
            count_in(desk, index, value);
        } else if (read_news(note->news, BACK, &number, &value)) {
            muster_cut_off(desk, index);
            desk_tell(desk, NOTE_CATCH_UP, index, NULL);
        }
    } else if (read_news(note->news, CALL, &number, &value)) {
        *muster = (struct muster){.is_open = true, .number = number, .heard_at = note->steady};
        desk_tell(desk, NOTE_CATCH_UP, index, NULL);
    } else if (read_news(note->news, TIME, &number, &value) && number == muster->number) {
        desk->progress.clocks[index].reading = value;
        desk->progress.clocks[index].caught_up_at = muster->heard_at;
    }
}
