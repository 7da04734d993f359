/* What happens to work that has crashed the daemon twice (see common/crash_guard.h): it is logged, moved to
 * the `set_aside` table, and its channel is told. Call these inside an item of a transaction. */
#pragma once

#include "daemon/chat/chat.h"
#include "storage/tables/set_aside.h"

#define GUARD_JOB "job" /* by its number */

/* The caller has admitted the message to the inbox, cancelled the timer or removed the job. */
void set_aside_message(struct host *host, const struct incoming *message);
void set_aside_timer(struct host *host, const struct timer *timer);
void set_aside_job(struct host *host, const struct job *job);
void set_aside_reply(struct host *host, const struct reply *reply);

/* As crash_guard_enter(). A timer that is set again for another time is other work. */
struct crash_guard;
bool guard_timer(struct crash_guard *guard, struct arena *arena, const struct timer *timer);

/* Puts back a timer, job or reply. The caller wakes a reply's lane, if its network is open. */
void set_aside_release(struct db *db, const struct set_aside *item);
/* False unless the item is a message whose words were kept. The result points into the item. */
bool set_aside_read_message(struct arena *arena, const struct set_aside *item, struct incoming *message);

/* Puts back the timers, jobs and replies that an older version set aside, since this one may not crash on
 * them. Messages stay, because a late move or command would surprise its sender. */
void release_after_upgrade(struct db *db);
