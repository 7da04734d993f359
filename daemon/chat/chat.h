/* What the host thread calls. Each call that takes a host is one part of a transaction: it reads and writes
 * the database, queues its replies in the outbox, sets timers and adds jobs, and does nothing else. */
#pragma once

#include <stdatomic.h>

#include "adapters/network.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/chat/output/looks.h"
#include "daemon/chat/output/message_builder.h"
#include "daemon/host/configuration.h"
#include "storage/tables/outbox.h"
#include "storage/tables/schedule.h"

/* The command table, ending with NULL. */
const struct command_spec *const *chat_commands(void);

/* False for talk that is no command or move in any position, which need not even be noted. Any thread. */
bool chat_may_answer(const struct incoming *message);

/* Acts on a message that the inbox has admitted. `received` is the reading of its network's clock when the
 * network received it. */
void chat_hear(struct host *host, struct throttle *throttle, const struct incoming *message,
               int64_t received);
/* Tells the sender that chat_hear() was refused by the database, and has been undone. */
void chat_apologise(struct host *host, const struct incoming *message);

/* After a DELIVERY_DONE or DELIVERY_FAILED, once the reply has left the outbox and `posted` and its slots
 * have been filled in. */
void chat_delivered(struct host *host, const struct reply *reply, const struct receipt *receipt);

/* The timer has been cancelled already, so this may set it again. */
void chat_ring(struct host *host, const struct timer *timer);

/* On a worker: turns a job's detail into its result, and touches nothing else. It may return early once
 * `abandoned` is set; the result is then dropped, and the job runs again after a restart. */
void chat_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
/* What a worker runs instead, if the job's work is to read the database; otherwise NULL. It is given a
 * read-only connection of its own. If that fails, the result is empty. */
typedef void job_reader(struct db *db, const struct job *job, struct buffer *result);
job_reader *chat_job_reader(const struct job *job);
/* Back on the host thread, once the job has been removed. */
void chat_finish(struct host *host, const struct job *job, struct bytes result);

/* For port.suggest(). It writes nothing, and the suggestions live in the host's arena. */
size_t chat_suggest(struct host *host, const struct incoming *message, const char *option, const char *typed,
                    struct suggestion **suggestions);
