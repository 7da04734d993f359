#include "adapters/matrix/outgoing/send_rate.h"

#include "common/moment.h"

/* This long after a 429, messages stop waiting for the limit, which shows whether it has been lifted. */
#define TRUSTED_FOR (2 * MINUTE)

/* An estimate may be a little out, so a limit counts as lifted only once it is this many events behind. */
enum { LIFTED_AFTER = 3 };
/* Two 429s further apart than this may have had a full budget between them, which would hide some time. */
enum { MOST_BETWEEN_REFUSALS = 60 };

static int burst(void)
{
    return network_limits("matrix")->rate.burst;
}

void send_rate_note_sent(struct send_rate *rate, int64_t now)
{
    if (!rate->interval) return;
    int64_t when_full = now - (burst() - 1) * rate->interval;
    if (rate->next_at < when_full) {
        rate->next_at = when_full;
        rate->sent = MOST_BETWEEN_REFUSALS;
    }
    rate->next_at += rate->interval;
    rate->sent++;
    if (rate->next_at > now + LIFTED_AFTER * rate->interval) *rate = (struct send_rate){0};
}

void send_rate_note_refused(struct send_rate *rate, int64_t now, int64_t wait)
{
    int64_t opens = now + wait;
    if (rate->sent > 0 && rate->sent < MOST_BETWEEN_REFUSALS) {
        rate->interval = (opens - rate->opened) / rate->sent;
        rate->is_measured = true;
    }
    /* The wait is part of one interval. A long one may be a proxy's, and says nothing of the rate. */
    int64_t usual = network_limits("matrix")->rate.interval, least = wait < usual ? wait : usual;
    if (rate->interval < least) rate->interval = least;
    rate->opened = rate->next_at = opens;
    rate->sent = 0;
}

bool send_rate_has_spare(const struct send_rate *rate, int64_t now)
{
    return !rate->interval || now >= rate->next_at + 2 * rate->interval;
}

static int64_t at_least_0(int64_t value)
{
    return value > 0 ? value : 0;
}

struct pace send_rate_pace(const struct send_rate *rate, int64_t now)
{
    struct pace pace = {.knows_rate = true, .rate = {rate->interval ? burst() : 0, rate->interval, false}};
    if (!rate->interval) return pace;
    pace.is_limited = true;
    pace.spare = (int)(at_least_0(now - rate->next_at) / rate->interval);
    /* Not waiting brings on the second 429, which gives the interval. */
    if (!rate->is_measured || now > rate->opened + TRUSTED_FOR) return pace;
    pace.turn_wait = at_least_0(rate->next_at - now);
    pace.answer_wait = at_least_0(rate->next_at + rate->interval - now);
    return pace;
}
