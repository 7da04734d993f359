/*
 * What the rules tell, as data for words and pictures: what happened, what the roll asks, and why a step is
 * refused. Pieces are FEN letters. A field that a comment does not name holds nothing of use.
 */
#pragma once

#include <stddef.h>

#include "rules/board/board.h"

/* Why a game ended. The numbers are stored: add new ones at the end. */
enum ending {
    ENDING_NONE,
    ENDING_CHECKMATE,
    ENDING_STALEMATE,
    ENDING_MATERIAL,
    ENDING_REPETITION,
    ENDING_QUIET,
    ENDING_LENGTH, /* a draw, or a void game where the variant allows no draws */
    ENDING_KING_CAPTURED,
    ENDING_MUTUAL_CHECK,
    ENDING_REWIND,
    ENDING_NO_REFUGE,
    ENDING_SACRIFICE,
    ENDING_MERCY,
    ENDING_NAKEDNESS,
    ENDING_SWEET_STALEMATE,
    ENDING_IMPOSSIBILITY,
    ENDING_LEADER_CAPTURED,
    ENDING_COUNT,
};

/* Why a turn passed, an effect did nothing, or the orders are not the usual ones. */
enum rule_cause {
    CAUSE_NONE,
    CAUSE_NO_MOVE_OF_KIND,      /* no piece of a kind rolled has a legal move */
    CAUSE_NO_STEP,              /* the board can take nothing of this roll */
    CAUSE_NOTHING_TO_RETURN,    /* no captured piece to put back */
    CAUSE_NO_LAST_MOVE,         /* the effect needs a move that the opponent has just made */
    CAUSE_LAST_MOVE_BY_KING,    /* kings are not copied */
    CAUSE_NO_FREE_SQUARE,       /* nowhere to place the piece */
    CAUSE_IN_CHECK,             /* check must be answered: there is no roll, or the dice are set aside */
    CAUSE_DOUBLE,               /* a double allows any move */
    CAUSE_HANDED_BACK,          /* a Rewind brought the check back, to be answered again */
    CAUSE_AFTER_EFFECT,         /* the die's own part is done, and the turn's move remains */
    CAUSE_OPPONENT_CANNOT_MOVE, /* the opponent's pieces cannot make the moves, so one's own must */
    CAUSE_NOTHING_BESIDE_KING,  /* no piece stands next to the king */
    CAUSE_NONE_CAN_LEAVE,       /* pieces stand next to the king, but none can leave */
};

enum rule_event_type {
    EVENT_ROLL,         /* number, second_number: the faces (the second is 0 with one die) */
    EVENT_MOVE,         /* piece, from, to */
    EVENT_CAPTURE,      /* follows its move. piece: the victim; to: where it stood; other: the captor */
    EVENT_CASTLE,       /* follows the king's move. piece, from, to: the rook's */
    EVENT_PROMOTION,    /* follows its move or march. piece became other, on to */
    EVENT_PLACE,        /* piece, to: a new piece, placed by a step or a house change */
    EVENT_TELEPORT,     /* piece, from, to */
    EVENT_REMOVE,       /* piece, to */
    EVENT_SHOT,         /* piece: the victim, on to; other: the shooter, on from */
    EVENT_MARCH,        /* piece, from, to: one for each piece that advanced */
    EVENT_UNDO,         /* piece went back: from is where it had landed, to is where it is again */
    EVENT_RETURN,       /* piece, to: a captured piece is back, by a Rewind or by a step */
    EVENT_MIRROR,       /* piece appeared on to; from is where its original stands */
    EVENT_SWAP,         /* number: the player who holds White from now on */
    EVENT_NOTHING,      /* the effect of face `number` did nothing, for `cause` */
    EVENT_PASS,         /* the player passed, for `cause` */
    EVENT_CUT_BY_CHECK, /* the effect gave check, so the turn ends with no move */
    EVENT_HAND_BACK,    /* the opponent must answer again; number: how many 4s in a row did this */
    EVENT_CHECK, /* as a turn begins or a game ends: piece, on to, is a king that other attacks from from
                  */
    EVENT_END,   /* number: the enum ending; second_number: the winner, or 0 */
};

struct rule_event {
    enum rule_event_type type;
    enum rule_cause cause;
    uint8_t player; /* who was to act: 1 or 2 */
    uint8_t from, to;
    char piece, other;
    uint8_t number, second_number;
};

/*
 * Room for several whole turns. The rules only append, and drop what does not fit; set count to 0 to reuse.
 */
enum { MOST_RULE_EVENTS = 192 };

struct rule_events {
    size_t count;
    struct rule_event items[MOST_RULE_EVENTS];
};

enum order_type {
    ORDER_NONE,       /* the game needs a roll, or is over */
    ORDER_MOVE,       /* one move with any piece; `cause` may say why */
    ORDER_MOVE_KINDS, /* one move with a kind in `letters` */
    ORDER_TRAVEL,     /* move pieces_left more pieces, squares_left_min to squares_left_max squares in all */
    ORDER_SERIES,     /* pieces_left more moves with different pieces of `colour` */
    ORDER_PLACE,      /* place `piece` on one of `targets` */
    ORDER_TELEPORT,   /* put the king, `piece`, on one of `targets` */
    ORDER_REMOVE,     /* remove one of `movable` */
    ORDER_SCATTER,    /* move the pieces next to the king away from it; pieces_left stand there now */
};

struct travel_left {
    int pieces, squares_min, squares_max;
};

/* What the player to act must do now. */
struct orders {
    enum order_type type;
    enum rule_cause cause;
    enum colour colour; /* whose pieces are moved, placed or removed */
    char letters[3]; /* the kinds that the dice name, as a string of capitals, in the games where they do */
    char piece;
    bool move_follows; /* an ordinary move comes after this placement, teleport or removal */
    bool in_check;

    int pieces, squares;               /* what the whole turn must reach */
    int pieces_rolled, squares_rolled; /* what the dice asked */
    bool cut_short;                    /* the board cannot take the whole roll */
    bool one_square_each;              /* a double */
    bool knights_may_move;
    int pieces_left;
    /* These differ while the paths so far can be counted in several ways. */
    int squares_left_min, squares_left_max;
    bool king_must_step; /* the king has to be one of pieces_left */
    /* A lesser remainder that will also do, if the king is one of its pieces. No pieces if there is none. */
    struct travel_left with_king;

    uint64_t moved;   /* pieces that have had their move this turn */
    uint64_t movable; /* pieces that have a legal step */
    uint64_t targets; /* squares on which a legal step ends */
};

static inline bool orders_ask_for_a_square(const struct orders *orders)
{
    return orders->type == ORDER_PLACE || orders->type == ORDER_TELEPORT || orders->type == ORDER_REMOVE;
}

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
