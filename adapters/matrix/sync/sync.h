/* The loop that reads everything: ask, fetch what the response lacks, apply, commit, and ask again. */
#pragma once

#include "adapters/matrix/client/bot.h"

struct sync *sync_start(struct bot *bot);
/* Cuts the long poll short, to show soon that nothing is unread. */
void sync_hurry(struct sync *sync);
/* Reads no more. */
void sync_halt(struct sync *sync);
/* NULL is ignored. Its calls go with the API. */
void sync_free(struct sync *sync);
