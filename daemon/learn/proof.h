/*
 * The exact chance that one player wins within a few turns, if both play their best toward and against that.
 * It tries every turn and every roll, and asks only the rules: no evaluation has a say.
 */
#pragma once

#include "daemon/learn/set_position.h"

/* A chance is a whole number of these, which is exact through three rolls of two dice. */
enum { ROLLS_IN_ALL = 36, CERTAIN = ROLLS_IN_ALL * ROLLS_IN_ALL * ROLLS_IN_ALL };

/* What is known of the chance in a position that different rolls lead to. */
struct known_chance {
    uint64_t key;
    int least, most;
};

enum { CHANCES_KEPT = 128 };

struct proof {
    int player;         /* whose win is looked for */
    int last_turn;      /* it must come in this turn of the game, or from the roll that meets its check */
    int64_t nodes_left; /* of steps and rolls; once it is negative, no answer means anything */
    struct known_chance known[CHANCES_KEPT];
};

static inline bool proof_gave_up(const struct proof *proof)
{
    return proof->nodes_left < 0;
}

/* Exact if it lies strictly between `low` and `high`. Otherwise it is a bound, on the same side as the truth.
 */
int proof_chance(struct proof *proof, const struct game_state *state, int low, int high);

/* `after` is the state that the turn leaves. Returns whether to go on. */
typedef bool turn_visitor(void *context, const struct turn_steps *turn, const struct game_state *after);

/* Visits each way to finish the turn, in each order of its steps. False if it stopped early. */
bool proof_visit_turns(struct proof *proof, const struct game_state *state, turn_visitor *visit,
                       void *context);

struct possible_roll {
    uint8_t dice[2];
    int weight; /* of ROLLS_IN_ALL */
};

enum { DIFFERENT_ROLLS_MAX = 21 };

/* The game's different rolls: the order of two dice never matters. Returns how many there are. */
size_t possible_rolls(const struct variant *variant, struct possible_roll rolls[DIFFERENT_ROLLS_MAX]);
/* The game needs a roll. */
struct game_state state_after_roll(const struct game_state *state, struct possible_roll roll);
