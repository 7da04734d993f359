/* Setting up and playing games directly on the rules, for tests and benchmarks. Each aborts on a mistake. */
#pragma once

#include "rules/game.h"

/* `fen` may be NULL. A game of armies gets the standard ones. */
struct game_state state_from(const char *variant, const char *fen, struct repetitions *repetitions);

/* Plays events separated by spaces: steps in the referee's form, and rolls as their faces, such as "25 e2e4".
 */
void play_events(struct game_state *state, const char *script, struct repetitions *repetitions,
                 struct rule_events *events);

/* The two above together, without repetitions. */
struct game_state state_after(const char *variant, const char *fen, const char *script);

/* A random position with about this many pieces, that the variant accepts and that is not yet over. */
struct game_state random_state(const struct variant *variant, int pieces, unsigned *seed);

int random_below(unsigned *seed, size_t bound);

/* Plays one random roll or step. */
void play_random_event(struct game_state *state, unsigned *seed, struct repetitions *repetitions,
                       struct rule_events *events);
