#include "daemon/text/chess_words.h"

const char *colour_words(enum colour colour)
{
    return colour == WHITE ? UNWORDED_IN("side", "White") : UNWORDED_IN("side", "Black");
}

const char *kind_words(enum kind kind)
{
    static const char *const names[KIND_COUNT + 1] = {
        UNWORDED_IN("piece", "pawn"),  UNWORDED_IN("piece", "knight"), UNWORDED_IN("piece", "bishop"),
        UNWORDED_IN("piece", "rook"),  UNWORDED_IN("piece", "queen"),  UNWORDED_IN("piece", "king"),
        UNWORDED_IN("piece", "piece"),
    };
    return names[kind];
}

const char *plural_kind_words(enum kind kind)
{
    static const char *const names[KIND_COUNT + 1] = {
        UNWORDED_IN("piece", "pawns"),  UNWORDED_IN("piece", "knights"), UNWORDED_IN("piece", "bishops"),
        UNWORDED_IN("piece", "rooks"),  UNWORDED_IN("piece", "queens"),  UNWORDED_IN("piece", "kings"),
        UNWORDED_IN("piece", "pieces"),
    };
    return names[kind];
}

const char *coloured_piece_words(struct arena *arena, enum colour colour, const char *piece)
{
    return unworded(arena, colour == WHITE ? WORDS("white {piece}", STYLED("piece", piece))
                                           : WORDS("black {piece}", STYLED("piece", piece)));
}
