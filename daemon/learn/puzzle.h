/*
 * A puzzle, and the judging of a try. A try is judged by the search that proved the solution, so every turn
 * that is as good is accepted. A puzzle is one line:
 *
 *     RATING GOAL POSITION = SOLUTION
 *     900 win1 6k1/5ppp/8/8/8/8/8/R5K1 w - - 25 = a1a8
 */
#pragma once

#include "daemon/learn/proof.h"

enum puzzle_goal {
    GOAL_WIN,    /* win within `turns` turns of one's own, whatever the dice and the opponent do */
    GOAL_CHANCE, /* play the one turn that gives the best chance of that */
    GOAL_SAVE,   /* leave the opponent no way to win within `turns` turns of theirs */
};

enum {
    PUZZLE_TURNS_MAX = 3,
    PUZZLE_RATING_MAX = 4000,
    /* The miner keeps a puzzle only if every try can be judged in this many nodes: a few milliseconds. */
    PUZZLE_TRY_NODES = 30000,
};

/* What is left of a puzzle of several turns, after a right one, is another puzzle. */
struct puzzle {
    const char *position;    /* as in set_position.h */
    struct game_state state; /* the solver needs a step */
    enum puzzle_goal goal;
    int turns;
    int rating;
    struct turn_steps solution;
};

/* False if the line is malformed, or its solution is not a legal turn. What it points to is in the arena. */
bool puzzle_read(struct arena *arena, const struct variant *variant, const char *line, struct puzzle *puzzle);
/* With no line feed. */
NEVER_NULL const char *puzzle_line(struct arena *arena, const struct puzzle *puzzle);

/* The search that a turn of this puzzle is judged by. */
struct proof puzzle_proof(const struct puzzle *puzzle, int64_t nodes);
/* How well a finished turn meets the goal, from 0 to CERTAIN. The bounds are as in proof_chance(). */
int puzzle_merit(const struct puzzle *puzzle, struct proof *proof, const struct game_state *after, int low,
                 int high);
/* The merit that a try must reach: CERTAIN, or for GOAL_CHANCE that of the solution. */
int puzzle_target(const struct puzzle *puzzle);

/* Whether the search bears the solution out. It does for every puzzle that the miner has written. */
bool puzzle_is_sound(const struct puzzle *puzzle);

/* A roll and the turn that follows it. There are no faces without a roll, and no steps if the roll left none.
 */
struct puzzle_reply {
    uint8_t dice[2];
    struct turn_steps turn;
};

enum puzzle_verdict { PUZZLE_WRONG, PUZZLE_GOES_ON, PUZZLE_SOLVED };

struct puzzle_try {
    enum puzzle_verdict verdict;
    struct game_state after; /* the try */
    /* If it goes on, the toughest defence. If it is wrong, the defence that spoils it, if there is one to
     * show. */
    bool has_reply;
    struct puzzle_reply reply;
    struct puzzle rest; /* if it goes on */
};

/* `turn` is a whole legal turn. The same try always gets the same answer. */
struct puzzle_try puzzle_judge(struct arena *arena, const struct puzzle *puzzle,
                               const struct turn_steps *turn);
