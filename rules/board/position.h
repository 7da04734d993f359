/* A board of standard pieces: reading it, changing it, and what attacks what. */
#pragma once

#include "rules/board/attacks.h"
#include "rules/board/step.h"

/* KIND_COUNT for an empty square. */
static inline enum kind position_kind_at(const struct position *position, int square)
{
    enum kind kind = PAWN;
    while (kind < KIND_COUNT && !squares_have(position->kinds[kind], square))
        kind++;
    return kind;
}

static inline enum colour position_colour_at(const struct position *position, int square)
{
    return squares_have(position->colours[BLACK], square) ? BLACK : WHITE;
}

char position_piece_at(const struct position *position, int square);

static inline int position_king(const struct position *position, enum colour colour)
{
    return squares_first(position_pieces(position, colour, KING));
}

/* The pieces of colour `by` that would attack a square if exactly the `occupied` squares blocked lines. */
static inline uint64_t position_attackers(const struct position *position, int square, enum colour by,
                                          uint64_t occupied)
{
    const uint64_t *kinds = position->kinds;
    return position->colours[by] &
           ((pawn_attacks(square_bit(square), colour_other(by)) & kinds[PAWN]) |
            (knight_attacks(square) & kinds[KNIGHT]) | (king_attacks(square) & kinds[KING]) |
            (bishop_attacks(square, occupied) & (kinds[BISHOP] | kinds[QUEEN])) |
            (rook_attacks(square, occupied) & (kinds[ROOK] | kinds[QUEEN])));
}

/* The pieces that attack this colour's king; none if it has been captured. */
static inline uint64_t position_checkers(const struct position *position, enum colour colour)
{
    if (!position_pieces(position, colour, KING)) return 0;
    return position_attackers(position, position_king(position, colour), colour_other(colour),
                              position_occupied(position));
}

/* The square must be empty. */
static inline void position_put(struct position *position, enum colour colour, enum kind kind, int square)
{
    position->colours[colour] |= square_bit(square);
    position->kinds[kind] |= square_bit(square);
}

/* Empties a square, with any castling right that depends on it. Returns what stood there, or KIND_COUNT. */
enum kind position_lift(struct position *position, int square);

/* Where everything stands in one of the four ways to castle. */
struct castling {
    enum castling_right right;
    int king_from, king_to, rook_from, rook_to;
};

static inline struct castling castling_of(enum colour colour, bool king_side)
{
    int corner = colour == WHITE ? 0 : 56;
    enum castling_right right =
        (enum castling_right)((king_side ? CASTLE_WHITE_SHORT : CASTLE_WHITE_LONG) << (2 * colour));
    if (king_side) return (struct castling){right, corner + 4, corner + 6, corner + 7, corner + 5};
    return (struct castling){right, corner + 4, corner + 2, corner, corner + 3};
}

/* Whether a move takes a king from its first square to where castling would. */
bool position_is_castling(const struct position *position, struct step move);

/* The en passant square as a set, if it is open to this colour's pawns. */
static inline uint64_t position_en_passant_for(const struct position *position, enum colour colour)
{
    if (position->en_passant == NO_SQUARE) return 0;
    return square_bit(position->en_passant) & rank_squares(own_rank(colour, 5));
}

/* The pawns of this colour that may legally capture en passant. */
uint64_t position_en_passant_captors(const struct position *position, enum colour colour);

/* The square of the piece that a move would capture: its target, unless it is en passant. */
int position_victim_square(const struct position *position, struct step move);

/*
 * Moves whichever piece stands on move.from, and keeps castling rights and en passant up to date. It leaves
 * to_move alone. Returns the kind captured, or KIND_COUNT.
 */
enum kind position_move(struct position *position, struct step move);

/* What is the same when a position repeats: pieces, colour to move, castling, a legal en passant capture. */
uint64_t position_key(const struct position *position);

/* Whether this colour has nothing but its king. */
static inline bool position_is_bare(const struct position *position, enum colour colour)
{
    return !(position->colours[colour] & ~position->kinds[KING]);
}

static inline bool position_has_kings(const struct position *position)
{
    return squares_count(position_pieces(position, WHITE, KING)) == 1 &&
           squares_count(position_pieces(position, BLACK, KING)) == 1;
}

/* Whether each castling right has its king and rook at home. */
bool position_castling_fits(const struct position *position);
/* Whether the en passant square, if there is one, lies just behind a pawn that could have stepped twice. */
bool position_en_passant_fits(const struct position *position);
/* Both of those, no pawn on an end rank, and one colour and one kind for each piece. */
bool position_is_sound(const struct position *position);

/* Folds one word into a position key. Keys are stored, so this never changes. */
static inline uint64_t key_mix(uint64_t key, uint64_t word)
{
    key = (key ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    key = (key ^ (key >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    return key ^ (key >> 32);
}
