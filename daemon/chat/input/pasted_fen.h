/* Positions as people paste them: with fields missing, in quotes, in a PGN tag or in a link. */
#pragma once

#include <stdbool.h>

#include "common/arena.h"

struct pasted_fen {
    const char *fen; /* with what was missing filled in, but not checked; NULL if there is none */
    const char *end; /* of the text that it took */
    bool has_board;  /* it has eight ranks or a FEN tag, and so cannot be meant as anything else */
    bool is_link;
};

/* Reads the start of `text`, whose typography has been undone. */
struct pasted_fen pasted_fen_read(struct arena *arena, const char *text);
