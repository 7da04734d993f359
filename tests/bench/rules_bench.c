/* How long it takes to list the legal steps, in random play and in positions that are hard to search. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "rules/mate_search.h"
#include "tests/support/rules_play.h"

enum { POSITIONS = 100000, MEAN_LIMIT_US = 50, WORST_LIMIT_US = 10000, RETRY_ABOVE_US = 100 };

static double cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* The roll counts too, if one is due: working out what it asks is a search as well. */
static double time_listing(struct game_state *state, int first, int second)
{
    struct step steps[GAME_STEPS_USUAL];
    double start = cpu_microseconds();
    game_roll(state, first, state->variant->dice == 2 ? second : 0, NULL, NULL);
    game_list_steps(state, steps, GAME_STEPS_USUAL);
    return cpu_microseconds() - start;
}

/* A slow one is timed again, since it may only have met an interrupt. */
static double time_position(struct game_state *state, int first, int second)
{
    struct game_state again = *state;
    double taken = time_listing(state, first, second);
    if (taken < RETRY_ABOVE_US) return taken;
    double retaken = time_listing(&again, first, second);
    return retaken < taken ? retaken : taken;
}

static bool report_play(const struct variant *variant, bool set_positions)
{
    unsigned seed = 1;
    double total = 0, worst = 0;
    struct game_state state = {0};
    for (int positions = 0; positions < POSITIONS;) {
        if (game_needs(&state) == NEEDS_NOTHING || (set_positions && state.turns > 1))
            state = set_positions ? random_state(variant, 4 + random_below(&seed, 28), &seed)
                                  : state_from(variant->name, NULL, NULL);
        double taken = time_position(&state, 1 + random_below(&seed, 6), 1 + random_below(&seed, 6));
        total += taken;
        worst = taken > worst ? taken : worst;
        if (game_needs(&state) != NEEDS_STEP) continue;
        positions++;
        play_random_event(&state, &seed, NULL, NULL);
    }
    printf("%-13s %-15s mean %6.2f us   worst %7.0f us\n", variant->name,
           set_positions ? "set positions" : "random play", total / POSITIONS, worst);
    return total / POSITIONS < MEAN_LIMIT_US && worst < WORST_LIMIT_US;
}

static bool report_hard_position(const char *fen, int first, int second)
{
    struct game_state state = state_from("extreme", fen, NULL);
    double taken = time_position(&state, first, second);
    printf("extreme       %7.0f us   roll %d %d   %s\n", taken, first, second, fen);
    return taken < WORST_LIMIT_US;
}

static double time_mate_search(const struct game_state *state)
{
    double least = 0;
    for (int run = 0; run < 2; run++) {
        double start = cpu_microseconds();
        game_proves_no_win(state, 1);
        game_proves_no_win(state, 2);
        double taken = cpu_microseconds() - start;
        least = run == 0 || taken < least ? taken : least;
    }
    return least;
}

/* Locked positions are the slow ones, since most moves lead back to a position that has been seen. */
static bool report_mate_search(const char *name)
{
    enum { SEARCHES = 300 };
    static const char *const locked[] = {"3bk3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w - - 0 1",
                                         "4kb2/8/2p5/p1p1p1p1/P1P1P1P1/8/2P1P3/4KB2 w - - 0 1",
                                         "4k3/8/8/8/8/8/R7/4K3 b - - 142 100"};
    unsigned seed = 1;
    double total = 0, worst = 0;
    for (size_t i = 0; i < SEARCHES; i++) {
        struct game_state state = i < sizeof locked / sizeof *locked
                                      ? state_from(name, locked[i], NULL)
                                      : random_state(variant_find(name), 3 + random_below(&seed, 28), &seed);
        double taken = time_mate_search(&state);
        total += taken;
        worst = taken > worst ? taken : worst;
    }
    printf("%-13s who can still win, both sides: mean %5.0f us   worst %5.0f us\n", name, total / SEARCHES,
           worst);
    return worst < WORST_LIMIT_US;
}

int main(void)
{
    printf("CPU time to take the roll and list the steps, over %d positions each\n", POSITIONS);
    bool met = true;
    for (size_t i = 0; i < variant_count(); i++)
        met &= report_play(variant_at(i), false);
    met &= report_play(variant_find("extreme"), true);
    met &= report_play(variant_find("sade"), true);
    met &= report_hard_position("6bk/6pp/8/1Q1Q1Q2/p7/Pp2Q3/1P6/KN6 w - - 0 1", 5, 6);
    met &= report_hard_position("6n1/4kP2/p7/p3r1pr/P3pP2/8/1K2R1p1/2R3N1 w - - 0 1", 6, 6);
    met &= report_mate_search("standard");
    met &= report_mate_search("dice");
    printf("a mean under %d us and a worst case under %d ms: %s\n", MEAN_LIMIT_US, WORST_LIMIT_US / 1000,
           met ? "met" : "MISSED");
    puts("not held to that limit, a board changed piece by piece for as long as that made it slower:");
    report_hard_position("r4b1k/2N1r3/1pQ4n/1P3Q2/p1N1pr2/PpNq1pQ1/1P1n3p/K1Q2Q2 w - - 0 1", 6, 6);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
