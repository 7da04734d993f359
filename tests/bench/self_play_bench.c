/*
 * What each game is like between equals: the first player's score, draws, length and ways of ending.
 *
 *     self_play_bench [LEVEL]
 *
 * With FULL=1 in the environment it plays every game behind the manual's figures; otherwise the first tenth.
 */
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "tests/support/duel.h"
#include "tests/support/tally.h"

enum { MOST_GAMES = 600, QUICK_PART = 10, FIRST_SEED = 1000000, SHORT_GAME = 6 };

static const struct {
    int level, games;
} series[] = {{2, MOST_GAMES}, {COMPUTER_USUAL_LEVEL, 40}};

struct census {
    struct tally first_player;
    int lengths[MOST_GAMES], endings[ENDING_COUNT];
    int short_games;
};

static void take_census(struct census *census, const struct variant *variant, int level, int games)
{
    static struct duel duel;
    struct duellist computer = {.level = level};
    for (int game = 0; game < games; game++) {
        duel =
            (struct duel){.players = {&computer, &computer}, .seed = (uint64_t)(level * FIRST_SEED + game)};
        duel_start(&duel, variant, NULL);
        duel_play(&duel, GAME_TURN_LIMIT);
        struct game_result result = game_result(&duel.state);
        tally_add(&census->first_player, !result.winner ? 0.5 : result.winner == 1, 0);
        census->endings[result.reason]++;
        census->lengths[game] = duel.turns_begun;
        census->short_games += duel.turns_begun <= SHORT_GAME;
    }
}

static int by_length(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void report(const struct variant *variant, int level, int games)
{
    struct census census = {0};
    take_census(&census, variant, level, games);
    qsort(census.lengths, (size_t)games, sizeof *census.lengths, by_length);
    struct interval score = tally_score(&census.first_player);
    printf("%-13s %5d %5d  %3.0f%% (%2.0f to %3.0f) %5.0f%% %4d (%3d to %3d) %5.1f%% ", variant->name, level,
           games, 100 * score.mean, 100 * score.low, 100 * score.high,
           100.0 * census.first_player.draws / games, census.lengths[games / 2], census.lengths[games / 10],
           census.lengths[games - 1 - games / 10], 100.0 * census.short_games / games);
    for (enum ending ending = ENDING_NONE; ending < ENDING_COUNT; ending++)
        if (census.endings[ending])
            printf(" %s %.1f%%", ending_name(ending), 100.0 * census.endings[ending] / games);
    puts("");
    fflush(stdout);
}

int main(int count, char **arguments)
{
    printf("Turns: both players' together, the median and the middle 80%%. Short: over within %d turns.\n",
           SHORT_GAME);
    printf("%-13s %5s %5s %17s %6s %17s %6s  %s\n", "game", "level", "games", "player 1 (95%)", "draws",
           "turns", "short", "endings");
    for (size_t i = 0; i < COUNT_OF(series); i++) {
        if (count > 1 && strtol(arguments[1], NULL, 10) != series[i].level) continue;
        for (size_t index = 0; index < variant_count(); index++)
            report(variant_at(index), series[i].level, series[i].games / (getenv("FULL") ? 1 : QUICK_PART));
    }
    return EXIT_SUCCESS;
}
