/* An army's text, from the rest of a command or from its attachment. */
#pragma once

#include "daemon/chat/input/request.h"

/* NULL once the command has been refused. The army lives in the host's arena. */
const struct army *take_pasted_army(struct request *request);
