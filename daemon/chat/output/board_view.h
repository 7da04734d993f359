/* A game as it stands: its board, its clocks and the line that closes each of its messages. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/loaded_game.h"
#include "daemon/render/scene.h"

/* What the last board showed of the turn before it. Empty if nothing was kept. */
struct scene *scene_kept(struct host *host, struct bytes kept);
/* Without the players' names, which may have to be forgotten. */
struct bytes scene_to_keep(struct host *host, const struct scene *scene);
/* Brings a scene up to `state`. `selected` is a square_bit(), or 0. */
void scene_show(struct host *host, struct scene *scene, const struct loaded_game *loaded,
                const struct game_state *state, uint64_t selected);

/* The last board, with the draft made on it. */
struct scene *scene_of_draft(struct host *host, const struct loaded_game *loaded, uint64_t selected);
/* The name of the message that a draft keeps updating, in the turn with that revision. */
const char *draft_slot(struct host *host, int64_t game, int64_t revision);

/* Makes the scene the message's drawing, as that person (or NULL) in that channel likes it. */
void message_set_scene(struct host *host, struct message_builder *builder, const struct scene *scene,
                       const char *viewer, const char *channel);
/* send_to_game(), with the scene drawn for each channel. */
void send_scene_to_game(struct host *host, struct message_builder *builder, const struct scene *scene,
                        const struct game_row *game, const struct origin *origin);

/* For a game in play: offers that stand, and its number and clocks. */
void add_footing(struct host *host, struct message_builder *builder, const struct loaded_game *loaded);
/* For one that is over: its number, what can be had of it, and the buttons for that. */
void add_afterword(struct message_builder *builder, const struct loaded_game *loaded);
/* "2d 4h left, until Monday", for a seat that a per-turn clock is running for. */
void add_time_left(struct host *host, struct buffer *out, const struct game_row *game, enum seat seat);
