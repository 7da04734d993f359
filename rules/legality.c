#include "rules/legality.h"

enum refusal_reason refuse_for(enum refusal_reason reason, const struct position *position, uint64_t culprits,
                               struct refusal *refusal)
{
    refusal->other_square = (uint8_t)squares_first(culprits);
    refusal->other = position_piece_at(position, refusal->other_square);
    return reason;
}

enum refusal_reason judge_mover(const struct position *position, enum colour colour, struct step step)
{
    if (step.type != STEP_MOVE) return REFUSED_WRONG_STEP_TYPE;
    if (!squares_have(position_occupied(position), step.from)) return REFUSED_NO_PIECE;
    if (!squares_have(position->colours[colour], step.from))
        return colour == position->to_move ? REFUSED_NOT_YOURS : REFUSED_MOVE_OPPONENTS;
    return step.shot == NO_SQUARE ? REFUSED_NOTHING : REFUSED_NO_RANGED_TAKE;
}

/* Names the blocker that the piece would meet first. */
static enum refusal_reason refuse_blocked(enum refusal_reason reason, const struct position *position,
                                          int from, uint64_t blockers, struct refusal *refusal)
{
    while ((blockers & (blockers - 1)) && squares_first(blockers) < from)
        squares_pop(&blockers);
    return refuse_for(reason, position, blockers, refusal);
}

static enum refusal_reason judge_castling(const struct position *position, struct step move,
                                          struct refusal *refusal)
{
    enum colour colour = position_colour_at(position, move.from);
    struct castling castling = castling_of(colour, move.to > move.from);
    uint64_t occupied = position_occupied(position);
    uint64_t blockers = squares_between(castling.king_from, castling.rook_from) & occupied;
    if (!(position->castling & castling.right)) return REFUSED_CASTLING_RIGHT;
    if (blockers) return refuse_blocked(REFUSED_CASTLING_BLOCKED, position, move.from, blockers, refusal);

    const int walk[] = {castling.king_from, castling.rook_to, castling.king_to};
    for (int i = 0; i < 3; i++) {
        uint64_t attackers = position_attackers(position, walk[i], colour_other(colour), occupied);
        if (attackers) {
            refusal->square = (uint8_t)walk[i];
            return refuse_for(i ? REFUSED_CASTLING_ATTACKED : REFUSED_CASTLING_IN_CHECK, position, attackers,
                              refusal);
        }
    }
    return REFUSED_NOTHING;
}

enum refusal_reason judge_landing(const struct position *position, struct step move, struct refusal *refusal)
{
    if (squares_have(position->colours[position_colour_at(position, move.from)], move.to))
        return refuse_for(REFUSED_OWN_PIECE_THERE, position, square_bit(move.to), refusal);
    if (squares_have(position->kinds[KING], move.to))
        return refuse_for(REFUSED_KING_CAPTURE, position, square_bit(move.to), refusal);
    return REFUSED_NOTHING;
}

static enum refusal_reason judge_pawn_capture(const struct position *position, struct step move,
                                              struct refusal *refusal)
{
    enum colour colour = position_colour_at(position, move.from), them = colour_other(colour);
    if (squares_have(position_occupied(position) | position_en_passant_for(position, colour), move.to))
        return judge_landing(position, move, refusal);
    uint64_t beside = shift_forward(square_bit(move.to), them) & position_pieces(position, them, PAWN);
    if (beside & rank_squares(own_rank(colour, 4)))
        return refuse_for(REFUSED_EN_PASSANT_CLOSED, position, beside, refusal);
    return REFUSED_PAWN_NEEDS_VICTIM;
}

static enum refusal_reason judge_pawn_way(const struct position *position, struct step move,
                                          struct refusal *refusal)
{
    enum colour colour = position_colour_at(position, move.from);
    if (squares_have(pawn_attacks(square_bit(move.from), colour), move.to))
        return judge_pawn_capture(position, move, refusal);

    uint64_t ahead = shift_forward(square_bit(move.from), colour);
    ahead |= shift_forward(ahead & rank_squares(own_rank(colour, 2)), colour);
    if (!squares_have(ahead, move.to)) return REFUSED_CANNOT_MOVE_SO;
    uint64_t blockers =
        (squares_between(move.from, move.to) | square_bit(move.to)) & position_occupied(position);
    return blockers ? refuse_blocked(REFUSED_BLOCKED, position, move.from, blockers, refusal)
                    : REFUSED_NOTHING;
}

enum refusal_reason judge_way(const struct position *position, struct step move, struct refusal *refusal)
{
    enum kind kind = position_kind_at(position, move.from);
    if (kind == PAWN) return judge_pawn_way(position, move, refusal);
    if (position_is_castling(position, move)) return judge_castling(position, move, refusal);
    if (!squares_have(piece_attacks(kind, move.from, 0), move.to)) return REFUSED_CANNOT_MOVE_SO;
    uint64_t blockers = squares_between(move.from, move.to) & position_occupied(position);
    if (blockers) return refuse_blocked(REFUSED_BLOCKED, position, move.from, blockers, refusal);
    return judge_landing(position, move, refusal);
}

enum refusal_reason judge_safety(const struct position *position, struct step move, struct refusal *refusal)
{
    enum colour colour = position_colour_at(position, move.from);
    struct position after = *position;
    position_move(&after, step_move(move.from, move.to, '\0'));
    uint64_t checkers = position_checkers(&after, colour);
    if (!checkers) return REFUSED_NOTHING;
    if (squares_have(position->kinds[KING], move.from))
        return refuse_for(REFUSED_INTO_CHECK, position, checkers, refusal);
    uint64_t unanswered = checkers & position_checkers(position, colour);
    if (unanswered) return refuse_for(REFUSED_IN_CHECK, position, unanswered, refusal);
    return refuse_for(REFUSED_PINNED, position, checkers, refusal);
}

enum refusal_reason judge_promotion(const struct position *position, struct step move,
                                    struct refusal *refusal)
{
    if (!squares_have(position->kinds[PAWN], move.from) || !squares_have(END_RANKS, move.to))
        return move.letter ? REFUSED_NOT_A_PROMOTION : REFUSED_NOTHING;
    if (!move.letter) return REFUSED_PROMOTION_MISSING;
    enum kind kind = kind_of_letter(move.letter);
    if (kind > PAWN && kind < KING) return REFUSED_NOTHING;
    refusal->other = piece_of(position_colour_at(position, move.from), move.letter);
    return REFUSED_PROMOTION_INVALID;
}

enum refusal_reason judge_chess_move(const struct position *position, enum colour colour, struct step step,
                                     struct refusal *refusal)
{
    enum refusal_reason reason = judge_mover(position, colour, step);
    if (!reason) reason = judge_way(position, step, refusal);
    if (!reason) reason = judge_safety(position, step, refusal);
    return reason ? reason : judge_promotion(position, step, refusal);
}

enum refusal_reason judge_placement(const struct position *position, char piece, struct step step,
                                    struct refusal *refusal)
{
    if (step.type != STEP_PLACE) return REFUSED_WRONG_STEP_TYPE;
    refusal->piece = piece_of(piece_colour(piece), step.letter);
    if (refusal->piece != piece) {
        refusal->other = piece;
        return REFUSED_WRONG_PIECE;
    }
    if (squares_have(position_occupied(position), step.to))
        return refuse_for(REFUSED_OCCUPIED, position, square_bit(step.to), refusal);
    return REFUSED_NOTHING;
}
