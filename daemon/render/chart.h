/* A game's winning chances from turn to turn, as a drawing (drawing.h). */
#pragma once

#include "daemon/render/drawing.h"
#include "daemon/review/review.h"

/* `names` are player 1's and player 2's. There must be a turn. */
void drawing_add_chart(struct buffer *out, const char *title, const char *const names[2],
                       const struct turn_review *turns, size_t count, enum theme theme);
