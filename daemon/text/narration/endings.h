#pragma once

#include "daemon/text/narration/narration.h"

/* "*Checkmate.* ada wins against bo.", which notifies them or not. */
void add_verdict(struct buffer *out, const struct players *players, const struct variant *variant,
                 struct outcome outcome, bool notify);
