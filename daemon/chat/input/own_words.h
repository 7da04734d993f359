/* Words that people type in any language on offer, put in the English that the rest of chat reads. Those
 * that give text give NULL if they have nothing to change. Safe on any thread. */
#pragma once

#include <stdbool.h>

#include "common/arena.h"

/* A whole message that is an answer or an everyday request: `ja`, `ich gebe auf`. The text may be NULL. */
const char *phrase_in_english(const char *text);
/* What follows a word of a move, or the name of a ready-made piece, that means `english`. */
const char *after_own_move_word(const char *text, const char *english);
/* Whether what was typed is some language's translation of an unworded name. */
bool is_in_any_language(const char *typed, const char *name);
/* The text with the words of moves replaced, as `Springer nach f3` is by `knight to f3`, in the first
 * language that gives something that `fits`. */
const char *move_words_in_english(struct arena *arena, const char *text, bool (*fits)(const char *english));
