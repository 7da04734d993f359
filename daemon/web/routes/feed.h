/* The dates of a tournament or a series, as iCalendar (RFC 5545). */
#pragma once

#include "daemon/host/host.h"

/* Takes any edition of a series. NULL if there is no such tournament. */
const char *calendar_feed(struct host *host, int64_t tournament);
