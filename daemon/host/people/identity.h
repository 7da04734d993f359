/* What lets a ban, a block, a cooldown or a cap outlive `forget`, with no id kept. */
#pragma once

#include "daemon/host/host.h"
#include "storage/tables/identity.h"

/* The digest is keyed, so the database alone cannot be tested against a list of ids. */
struct identity identity_of(struct host *host, const char *person);
