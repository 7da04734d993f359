/* Which actions can be taken by reacting to their message, on a network that has no buttons. */
#pragma once

#include "adapters/message.h"

/* Fills in the message's `reactions`, from its actions. */
void outgoing_add_reactions(struct outgoing *message, struct arena *arena);
