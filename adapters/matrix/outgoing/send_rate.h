/* The homeserver's limit on the whole account's events. It is stated nowhere, so it is learned from the 429s:
 * each says when the next event may go, and the events between two of them give the interval. Times are
 * steady milliseconds. */
#pragma once

#include "adapters/pace.h"

/* `{0}` knows of no limit. */
struct send_rate {
    int64_t interval; /* for each event; 0 while no limit is known */
    bool is_measured; /* else the interval is only known to be at least that */
    int64_t opened;   /* when the last 429 said that an event could go */
    int64_t next_at;  /* when the next can, if the limit still holds */
    int64_t sent;     /* events accepted since that 429 */
};

void send_rate_note_sent(struct send_rate *rate, int64_t now);
void send_rate_note_refused(struct send_rate *rate, int64_t now, int64_t wait);

/* Whether an event that nobody waits for can go, and still leave room for a turn. */
bool send_rate_has_spare(const struct send_rate *rate, int64_t now);
struct pace send_rate_pace(const struct send_rate *rate, int64_t now);
