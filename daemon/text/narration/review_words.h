/* A review in a few plain lines. Each call adds unworded text, as those of narration.h do. */
#pragma once

#include "daemon/review/review.h"
#include "daemon/text/narration/narration.h"

/* Who was luckier, who played better, and the moments that mattered, each with the better turn. */
void narrate_review(struct buffer *out, const struct players *players, const struct turn_review *turns,
                    size_t count);
