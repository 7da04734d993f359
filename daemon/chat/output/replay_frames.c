#include "daemon/chat/output/replay_frames.h"

#include <stdlib.h>
#include <string.h>

#include "daemon/record/replayer.h"

struct frame {
    struct scene scene;
    int turn;
};

struct camera {
    struct scene_options options;
    struct scene scene; /* only the seat that acted shows dice and deeds */
    struct frame *reel; /* a ring of MOST_FRAMES */
    size_t frames_taken;
};

static void take_frame(struct camera *camera, const struct game_state *state, int turn)
{
    scene_update(&camera->scene, state, &camera->options);
    camera->reel[camera->frames_taken++ % MOST_FRAMES] = (struct frame){camera->scene, turn};
    camera->scene.trace_count = 0;
}

static void film_play(const struct replayed *replayed, void *context)
{
    struct camera *camera = context;
    const struct game_state *before = replayed->before, *after = replayed->after;
    bool is_roll = replayed->play->kind == PLAY_ROLL;
    struct scene_seat *seats = camera->scene.seats, *seat = &seats[replayed->player - 1];
    seats[0] = seats[1] = (struct scene_seat){0};
    if (!is_roll) memcpy(seat->dice, before->dice, sizeof seat->dice);
    scene_add_events(&camera->scene, replayed->events);
    if (is_roll && !*seat->deeds) memcpy(seat->deeds, camera->scene.effect, sizeof seat->deeds);
    bool changed_nothing = camera->scene.trace_count == 0 && after->white_player == before->white_player;
    if (is_roll && changed_nothing && after->turns == before->turns && game_needs(after) == NEEDS_STEP)
        return;
    take_frame(camera, after, game_turn_number(before));
}

static struct film develop(const struct camera *camera)
{
    size_t first = camera->frames_taken > MOST_FRAMES ? camera->frames_taken - MOST_FRAMES : 0;
    struct film film = {.count = camera->frames_taken - first};
    film.scenes = allocate(film.count, sizeof *film.scenes);
    for (size_t i = 0; i < film.count; i++)
        film.scenes[i] = camera->reel[(first + i) % MOST_FRAMES].scene;
    if (first > 0) film.first_turn = camera->reel[first % MOST_FRAMES].turn;
    return film;
}

bool film_of_record(struct film *film, const struct record *record, const struct scene_options *options,
                    struct problem *problem)
{
    struct camera camera = {.options = *options, .reel = allocate(MOST_FRAMES, sizeof *camera.reel)};
    camera.options.ending = NULL;
    struct replayer replayer;
    replayer_begin(&replayer, record);
    take_frame(&camera, &replayer.state, 1);
    bool replays = replayer_run(&replayer, film_play, &camera, problem);
    if (replays) {
        *film = develop(&camera);
        scene_update(&film->scenes[film->count - 1], &replayer.state, options);
    }
    replayer_end(&replayer);
    free(camera.reel);
    return replays;
}
