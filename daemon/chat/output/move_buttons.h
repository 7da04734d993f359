/* Playing by taps: the menus and buttons that lead to each step. */
#pragma once

#include "adapters/limits.h"
#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/loaded_game.h"

/* How the commands of a board's buttons begin. `move` is followed by steps, and `pick` by the start of one.
 */
struct tap_commands {
    const struct network_limits *limits;
    const char *move, *pick;
};

/* As offer_next_taps(), for any board. */
uint64_t offer_taps(struct host *host, struct message_builder *builder, const struct tap_commands *commands,
                    const struct game_state *state, const char *picked);

/* The first choices for the rest of the turn. `state` is after the draft. */
void offer_first_taps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                      const struct game_state *state);
/* The next choice among the steps that `picked` leaves, which is "e7", "e7e8" or "e7e8q"; if it leaves none,
 * the first choice. Returns the square of the piece that has been picked, as a set. */
uint64_t offer_next_taps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                         const struct game_state *state, const char *picked);

/* Legal steps, as the answers to a question. */
void offer_steps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                 const struct game_state *state, const struct step *steps, size_t count);

/* Draw, resign and the like. */
void offer_game_buttons(const struct host *host, struct message_builder *builder,
                        const struct loaded_game *loaded);
