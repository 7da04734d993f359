/* What the roll asks of the player to act, as data for prompts. Pieces are FEN letters. A field that a
 * comment does not name holds nothing of use. */
#pragma once

#include "rules/board/board.h"
#include "rules/events.h"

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
