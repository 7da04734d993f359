/* The sections of the configuration that the host reads. */
#pragma once

#include "daemon/host/actor.h"
#include "daemon/host/host.h"

extern const struct section games_section, limits_section, privacy_section;

/* A setting such as "limits.games", or INT64_MAX if that actor has no such limit. */
int64_t actor_limit(const struct host *host, const struct actor *actor, const char *name);
