/* How many taps a turn takes on Discord, in each game. It fails if a goal is missed. */
#include <stdio.h>

#include "tests/support/tapped_games.h"

enum { GAMES = 200, GOAL_FOR_ONE_STEP = 2, GOAL_FOR_ALL = 4, GOAL_FOR_MOST = 10 };

int main(void)
{
    bool meets_goals = true;
    printf("Taps for a turn, in %d seeded random games of each. A button is one tap, and a menu two.\n",
           GAMES);
    printf("%-13s %7s %5s %5s %18s %18s\n", "game", "turns", "mean", "most", "mean for one step",
           "in turns 1 to 40");
    for (size_t i = 0; i < variant_count(); i++) {
        struct tap_census census = count_taps(variant_at(i), GAMES);
        printf("%-13s %7d %5.2f %5d %18.2f %18.2f\n", variant_at(i)->name, census.all.turns,
               mean_taps(census.all), census.all.most, mean_taps(census.one_step), mean_taps(census.early));
        meets_goals &= mean_taps(census.one_step) <= GOAL_FOR_ONE_STEP &&
                       mean_taps(census.all) <= GOAL_FOR_ALL && census.all.most <= GOAL_FOR_MOST &&
                       census.unreachable == 0;
    }
    printf("Goals: a mean of %d for one step and %d for all, and no turn over %d: %s\n", GOAL_FOR_ONE_STEP,
           GOAL_FOR_ALL, GOAL_FOR_MOST, meets_goals ? "met" : "MISSED");
    return !meets_goals;
}
