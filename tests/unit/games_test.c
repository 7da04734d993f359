/* The rules of the games with standard pieces, one example at a time. */
#include <sodium.h>
#include <string.h>

#include "rules/notation/notation.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

#define SHUFFLE "g1f3 g8f6 f3g1 f6g8 "

static struct repetitions repetitions;

static struct game_state play(const char *variant, const char *fen, const char *script)
{
    struct game_state state = state_from(variant, fen, &repetitions);
    play_events(&state, script, &repetitions, NULL);
    return state;
}

static void each_game_ends_in_each_of_its_ways(void **unused)
{
    (void)unused;
    static const struct {
        const char *variant, *fen, *script, *reason;
        int winner;
    } examples[] = {
        {"standard", NULL, "f2f3 e7e5 g2g4 d8h4", "checkmate", 2},
        {"standard", "k7/8/8/1Q6/8/8/8/7K w - -", "b5b6", "stalemate", 0},
        {"standard", "k7/8/8/8/8/8/1r6/2B4K w - -", "c1b2", "material", 0},
        {"standard", NULL, SHUFFLE SHUFFLE SHUFFLE SHUFFLE, "repetition", 0},
        {"standard", "k7/8/8/8/8/8/8/6RK w - - 149 1", "g1g2", "quiet", 0},
        {"dice", NULL, "55 f2f3 55 e7e5 55 g2g4 66 d8h4", "checkmate", 2},
        {"dice-classic", NULL, "11 e2e4 11 f7f6 55 d1h5 23 56 h5e8", "king-captured", 1},
        {"extreme", "k7/8/8/8/8/8/6PP/r6K w - -", "16", "checkmate", 2},
        {"extreme", "k7/8/1Q6/8/8/8/8/7K b - -", "", "stalemate", 0},
        {"chaos", "6k1/R7/8/8/8/8/r7/6K1 w - -", "1", "mutual-check", 0},
        {"chaos", "6k1/8/8/8/8/8/8/1R4K1 w - -", "5 b1b8 g8g7 4 g8h7 4 g8f7 4", "rewind", 0},
        {"chaos", "krrrrrrr/r7/8/8/8/8/P7/K7 w - -", "6", "no-refuge", 2},
        {"sade", "r5k1/8/8/8/8/8/5PPP/6K1 w - -", "1 a8a1", "sacrifice", 1},
        {"sade", "6k1/5ppp/8/8/8/8/8/R5K1 w - -", "6 a1a8", "mercy", 2},
        {"sade", "6k1/7p/8/8/8/8/8/R5K1 w - -", "4 xa1", "nakedness", 1},
        {"sade", "6k1/8/8/8/p7/P7/2q4P/K7 w - -", "4 xh2", "sweet-stalemate", 1},
        {"sade", "6k1/7p/8/8/8/8/8/R5K1 w - -", "3", "impossibility", 2},
    };
    for (size_t i = 0; i < sizeof examples / sizeof examples[0]; i++) {
        struct game_state state = play(examples[i].variant, examples[i].fen, examples[i].script);
        assert_string_equal(ending_name(game_result(&state).reason), examples[i].reason);
        assert_int_equal(game_result(&state).winner, examples[i].winner);
    }
}

static void passes_count_toward_the_limit_on_length(void **unused)
{
    (void)unused;
    struct game_state state = play("sade", NULL, "");
    for (int turn = 0; turn < GAME_TURN_LIMIT; turn++)
        assert_true(game_roll(&state, 5, 0, &repetitions, NULL));
    assert_int_equal(game_result(&state).reason, ENDING_LENGTH);
    assert_int_equal(game_result(&state).winner, 0);
}

static enum ending claim_after(const char *variant, const char *fen, const char *script)
{
    struct game_state state = play(variant, fen, script);
    return game_draw_claim(&state);
}

static void a_draw_may_be_claimed_at_the_third_repetition_or_after_100_quiet_turns(void **unused)
{
    (void)unused;
    assert_int_equal(claim_after("standard", NULL, SHUFFLE), ENDING_NONE);
    assert_int_equal(claim_after("standard", NULL, SHUFFLE SHUFFLE), ENDING_REPETITION);
    assert_int_equal(claim_after("standard", NULL, SHUFFLE SHUFFLE "e2e4"), ENDING_NONE);
    assert_int_equal(claim_after("dice", NULL, "11 11 11 11 11 11"), ENDING_NONE);
    assert_int_equal(claim_after("dice", "k7/7p/8/8/8/8/8/6RK w - - 99 1", "66"), ENDING_NONE);
    assert_int_equal(claim_after("dice", "k7/7p/8/8/8/8/8/6RK w - - 99 1", "22 g1g2 11"), ENDING_QUIET);
    assert_int_equal(claim_after("sade", "k7/7p/8/8/8/8/8/6RK w - - 120 1", ""), ENDING_NONE);
}

static void positions_that_cannot_come_again_are_forgotten(void **unused)
{
    (void)unused;
    play("standard", NULL, SHUFFLE);
    assert_int_equal(repetitions.count, 5);
    play("standard", NULL, SHUFFLE "e2e4");
    assert_int_equal(repetitions.count, 1);
}

static void only_a_hopeless_player_cannot_win(void **unused)
{
    (void)unused;
    static const struct {
        const char *variant, *fen;
        bool white_cannot;
    } examples[] = {
        {"standard", "k7/p7/8/8/8/8/8/7K w - -", true},  {"standard", "k7/p7/8/8/8/8/8/6NK w - -", false},
        {"standard", "kq6/8/8/8/8/8/8/6NK w - -", true}, {"dice", "kr6/8/8/8/8/8/8/6BK w - -", true},
        {"dice", "kn6/8/8/8/8/8/8/6BK w - -", false},    {"dice-classic", "kr6/8/8/8/8/8/8/6BK w - -", false},
        {"extreme", "k7/p7/8/8/8/8/8/7K w - -", true},   {"chaos", "k7/p7/8/8/8/8/8/7K w - -", false},
        {"sade", "k7/p7/8/8/8/8/8/6NK w - -", false},
    };
    for (size_t i = 0; i < sizeof examples / sizeof examples[0]; i++) {
        struct game_state state = play(examples[i].variant, examples[i].fen, "");
        assert_int_equal(game_cannot_win(&state, 1), examples[i].white_cannot);
        assert_false(game_cannot_win(&state, 2));
    }
}

static struct orders orders_after(const char *variant, const char *fen, const char *script)
{
    struct game_state state = play(variant, fen, script);
    return game_orders(&state);
}

static void orders_say_what_the_roll_asks_and_why(void **unused)
{
    (void)unused;
    static const struct {
        const char *variant, *fen, *script;
        enum order_type type;
        enum rule_cause cause;
    } examples[] = {
        {"dice", NULL, "", ORDER_NONE, CAUSE_NONE},
        {"dice", NULL, "45", ORDER_MOVE_KINDS, CAUSE_NONE},
        {"dice", NULL, "55 e2e4 55 f7f6 66 d1h5 22", ORDER_MOVE, CAUSE_IN_CHECK},
        {"dice-classic", NULL, "44", ORDER_MOVE, CAUSE_DOUBLE},
        {"chaos", NULL, "1", ORDER_MOVE, CAUSE_AFTER_EFFECT},
        {"chaos", NULL, "2 e2e4 2", ORDER_PLACE, CAUSE_NONE},
        {"chaos", NULL, "6", ORDER_TELEPORT, CAUSE_NONE},
        {"chaos", "6k1/8/8/8/8/8/8/1R4K1 w - -", "5 b1b8", ORDER_MOVE, CAUSE_IN_CHECK},
        {"chaos", "6k1/8/8/8/8/8/8/1R4K1 w - -", "5 b1b8 g8g7 4", ORDER_MOVE, CAUSE_HANDED_BACK},
        {"sade", NULL, "3", ORDER_SERIES, CAUSE_NONE},
        {"sade", "6k1/7p/8/8/8/8/8/R5K1 w - -", "2", ORDER_SERIES, CAUSE_OPPONENT_CANNOT_MOVE},
        {"sade", NULL, "4", ORDER_REMOVE, CAUSE_NONE},
        {"sade", NULL, "4 xa2", ORDER_MOVE, CAUSE_AFTER_EFFECT},
        {"sade", NULL, "6", ORDER_SCATTER, CAUSE_NONE},
        {"sade", "6k1/7p/8/8/8/8/8/R5K1 w - -", "6", ORDER_MOVE, CAUSE_NOTHING_BESIDE_KING},
        {"sade", "6k1/8/8/8/8/7p/7P/6K1 w - -", "6", ORDER_MOVE, CAUSE_NONE_CAN_LEAVE},
    };
    for (size_t i = 0; i < sizeof examples / sizeof examples[0]; i++) {
        struct orders orders = orders_after(examples[i].variant, examples[i].fen, examples[i].script);
        assert_int_equal(orders.type, examples[i].type);
        assert_int_equal(orders.cause, examples[i].cause);
    }
    assert_string_equal(orders_after("dice", NULL, "45").letters, "NP");
    assert_int_equal(orders_after("dice", NULL, "41").movable, square_bit(1) | square_bit(6));
    assert_int_equal(orders_after("sade", NULL, "3 e7e5").colour, BLACK);
    assert_int_equal(orders_after("sade", NULL, "3 e7e5").pieces_left, 2);
}

static void extreme_orders_count_what_is_left(void **unused)
{
    (void)unused;
    struct orders orders = orders_after("extreme", NULL, "35 g1f3");
    assert_true(orders.knights_may_move && !orders.cut_short);
    assert_int_equal(orders.pieces_left, 2);
    assert_int_equal(orders.squares_left_min, 2);
    assert_int_equal(orders.squares_left_max, 4);

    orders = orders_after("extreme", NULL, "16");
    assert_true(orders.cut_short);
    assert_int_equal(orders.squares, 2);
    assert_int_equal(orders.squares_rolled, 6);
}

static void extreme_orders_offer_the_kings_lesser_turn(void **unused)
{
    (void)unused;
    struct orders orders = orders_after("extreme", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "15");
    assert_true(orders.squares_left_min == 5 && !orders.king_must_step);
    assert_true(orders.with_king.pieces == 1 && orders.with_king.squares_max == 1);

    static const char two_pawns[] = "4k3/8/8/8/8/8/PP6/4K3 w - - 0 1";
    orders = orders_after("extreme", two_pawns, "24");
    assert_true(orders.pieces_left == 2 && orders.squares_left_max == 4);
    assert_true(orders.with_king.pieces == 2 && orders.with_king.squares_max == 3);
    orders = orders_after("extreme", two_pawns, "24 e1e2");
    assert_true(orders.squares_left_max == 2 && !orders.with_king.pieces && !orders.king_must_step);
    assert_int_equal(orders_after("extreme", two_pawns, "23").with_king.pieces, 0);
}

/* The last thing that the events told, before any word of check. */
static struct rule_event last_event(const char *variant, const char *fen, const char *script)
{
    struct rule_events events = {0};
    struct game_state state = state_from(variant, fen, NULL);
    play_events(&state, script, NULL, &events);
    while (events.items[events.count - 1].type == EVENT_CHECK)
        events.count--;
    return events.items[events.count - 1];
}

static void passes_and_idle_effects_are_told_with_their_cause(void **unused)
{
    (void)unused;
    assert_int_equal(last_event("dice", NULL, "12").cause, CAUSE_NO_MOVE_OF_KIND);
    assert_int_equal(last_event("extreme", "k7/8/8/8/8/8/2q5/K6N w - -", "12").cause, CAUSE_NO_STEP);
    assert_int_equal(last_event("sade", NULL, "5").cause, CAUSE_NOTHING_TO_RETURN);
    assert_int_equal(last_event("chaos", NULL, "4").cause, CAUSE_NO_LAST_MOVE);
    assert_int_equal(last_event("chaos", NULL, "6 K@e3 e3e4 5").cause, CAUSE_LAST_MOVE_BY_KING);
    assert_int_equal(last_event("chaos", "6k1/R7/8/8/8/8/8/6K1 w - -", "1").type, EVENT_CUT_BY_CHECK);
    assert_int_equal(last_event("chaos", NULL, "3").number, 2);
}

static void a_rewind_that_hands_the_turn_back_reopens_en_passant(void **unused)
{
    (void)unused;
    struct game_state state = play("chaos", "8/8/8/3k4/3p4/8/4P3/4K3 w - -", "2 e2e4 d4e3 4");
    char fen[GAME_FEN_SIZE];
    game_write_fen(&state, fen);
    assert_string_equal(fen, "8/8/8/3k4/3pP3/8/8/4K3 b - e3 0 2");
}

static void a_fen_is_read_as_people_paste_it(void **unused)
{
    (void)unused;
    struct game_state state = play("standard", "\ufeff r3k3/8/8/8/8/8/8/4K2R\u00a0B  qK \u2014 7 31\r\n", "");
    char fen[GAME_FEN_SIZE];
    game_write_fen(&state, fen);
    assert_string_equal(fen, "r3k3/8/8/8/8/8/8/4K2R b Kq - 7 1");
}

/* Games in progress are stored, so what an earlier release wrote must go on loading, with the same keys. */
static void the_saved_form_never_changes(void **unused)
{
    (void)unused;
    static const char stored[] = "01056368616f73ffef001000000000000000000001ffff00ef00100001ff004200000000"
                                 "000042240000000000002481000000000000810800000000000008100000000000001000"
                                 "00000000000000010f1401020200010000000001000001001000000c1c00060f40000000"
                                 "0000000000020014fa611474955f253c83b845cfa933c0";
    static uint8_t bytes[GAME_SAVE_MAX];
    char written[2 * sizeof stored];
    struct game_state state = play("chaos", NULL, "2 e2e4 2 P@a6");
    size_t length = game_save(&state, &repetitions, bytes);
    sodium_bin2hex(written, sizeof written, bytes, length);
    assert_memory_equal(written, "0201", 4);
    assert_string_equal(written + 4, stored + 2);

    uint8_t first_version[sizeof stored / 2];
    sodium_hex2bin(first_version, sizeof first_version, stored, strlen(stored), NULL, NULL, NULL);
    assert_null(game_load(&state, &repetitions, first_version, sizeof first_version, NULL));
    assert_int_equal(game_save(&state, &repetitions, bytes), length);
    assert_memory_equal(bytes + 2, first_version + 1, length - 2);
    assert_int_equal(state.edition, EDITION_FIRST);

    assert_null(game_load(&state, NULL, bytes, length, NULL));
    bytes[0]++;
    assert_non_null(strstr(game_load(&state, NULL, bytes, length, NULL), "newer version"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_ends_in_each_of_its_ways),
        cmocka_unit_test(passes_count_toward_the_limit_on_length),
        cmocka_unit_test(a_draw_may_be_claimed_at_the_third_repetition_or_after_100_quiet_turns),
        cmocka_unit_test(positions_that_cannot_come_again_are_forgotten),
        cmocka_unit_test(only_a_hopeless_player_cannot_win),
        cmocka_unit_test(orders_say_what_the_roll_asks_and_why),
        cmocka_unit_test(extreme_orders_count_what_is_left),
        cmocka_unit_test(extreme_orders_offer_the_kings_lesser_turn),
        cmocka_unit_test(passes_and_idle_effects_are_told_with_their_cause),
        cmocka_unit_test(a_rewind_that_hands_the_turn_back_reopens_en_passant),
        cmocka_unit_test(a_fen_is_read_as_people_paste_it),
        cmocka_unit_test(the_saved_form_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
