/* Tells people that work has been set aside because it crashed the daemon. These read as little of that work
 * as they can. */
#pragma once

#include "adapters/message.h"
#include "daemon/host/host.h"
#include "storage/tables/outbox.h"

void tell_message_set_aside(struct host *host, const struct incoming *message);
void tell_reply_set_aside(struct host *host, const struct reply *reply);
/* For a timer or a job, in the channels of its game or tournament. */
void tell_work_set_aside(struct host *host, const char *kind, int64_t subject);
