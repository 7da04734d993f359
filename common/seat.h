#pragma once

/* The two places at a game. Seat a is the challenger's. The numbers are stored. */
enum seat { SEAT_A, SEAT_B };

/* Which seat is player 1. */
enum first_seat { FIRST_A, FIRST_B, FIRST_BY_LOT };

static inline enum seat other_seat(enum seat seat)
{
    return seat == SEAT_A ? SEAT_B : SEAT_A;
}
