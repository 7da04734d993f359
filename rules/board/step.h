/* A step: the one thing that a player can do in any of the games. */
#pragma once

#include <stddef.h>

#include "rules/board/board.h"

enum step_type {
    STEP_MOVE,   /* e2e4, e7e8q, e1g1 for castling, e2e4xd5 with a ranged take */
    STEP_PLACE,  /* N@f3, and K@e4 for the king's teleport */
    STEP_REMOVE, /* xe2 */
};

/* Build steps with the functions below, so that the fields a step does not use always compare equal. */
struct step {
    uint8_t type; /* enum step_type */
    uint8_t from; /* NO_SQUARE unless a move */
    uint8_t to;   /* where the piece lands, is placed, or is removed from */
    uint8_t shot; /* the victim of a ranged take, or NO_SQUARE */
    char letter;  /* a capital: the kind promoted to or placed, else '\0' */
};

static inline struct step step_move(int from, int to, char promotion)
{
    return (struct step){STEP_MOVE, (uint8_t)from, (uint8_t)to, NO_SQUARE, promotion};
}

static inline struct step step_place(char letter, int square)
{
    return (struct step){STEP_PLACE, NO_SQUARE, (uint8_t)square, NO_SQUARE, letter};
}

static inline struct step step_remove(int square)
{
    return (struct step){STEP_REMOVE, NO_SQUARE, (uint8_t)square, NO_SQUARE, '\0'};
}

static inline bool step_equal(struct step a, struct step b)
{
    return a.type == b.type && a.from == b.from && a.to == b.to && a.shot == b.shot && a.letter == b.letter;
}

/* Collects listed steps. It counts those that do not fit. */
struct step_sink {
    struct step *steps;
    size_t capacity;
    size_t count;
};

static inline void sink_add(struct step_sink *sink, struct step step)
{
    if (sink->count < sink->capacity) sink->steps[sink->count] = step;
    sink->count++;
}
