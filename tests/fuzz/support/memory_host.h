/* A host whose database is in memory, and whose clocks all follow its date. */
#pragma once

#include "daemon/host/host.h"

#define FIRST_DATE INT64_C(1800000000000)

void memory_host_open(struct host *host);
