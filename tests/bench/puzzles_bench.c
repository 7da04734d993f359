/* What judging a try costs the host thread: each shipped puzzle's solution, and a sample of its other turns.
 */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "daemon/learn/puzzle.h"
#include "daemon/learn/shipped_puzzles.h"

enum { TURNS_LOOKED_AT = 200, TRIED_ONE_IN = 13, GOAL_MS = 20 };

struct timing {
    struct arena arena;
    struct puzzle puzzle;
    int turns, tries;
    double total, worst;
};

static void time_try(struct timing *timing, const struct turn_steps *turn)
{
    clock_t start = clock();
    puzzle_judge(&timing->arena, &timing->puzzle, turn);
    double spent = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    timing->tries++;
    timing->total += spent;
    if (spent > timing->worst) timing->worst = spent;
}

static bool time_some(void *context, const struct turn_steps *turn, const struct game_state *after)
{
    (void)after;
    struct timing *timing = context;
    if (timing->turns % TRIED_ONE_IN == 0) time_try(timing, turn);
    return ++timing->turns < TURNS_LOOKED_AT;
}

int main(void)
{
    bool meets_goal = true;
    printf("%-13s %6s %12s %12s\n", "game", "tries", "mean CPU ms", "worst");
    for (size_t i = 0; i < variant_count(); i++) {
        struct timing timing = {0};
        char *rest = arena_string(&timing.arena, shipped_puzzles(variant_at(i)));
        for (const char *line; *(line = strsep(&rest, "\n")); timing.turns = 0) {
            if (!puzzle_read(&timing.arena, variant_at(i), line, &timing.puzzle)) return 1;
            time_try(&timing, &timing.puzzle.solution);
            proof_visit_turns(&(struct proof){.nodes_left = INT32_MAX}, &timing.puzzle.state, time_some,
                              &timing);
        }
        printf("%-13s %6d %12.2f %12.1f\n", variant_at(i)->name, timing.tries, timing.total / timing.tries,
               timing.worst);
        meets_goal &= timing.worst <= GOAL_MS;
        arena_free(&timing.arena);
    }
    printf("Goal: no try over %d ms: %s\n", GOAL_MS, meets_goal ? "met" : "MISSED");
    return !meets_goal;
}
