/* A seeded random game, seen as its players would see it: one scene each time that someone is to act. */
#pragma once

#include "daemon/render/scene.h"
#include "rules/army/army.h"

struct shown_game {
    struct game_state state;
    struct rule_events events; /* since the scene before */
    struct army *armies[2];
    unsigned seed;
    struct scene scene;
};

/* A game of armies gets two of the shipped ones, chosen by the seed. */
void shown_game_start(struct shown_game *game, const struct variant *variant, unsigned seed,
                      const struct scene_options *options);
/* Plays a turn, and any passes after it. False, with nothing done, if the game was over. */
bool shown_game_advance(struct shown_game *game, const struct scene_options *options);
void shown_game_free(struct shown_game *game);
