/* Who may see a game, and whether it is in a state for what they ask. */
#pragma once

#include "daemon/host/games/refusals.h"
#include "daemon/host/games/seat_kinds.h"

/* What a request needs of its game. They are checked in this order. */
enum game_need {
    NEED_SEAT = 1 << 0,
    NEED_SEAT_OR_MODERATOR = 1 << 1,
    NEED_OPEN = 1 << 2,
    NEED_BEGUN = 1 << 3,
    NEED_UNBEGUN = 1 << 4,
    NEED_SEATED = 1 << 5, /* the challenge has been accepted */
    NEED_OVER = 1 << 6,
    NEED_CURRENT = 1 << 7, /* the position and offer that the actor answers are the game's */
    NEED_VOTER = 1 << 8,
    NEED_TURN = 1 << 9,
    NEED_SAME_DRAFT = 1 << 10,
    NEED_INVITED = 1 << 11,

    /* These two are not needs, and only game_admit() reads them. */
    IS_PROVISIONAL = 1 << 12, /* see restore_check_provisional() */
    FOR_VOTERS_TOO = 1 << 13, /* without it a crowd's voters are refused, though they pass NEED_SEAT */

    NEEDS_IN_PLAY = NEED_SEAT | NEED_OPEN | NEED_BEGUN | NEED_CURRENT,
    NEEDS_OWN_TURN = NEEDS_IN_PLAY | NEED_TURN,
    NEEDS_SET_UP = NEED_SEAT | NEED_OPEN | NEED_UNBEGUN | NEED_SEATED,
    NEEDS_FINISHED = NEED_SEAT | NEED_BEGUN | NEED_OVER,
};

/* A game is visible in its own channels, to its players, and to whoever holds its open invitation. */
bool game_is_visible(const struct game_row *game, const struct actor *actor);
/* False for a player whose seat is in an encrypted channel, and who asks from one that is not. */
bool game_is_in_reach(struct host *host, const struct game_row *game, const struct actor *actor);
bool actor_is_in_channel_of(const struct game_row *game, enum seat seat, const struct actor *actor);
/* Whether the actor moderates one of the game's channels, and asks from there. */
bool actor_moderates(const struct game_row *game, const struct actor *actor);

/* Changes nothing, so a front end can ask before it reads the rest of a request. The result has no events. */
struct host_result game_check(struct host *host, const struct loaded_game *loaded, const struct actor *actor,
                              unsigned needs);

/* How every use case about a game begins: game_check(), restore_check() and host_check_deadline(). */
struct host_result game_admit(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                              unsigned needs);
/* The seat of an actor who is known to have one. */
enum seat own_seat(const struct loaded_game *loaded, const struct actor *actor);
