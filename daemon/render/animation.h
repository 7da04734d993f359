#pragma once

#include <stdatomic.h>

#include "common/language.h"
#include "daemon/render/scene.h"

/* Coarser than a still board's, which saves an eighth of the bytes. */
enum { FRAME_EDGE_STEPS = 3 };

/* Adds a looping GIF with one frame for each scene, of which there is at least one. The first scene's theme
 * is used for all. It takes a few milliseconds a frame, so call it on a worker; it stops short once
 * `abandoned`, which may be NULL, is set.
 *
 * Nobody is to move in a replay, so frames leave out whose turn it is and what could be moved. */
void animate_scenes(const struct scene *scenes, size_t count, const struct language *language,
                    struct buffer *gif, const atomic_bool *abandoned);
