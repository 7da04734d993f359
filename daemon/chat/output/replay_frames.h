/* A record as the scenes of an animation: one for each turn, and one for each roll that acts by itself. */
#pragma once

#include "daemon/record/record.h"
#include "daemon/render/scene.h"

/* The busiest frames take about 10 KB, so this many stay under the 10 MB that Discord takes from anyone. */
enum { MOST_FRAMES = 600 };

struct replay_frames {
    struct scene *scenes; /* the last MOST_FRAMES; the caller frees them */
    size_t count;
    int first_turn; /* the turn that it opens with, if it leaves out earlier ones; else 0 */
};

/* The options' ending is for the last scene alone. Fails, with nothing to free, if the record does not
 * replay. */
bool replay_frames_of(struct replay_frames *frames, const struct record *record,
                      const struct scene_options *options, struct problem *problem);
