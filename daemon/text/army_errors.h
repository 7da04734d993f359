#pragma once

#include "common/sentence.h"
#include "rules/army/error.h"

/* "Line 3: WHAT IS WRONG. THE CURE.", unworded. It may quote the army's text. */
NEVER_NULL const char *army_error_words(struct arena *arena, const struct army_error *error);
/* The same in English, for the command line, the referee and the verifier. */
NEVER_NULL const char *army_error_in_english(struct arena *arena, const struct army_error *error);
