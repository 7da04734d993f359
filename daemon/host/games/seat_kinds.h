/* The seam for who or what can sit at a game. A seat's kind follows from its person's id. Code outside the
 * table in seat_kinds.c asks for a property, and never for a particular kind. */
#pragma once

#include "daemon/host/actor.h"
#include "daemon/host/games/loaded_game.h"

struct seat_kind {
    const char *id_prefix; /* NULL in the last row, which takes every other id */

    /* Whether that actor may move, offer and resign for the seat. */
    bool (*may_act)(const struct game_seat *seat, const struct actor *actor);
    bool is_prompted;   /* someone reads for it: it is notified, shown boards and timed by a clock */
    bool votes;         /* it is a crowd: the host acts for it, on its members' votes. See crowds.h */
    bool is_rated;      /* a game against it can be */
    bool allows_hints;  /* for its opponent */
    unsigned considers; /* the OFFER_ marks that may be put to it */

    /* A seat that acts by itself has both of these. It is always ready, and takes up any challenge. */
    void (*begin_turn)(struct host *host, const struct loaded_game *loaded);
    bool (*accepts)(const struct loaded_game *loaded, enum seat seat, enum seat_mark offer);
};

const struct seat_kind *seat_kind_of_id(const char *id);
/* A seat that nobody has taken counts as a person's. */
const struct seat_kind *seat_kind_of(const struct game_row *game, enum seat seat);

static inline bool seat_acts_by_itself(const struct game_row *game, enum seat seat)
{
    return seat_kind_of(game, seat)->begin_turn != NULL;
}

/* Whether the game is in play, and waits for such a seat. */
static inline bool game_plays_by_itself(const struct game_row *game)
{
    return game->stage == GAME_PLAYING && seat_acts_by_itself(game, game->to_act);
}

static inline bool seat_votes(const struct game_row *game, enum seat seat)
{
    return seat_kind_of(game, seat)->votes;
}

/* Whether the game is in play, and waits for a crowd. */
static inline bool game_is_put_to_vote(const struct game_row *game)
{
    return game->stage == GAME_PLAYING && seat_votes(game, game->to_act);
}

/* The seat to show the board to: the one to act, unless nobody reads for it. */
static inline enum seat seat_to_show(const struct game_row *game)
{
    return seat_kind_of(game, game->to_act)->is_prompted ? game->to_act : other_seat(game->to_act);
}

/* The seat that the actor may act for. False if there is none. */
bool seat_of_actor(const struct game_row *game, const struct actor *actor, enum seat *seat);
