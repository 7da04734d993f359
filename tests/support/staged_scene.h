/* Scenes from a script, for tests that need one exact moment. A fault fails the running test. */
#pragma once

#include "daemon/render/drawing.h"

/* `events` are as for play_events(), and the scene shows all that they caused.
 * `setup` and `options` may be NULL. */
struct scene staged_scene(const char *variant, const struct game_setup *setup, const char *script,
                          const struct scene_options *options);

void assert_drawing_text(struct bytes drawing, enum text_style style, const char *expected);
