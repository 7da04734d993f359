/* Removes stored values that are of no more use. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* It looks through the whole store. The caller commits. */
void prune_store(struct bot *bot);
