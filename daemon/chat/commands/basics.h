/* Short answers for someone who is new to chess, or who expects a command that there is no need for. Each
 * takes simplified() words, and gives NULL if it has no answer to them. */
#pragma once

/* A template that explains a piece or a term of ordinary chess: `knight`, `castling`. */
const char *chess_term_meaning(const char *words);
/* A template that says what to do instead of `pass`, `pause` or the like. */
const char *advice_for_missing_command(const char *words);
