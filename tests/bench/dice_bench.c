/* What a roll costs the host, beside walking the chain from its secret end, and what verifying costs. */
#include <sodium.h>
#include <stdio.h>
#include <time.h>

#include "daemon/text/verdicts/verdicts.h"
#include "tests/support/random_game.h"

enum { CHAINS = 100, GAMES_OF_EACH = 20 };

static double cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static bool time_rolls(void)
{
    static const struct key_generation keys = {.chain_secret = {1}};
    static struct chain chains[CHAINS];
    struct link commitment;
    double start = cpu_microseconds();
    for (int i = 0; i < CHAINS; i++)
        chain_create(&keys, &chains[i], &commitment);
    printf("%-36s %8.1f µs\n", "a new chain (one whole walk)", (cpu_microseconds() - start) / CHAINS);

    struct roll roll;
    start = cpu_microseconds();
    for (int i = 0; i < CHAINS; i++)
        for (unsigned number = 1; number <= CHAIN_LENGTH; number++)
            if (!roll_make(&keys, &chains[i], number, "discord:1453012345678901234", 2, &roll)) return false;
    printf("%-36s %8.1f µs\n", "a roll, from checkpoints (mean)",
           (cpu_microseconds() - start) / CHAINS / CHAIN_LENGTH);
    return true;
}

static bool time_verifying(const struct variant *variant)
{
    double spent = 0;
    int turns = 0;
    bool good = true;
    for (uint64_t seed = 0; good && seed < GAMES_OF_EACH; seed++) {
        struct random_game *game = random_game_play(variant, seed, GAME_TURN_LIMIT);
        record_write_closing(&game->record, &game->keys);
        struct buffer report = {0};
        struct problem problem;
        double start = cpu_microseconds();
        good = verify_game(buffer_bytes(&game->record), NULL, &report, &problem, NULL);
        spent += cpu_microseconds() - start;
        turns += game->state.turns;
        buffer_free(&report);
        random_game_free(game);
    }
    printf("verifying %-26s %8.1f µs a turn\n", variant->name, spent / turns);
    return good;
}

int main(void)
{
    bool good = sodium_init() >= 0 && time_rolls();
    for (size_t i = 0; good && i < variant_count(); i++)
        good = time_verifying(variant_at(i));
    return !good;
}
