/*
 * Seeded matches between the computer's levels, against random play, and against Stockfish.
 *
 *     strength_bench [MATCH [GAME]]
 *
 * With FULL=1 in the environment it plays every game behind the manual's figures; otherwise the first tenth.
 * It fails if a whole confidence interval lies below its target.
 */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "tests/support/stockfish.h"
#include "tests/support/tally.h"

enum { STOCKFISH = -1, STOCKFISH_ELO = 1800, GAMES = 7, QUICK_PART = 10 };

struct match {
    const char *name;
    int level, opponent;
    int budget_divisor;
    int target; /* in percent, or 0 */
    int games[GAMES];
};

static const char *const variants[GAMES] = {"standard", "evolved", "dice", "dice-classic",
                                            "extreme",  "chaos",   "sade"};

/* The dearer a game, the fewer. Without dice a few games are enough to tell two levels apart. */
static const struct match matches[] = {
    {"3-random", 3, RANDOM_PLAY, .target = 90, .games = {40, 40, 40, 40, 40, 60, 30}},
    {"1-random", 1, RANDOM_PLAY, .games = {400, 400, 400, 400, 200, 400, 100}},
    {"2-1", 2, 1, .target = 60, .games = {400, 400, 1000, 1000, 200, 2000, 200}},
    {"3-2", 3, 2, .target = 60, .games = {20, 20, 60, 100, 200, 200, 200}},
    {"4-3", 4, 3, .target = 60, .games = {12, 20, 240, 80, 240, 100, 60}},
    {"5-4-hurried", 5, 4, .budget_divisor = 50, .games = {0, 0, 40, 80, 60, 100, 60}},
    {"5-4", 5, 4, .target = 60, .games = {4, 4, 4, 40, 24, 6, 24}},
    {"3-stockfish", 3, STOCKFISH, .games = {16}},
    {"5-stockfish", 5, STOCKFISH, .target = 50, .games = {6}},
};

static void add_luck(void *luck, const struct game_state *state, int first, int second)
{
    *(double *)luck += luck_of_roll(state, first, second);
}

static struct tally play(const struct match *match, const struct variant *variant, int games,
                         struct duellist *hero, struct duellist *opponent)
{
    static struct duel duel;
    struct tally tally = {0};
    for (int game = 0; game < games; game++) {
        double luck = 0;
        int player = 1 + game % 2;
        duel = (struct duel){.seed = (uint64_t)(10000 * (match - matches) + game),
                             .thrifty = !match->budget_divisor,
                             .on_roll = add_luck,
                             .context = &luck};
        duel.players[player - 1] = hero;
        duel.players[2 - player] = opponent;
        duel_start(&duel, variant, NULL);
        duel_play(&duel, GAME_TURN_LIMIT);
        int winner = game_result(&duel.state).winner;
        tally_add(&tally, !winner ? 0.5 : winner == player, player == 1 ? luck : -luck);
    }
    return tally;
}

static void print_interval(struct interval interval)
{
    printf("  %3.0f%% (%3.0f to %3.0f)", 100 * interval.mean, 100 * interval.low, 100 * interval.high);
}

static bool judge(const struct tally *tally, int target)
{
    struct interval score = tally_score(tally);
    if (target)
        printf("  %d%% %s", target,
               100 * score.low >= target    ? "shown"
               : 100 * score.mean >= target ? "reached"
               : 100 * score.high >= target ? "not reached, within the interval"
                                            : "MISSED");
    puts("");
    fflush(stdout);
    return 100 * score.high >= target;
}

static void print_tally(const char *match, const char *variant, const struct tally *tally, bool has_dice)
{
    printf("%-12s %-13s %5d %5d", match, variant, tally->games, tally->draws);
    print_interval(tally_score(tally));
    if (has_dice)
        print_interval(tally_fair_score(tally));
    else
        printf("%19s", "");
}

static int target_of(const struct match *match, const char *variant)
{
    bool wild = !strcmp(variant, "chaos") || !strcmp(variant, "sade");
    return match->target && match->opponent == RANDOM_PLAY && wild ? 75 : match->target;
}

static bool report_game(const struct match *match, const struct variant *variant, int games,
                        struct tally *pool)
{
    struct stockfish engine;
    struct duellist hero = {.level = match->level, .budget_divisor = match->budget_divisor};
    struct duellist opponent = {.level = match->opponent, .budget_divisor = match->budget_divisor};
    if (match->opponent == STOCKFISH) {
        if (!stockfish_open(&engine, STOCKFISH_ELO)) {
            puts("FAILED: stockfish is not installed");
            return false;
        }
        opponent = (struct duellist){.choose = stockfish_choose, .context = &engine};
    }
    struct tally tally = play(match, variant, games, &hero, &opponent);
    if (match->opponent == STOCKFISH) stockfish_close(&engine);
    if (variant->dice) tally_merge(pool, &tally);
    print_tally(match->name, variant->name, &tally, variant->dice);
    printf(" %7.1f (%6.1f)", 1000 * hero.seconds / hero.turns, 1000 * hero.slowest);
    return judge(&tally, target_of(match, variant->name));
}

static bool report_match(const struct match *match, const char *only)
{
    bool met = true;
    struct tally pool = {0};
    for (size_t i = 0; i < GAMES; i++) {
        /* An even number, so that each side starts as often. */
        int games = getenv("FULL") ? match->games[i] : match->games[i] / QUICK_PART / 2 * 2;
        if (only && strcmp(only, variants[i]) != 0) continue;
        if (games)
            met &= report_game(match, variant_find(variants[i]), games, &pool);
        else if (match->games[i])
            printf("%-12s %-13s SKIPPED without FULL=1\n", match->name, variants[i]);
    }
    if (only || !pool.games) return met;
    print_tally(match->name, "all with dice", &pool, true);
    puts("");
    return met;
}

int main(int count, char **arguments)
{
    printf("%-12s %-13s %5s %5s %18s %18s %16s  %s\n", "match", "game", "games", "draws", "score (95%)",
           "less luck (95%)", "CPU ms (worst)", "target");
    bool met = true, known = false;
    for (size_t i = 0; i < COUNT_OF(matches); i++) {
        if (count > 1 && strcmp(arguments[1], matches[i].name) != 0) continue;
        known = count < 3 || variant_find(arguments[2]);
        met &= report_match(&matches[i], count > 2 ? arguments[2] : NULL);
    }
    if (!known)
        fputs("There is no such match or game. Examples: 3-random, 4-3 chaos, 5-stockfish.\n", stderr);
    return met && known ? EXIT_SUCCESS : EXIT_FAILURE;
}
