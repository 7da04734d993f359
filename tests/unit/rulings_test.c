/* The finer points of the rules, and of the functions in rules/game.h: one example for each. */
#include <stdlib.h>
#include <string.h>

#include "rules/army/army.h"
#include "rules/notation/notation.h"
#include "tests/support/armies.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

#define EACH(example, examples)                                                                              \
    for (const __typeof__(*(examples)) *(example) = (examples); (example) < (examples) + COUNT_OF(examples); \
         (example)++)

static void effects_and_moves_leave_these_positions(void **unused)
{
    (void)unused;
    static const struct {
        const char *variant, *fen, *script, *after;
    } examples[] = {
        {"chaos", "4k3/8/8/8/3p4/8/4P3/7K w - -", "2 e2e4 6 K@e3", "8/8/8/8/3pP3/4k3/8/7K b - - 0 1"},
        {"chaos", "7k/N7/8/8/8/1P6/8/7K w - -", "1", "N6k/8/8/8/1P6/8/8/7K w - - 0 1"},
        {"chaos", "4k1n1/8/8/8/8/8/8/4K3 b - -", "2 g8f6 2 N@f3", "4k3/8/5n2/8/8/5N2/8/4K3 w - - 1 2"},
        {"standard", "4k3/3p4/8/4P3/8/8/8/4K3 b - -", "d7d5", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"},
        /* Only a pawn takes en passant. */
        {"standard", "4k3/3p4/8/4B3/8/8/8/4K3 b - -", "d7d5 e5d6", "4k3/8/3B4/3p4/8/8/8/4K3 b - - 1 2"},
        {"standard", "4k3/8/8/n7/8/8/8/R3K3 w - - 9 1", "a1a5", "4k3/8/8/R7/8/8/8/4K3 b - - 0 1"},
    };
    EACH(example, examples)
    {
        struct game_state state = state_after(example->variant, example->fen, example->script);
        char fen[GAME_FEN_SIZE];
        game_write_fen(&state, fen);
        assert_string_equal(fen, example->after);
    }
}

static void games_end_or_go_on(void **unused)
{
    (void)unused;
    static const struct {
        const char *variant, *fen, *script;
        enum ending ending;
        int winner;
    } examples[] = {
        /* Any other face between the 4s starts their count again. */
        {"chaos", "6k1/8/8/8/8/8/8/1R4K1 w - -", "5 b1b8 g8g7 4 g8h7 4 g8f7 2 b8b1 6 K@h8 h8g8 2 b1b8 g8g7 4",
         ENDING_NONE, 0},
        {"sade", "r5k1/8/8/8/8/8/P7/6K1 w - -", "2 a8a2", ENDING_NAKEDNESS, 1},
        {"sade", "4r1k1/8/8/8/8/8/4N3/4K3 w - -", "4 xe2", ENDING_NAKEDNESS, 1},
        {"sade", "6k1/8/8/8/8/8/8/R5K1 w - -", "", ENDING_NAKEDNESS, 2},
        {"standard", "k7/8/8/8/8/8/8/1N5K w - -", "", ENDING_MATERIAL, 0},
        {"standard", "k7/8/8/8/8/8/8/1B1B3K b - -", "", ENDING_MATERIAL, 0},
        {"standard", "k7/8/8/8/8/8/8/1BB4K w - -", "", ENDING_NONE, 0},
        {"standard", "k7/8/1K6/8/8/8/8/7R w - - 149 1", "h1h8", ENDING_CHECKMATE, 1},
        /* Stalemate in FIDE chess, but the pinned bishop can turn and come back to its file. */
        {"extreme", "r6k/8/8/8/8/B7/2q5/K7 w - -", "", ENDING_NONE, 0},
    };
    EACH(example, examples)
    {
        struct game_state state = state_after(example->variant, example->fen, example->script);
        assert_string_equal(ending_name(game_result(&state).reason), ending_name(example->ending));
        assert_int_equal(game_result(&state).winner, example->winner);
        assert_int_equal(game_draw_claim(&state), ENDING_NONE);
    }
}

/* On a 2-4, Ra4 blocks the only other piece that could go two squares. */
#define BOXED_ROOK "4k3/8/2p5/2P2p2/2R2P2/2P5/P7/4K3 w - -"
#define TWO_PAWNS "4k3/8/8/8/8/8/PP6/4K3 w - -"

static void steps_are_allowed_or_refused(void **unused)
{
    (void)unused;
    static const struct {
        const char *variant, *fen, *script, *step;
        enum refusal_reason reason;
    } examples[] = {
        {"dice", NULL, "", "e2e4", REFUSED_ROLL_FIRST},
        {"dice", "4r1k1/8/8/8/8/8/R7/4K3 w - -", "25", "e1d1", REFUSED_DICE},
        /* The rook is pinned and has no other move, but it may take a king that was left in check. */
        {"dice-classic", "6k1/8/2b5/8/8/8/6R1/7K b - -", "12 14", "g2g8", REFUSED_NOTHING},
        {"chaos", "4k3/p7/8/8/NNNNNNNN/NNNNNNNN/NNNNNNNN/4K3 b - -", "2 a7a6 2", "e1d1", REFUSED_NOTHING},
        {"sade", "6k1/7p/8/n7/8/8/7P/R5K1 w - -", "6 h2h4 5 6 a1a5 5 5", "N@h4", REFUSED_OCCUPIED},
        {"sade", NULL, "1", "e8e5", REFUSED_CANNOT_MOVE_SO},
        {"sade", "8/R3P2k/8/p7/8/8/8/4K3 w - -", "6", "e7e8", REFUSED_GIVES_CHECK},
        {"extreme", NULL, "25", "d1d1", REFUSED_CANNOT_MOVE_SO},
        {"extreme", BOXED_ROOK, "24 c4a4", "a2a3", REFUSED_KING_MUST_STEP},
        {"extreme", BOXED_ROOK, "24 c4a4", "e1e2", REFUSED_NOTHING},
        {"extreme", "4k3/8/8/8/8/8/2PPPP1P/3BK2R w K -", "24", "e1g1", REFUSED_NOTHING},
        {"extreme", TWO_PAWNS, "23 e1e2", "a2a4", REFUSED_NOTHING},
        {"extreme", TWO_PAWNS, "24 a2a4", "e1e2", REFUSED_NOTHING},
        {"extreme", TWO_PAWNS, "24", "a2a3", REFUSED_DEAD_END},
        {"extreme", TWO_PAWNS, "24 e1e2", "a2a3", REFUSED_TOO_SHORT},
        {"extreme", "4k3/8/8/8/8/8/PP6/4K2R w K -", "26 h1h6", "e1e2", REFUSED_NOTHING},
    };
    EACH(example, examples)
    {
        struct game_state state = state_after(example->variant, example->fen, example->script);
        struct step step;
        struct refusal refusal;
        assert_true(step_parse(example->step, &step));
        game_check_step(&state, step, &refusal);
        if (refusal.reason != example->reason)
            fail_msg("%s \"%s\" %s: reason %d", example->variant, example->script, example->step,
                     refusal.reason);
    }
}

static void orders_say_when_only_the_king_can_finish_the_turn(void **unused)
{
    (void)unused;
    struct game_state state = state_after("extreme", BOXED_ROOK, "24 c4a4");
    struct orders orders = game_orders(&state);
    assert_true(orders.king_must_step && orders.pieces_left == 1 && orders.squares_left_max == 1);
    assert_int_equal(orders.movable, square_bit(square_parse("e1")));
}

static void a_malformed_step_is_refused_as_such(void **unused)
{
    (void)unused;
    struct game_state moving = state_after("evolved", NULL, ""),
                      placing = state_after("chaos", NULL, "2 e2e4 2");
    struct refusal refusal;
    const struct step moves[] = {
        step_move(12, SQUARE_COUNT, '\0'), step_move(200, 20, '\0'), {STEP_MOVE, 12, 20, 200, '\0'}};
    EACH(step, moves)
    {
        assert_false(game_check_step(&moving, *step, &refusal));
        assert_int_equal(refusal.reason, REFUSED_WRONG_STEP_TYPE);
    }
    const struct step placements[] = {step_place('p', 40), {STEP_PLACE, 0, 40, NO_SQUARE, 'P'}};
    EACH(step, placements)
    {
        assert_false(game_check_step(&placing, *step, &refusal));
        assert_int_equal(refusal.reason, REFUSED_WRONG_STEP_TYPE);
    }
    assert_false(game_check_step(&placing, step_place('P', 0), &refusal));
    assert_int_equal(refusal.piece, 'p');
}

static void a_right_to_take_en_passant_makes_another_position(void **unused)
{
    (void)unused;
    struct game_state open = state_from("standard", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", NULL),
                      closed = state_from("standard", "4k3/8/8/3pP3/8/8/8/4K3 w - -", NULL);
    assert_int_not_equal(game_position_key(&open), game_position_key(&closed));
}

static void two_knights_or_unlike_bishops_can_still_win(void **unused)
{
    (void)unused;
    static const char *const fens[] = {"k7/8/8/8/8/8/8/1NN4K w - -", "k7/8/8/8/8/8/8/1BB4K w - -"};
    EACH(fen, fens)
    {
        struct game_state state = state_from("standard", *fen, NULL);
        assert_false(game_cannot_win(&state, 1));
    }
}

static void the_royal_piece_and_its_attackers_are_found(void **unused)
{
    (void)unused;
    static const char *const variants[] = {"standard", "evolved"};
    EACH(variant, variants)
    {
        struct game_state state = state_after(*variant, NULL, "e2e4 f7f6");
        struct rule_events events = {0};
        play_events(&state, "d1h5", NULL, &events);
        assert_int_equal(game_endangered(&state), square_bit(square_parse("e8")));
        assert_int_equal(game_royal_attackers(&state, BLACK), square_bit(square_parse("h5")));
        assert_int_equal(events.items[events.count - 1].type == EVENT_CHECK, state.variant->has_check);
        assert_int_equal(game_army_kind(&state, 'k') != NULL, state.variant->uses_armies);
    }
    struct game_state state = state_after("chaos", NULL, "6");
    assert_int_equal(game_orders(&state).movable, square_bit(square_parse("e1")));
}

static void a_game_of_armies_has_its_own_setup_keys_and_house_rules(void **unused)
{
    (void)unused;
    struct game_state first = state_after("evolved", NULL, ""), state;
    const struct army *army = game_army(&first, WHITE);
    assert_int_equal(game_start(&state, first.variant, NULL, NULL), SETUP_NEEDS_ARMIES);
    assert_int_equal(game_start(&state, first.variant, &(struct game_setup){.armies = {army, NULL}}, NULL),
                     SETUP_NEEDS_ARMIES);
    assert_int_equal(game_start(&state, first.variant, &(struct game_setup){.armies = {NULL, army}}, NULL),
                     SETUP_NEEDS_ARMIES);

    state = first;
    state.evolved.haste = 0;
    assert_int_not_equal(game_position_key(&state), game_position_key(&first));

    struct refusal refusal = {0};
    state = state_after("evolved", NULL, "e2e4 f7f6 d1h5 a7a6 h5e8");
    assert_false(game_house(&state, NULL, 0, true, NULL, NULL, &refusal));
    assert_int_equal(refusal.reason, REFUSED_GAME_OVER);
}

static void a_rookie_that_keeps_its_kind_makes_no_progress(void **unused)
{
    (void)unused;
    struct game_state state = state_after("evolved", NULL, "a2a4 b7b5");
    struct rule_events events = {0};
    play_events(&state, "a4b5", NULL, &events);
    assert_int_equal(events.items[1].type, EVENT_CAPTURE);
    play_events(&state, "b8c6 b5b6 h7h6 b6b7 h6h5", NULL, NULL);
    int quiet = state.quiet;
    play_events(&state, "b7b8p", NULL, NULL);
    assert_int_equal(state.quiet, quiet + 1);
}

/* A house ability may bring back what was captured. */
static void a_capture_ends_repetition_unless_house_abilities_are_in_play(void **unused)
{
    (void)unused;
    static struct repetitions repetitions;
    struct army *plain = army_of(army_standard_text());
    struct army *housed = army_of("army H\npiece P Pawn: move forward 2; house Swap 0 \"Swap\"\n"
                                  "piece K King: move all 1; leader\nfront PPPPPPPP\nback PPPPKPPP");
    for (int house_rules = 0; house_rules <= 1; house_rules++) {
        struct game_state state;
        struct game_setup setup = {.armies = {plain, housed}, .house_rules = house_rules};
        assert_int_equal(game_start(&state, variant_for_armies(), &setup, &repetitions), SETUP_OK);
        play_events(&state, "a2a4 b7b5", &repetitions, NULL);
        assert_int_equal(repetitions.count, 3);
        play_events(&state, "a4b5", &repetitions, NULL);
        assert_int_equal(repetitions.count, house_rules ? 4 : 1);
    }
    army_free(plain);
    army_free(housed);
}

static void steps_are_listed_in_byte_order(void **unused)
{
    (void)unused;
    unsigned seed = 1;
    for (size_t i = 0; i < variant_count(); i++) {
        struct game_state state = state_after(variant_at(i)->name, NULL, "");
        for (int event = 0; event < 200 && !state.ending; event++) {
            size_t count;
            struct step *steps = game_all_steps(&state, &count);
            for (size_t j = 1; j < count; j++)
                assert_true(strcmp(step_text(steps[j - 1]).text, step_text(steps[j]).text) < 0);
            free(steps);
            play_random_event(&state, &seed, NULL, NULL);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(effects_and_moves_leave_these_positions),
        cmocka_unit_test(games_end_or_go_on),
        cmocka_unit_test(steps_are_allowed_or_refused),
        cmocka_unit_test(orders_say_when_only_the_king_can_finish_the_turn),
        cmocka_unit_test(a_malformed_step_is_refused_as_such),
        cmocka_unit_test(a_right_to_take_en_passant_makes_another_position),
        cmocka_unit_test(two_knights_or_unlike_bishops_can_still_win),
        cmocka_unit_test(the_royal_piece_and_its_attackers_are_found),
        cmocka_unit_test(a_game_of_armies_has_its_own_setup_keys_and_house_rules),
        cmocka_unit_test(a_rookie_that_keeps_its_kind_makes_no_progress),
        cmocka_unit_test(a_capture_ends_repetition_unless_house_abilities_are_in_play),
        cmocka_unit_test(steps_are_listed_in_byte_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
