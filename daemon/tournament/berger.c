#include "daemon/tournament/berger.h"

int berger_rounds(int players)
{
    return players + players % 2 - 1;
}

/* Into 1 to `modulus`. */
static int reduce(int number, int modulus)
{
    return (number - 1 + modulus) % modulus + 1;
}

static struct board_pair seat(int first, int second, bool first_is_white)
{
    return first_is_white ? (struct board_pair){first, second} : (struct board_pair){second, first};
}

int berger_pair(int players, int round, struct board_pair *boards)
{
    int cycle = berger_rounds(players);
    int half = (cycle + 1) / 2;
    bool as_tabled = (round - 1) / cycle % 2 == 0;
    round = reduce(round, cycle);
    int pivot = reduce(1 + (round - 1) * half, cycle);

    int count = 0;
    if (players % 2 == 0) boards[count++] = seat(pivot, players, (round % 2 == 1) == as_tabled);
    for (int step = 1; step < half; step++)
        boards[count++] = seat(reduce(pivot + step, cycle), reduce(pivot - step, cycle), as_tabled);
    if (players % 2 == 1) boards[count++] = (struct board_pair){pivot, NOBODY};
    return count;
}
