/* Why a step is illegal, as data for words. Pieces are FEN letters. A field that a comment does not name
 * holds nothing of use. */
#pragma once

#include <stdint.h>

/*
 * `piece` and `square` are the piece that the step would move, place or remove, and where, when there is one.
 */
enum refusal_reason {
    REFUSED_NOTHING,
    REFUSED_GAME_OVER,
    REFUSED_ROLL_FIRST,
    REFUSED_WRONG_STEP_TYPE, /* the orders ask for another sort of step */
    REFUSED_NO_SUCH_PIECE,   /* piece: none of that kind stands where the notation says */
    REFUSED_NO_PIECE,        /* square is empty */
    REFUSED_NOT_YOURS,
    REFUSED_MOVE_OPPONENTS, /* this roll moves the opponent's pieces, and that is one's own */
    REFUSED_CANNOT_MOVE_SO,
    REFUSED_PAWN_NEEDS_VICTIM, /* a pawn goes diagonally only to capture */
    REFUSED_OWN_PIECE_THERE,   /* other, other_square */
    REFUSED_BLOCKED,           /* by other, on other_square; NO_SQUARE if every turning path is shut */
    REFUSED_EN_PASSANT_CLOSED,
    REFUSED_KING_CAPTURE,      /* a king is never captured */
    REFUSED_PINNED,            /* by other, on other_square */
    REFUSED_IN_CHECK,          /* from other, on other_square, and the step does not answer it */
    REFUSED_INTO_CHECK,        /* from other, on other_square */
    REFUSED_CASTLING_RIGHT,    /* the king or that rook has moved */
    REFUSED_CASTLING_BLOCKED,  /* by other, on other_square */
    REFUSED_CASTLING_IN_CHECK, /* from other, on other_square */
    REFUSED_CASTLING_ATTACKED, /* other, on other_square, attacks square, on the king's way */
    REFUSED_CASTLING_DICE,     /* needs face `needed` (the king) or `second_needed` (the rook) */
    REFUSED_CASTLING_COST,     /* counts 2 pieces and `needed` squares; pieces_left, squares_left */
    REFUSED_PROMOTION_MISSING, /* given only if the step is legal with some promotion */
    REFUSED_PROMOTION_INVALID, /* it cannot become other */
    REFUSED_NOT_A_PROMOTION,
    REFUSED_DICE, /* this kind needs face `needed` */
    REFUSED_ALREADY_MOVED,
    REFUSED_TOO_FAR,         /* it takes at least `needed` squares; this piece may use squares_left */
    REFUSED_TOO_SHORT,       /* the last piece must use squares_left; the nearest it can count is `needed` */
    REFUSED_DEAD_END,        /* it would leave pieces_left and squares_left, which nothing could use */
    REFUSED_KING_MUST_STEP,  /* the steps so far are too few for any turn but one in which the king steps */
    REFUSED_GIVES_CHECK,     /* only mate may; other, on other_square, would attack the king */
    REFUSED_OPPONENTS_KING,  /* never moved by the roller */
    REFUSED_NOT_BESIDE_KING, /* only pieces next to the king move on this roll */
    REFUSED_STAYS_BESIDE_KING,
    REFUSED_WRONG_PIECE, /* the piece to place is other */
    REFUSED_OCCUPIED,    /* by other, on other_square */
    REFUSED_WRONG_HALF,
    REFUSED_PAWN_ON_BACK_RANK,
    REFUSED_REMOVE_KING,
    REFUSED_REMOVAL_EXPOSES, /* piece's removal lets other, on other_square, attack a king */

    /* Games of armies. */
    REFUSED_NO_CASTLING,
    REFUSED_HASTE_SPENT,      /* that route is only for the piece's first move */
    REFUSED_NOT_IN_DANGER,    /* that route is only for a piece in danger */
    REFUSED_ONLY_CAPTURES,    /* that route is only for capturing */
    REFUSED_CANNOT_CAPTURE,   /* the piece does not capture by landing along that route */
    REFUSED_DEFENSIVE_MOVER,  /* a Defensive piece cannot capture */
    REFUSED_DEFENSIVE_VICTIM, /* other, on other_square, cannot be captured */
    REFUSED_LEAP_AT_LEADER,   /* a long route over an enemy cannot take a Leader */
    REFUSED_NO_RANGED_TAKE,
    REFUSED_SHOT_AFTER_CAPTURE,
    REFUSED_SHOT_NO_ENEMY,     /* on other_square */
    REFUSED_SHOT_OUT_OF_RANGE, /* other, other_square */
    REFUSED_SHOT_BLOCKED,      /* by other, on other_square */
    REFUSED_SHOT_AT_LEADER,
    REFUSED_TOO_MANY_DEFENSIVE,
    REFUSED_NO_HOUSE_ABILITY, /* this game, or these armies, have none */
    REFUSED_HOUSE_LEADER,     /* a house change never removes or adds a Leader */
    REFUSED_UNKNOWN_KIND,     /* that army has no kind with piece's letter */
    REFUSED_COUNT,
};

struct refusal {
    enum refusal_reason reason;
    char piece, other;
    uint8_t square, other_square; /* NO_SQUARE when there is none */
    uint8_t target;               /* where the step would end */
    int needed, second_needed;
    int pieces_left, squares_left;
};
