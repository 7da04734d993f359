#pragma once

#include "common/buffer.h"
#include "daemon/render/canvas.h"

void canvas_to_png(const struct canvas *canvas, struct buffer *out);
