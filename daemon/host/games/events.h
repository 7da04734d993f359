/* What can happen to a game. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"

/* The comments name the members of `struct game_event` that each type fills. */
enum game_event_type {
    CHALLENGE_MADE,     /* commitment, why_unrated */
    CHALLENGE_ACCEPTED, /* brings_army, moves_channel. GAME_BEGAN follows, unless someone must see an army */
    CHALLENGE_CLOSED,   /* why; by, unless it expired */
    PLAYER_READY,       /* seat. The other has yet to be */

    /* The position has changed. `happened` has what the rules did, the dice that were rolled included. A run
     * of these always ends with TURN_AWAITED or GAME_ENDED. */
    GAME_BEGAN,
    TURN_PLAYED,        /* seat, before, steps, was_planned, is_answered */
    TURN_TAKEN_BACK,    /* seat: who asked; amount: how many turns */
    HOUSE_ABILITY_USED, /* by: who allowed it; proposal, before */

    TURN_AWAITED,
    GAME_ENDED, /* why; by, for a moderator or one who calls it off; cause. The outcome is in `loaded` */

    GAME_RESTORED, /* commitment, if it has a fresh one. The game waits again for what it waited for */

    VOTE_CAST,      /* by; amount: the proposal; steps, unless the vote was taken back; is_new_proposal */
    MOTION_BACKED,  /* by; amount: the enum motion */
    MOTION_CARRIED, /* tally; amount: the enum motion. What the crowd then does has its own events */
    VOTE_CLOSED,    /* tally. TURN_PLAYED follows */
    VOTE_EXTENDED,  /* a window has ended with no turn chosen */

    DRAFT_CHANGED, /* for the player's eyes only */
    HINT_FOUND,    /* steps, which may be none; is_stale; reply_to */

    /* Each of these has reply_to. */
    REVIEW_BEGUN,
    REVIEW_MADE,     /* turns; amount: how many */
    REVIEW_WITHHELD, /* it holds a position of a game that people are playing */
    REVIEW_FAILED,

    OFFER_MADE,      /* seat: whose offer; offer; proposal, for a house ability */
    OFFER_DECLINED,  /* seat, offer; by, unless the other seat answers by itself */
    OFFER_WITHDRAWN, /* seat, offer */
    RULING_PROPOSED, /* by; seat: the side that they moderate; outcome */

    CLOCKS_PAUSED,  /* by, reason */
    CLOCKS_RESUMED, /* by, unless the pause ran out; reason. The game waits again for what it waited for */
    TIME_ADDED,     /* by, reason, seat, amount */

    CHALLENGE_UNANSWERED,
    READY_OVERDUE,
    MODERATOR_AWAITED, /* time ran out on a prompt that was never shown. It comes again as a reminder */
    GAME_IDLE,         /* amount: the time left; outcome: what it will then be */

    /* These are about a person's games, and have no `loaded`. */
    TURNS_OVERDUE,    /* games */
    VACATION_CHANGED, /* by, games; amount: its length, or 0 if it has ended */
};

/* What closed a game or a challenge, where its outcome does not say. */
enum why_closed {
    WHY_PLAIN,
    WHY_CANCELLED,
    WHY_DECLINED,
    WHY_CALLED_OFF,
    WHY_RULED,
    WHY_NOBODY_ACCEPTED,
    WHY_NOBODY_READY,
    WHY_NEVER_MOVED,
    WHY_IDLE,
    WHY_NOBODY_RULED,
    WHY_NO_LEGAL_TURN, /* for the computer */
    WHY_BANNED,        /* seat: whose */
};

enum why_unrated { MAY_BE_RATED, UNRATED_BY_SEAT, UNRATED_BY_POSITION, UNRATED_BY_HOUSE_ABILITIES };

/* One of a person's games. */
struct own_game {
    struct game_row game;
    enum seat seat;
    int64_t pause_possible; /* VACATION_CHANGED: how long a vacation could still stop their clock there */
};

struct own_games {
    struct own_game *items;
    size_t count;
};

struct game_event {
    enum game_event_type type;
    const struct loaded_game *loaded; /* a copy of the game as it stood just after the event */

    struct person by;
    const char *reason; /* as an official typed it, or NULL */
    enum seat seat;
    int64_t amount;

    const struct signed_commitment *commitment;
    enum why_unrated why_unrated; /* though a rated game was asked for */
    bool brings_army;             /* other than the one that was expected */
    bool moves_channel;           /* seat b plays from another channel than the challenge was made in */

    const struct rule_events *happened;
    const struct game_state *before;
    const struct turn_steps *steps;
    bool was_planned; /* it is a conditional move */
    bool is_answered; /* a conditional move or a claim follows, so nobody is asked for a turn */

    const struct vote_tally *tally;
    bool is_new_proposal;

    enum seat_mark offer;
    const struct proposal *proposal;
    struct outcome outcome;

    enum why_closed why;
    bool came_late;                       /* a request that was too late brought the ending about */
    const struct tournament_event *cause; /* why its tournament ended it, or NULL */

    bool is_stale;         /* the game has gone on since the hint was asked for */
    struct bytes reply_to; /* as it was given to host_ask_hint() or host_ask_review() */
    const struct turn_review *turns;

    struct own_games games;
};

/* Adds the event, with a copy of the game if there is one. */
void game_add_event(struct host *host, struct host_events *events, const struct loaded_game *loaded,
                    struct game_event event);
/* Ends a use case that has one event: saves the game, and returns host_finish(). */
struct host_result game_save_with_event(struct host *host, struct loaded_game *loaded,
                                        struct game_event event);
