#include "daemon/tournament/knockout.h"

int knockout_rounds(int players)
{
    int rounds = 0;
    while (1 << rounds < players)
        rounds++;
    return rounds;
}

/* Each doubling of the draw puts, under every seed, the one that makes their sum one more than its size. */
int knockout_seed_on_line(int players, int line)
{
    int rounds = knockout_rounds(players);
    int seed = 1;
    for (int depth = 1; depth <= rounds; depth++)
        if ((line >> (rounds - depth) & 1) != 0) seed = (1 << depth) + 1 - seed;
    return seed <= players ? seed : NOBODY;
}
