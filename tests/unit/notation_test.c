/* Steps as people type them, and as we print them. */
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "common/lookalikes.h"
#include "rules/notation/notation.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

#define CASTLES "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
#define PROMOTES "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1"
#define B_FILE "4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1"
#define KNIGHTS "4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1"

/* Plays a message out, and tells what each part of it was taken for. */
static void tell_readings(struct game_state state, const char *message, struct buffer *told)
{
    static const char *const verdicts[] = {[READ_AMBIGUOUS] = "which",
                                           [READ_PROMOTION] = "promote",
                                           [READ_REFUSED] = "refused",
                                           [READ_NOT_A_STEP] = "talk",
                                           [READ_OFFER] = "offer"};
    for (struct reading reading; (reading = step_read(&state, &message)).type != READ_END;) {
        buffer_format(told, "%s%s", told->length ? " " : "",
                      reading.type == READ_STEP ? step_text(reading.step).text : verdicts[reading.type]);
        for (size_t i = 0; reading.type != READ_STEP && i < reading.candidate_count; i++)
            buffer_format(told, " %s", step_text(reading.candidates[i]).text);
        if (reading.type != READ_STEP) return;
        assert_true(game_step(&state, reading.step, NULL, NULL, NULL));
    }
    assert_true(steps_at_end(message));
}

/* `spellings` are separated by bars. */
static void assert_read(struct game_state state, const char *spellings, const char *expected)
{
    struct buffer plain = {0};
    add_plain_typography(&plain, spellings, strlen(spellings));
    char *copy = buffer_take(&plain), *rest = copy;
    for (const char *typed; (typed = strsep(&rest, "|"));) {
        struct buffer told = {0};
        tell_readings(state, typed, &told);
        if (strcmp(buffer_text(&told), expected) != 0)
            fail_msg("\"%s\" is read as \"%s\", not \"%s\"", typed, buffer_text(&told), expected);
        if (text_is_steps(typed, state.variant->uses_armies) == (strstr(expected, "talk") || !*expected))
            fail_msg("text_is_steps is wrong about \"%s\"", typed);
        buffer_free(&told);
    }
    free(copy);
}

static struct game_state standard(const char *fen, const char *events)
{
    return state_after("standard", fen, events);
}

static void plain_moves_are_read_however_they_are_typed(void **unused)
{
    (void)unused;
    assert_read(standard(NULL, ""),
                "e4|E4|e2e4|E2E4|e2-e4|e2 e4|e2 - e4|e2–e4|e2->e4|e2 → e4|E2 to E4|Pe4|♙e4|1.e4|1. "
                "e4!|e4.|`e4`| e4\r\n|\ufeffe2\u00a0e4",
                "e2e4");
    assert_read(
        standard(NULL, ""),
        "Nf3|nf3|NF3|nF3|Ng1-f3|Ng1f3|Ng1 f3|Ngf3|N1f3|♘f3|♞f3|12. Nf3|Nf3+|Nf3#|Nf3!?|Nf3 !?|Nxf3|g1f3",
        "g1f3");
    assert_read(standard(NULL, "e2e4"), "12...Nf6|12... Nf6|12. ... Nf6|12…Nf6|...Nf6", "g8f6");
    assert_read(standard(NULL, "e2e4"), "♟\ufe0ee5|♟\ufe0fe5", "e7e5");
    assert_read(standard(NULL, "e2e4 d7d5"), "exd5|ed5|EXD5|e4xd5|e4 x d5|e4:d5|e×d5|e4d5|xd5|e4 takes d5",
                "e4d5");
    assert_read(standard(NULL, "e2e4 a7a6 e4e5 d7d5"),
                "exd6|exd6 e.p.|exd6e.p.|exd6 ep|exd6 E.P.+|ed6|e5 d6 e.p.", "e5d6");
}

static void castling_and_promotion_are_read_however_they_are_typed(void **unused)
{
    (void)unused;
    assert_read(standard(CASTLES, ""),
                "O-O|0-0|o-o|OO|oo|00|O O|0 - 0|О-О|оо|O–O|e1g1|e1h1|Kg1|Ke1-g1|23.O-O+|1.0-0", "e1g1");
    assert_read(standard(CASTLES, "a1a2"), "O-O-O|OOO|000|O-OO|o o o+|0-0-0|o-o-o|e8c8|e8a8", "e8c8");
    assert_read(standard(PROMOTES, ""), "e8=Q|e8Q|e8q|E8Q|e7e8q|e7-e8=Q+|e7 e8q|e8(Q)|e8/Q|e8=♕", "e7e8q");
    assert_read(standard(PROMOTES, ""), "exd8=B|ed8b|e7d8b", "e7d8b");
    assert_read(standard("3k4/8/8/8/8/8/K7/4R3 w - - 0 1", ""), "O-O", "refused");
}

static void what_could_be_two_steps_gets_a_question(void **unused)
{
    (void)unused;
    assert_read(standard(PROMOTES, ""), "e8|e7e8|e8=|e7 e8", "promote e7e8q e7e8r e7e8b e7e8n");
    assert_read(standard(KNIGHTS, ""), "Nd2|nd2", "which b1d2 f1d2");
    assert_read(standard(KNIGHTS, ""), "Nbd2|nbd2|NBD2", "b1d2");
    assert_read(standard("4k3/8/8/b7/8/8/3N4/4K1N1 w - - 0 1", ""), "Nf3", "g1f3");
}

static void only_exact_notation_outranks_the_other_case(void **unused)
{
    (void)unused;
    assert_read(standard(B_FILE, ""), "bxc3|b2c3|b2xc3", "b2c3");
    assert_read(standard(B_FILE, ""), "Bxc3|♗c3|♗xc3", "d2c3");
    assert_read(standard(B_FILE, ""), "BXC3|bc3", "which b2c3 d2c3");
    assert_read(standard(B_FILE, ""), "Bc3", "which d2c3 b2c3");
    assert_read(standard(B_FILE, ""), "be3", "d2e3");
    assert_read(standard(B_FILE, ""), "B4", "b2b4");
    assert_read(standard(NULL, ""), "bb4", "refused");
    assert_read(state_after("dice", B_FILE, "33"), "bxc3", "d2c3");
}

static void other_languages_letters_are_never_misread(void **unused)
{
    (void)unused;
    assert_read(standard(NULL, ""), "Sf3|sf3|Cf3|Кf3|кf3|Sg1-f3|Sg1 f3|Кg1 f3", "offer g1f3");
    assert_read(standard(NULL, ""), "Pf3|pf3", "which f2f3 g1f3");
    assert_read(standard(NULL, ""), "♙f3|f3|F3", "f2f3");
    assert_read(standard(NULL, ""), "е4|Е4|е2-е4|Ре4", "e2e4");
    assert_read(standard(NULL, ""), "Sf5|Dd4|Фd4", "refused");
    const char *both = "4k3/8/8/8/3p4/2P2N2/8/4K3 w - - 0 1", *pawn = "4k3/8/8/8/3p4/2P5/8/4K3 w - - 0 1";
    assert_read(standard(both, ""), "Cxd4|CXD4|cd4|Схd4", "which c3d4 f3d4");
    assert_read(standard(both, ""), "cxd4|c3d4", "c3d4");
    assert_read(standard(pawn, ""), "Cxd4|cd4|Схd4", "c3d4");
    assert_read(standard(both, ""), "Кd2", "which e1d2 f3d2");
    assert_read(standard(both, ""), "Крd2|крd2|Кре1 d2|Rd2", "offer e1d2");
    assert_read(standard(CASTLES, ""), "Rd1|♖d1", "a1d1");
    assert_read(standard(CASTLES, ""), "rd1|Rxd1", "which a1d1 e1d1");
    assert_read(standard(CASTLES, ""), "♖e2", "refused");
    assert_read(standard(PROMOTES, ""), "e8=D|e8d|e8(H)|e8Ф|e7e8d", "offer e7e8q");
    assert_read(standard(PROMOTES, ""), "e8=P|e8К", "offer e7e8n");
    assert_read(state_after("chaos", NULL, "2 g1f3 2"), "S@f6|Pf6", "offer N@f6");
    assert_read(state_after("extreme", NULL, "25"), "e4 Dg4", "e2e4 offer d1g4");
}

static void a_message_may_hold_a_whole_turn(void **unused)
{
    (void)unused;
    struct game_state extreme = state_after("extreme", NULL, "25");
    assert_read(extreme, "e4 Qg4|e4, Qg4|e2 e4 d1 g4|e2e4;d1g4|1. e4\nqg4|e2-e4, Qd1-g4", "e2e4 d1g4");
    assert_read(state_after("extreme", NULL, "24"), "e4 d4|e4,d4|e2 e4 d4|e4 d2 d4", "e2e4 d2d4");
    assert_read(state_after("extreme", NULL, "23"), "e4 Nf3", "e2e4 g1f3");
    assert_read(extreme, "e4 Nf3", "e2e4 refused");
    assert_read(state_after("sade", NULL, "2"), "e5 Nf6|e7 e5 g8 f6", "e7e5 g8f6");
}

static void a_bare_square_will_do_for_a_placement_a_teleport_or_a_removal(void **unused)
{
    (void)unused;
    assert_read(state_after("chaos", NULL, "2 g1f3 2"), "N@f6|n@F6|@f6|f6|Nf6|♞@f6", "N@f6");
    assert_read(state_after("chaos", NULL, "2 g1f3 2"), "f6 e5|f6 e7 e5", "N@f6 e7e5");
    assert_read(state_after("chaos", NULL, "2 g1f3 2"), "Q@f6|f3|e7e5", "refused");
    assert_read(state_after("chaos", NULL, "6"), "K@e4|e4|Ke4|e1e4|e1 e4", "K@e4");
    assert_read(state_after("chaos", NULL, "6"), "e3 e1", "K@e3 refused");
    assert_read(state_after("sade", NULL, "4"), "xe2|e2|XE2|Pe2", "xe2");
    assert_read(state_after("sade", NULL, "4"), "e2 d4|xe2 d2 d4", "xe2 d2d4");
}

static void talk_is_not_a_step(void **unused)
{
    (void)unused;
    assert_read(
        standard(NULL, ""),
        "hello|gg|oooo|0|12|?|e9|i4|Zf3|e|2e4|-e4|e4s|1-0|O-|O-O-O-O|ep|😀|\xff|Nf3Nf3Nf3Nf3Nf3Nf3Nf3Nf3Nf3",
        "talk");
    assert_read(standard(NULL, ""), "e4 is good|e4 :)", "e2e4 talk");
    assert_read(standard(NULL, ""), "| |,|12.", "");
}

static void the_referee_reads_only_its_own_form(void **unused)
{
    (void)unused;
    static const char *const bad[] = {
        "",     "e",    "e2",   "e2e", "e4",    "E2E4", "e2e4 ", "e2-e4", "e7e8Q",  "e7e8x",    "e7e8qq",
        "e2e9", "n@f3", "X@f3", "N@",  "N@f33", "x",    "xe",    "xe22",  "e2e4xd", "e2e4xd55", "e2e4\xf1"};
    struct step step;
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++)
        if (step_parse(bad[i], &step)) fail_msg("\"%s\" is accepted", bad[i]);
    static const char *const good[] = {"e2e4", "e7e8q", "N@f3", "xe2", "e2e4xd5", "e7e8zxd7"};
    for (size_t i = 0; i < sizeof good / sizeof good[0]; i++) {
        assert_true(step_parse(good[i], &step));
        assert_string_equal(step_text(step).text, good[i]);
    }
    assert_true(house_change_parse("n@f6", &step));
    assert_string_equal(step_text(step).text, "n@f6");
    assert_false(house_change_parse("e7e8q", &step));
    assert_false(house_change_parse("e2e4xd5", &step));
}

static void assert_san(struct game_state state, const char *text, const char *expected)
{
    struct step step;
    assert_true(step_parse(text, &step) && game_check_step(&state, step, NULL));
    assert_string_equal(step_san(&state, step).text, expected);
}

static void san_says_no_more_than_it_must(void **unused)
{
    (void)unused;
    const char *queens = "8/7k/8/8/8/Q7/8/Q1Q1K3 w - - 0 1";
    assert_san(standard(queens, ""), "a1b2", "Qa1b2");
    assert_san(standard(queens, ""), "a3b2", "Q3b2");
    assert_san(standard(queens, ""), "c1b2", "Qcb2");
    assert_san(standard(PROMOTES, ""), "e7d8q", "exd8=Q+");
    assert_san(standard(CASTLES, ""), "e1c1", "O-O-O");
    assert_san(standard(NULL, "e2e4 a7a6 e4e5 d7d5"), "e5d6", "exd6");
    assert_san(standard(NULL, "f2f3 e7e5 g2g4"), "d8h4", "Qh4#");
    assert_san(state_after("extreme", NULL, "25 e2e4"), "d1d4", "Qd4");
    assert_san(state_after("chaos", NULL, "6"), "K@e4", "K@e4");
    assert_san(state_after("sade", "r5k1/8/8/8/8/8/5PPP/6K1 w - - 0 1", "1"), "a8a1", "Ra1#");
}

static void only_a_step_that_adds_a_check_is_marked_with_one(void **unused)
{
    (void)unused;
    const char *fen = "4k3/8/8/8/2B5/8/P7/K2R4 w - - 0 1";
    assert_san(state_after("extreme", fen, "22"), "d1e1", "Re1+");
    assert_san(state_after("extreme", fen, "22 d1e1"), "a2a3", "a3");
    assert_san(state_after("extreme", fen, "22 d1e1"), "c4b5", "Bb5+");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_moves_are_read_however_they_are_typed),
        cmocka_unit_test(castling_and_promotion_are_read_however_they_are_typed),
        cmocka_unit_test(what_could_be_two_steps_gets_a_question),
        cmocka_unit_test(only_exact_notation_outranks_the_other_case),
        cmocka_unit_test(other_languages_letters_are_never_misread),
        cmocka_unit_test(a_message_may_hold_a_whole_turn),
        cmocka_unit_test(a_bare_square_will_do_for_a_placement_a_teleport_or_a_removal),
        cmocka_unit_test(only_a_step_that_adds_a_check_is_marked_with_one),
        cmocka_unit_test(talk_is_not_a_step),
        cmocka_unit_test(the_referee_reads_only_its_own_form),
        cmocka_unit_test(san_says_no_more_than_it_must),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
