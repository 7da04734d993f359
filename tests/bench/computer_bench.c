/* How long the computer thinks, in each game and with the largest armies, and how much memory that takes. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "tests/support/armies.h"
#include "tests/support/duel.h"

enum { POSITIONS = 24, TURNS_APART = 3, DEAR_POSITION = 4, RANDOM_ARMIES = 12 };

struct timing {
    double total, worst;
    int count;
};

struct row {
    struct timing levels[COMPUTER_LEVELS], draw;
    int positions;
};

static void note(struct timing *timing, double start)
{
    double taken = 1000 * (cpu_seconds() - start);
    timing->total += taken;
    timing->worst = fmax(timing->worst, taken);
    timing->count++;
}

static void time_position(struct row *row, const struct duel *duel)
{
    double start = cpu_seconds();
    computer_accepts_draw(&duel->state, 1);
    note(&row->draw, start);
    int position = row->positions++;
    for (int level = 1; level <= COMPUTER_LEVELS; level++) {
        if ((level == 4 && position % 4) || (level == 5 && position != DEAR_POSITION)) continue;
        struct chosen_turn turn;
        start = cpu_seconds();
        computer_choose(&duel->state, &duel->repetitions, level, duel->seed, NULL, &turn);
        note(&row->levels[level - 1], start);
    }
}

static void play_and_time(void *row, const struct duel *duel, struct chosen_turn *turn)
{
    if (duel->state.turns % TURNS_APART == 0 && ((struct row *)row)->positions < POSITIONS)
        time_position(row, duel);
    computer_choose(&duel->state, &duel->repetitions, 2, duel->seed, NULL, turn);
}

/* With several armies, each game is short and has the next two. */
static void report(const char *label, const struct variant *variant, struct army *const *armies, size_t count)
{
    static struct duel duel;
    struct row row = {0};
    struct duellist timer = {.choose = play_and_time, .context = &row};
    duel.players[0] = duel.players[1] = &timer;
    for (duel.seed = 0; row.positions < POSITIONS; duel.seed++) {
        struct game_setup setup = {0};
        for (size_t colour = 0; count && colour < 2; colour++)
            setup.armies[colour] = armies[(2 * duel.seed + colour) % count];
        duel_start(&duel, variant, count ? &setup : NULL);
        duel_play(&duel, count > 1 || (!count && variant->uses_armies) ? 14 : 36);
    }
    printf("%-22s", label);
    for (int level = 0; level < COMPUTER_LEVELS - 1; level++)
        printf(" %6.1f (%5.1f)", row.levels[level].total / row.levels[level].count, row.levels[level].worst);
    printf(" %7.0f %6.2f (%5.2f)\n", row.levels[COMPUTER_LEVELS - 1].worst, row.draw.total / row.draw.count,
           row.draw.worst);
    fflush(stdout);
}

static void report_armies(const char *label, struct army **armies, size_t count)
{
    report(label, variant_find("evolved"), armies, count);
    for (size_t i = 0; i < count; i++)
        army_free(armies[i]);
}

static void print_memory(const char *moment)
{
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) return;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (!strncmp(line, "VmRSS", 5) || !strncmp(line, "VmHWM", 5)) printf("%-7s %s", moment, line);
    fclose(status);
}

int main(void)
{
    print_memory("before");
    printf("CPU milliseconds a turn: mean (worst) of %d positions, a quarter of them at level 4, one at "
           "level 5\n",
           POSITIONS);
    printf("%-22s %14s %14s %14s %14s %7s %14s\n", "", "level 1", "level 2", "level 3", "level 4", "level 5",
           "draw offer");
    for (size_t i = 0; i < variant_count(); i++)
        report(variant_at(i)->name, variant_at(i), NULL, 0);
    struct army *armies[RANDOM_ARMIES];
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT_OF(armies); i++)
        armies[i] = random_army(&seed);
    report_armies("evolved, random armies", armies, COUNT_OF(armies));
    report_armies("evolved, most routes", (struct army *[]){army_with_most_routes()}, 1);
    report_armies("evolved, most steps", (struct army *[]){army_with_most_steps()}, 1);
    print_memory("after");
    return EXIT_SUCCESS;
}
