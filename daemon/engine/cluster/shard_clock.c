#include "daemon/engine/cluster/shard_clock.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/strings.h"
#include "storage/tables/cluster.h"
#include "storage/tables/schedule.h"

#define ROUND_TIMEOUT (10 * SECOND)
/* So long ago that network_clock_read() counts none of the time since. */
#define LONG_AGO (INT64_MIN / 2)

/* A notification is one of these words, a round's number and a value. */
#define CALL "call" /* the keeper opens a round */
#define HERE "here" /* another daemon is caught up; the value is its number of shards */
#define BACK "back" /* another daemon has reconnected, and may have missed messages */
#define TIME "time" /* the keeper closes the round; the value is the clock's reading */

static void announce(struct shard_clock self, const char *word, int64_t round, int64_t value)
{
    cluster_notify(self.db, arena_format(db_arena(self.db), "%s " CLOCK_NEWS "%s %" PRId64 " %" PRId64,
                                         self.lease->network, word, round, value));
}

void shard_clock_stop(struct shard_clock self)
{
    self.clock->is_running = false;
    *self.round = (struct sync_round){0};
}

static void open_round(struct shard_clock self, int64_t steady)
{
    if (self.round->is_open && steady - self.round->number < ROUND_TIMEOUT) return;
    if (self.round->is_open) shard_clock_stop(self);
    *self.round =
        (struct sync_round){.is_open = true, .number = steady, .present = self.lease->share.last + 1};
    announce(self, CALL, steady, 0);
}

static void answer_round(struct shard_clock self, int64_t steady)
{
    const struct share *share = &self.lease->share;
    if (!self.clock->is_running) {
        self.clock->is_running = steady >= self.clock->trusted_from;
        self.clock->caught_up_at = LONG_AGO;
        self.round->is_open = false;
        announce(self, BACK, 0, 0);
    } else if (self.round->is_open && steady >= self.round->heard_at) {
        self.round->is_open = false;
        announce(self, HERE, self.round->number, share->last - share->first + 1);
    }
}

void shard_clock_caught_up(struct shard_clock self, int64_t steady)
{
    (lease_keeps_time(self.lease) ? open_round : answer_round)(self, steady);
}

static void count_answer(struct shard_clock self, int64_t shards)
{
    self.round->present += shards;
    if (self.round->present < self.lease->share.count) return;
    self.round->is_open = false;
    if (network_clock_catch_up(self.clock, self.round->number))
        clock_store(self.db, self.lease->network, self.clock->reading);
    announce(self, TIME, self.round->number, self.clock->reading);
}

/* False unless the news begins with this word. */
static bool read_news(const char *news, const char *word, int64_t *round, int64_t *value)
{
    const char *rest = after_prefix(news, word);
    if (!rest) return false;
    char *end = NULL;
    *round = strtoll(rest, &end, 10);
    *value = strtoll(end, NULL, 10);
    return true;
}

bool shard_clock_receive(struct shard_clock self, const char *news, int64_t steady)
{
    int64_t number = 0, value = 0;
    if (lease_keeps_time(self.lease)) {
        if (read_news(news, HERE, &number, &value) && self.round->is_open && number == self.round->number) {
            count_answer(self, value);
        } else if (read_news(news, BACK, &number, &value)) {
            shard_clock_stop(self);
            return true;
        }
    } else if (read_news(news, CALL, &number, &value)) {
        *self.round = (struct sync_round){.is_open = true, .number = number, .heard_at = steady};
        return true;
    } else if (read_news(news, TIME, &number, &value) && number == self.round->number) {
        self.clock->reading = value;
        self.clock->caught_up_at = self.round->heard_at;
    }
    return false;
}
