/* The puzzles that this host sets: the shipped ones, and those that its operator has mined. */
#pragma once

#include "common/buffer.h"
#include "rules/variants.h"

/* Reads puzzles/GAME.txt in the data folder for each game, before any thread starts. A bad file or line is
 * logged and left out. */
void puzzle_book_load(const char *folder);

/* The line of a puzzle near that rating that is not among `seen`, which holds puzzle_id()s. NULL if none. */
const char *puzzle_book_near(struct arena *arena, const struct variant *variant, double rating,
                             struct bytes seen);
/* The puzzle at that place in a shuffled order, which repeats only after all of them. NULL if there is none.
 */
const char *puzzle_book_at(struct arena *arena, const struct variant *variant, uint64_t place);

uint32_t puzzle_id(const char *line);
