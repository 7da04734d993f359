/* Who can never win: FIDE 5.2.2 and 6.9. */
#include "rules/mate_search.h"

#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

#define LOCKED "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1"
#define FORCED_CAPTURE "8/8/8/8/8/5k2/7q/7K w - - 0 1"

static void only_a_hopeless_side_is_ruled_out(void **unused)
{
    (void)unused;
    static const struct {
        const char *variant, *fen;
        bool white_cannot, black_cannot;
    } examples[] = {
        {"standard", NULL, false, false},
        {"standard", LOCKED, true, true},
        {"dice", LOCKED, true, true},
        {"dice-classic", LOCKED, true, true},
        {"extreme", LOCKED, true, true},
        {"chaos", LOCKED, false, false},
        {"sade", LOCKED, false, false},
        {"evolved", NULL, false, false},
        /* Bishops that can never meet an enemy pawn; one that can; a knight; a gap in the wall. */
        {"standard", "2b1k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w - - 0 1", false, false},
        {"standard", "4kb2/8/8/p1p1p1p1/P1P1P1P1/8/8/4KB2 w - - 0 1", true, true},
        {"standard", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4KN2 w - - 0 1", false, false},
        {"standard", "4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w - - 0 1", false, false},
        /* A pawn that can still move, but never pass or take. */
        {"standard", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/2P5/4K3 w - - 0 1", true, true},
        /* En passant opens the wall. */
        {"standard", "4k3/8/p1p1p2p/P1P1P1pP/6P1/8/8/4K3 w - g6 0 1", false, false},
        {"standard", FORCED_CAPTURE, true, true},
        {"dice", FORCED_CAPTURE, true, true},
        {"dice-classic", FORCED_CAPTURE, true, false},
        /* The quiet limit comes before any mate, unless a mate is on the very last turn. */
        {"standard", "5k2/8/8/8/8/8/R2K4/8 b - - 149 101", true, true},
        {"standard", "4k3/8/8/8/8/8/R7/4K3 b - - 145 100", true, true},
        {"standard", "4k3/8/4K3/8/8/8/R7/8 w - - 149 100", false, true},
        {"standard", "4k3/8/8/8/8/8/R7/4K3 b - - 100 100", false, true},
        /* A lone knight mates only with the other side's help. */
        {"standard", "4k3/7p/8/8/8/8/8/4KN2 w - - 0 1", false, false},
    };
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        struct game_state state = state_from(examples[i].variant, examples[i].fen, NULL);
        if (game_proves_no_win(&state, 1) != examples[i].white_cannot ||
            game_proves_no_win(&state, 2) != examples[i].black_cannot)
            fail_msg("example %zu is misjudged", i);
        assert_int_equal(game_proves_dead(&state), examples[i].white_cannot && examples[i].black_cannot);
    }
}

enum { GAMES = 400, LOOKED_BACK = 8, MOST_EVENTS = 300 };

static void nobody_who_went_on_to_win_was_ruled_out(void **unused)
{
    (void)unused;
    unsigned seed = 69, wins = 0;
    for (int game = 0; game < GAMES; game++) {
        const char *name = (const char *[]){"standard", "dice", "dice-classic"}[game % 3];
        struct game_state state = random_state(variant_find(name), 5 + game % 8, &seed), last[LOOKED_BACK];
        int events = 0;
        for (; events < MOST_EVENTS && game_needs(&state) != NEEDS_NOTHING; events++) {
            last[events % LOOKED_BACK] = state;
            play_random_event(&state, &seed, NULL, NULL);
        }
        int winner = game_result(&state).winner;
        wins += winner != 0;
        for (int i = 0; winner && i < LOOKED_BACK && i < events; i++)
            assert_false(game_proves_no_win(&last[i], winner));
    }
    assert_true(wins > GAMES / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_hopeless_side_is_ruled_out),
        cmocka_unit_test(nobody_who_went_on_to_win_was_ruled_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
