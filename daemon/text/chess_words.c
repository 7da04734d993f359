#include "daemon/text/chess_words.h"

#include <stdio.h>

#include "daemon/text/army_names.h"
#include "rules/army/army.h"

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

const char *kind_name(const struct game_state *state, char piece)
{
    static const char *const names[KIND_COUNT + 1] = {"pawn", "knight", "bishop", "rook", "queen", "king"};
    if (!state || !state->variant->has_own_pieces) return names[kind_of_letter(piece_letter(piece))];
    const struct army_kind *kind = game_army_kind(state, piece);
    return kind ? kind->name : NULL;
}

const char *piece_words(const struct game_state *state, char piece)
{
    if (!state->variant->has_own_pieces) return kind_words(kind_of_letter(piece_letter(piece)));
    const struct army_kind *kind = game_army_kind(state, piece);
    return kind ? army_kind_words(game_army(state, piece_colour(piece)), kind) : kind_words(KIND_COUNT);
}

const char *owned_piece_words(struct arena *arena, const struct game_state *state, char piece)
{
    return coloured_piece_words(arena, piece_colour(piece), piece_words(state, piece));
}

const char *progress_words(const struct game_state *state)
{
    return state->variant->quiet_reset == RESET_BY_CHANGE_OF_KIND ? UNWORDED("capture or change of kind")
                                                                  : UNWORDED("capture or pawn move");
}

const char *face_glyph(int face)
{
    static const char *const glyphs[] = {"", "⚀", "⚁", "⚂", "⚃", "⚄", "⚅"};
    return glyphs[face];
}

struct short_text faces_text(int first, int second)
{
    struct short_text faces;
    snprintf(faces.text, sizeof faces.text, "%s%s%s", face_glyph(first), second ? " " : "",
             face_glyph(second));
    return faces;
}

void list_squares(struct buffer *list, uint64_t squares)
{
    while (squares)
        list_add_text(list, square_text(squares_pop(&squares)).text);
}

const char *square_ranges(struct arena *arena, uint64_t squares)
{
    struct buffer out = {.arena = arena};
    while (squares) {
        int first = squares_pop(&squares), last = first;
        while (square_file(last) < 7 && squares_have(squares, last + 1))
            last = squares_pop(&squares);
        buffer_format(&out, "%s%s", out.length > 0 ? ", " : "", square_text(first).text);
        if (last > first) buffer_format(&out, "%s%s", last == first + 1 ? ", " : "–", square_text(last).text);
    }
    return buffer_text(&out);
}
