/* PGN from records that the console cannot make: any name at all, and no notes. */
#include "daemon/record/pgn.h"

#include <string.h>

#include "rules/notation/notation.h"
#include "tests/support/unit.h"

static struct step step_of(const char *text)
{
    struct step step;
    assert_true(step_parse(text, &step));
    return step;
}

static void assert_pgn(const struct record *record, const char *expected)
{
    struct buffer pgn = {0};
    struct problem problem;
    assert_true(pgn_write(&pgn, record, (struct pgn_labels){0}, &problem));
    assert_string_equal(pgn.data, expected);
    buffer_free(&pgn);
}

static void names_cannot_break_the_file(void **unused)
{
    (void)unused;
    struct step steps[] = {step_of("e2e4")};
    struct record record = {
        .header = {.game = 7, .variant = variant_find("standard")},
        .first_seat = SEAT_B,
        .plays = (struct play[]){{.kind = PLAY_TURN, .spends_turn = true, .steps = steps, .step_count = 1}},
        .play_count = 1,
        .outcome = {1, CLOSED_TIME, ENDING_NONE},
        .result_line = 9,
        .notes = (struct note[]){{"name-a", "\"]\n[Result \"0-1\"] {x} \\"},
                                 {"name-b", "Zoë"},
                                 {"date", "2031-02-03T04:05:06Z"},
                                 {"clock", "10+5"},
                                 {"rating-a", "1432"},
                                 {"rating-b", "1710"}},
        .note_count = 6,
    };
    assert_pgn(&record,
               "[Event \"Casual game\"]\n[Site \"?\"]\n[Date \"2031.02.03\"]\n[Round \"-\"]\n"
               "[White \"Zoë\"]\n[Black \"') (Result '0-1') (x) /\"]\n[Result \"1-0\"]\n"
               "[BlackElo \"1432\"]\n[Ending \"time\"]\n[GameId \"7\"]\n[Termination \"time forfeit\"]\n"
               "[TimeControl \"600+5\"]\n[WhiteElo \"1710\"]\n\n"
               "1. e4 1-0\n\n");
}

static void a_pass_is_a_null_move_and_a_void_game_has_no_result(void **unused)
{
    (void)unused;
    struct step steps[] = {step_of("e2e4"), step_of("g1f3")};
    struct record record = {
        .header = {.game = 8, .variant = variant_find("sade")},
        .plays = (struct play[]){{.kind = PLAY_ROLL, .roll.faces = {5}},
                                 {.kind = PLAY_ROLL, .roll.faces = {2}},
                                 {.kind = PLAY_TURN, .spends_turn = true, .steps = steps, .step_count = 2}},
        .play_count = 3,
        .outcome = {0, CLOSED_ADJUDICATION, ENDING_NONE},
        .result_line = 9,
    };
    assert_pgn(&record, "[Event \"Casual game\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"-\"]\n"
                        "[White \"?\"]\n[Black \"?\"]\n[Result \"*\"]\n[Ending \"adjudication\"]\n"
                        "[GameId \"8\"]\n[Termination \"adjudication\"]\n[TimeControl \"-\"]\n"
                        "[Variant \"The Marquis de Sade Chess\"]\n\n"
                        "{roll 5} 1. -- {roll 2} 1... e4,Nf3 *\n\n");
}

static void a_record_that_does_not_replay_adds_nothing(void **unused)
{
    (void)unused;
    struct step steps[] = {step_of("e2e5")};
    struct record record = {
        .header.variant = variant_find("standard"),
        .plays = (struct play[]){{.kind = PLAY_TURN, .steps = steps, .step_count = 1}},
        .play_count = 1,
    };
    struct buffer pgn = {0};
    struct problem problem;
    assert_false(pgn_write(&pgn, &record, (struct pgn_labels){0}, &problem));
    assert_int_equal(pgn.length, 0);
    assert_non_null(strstr(problem.text, "e2e5"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_cannot_break_the_file),
        cmocka_unit_test(a_pass_is_a_null_move_and_a_void_game_has_no_result),
        cmocka_unit_test(a_record_that_does_not_replay_adds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
