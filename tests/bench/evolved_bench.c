/* CPU time to read an army, to list the steps of a position, and to look for a quick win. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "rules/games/evolved.h"
#include "tests/support/armies.h"

enum { MOST_STEPS = 65536, TRIES = 3 };

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double time_parsing(const struct army *army)
{
    enum { ROUNDS = 200 };
    double start = microseconds();
    for (int i = 0; i < ROUNDS; i++)
        army_free(army_of(army->text));
    return (microseconds() - start) / ROUNDS;
}

/* The least of a few tries, so that an interruption is not taken for a slow position. */
static double time_listing(const struct game_state *state, struct step *steps, size_t *count)
{
    double least = 0;
    for (int i = 0; i < TRIES; i++) {
        double start = microseconds();
        *count = game_list_steps(state, steps, MOST_STEPS);
        double spent = microseconds() - start;
        if (i == 0 || spent < least) least = spent;
    }
    return least;
}

/* Captures are mostly passed over, since full boards are the slow ones. */
static struct step choose(const struct game_state *state, const struct step *steps, size_t count,
                          unsigned *seed)
{
    struct step step = steps[(size_t)rand_r(seed) % count];
    for (int i = 0; i < 50 && (step.shot != NO_SQUARE || game_piece_at(state, step.to)); i++)
        step = steps[(size_t)rand_r(seed) % count];
    return step;
}

static void measure(struct army *army, int positions)
{
    static struct step steps[MOST_STEPS];
    struct game_state state = {0};
    unsigned seed = 1;
    double total = 0, worst = 0;
    size_t most = 0, count;
    for (int i = 0; i < positions; i++) {
        if (game_needs(&state) == NEEDS_NOTHING)
            game_start(&state, variant_find("evolved"), &(struct game_setup){.armies = {army, army}}, NULL);
        double spent = time_listing(&state, steps, &count);
        total += spent;
        if (spent > worst) worst = spent;
        assert(count > 0 && count <= MOST_STEPS);
        if (count > most) most = count;
        game_step_unchecked(&state, choose(&state, steps, count, &seed), NULL, NULL);
    }
    double start = microseconds();
    evolved_find_quick_win(army, army, false);
    double searching = microseconds() - start;
    printf("%-20s %6zu %9.1f %9.1f %9.1f %10zu %10.0f\n", army->name, strlen(army->text), time_parsing(army),
           total / positions, worst, most, searching);
    army_free(army);
}

int main(void)
{
    printf("Each army against itself; times are microseconds of CPU.\n");
    printf("%-20s %6s %9s %9s %9s %10s %10s\n", "army", "bytes", "reading", "list mean", "worst",
           "most steps", "quick win");
    for (size_t i = 0; i < SHIPPED_ARMIES; i++)
        measure(army_of(army_shipped(i)->text), 100000);
    measure(army_with_most_routes(), 1000);
    measure(army_with_most_steps(), 1000);
    return 0;
}
