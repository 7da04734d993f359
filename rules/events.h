/* What a roll or a step did, as data for words and pictures. Pieces are FEN letters. A field that a comment
 * does not name holds nothing of use. */
#pragma once

#include <stddef.h>
#include <stdint.h>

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
    EVENT_CHECK, /* as a turn begins or a game ends: the king `piece`, on `to`, is attacked by `other`, on
                    `from` */
    EVENT_END,   /* number: the enum ending; second_number: the winner, or 0 */
};

struct rule_event {
    enum rule_event_type type;
    enum rule_cause cause;
    uint8_t player; /* who was to act: 1 or 2 */
    uint8_t from, to;
    char piece, other;
    uint8_t number, second_number;
    /* In a game that counts squares, a move has more, for travel_route.h. `number` is the set of ways to
     * count it, and `second_number` is the turn's total if this move ends it. */
    uint64_t open; /* the squares that were empty */
};

/*
 * Room for several whole turns. The rules only append, and drop what does not fit; set count to 0 to reuse.
 */
enum { MOST_RULE_EVENTS = 192 };

struct rule_events {
    size_t count;
    struct rule_event items[MOST_RULE_EVENTS];
};
