/* Seeded games between the computer's levels, random play and outside engines. An illegal step aborts. */
#pragma once

#include "daemon/computer/computer.h"

enum { RANDOM_PLAY = 0 };

struct duel;

struct duellist {
    int level;          /* or RANDOM_PLAY */
    int budget_divisor; /* optional: the level gets only this part of its budget */
    /* Optional: plays in place of the level. */
    void (*choose)(void *context, const struct duel *duel, struct chosen_turn *turn);
    void *context;

    /* Added to by each turn that is played at the duellist's own level. Times are CPU seconds. */
    int turns;
    double seconds, slowest;
};

struct duel {
    /* Set these, and call duel_start. */
    struct duellist *players[2];
    uint64_t seed;
    /* Both computers drop to the usual level while one is far ahead, and late in a long game. */
    bool thrifty;
    /* Optional. Called with the faces of each roll, before it is taken. */
    void (*on_roll)(void *context, const struct game_state *state, int first, int second);
    void *context;

    struct game_state state;
    struct repetitions repetitions;
    struct step first_steps[GAME_TURN_LIMIT]; /* of each turn that was not a pass */
    int turns_begun;                          /* passes included */
    int lopsided_turns;
};

/* `setup` may be NULL: a game of armies then gets one of the shipped ones, the same for both sides. */
void duel_start(struct duel *duel, const struct variant *variant, const struct game_setup *setup);

/* Plays until the game is over or has had so many turns. Nobody resigns or claims a draw. */
void duel_play(struct duel *duel, int most_turns);

double cpu_seconds(void);
