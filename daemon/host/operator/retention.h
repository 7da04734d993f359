/* The retention periods of the configuration's [privacy] section. */
#pragma once

#include "daemon/host/host.h"

/* Deletes a little of what is past its period. True if there may be more. */
bool host_apply_retention(struct host *host);
