/* A game as it stands: its board, its clocks and the line that closes each of its messages. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/render/scene.h"

/* What the last board showed of the turn before it. Empty if nothing was kept. */
struct scene *scene_kept(struct host *host, struct bytes kept);
/* Without the players' names, which may have to be forgotten. */
struct bytes scene_to_keep(struct host *host, const struct scene *scene);

/* Says how a game that is over ended, if the position does not. */
void show_outcome(struct scene_options *options, const struct variant *variant, struct outcome outcome);
/* Brings a scene up to `state`. `selected` is a square_bit(), or 0. */
void scene_show(struct host *host, struct scene *scene, const struct sitting *sitting,
                const struct game_state *state, uint64_t selected);

/* The last board, with the draft made on it. */
struct scene *scene_of_draft(struct host *host, const struct sitting *sitting, uint64_t selected);

/* Makes the scene the post's drawing, as that person (or NULL) in that channel likes it. */
void post_scene(struct host *host, struct post *post, const struct scene *scene, const char *viewer,
                const char *channel);
/* post_to_game(), with the scene drawn for each channel. */
void post_scene_to_game(struct host *host, struct post *post, const struct scene *scene,
                        const struct game *game, const struct cause *cause);

/* For a game in play: offers that stand, and its number and clocks. */
void add_footing(struct host *host, struct post *post, const struct sitting *sitting);
/* For one that is over: its number, what can be had of it, and the buttons for that. */
void add_afterword(struct post *post, const struct sitting *sitting);
/* "2d 4h left, until Monday", for a seat that a per-turn clock is running for. */
void add_time_left(struct host *host, struct buffer *out, const struct game *game, enum seat seat);
