/* The inputs that every game with dice gives its network. */
#pragma once

#include "rules/evaluation/shared_terms.h"

/* Begins `features` with the formula's score, and each side's pieces, attacks and king. */
void features_begin(struct features *features, int score, const struct game_state *state,
                    const struct attack_map maps[2]);

/* Where a colour's piece could move without being captured. */
static inline uint64_t safe_squares(const struct attack_map maps[2], enum colour colour)
{
    const struct attack_map *defence = &maps[colour_other(colour)];
    return ~defence->once | (defence->by_kind[KING] & ~defence->twice & maps[colour].twice);
}

/* The squares from which a colour could give check next move without being captured there. */
int safe_checks(const struct position *position, const struct attack_map maps[2], enum colour colour);

/* A game's `score`, where that is its `describe` and its network and no more. */
int tuned_score(const struct score_tables *tables, const struct game_state *state);
