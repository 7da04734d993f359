/* Every command of `chancellor admin`: those of daemon/admin/, and the engine's own, about its queues. */
#pragma once

#include "daemon/admin/command.h"

/* Ends with NULL. */
extern const struct admin_command *const admin_groups[];
