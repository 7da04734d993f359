/* Each illegal step gets its own reason, with the figures that the words for it need. */
#include "rules/notation/notation.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

struct example {
    const char *variant, *fen, *events, *typed;
    enum refusal_reason reason;
    const char *other_square;
    int needed, pieces_left, squares_left;
};

#define PIN "4r1k1/8/8/8/8/8/4N2P/4K3 w - - 0 1"
#define CHECK "4r1k1/8/8/8/8/8/7P/4K2R w K - 0 1"
#define CASTLES "3r2k1/8/8/8/8/8/7P/R3K2R w KQ - 0 1"
#define PROMOTES "7k/4P3/8/8/8/8/8/K7 w - - 0 1"
#define ROOKS "r5k1/7p/8/8/8/8/7P/1R2K3 w - - 0 1"

static const struct example examples[] = {
    {"standard", NULL, "f2f3 e7e5 g2g4 d8h4", "a3", .reason = REFUSED_GAME_OVER},
    {"dice", NULL, "", "e4", .reason = REFUSED_ROLL_FIRST},
    {"standard", NULL, "", "N@f3", .reason = REFUSED_WRONG_STEP_TYPE},
    {"standard", PIN, "", "Qd4", .reason = REFUSED_NO_SUCH_PIECE},
    {"standard", NULL, "", "e3e4", .reason = REFUSED_NO_PIECE},
    {"standard", NULL, "", "e7 e5", .reason = REFUSED_NOT_YOURS},
    {"standard", NULL, "", "e5", .reason = REFUSED_CANNOT_MOVE_SO},
    {"standard", NULL, "", "exd3", .reason = REFUSED_PAWN_NEEDS_VICTIM},
    {"standard", NULL, "", "Nd2", REFUSED_OWN_PIECE_THERE, .other_square = "d2"},
    {"standard", NULL, "", "Bc4", REFUSED_BLOCKED, .other_square = "e2"},
    {"standard", NULL, "a2a4", "a8a1", REFUSED_BLOCKED, .other_square = "a7"},
    {"standard", NULL, "e2e4 e7e5", "e5", REFUSED_BLOCKED, .other_square = "e5"},
    {"standard", NULL, "e2e4 d7d5 e4e5 a7a6", "exd6", REFUSED_EN_PASSANT_CLOSED, .other_square = "d5"},
    {"standard", PIN, "", "Nc3", REFUSED_PINNED, .other_square = "e8"},
    {"standard", CHECK, "", "h3", REFUSED_IN_CHECK, .other_square = "e8"},
    {"standard", CHECK, "", "Ke2", REFUSED_INTO_CHECK, .other_square = "e8"},
    {"standard", CHECK, "", "O-O", REFUSED_CASTLING_IN_CHECK, .other_square = "e8"},
    {"standard", CHECK, "", "O-O-O", .reason = REFUSED_CASTLING_RIGHT},
    {"standard", NULL, "", "O-O-O", REFUSED_CASTLING_BLOCKED, .other_square = "d1"},
    {"standard", CASTLES, "", "O-O-O", REFUSED_CASTLING_ATTACKED, .other_square = "d8"},
    {"standard", PROMOTES, "", "e8=K", .reason = REFUSED_PROMOTION_INVALID},
    {"standard", NULL, "", "e4=Q", .reason = REFUSED_NOT_A_PROMOTION},
    {"standard", NULL, "", "e2e4xd7", .reason = REFUSED_NO_RANGED_TAKE},

    {"dice", NULL, "25", "Nf3", REFUSED_DICE, .needed = 4},
    {"dice-classic", NULL, "15", "nf3", REFUSED_DICE, .needed = 2},
    {"dice", CASTLES, "55", "O-O", REFUSED_CASTLING_DICE, .needed = 1},

    {"extreme", NULL, "25", "Nf3", REFUSED_DICE, .needed = 3},
    {"extreme", NULL, "25 e2e4", "e5", .reason = REFUSED_ALREADY_MOVED},
    {"extreme", NULL, "22", "e4", REFUSED_TOO_FAR, .needed = 2, .pieces_left = 2, .squares_left = 1},
    {"extreme", NULL, "25 e2e4", "Qh5", REFUSED_TOO_FAR, .needed = 4, .pieces_left = 1, .squares_left = 3},
    {"extreme", NULL, "25 e2e4", "a4", REFUSED_TOO_SHORT, .needed = 2, .pieces_left = 1, .squares_left = 3},
    {"extreme", NULL, "25", "h3", REFUSED_DEAD_END, .pieces_left = 1, .squares_left = 4},
    {"extreme", NULL, "25", "Qd4", .reason = REFUSED_BLOCKED},
    {"extreme", NULL, "25 e2e4", "f1f4", .reason = REFUSED_CANNOT_MOVE_SO},
    {"extreme", CASTLES, "23", "O-O", REFUSED_CASTLING_COST, .needed = 4, .pieces_left = 2,
     .squares_left = 3},
    {"extreme", "6k1/8/5Q2/8/8/8/7P/4K3 w - - 0 1", "12", "Qg8", REFUSED_KING_CAPTURE, .other_square = "g8"},

    {"chaos", NULL, "2 g1f3 2", "e7e5", .reason = REFUSED_WRONG_STEP_TYPE},
    {"chaos", NULL, "2 g1f3 2", "Q@f6", .reason = REFUSED_WRONG_PIECE},
    {"chaos", NULL, "2 g1f3 2", "e7", REFUSED_OCCUPIED, .other_square = "e7"},
    {"chaos", NULL, "2 g1f3 2", "e4", .reason = REFUSED_WRONG_HALF},
    {"chaos", ROOKS, "2 h2h3 2", "b8", .reason = REFUSED_PAWN_ON_BACK_RANK},
    {"chaos", ROOKS, "6", "a4", REFUSED_INTO_CHECK, .other_square = "a8"},

    {"sade", NULL, "1", "e4", .reason = REFUSED_MOVE_OPPONENTS},
    {"sade", NULL, "1", "Nf3", .reason = REFUSED_MOVE_OPPONENTS},
    {"sade", NULL, "2 e7e5", "e4", .reason = REFUSED_ALREADY_MOVED},
    {"sade", ROOKS, "1", "Kf8", .reason = REFUSED_OPPONENTS_KING},
    {"sade", ROOKS, "1", "Re8", REFUSED_GIVES_CHECK, .other_square = "e8"},
    {"sade", "6k1/7p/r7/7P/8/8/8/1R2K3 w - - 0 1", "2", "Rh6", REFUSED_DEAD_END, .pieces_left = 1},
    {"sade", NULL, "4", "e1", .reason = REFUSED_REMOVE_KING},
    {"sade", NULL, "4", "e7", .reason = REFUSED_NOT_YOURS},
    {"sade", PIN, "4", "e2", REFUSED_REMOVAL_EXPOSES, .other_square = "e8"},
    {"sade", NULL, "6", "a3", .reason = REFUSED_NOT_BESIDE_KING},
    {"sade", NULL, "6 e2e4", "Qe2", .reason = REFUSED_STAYS_BESIDE_KING},
    {"sade", "rn4k1/7p/8/8/8/8/7P/R3K3 w - - 0 1", "6 a1a8 1 h2h3 5", "R@e4", REFUSED_GIVES_CHECK,
     .other_square = "e4"},

    {"evolved", NULL, "", "O-O", .reason = REFUSED_NO_CASTLING},
};

static void each_refusal_has_its_reason_and_figures(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < sizeof examples / sizeof examples[0]; i++) {
        const struct example *example = &examples[i];
        struct game_state state = state_after(example->variant, example->fen, example->events);
        const char *cursor = example->typed;
        struct refusal refusal = step_read(&state, &cursor).refusal;
        int other_square = example->other_square ? square_parse(example->other_square) : NO_SQUARE;
        if (refusal.reason != example->reason || refusal.other_square != other_square ||
            refusal.needed != example->needed || refusal.pieces_left != example->pieces_left ||
            refusal.squares_left != example->squares_left)
            fail_msg("%s \"%s\": reason %d, other square %d, figures %d %d %d", example->variant,
                     example->typed, refusal.reason, refusal.other_square, refusal.needed,
                     refusal.pieces_left, refusal.squares_left);
    }
}

static void a_refused_event_changes_nothing(void **unused)
{
    (void)unused;
    struct game_state state = state_after("dice", NULL, "25");
    struct rule_events events = {0};
    uint8_t before[GAME_STATE_SAVE_MAX], after[GAME_STATE_SAVE_MAX];
    size_t length = game_save(&state, NULL, before);
    assert_false(game_step(&state, step_move(6, 21, '\0'), NULL, &events, NULL));
    assert_false(game_step(&state, step_move(200, 21, '\0'), NULL, &events, NULL));
    assert_false(game_roll(&state, 4, 4, NULL, &events));
    assert_false(game_house(&state, NULL, 0, true, NULL, &events, NULL));
    assert_int_equal(game_save(&state, NULL, after), length);
    assert_memory_equal(before, after, length);
    assert_int_equal(events.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_refusal_has_its_reason_and_figures),
        cmocka_unit_test(a_refused_event_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
