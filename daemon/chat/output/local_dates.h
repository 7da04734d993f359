/* Puts a message's dates in its readers' time zones, for networks that cannot do so themselves. */
#pragma once

#include "common/language.h"
#include "daemon/host/host.h"

struct readers {
    const char *channel;
    const char *person; /* optional: whom it answers, or is sent to */
    bool is_alone;      /* nobody else sees it */
};

/* The worded text, with each date in the zones of that person, of those whom it notifies and of the channel.
 */
const char *with_local_dates(struct host *host, const struct language *language, const char *text,
                             struct readers readers);
