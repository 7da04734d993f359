#include "daemon/text/chess_words.h"

#include "common/strings.h"

const char *variant_title(const struct variant *variant)
{
    static const char *const titles[][2] = {
        {"standard", UNWORDED_IN("game", "Standard Chess")}, {"dice", UNWORDED_IN("game", "Dice Chess")},
        {"dice-classic", UNWORDED_IN("game", "Classic Dice Chess")}, {"extreme", UNWORDED_IN("game", "Extreme Chess")},
        {"chaos", UNWORDED_IN("game", "Chaosweaver Chess")}, {"sade", UNWORDED_IN("game", "The Marquis de Sade Chess")},
        {"evolved", UNWORDED_IN("game", "Chess Evolved")},
    };
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        if (same_text(titles[i][0], variant->name)) return titles[i][1];
    return variant->name;
}

const char *colour_words(enum colour colour)
{
    return colour == WHITE ? UNWORDED_IN("side", "White") : UNWORDED_IN("side", "Black");
}

const char *kind_words(enum kind kind)
{
    static const char *const names[KIND_COUNT + 1] = {
        UNWORDED_IN("piece", "pawn"), UNWORDED_IN("piece", "knight"), UNWORDED_IN("piece", "bishop"),
        UNWORDED_IN("piece", "rook"), UNWORDED_IN("piece", "queen"),  UNWORDED_IN("piece", "king"),
        UNWORDED_IN("piece", "piece"),
    };
    return names[kind];
}

const char *plural_kind_words(enum kind kind)
{
    static const char *const names[KIND_COUNT + 1] = {
        UNWORDED_IN("piece", "pawns"), UNWORDED_IN("piece", "knights"), UNWORDED_IN("piece", "bishops"),
        UNWORDED_IN("piece", "rooks"), UNWORDED_IN("piece", "queens"),  UNWORDED_IN("piece", "kings"),
        UNWORDED_IN("piece", "pieces"),
    };
    return names[kind];
}

const char *coloured_piece_words(struct arena *arena, enum colour colour, const char *piece)
{
    return unworded(arena, colour == WHITE ? WORDS("white {piece}", STYLED("piece", piece))
                                           : WORDS("black {piece}", STYLED("piece", piece)));
}
