/* What is said of lessons and puzzles. As in narration.h, each call adds unworded sentences to `out`. */
#pragma once

#include "daemon/learn/lesson.h"
#include "daemon/learn/puzzle.h"

/* The solver's side, the roll, and what it asks for. The game needs a step. */
void add_exercise_prompt(struct buffer *out, const struct game_state *state);

/* `why_wrong` is what lesson_judge() said of the turn, which was played from `state`. */
void add_lesson_verdict(struct buffer *out, const struct lesson *lesson, const struct game_state *state,
                        const struct turn_steps *turn, const char *why_wrong);

void add_puzzle_goal(struct buffer *out, const struct puzzle *puzzle);
/* `try` is what puzzle_judge() made of the turn. */
void add_puzzle_verdict(struct buffer *out, const struct puzzle *puzzle, const struct turn_steps *turn,
                        const struct puzzle_try *try);
/* With the toughest defence, to the end. */
void add_puzzle_solution(struct buffer *out, const struct puzzle *puzzle);
/* Which piece or square the solution begins with. */
void add_puzzle_hint(struct buffer *out, const struct puzzle *puzzle);
