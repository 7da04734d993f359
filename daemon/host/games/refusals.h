/* Why the host will not do what was asked of a game. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"

enum game_refusal_code {
    /* The game does not suit the request. */
    REFUSED_NOT_VISIBLE,
    REFUSED_NOT_A_PLAYER,
    REFUSED_CLOSED, /* it is over, or was withdrawn */
    REFUSED_NOT_BEGUN,
    REFUSED_BEGUN,
    REFUSED_NOT_OVER,
    REFUSED_NOT_YOUR_TURN,
    REFUSED_STALE_POSITION,
    REFUSED_STALE_DRAFT,
    REFUSED_STALE_OFFER,
    REFUSED_BEFORE_RESTORE_POST,
    REFUSED_UNCONFIRMED, /* a message read again after a restore */
    REFUSED_TOO_LATE,    /* the result's events tell of the flag */
    REFUSED_AWAITS_MODERATOR,
    REFUSED_PAUSED,
    REFUSED_OLDER_THAN_POSITION,

    /* Challenges. */
    REFUSED_TOO_MANY_GAMES,      /* amount */
    REFUSED_TOO_MANY_CHALLENGES, /* amount */
    REFUSED_TOO_MANY_WAITING,    /* amount: the challenges that wait for the opponent */
    REFUSED_CHANNEL_FULL,        /* of live games. amount: the time within which a turn must be shown */
    REFUSED_NETWORK_FULL,        /* the same */
    REFUSED_OWN_OPPONENT,
    REFUSED_NO_SUCH_LEVEL, /* amount: the highest */
    REFUSED_NO_SUCH_CLOCK,
    REFUSED_NO_ARMIES,
    REFUSED_BAD_ARMY,
    REFUSED_NEEDLESS_INVITATION,
    REFUSED_NOBODY_TO_SEE,        /* a challenge in a direct chat */
    REFUSED_VARIANT_BARRED,       /* text: the games that the actor's channel allows */
    REFUSED_VARIANT_BARRED_THERE, /* by another channel that the game would be in */
    REFUSED_TAKES_NO_FEN,
    REFUSED_BAD_FEN,      /* amount: the enum setup_fault */
    REFUSED_FINISHED_FEN, /* text: the ending's name */
    REFUSED_OWN_CHALLENGE,
    REFUSED_NOT_INVITED,
    REFUSED_OLDER_THAN_COMMITMENT,
    REFUSED_COMMITMENT_ON_ITS_WAY, /* ask again at its receipt. amount, text: the army_choice that was given
                                    */
    REFUSED_COMMITMENT_UNPOSTED,   /* the channel refused it, so it must be sent again */
    REFUSED_OPEN_TO_ANYONE,
    REFUSED_TOURNAMENT_PAIRING,
    REFUSED_READY_ALREADY,
    REFUSED_REMATCH_EXISTS, /* `loaded` is the rematch */

    /* Turns. */
    REFUSED_ILLEGAL_TURN, /* amount: how many steps were legal; rule, unless the turn was over by then */
    REFUSED_NOTHING_TO_CONFIRM,
    REFUSED_TURN_UNFINISHED,
    REFUSED_NOTHING_TO_UNDO,
    REFUSED_NO_HINTS,
    REFUSED_TURN_FINISHED, /* and waits to be confirmed */
    REFUSED_HINT_PENDING,
    REFUSED_PLAN_WITH_DICE,
    REFUSED_PLAN_ON_OWN_TURN,
    REFUSED_PLAN_UNANSWERED,
    REFUSED_TOO_MANY_PLANS, /* amount */

    /* Reviews. */
    REFUSED_POSITION_IN_PLAY, /* in a game between people. Also for a hint, or a game against the computer */
    REFUSED_REVIEW_IN_PLAY,
    REFUSED_NOTHING_TO_REVIEW,
    REFUSED_REVIEW_PENDING,
    REFUSED_OTHER_REVIEW_PENDING,
    REFUSED_TOO_MANY_REVIEWS,

    /* Offers. */
    REFUSED_NO_DRAWS,
    REFUSED_DRAW_TOO_SOON, /* amount: how many more of their own turns the player must wait */
    REFUSED_NO_CLAIM,
    REFUSED_TAKEBACK_WITH_DICE,
    REFUSED_TAKEBACK_IN_TOURNAMENT,
    REFUSED_NOTHING_TO_TAKE_BACK,
    REFUSED_TOO_MANY_EDITS, /* amount */
    REFUSED_TOURNAMENT_ABORT,
    REFUSED_NOT_CONSIDERED, /* offers: the opponent's kind of seat takes no such offer */
    REFUSED_OFFER_STANDS,   /* offers */
    REFUSED_NO_SUCH_OFFER,
    REFUSED_SEVERAL_OFFERS, /* offers */
    REFUSED_NO_HOUSE_ABILITIES,
    REFUSED_NO_TURN_TO_SPEND,
    REFUSED_PROPOSAL_WAITING,
    REFUSED_ILLEGAL_PROPOSAL, /* rule */

    /* Vote chess. */
    REFUSED_NO_CROWD_HERE,
    REFUSED_NO_SUCH_WINDOW,
    REFUSED_HALVES_WITH_OPPONENT,
    REFUSED_TOO_MANY_CROWD_GAMES, /* amount */
    REFUSED_NOT_SPONSOR,
    REFUSED_NOT_FOR_CROWDS,
    REFUSED_NOT_A_VOTER,
    REFUSED_OTHER_SIDES_VOTE,
    REFUSED_VOTE_LATE,
    REFUSED_NO_SUCH_PROPOSAL,
    REFUSED_TOO_MANY_PROPOSALS, /* amount */

    /* Moderators. */
    REFUSED_NOT_ITS_MODERATOR,
    REFUSED_RULING_ON_CHALLENGE,
    REFUSED_RULING_ON_OWN_GAME,
    REFUSED_RULING_OF_DRAW,
    REFUSED_RULING_STANDS,
    REFUSED_OTHER_SIDES_TO_ALLOW,
    REFUSED_RULING_ON_RIVAL,
    REFUSED_NOT_PAUSED,
    REFUSED_CLOCKS_OF_TWO_COMMUNITIES,
    REFUSED_TIME_TO_ADD,
    REFUSED_NO_CLOCK_TO_ADD_TO,

    /* Vacations. */
    REFUSED_NOT_ON_VACATION,
    REFUSED_NO_ALLOWANCE,
    REFUSED_VACATION_LENGTH, /* amount: the longest */

    GAME_REFUSAL_COUNT,
};

/* The comments above say which of the optional members a code fills. */
struct game_refusal {
    enum game_refusal_code code;
    const struct loaded_game *loaded; /* NULL if there is no game yet */
    const struct variant *variant;    /* NULL for a vacation */

    int64_t amount;
    unsigned offers; /* a set of OFFER_ marks */
    const char *text;
    struct refusal rule;
};

struct host_result game_refuse(struct host *host, const struct loaded_game *loaded,
                               enum game_refusal_code code);
/* For a refusal with more to it. The variant is filled in from the game, if there is one. */
struct host_result game_refuse_with(struct host *host, struct game_refusal refusal);
