#include "rules/board/position.h"

static const uint8_t rights_resting_on[SQUARE_COUNT] = {
    [0] = CASTLE_WHITE_LONG,  [4] = CASTLE_WHITE_LONG | CASTLE_WHITE_SHORT,  [7] = CASTLE_WHITE_SHORT,
    [56] = CASTLE_BLACK_LONG, [60] = CASTLE_BLACK_LONG | CASTLE_BLACK_SHORT, [63] = CASTLE_BLACK_SHORT,
};

char position_piece_at(const struct position *position, int square)
{
    enum kind kind = position_kind_at(position, square);
    if (kind == KIND_COUNT) return '\0';
    return piece_of(position_colour_at(position, square), kind_letter(kind));
}

enum kind position_lift(struct position *position, int square)
{
    enum kind kind = position_kind_at(position, square);
    if (kind == KIND_COUNT) return kind;
    position->kinds[kind] &= ~square_bit(square);
    position->colours[WHITE] &= ~square_bit(square);
    position->colours[BLACK] &= ~square_bit(square);
    position->castling &= (uint8_t)~rights_resting_on[square];
    return kind;
}

bool position_is_castling(const struct position *position, struct step move)
{
    if (move.type != STEP_MOVE || !squares_have(position->kinds[KING], move.from)) return false;
    struct castling castling = castling_of(position_colour_at(position, move.from), move.to > move.from);
    return move.from == castling.king_from && move.to == castling.king_to;
}

uint64_t position_en_passant_captors(const struct position *position, enum colour colour)
{
    uint64_t target = position_en_passant_for(position, colour);
    enum colour them = colour_other(colour);
    uint64_t victim = shift_forward(target, them), captors = 0;
    if (!target || !position_pieces(position, colour, KING)) return 0;
    /* Two pawns leave their squares at once, so the usual reasoning about pins does not hold. */
    for (uint64_t rest = pawn_attacks(target, them) & position_pieces(position, colour, PAWN); rest;) {
        uint64_t captor = square_bit(squares_pop(&rest));
        uint64_t occupied = position_occupied(position) ^ captor ^ victim ^ target;
        if (!(position_attackers(position, position_king(position, colour), them, occupied) & ~victim))
            captors |= captor;
    }
    return captors;
}

int position_victim_square(const struct position *position, struct step move)
{
    if (move.to == position->en_passant && squares_have(position->kinds[PAWN], move.from) &&
        square_file(move.from) != square_file(move.to))
        return square_at(square_file(move.to), square_rank(move.from));
    return move.to;
}

__attribute__((flatten)) enum kind position_move(struct position *position, struct step move)
{
    enum colour colour = position_colour_at(position, move.from);
    int victim_square = position_victim_square(position, move), distance = move.to - move.from;
    enum kind victim = KIND_COUNT;
    if (squares_have(position->colours[colour_other(colour)], victim_square))
        victim = position_lift(position, victim_square);

    enum kind kind = position_lift(position, move.from);
    position_put(position, colour, move.letter ? kind_of_letter(move.letter) : kind, move.to);

    bool double_step = kind == PAWN && (distance == 16 || distance == -16);
    position->en_passant = (uint8_t)(double_step ? move.from + distance / 2 : NO_SQUARE);
    if (kind == KING && (distance == 2 || distance == -2)) {
        struct castling castling = castling_of(colour, distance > 0);
        position_lift(position, castling.rook_from);
        position_put(position, colour, ROOK, castling.rook_to);
    }
    return victim;
}

uint64_t position_key(const struct position *position)
{
    const uint64_t *kinds = position->kinds;
    uint64_t en_passant = NO_SQUARE;
    if (position_en_passant_captors(position, position->to_move)) en_passant = position->en_passant;
    uint64_t key = key_mix(0, position->to_move | (uint64_t)position->castling << 8 | en_passant << 16);
    /* Three sets tell the six kinds and an empty square apart. */
    key = key_mix(key, kinds[PAWN] | kinds[BISHOP] | kinds[QUEEN]);
    key = key_mix(key, kinds[KNIGHT] | kinds[BISHOP] | kinds[KING]);
    key = key_mix(key, kinds[ROOK] | kinds[QUEEN] | kinds[KING]);
    return key_mix(key, position->colours[WHITE]);
}

bool position_castling_fits(const struct position *position)
{
    unsigned possible = 0;
    for (int way = 0; way < 4; way++) {
        enum colour colour = way < 2 ? WHITE : BLACK;
        struct castling castling = castling_of(colour, way % 2 == 0);
        if (squares_have(position_pieces(position, colour, KING), castling.king_from) &&
            squares_have(position_pieces(position, colour, ROOK), castling.rook_from))
            possible |= castling.right;
    }
    return !(position->castling & ~possible);
}

bool position_en_passant_fits(const struct position *position)
{
    if (position->en_passant >= NO_SQUARE) return position->en_passant == NO_SQUARE;
    enum colour stepper = square_rank(position->en_passant) < 4 ? WHITE : BLACK;
    uint64_t skipped =
        position_en_passant_for(position, colour_other(stepper)) & ~position_occupied(position);
    return shift_forward(skipped, stepper) & position_pieces(position, stepper, PAWN);
}

bool position_is_sound(const struct position *position)
{
    uint64_t pieces = 0;
    for (enum kind kind = PAWN; kind < KIND_COUNT; kind++) {
        if (pieces & position->kinds[kind]) return false;
        pieces |= position->kinds[kind];
    }
    return pieces == position_occupied(position) && !(position->colours[WHITE] & position->colours[BLACK]) &&
           !(position->kinds[PAWN] & END_RANKS) && position_castling_fits(position) &&
           position_en_passant_fits(position);
}
