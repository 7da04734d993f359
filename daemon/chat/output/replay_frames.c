#include "daemon/chat/output/replay_frames.h"

#include <stdlib.h>
#include <string.h>

#include "daemon/record/replayer.h"

struct frame {
    struct scene scene;
    int turn;
};

struct recorder {
    struct scene_options options;
    struct scene scene; /* only the seat that acted shows dice and its play */
    struct frame *ring; /* of the latest MOST_FRAMES */
    size_t frames_taken;
};

static void take_frame(struct recorder *recorder, const struct game_state *state, int turn)
{
    scene_update(&recorder->scene, state, &recorder->options);
    recorder->ring[recorder->frames_taken++ % MOST_FRAMES] = (struct frame){recorder->scene, turn};
    recorder->scene.trace_count = 0;
}

static void note_play(const struct replayed *replayed, void *context)
{
    struct recorder *recorder = context;
    const struct game_state *before = replayed->before, *after = replayed->after;
    bool is_roll = replayed->play->kind == PLAY_ROLL;
    struct scene_seat *seats = recorder->scene.seats, *seat = &seats[replayed->player - 1];
    seats[0] = seats[1] = (struct scene_seat){0};
    if (!is_roll) memcpy(seat->dice, before->dice, sizeof seat->dice);
    scene_add_events(&recorder->scene, replayed->events);
    if (is_roll && !*seat->last_play) memcpy(seat->last_play, recorder->scene.effect, sizeof seat->last_play);
    bool changed_nothing = recorder->scene.trace_count == 0 && after->white_player == before->white_player;
    if (is_roll && changed_nothing && after->turns == before->turns && game_needs(after) == NEEDS_STEP)
        return;
    take_frame(recorder, after, game_turn_number(before));
}

static struct replay_frames frames_in_order(const struct recorder *recorder)
{
    size_t first = recorder->frames_taken > MOST_FRAMES ? recorder->frames_taken - MOST_FRAMES : 0;
    struct replay_frames frames = {.count = recorder->frames_taken - first};
    frames.scenes = allocate(frames.count, sizeof *frames.scenes);
    for (size_t i = 0; i < frames.count; i++)
        frames.scenes[i] = recorder->ring[(first + i) % MOST_FRAMES].scene;
    if (first > 0) frames.first_turn = recorder->ring[first % MOST_FRAMES].turn;
    return frames;
}

bool replay_frames_of(struct replay_frames *frames, const struct record *record,
                      const struct scene_options *options, struct problem *problem)
{
    struct recorder recorder = {.options = *options, .ring = allocate(MOST_FRAMES, sizeof *recorder.ring)};
    recorder.options.ending = NULL;
    struct replayer replayer;
    replayer_begin(&replayer, record);
    take_frame(&recorder, &replayer.state, 1);
    bool replays = replayer_run(&replayer, note_play, &recorder, problem);
    if (replays) {
        *frames = frames_in_order(&recorder);
        scene_update(&frames->scenes[frames->count - 1], &replayer.state, options);
    }
    replayer_end(&replayer);
    free(recorder.ring);
    return replays;
}
