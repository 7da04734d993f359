#pragma once

#include "common/buffer.h"
#include "daemon/render/scene.h"

/* Adds a looping GIF with one frame for each scene, of which there is at least one. The first scene's theme
 * is used for all. It takes a few milliseconds a frame, so call it on a worker.
 *
 * A film is watched, not played: frames leave out whose turn it is and what could be moved. */
void animate_scenes(const struct scene *scenes, size_t count, struct buffer *gif);
