/* Each way in which a first position is refused. */
#include "rules/game.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

#define KINGS "4k3/8/8/8/8/8/8/4K3"
#define PASSED "4k3/8/8/8/3pP3/8/8/4K3"

static void each_fault_has_its_code(void **unused)
{
    (void)unused;
    static const struct {
        const char *fen;
        enum setup_fault fault;
    } examples[] = {
        {KINGS " W \u2013 \u2014", SETUP_OK},
        {PASSED " b - e3", SETUP_OK},
        {KINGS " w -", SETUP_FEN_FIELDS},
        {KINGS " w - - 0 1 2", SETUP_FEN_FIELDS},
        {"4k3/7/8/8/8/8/8/4K3 w - -", SETUP_FEN_BOARD},
        {"4k3/08/8/8/8/8/8/4K3 w - -", SETUP_FEN_BOARD},
        {"4k3/9?/8/8/8/8/8/4K3 w - -", SETUP_FEN_BOARD},
        {"4k3/8p?/8/8/8/8/8/4K3 w - -", SETUP_FEN_BOARD},
        {"4k3/8/8/8/8/8/8/4K2 w - -", SETUP_FEN_BOARD},
        {"4k3/z7/8/8/8/8/8/4K3 w - -", SETUP_FEN_LETTER},
        {"4k3/.8/8/8/8/8/8/4K3 w - -", SETUP_FEN_LETTER},
        {KINGS " white - -", SETUP_FEN_SIDE},
        {KINGS " w x -", SETUP_FEN_CASTLING},
        {KINGS " w \u2013K -", SETUP_FEN_CASTLING},
        {KINGS " w - e9", SETUP_FEN_EN_PASSANT},
        {KINGS " w - - x 1", SETUP_FEN_COUNTERS},
        {KINGS " w - - 0 x", SETUP_FEN_COUNTERS},
        {"8/8/8/8/8/8/8/4K3 w - -", SETUP_KINGS},
        {"4k3/8/8/8/8/8/8/P3K3 w - -", SETUP_PAWN_ON_END_RANK},
        {KINGS " w K -", SETUP_CASTLING_PIECE_MOVED},
        {"4k3/8/8/8/8/8/8/3K3R w K -", SETUP_CASTLING_PIECE_MOVED},
        {KINGS " b - e3", SETUP_EN_PASSANT_NO_PAWN},
        {PASSED " w - e3", SETUP_EN_PASSANT_WRONG_SIDE},
        {"4k3/8/8/8/8/8/4R3/4K3 w - -", SETUP_WAITING_SIDE_IN_CHECK},
    };
    for (size_t i = 0; i < sizeof examples / sizeof examples[0]; i++) {
        enum setup_fault fault = game_check_fen(variant_plain_chess(), examples[i].fen);
        if (fault != examples[i].fault)
            fail_msg("%s: %s", examples[i].fen, fault ? setup_fault_diagnostic(fault) : "accepted");
    }
    assert_int_equal(game_check_fen(variant_find("sade"), "4k3/8/8/8/8/8/4R3/4K3 b - -"),
                     SETUP_MOVER_IN_CHECK);
    assert_int_equal(game_check_fen(variant_for_armies(), KINGS " w - -"), SETUP_TAKES_NO_FEN);
}

static void a_huge_halfmove_count_does_not_wrap(void **unused)
{
    (void)unused;
    struct game_state state = state_from("standard", "4k3/8/8/8/8/8/8/R3K3 w - - 65536 1", NULL);
    assert_int_equal(game_result(&state).reason, ENDING_QUIET);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_has_its_code),
        cmocka_unit_test(a_huge_halfmove_count_does_not_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
