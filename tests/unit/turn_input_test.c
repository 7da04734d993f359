/* Words and short answers in a turn of several steps, which needs a known roll. */
#include "daemon/chat/input/turn_input.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

static void assert_turn(const struct loaded_game *loaded, const char *text, const char *first,
                        const char *second)
{
    struct attempt attempt;
    assert_non_null(text);
    assert_true(attempt_turn(&attempt, loaded, text, NULL));
    assert_int_equal(attempt.steps.count, 2);
    assert_string_equal(step_text(attempt.steps.items[0]).text, first);
    assert_string_equal(step_text(attempt.steps.items[1]).text, second);
}

static void words_and_notation_mix_in_one_turn(void **unused)
{
    (void)unused;
    struct loaded_game loaded = {.state = state_after("extreme", NULL, "25")};
    assert_turn(&loaded, "pawn e4 queen g4", "e2e4", "d1g4");
    assert_turn(&loaded, "e4, queen to g4", "e2e4", "d1g4");
    assert_turn(&loaded, "pawn e2 e4 Qg4", "e2e4", "d1g4");
    loaded.state = state_after("extreme", NULL, "23");
    assert_turn(&loaded, "knight f3 e4", "g1f3", "e2e4");
}

static void an_answer_completes_the_whole_message(void **unused)
{
    (void)unused;
    struct arena arena = {0};
    struct loaded_game loaded = {.state = state_after("extreme", "7k/2P5/8/8/8/8/P7/K7 w - - 0 1", "22")};
    loaded.question.about = "a3 pawn to c8";
    assert_turn(&loaded, with_answer(&arena, &loaded, "a knight", NULL), "a2a3", "c7c8n");
    loaded.question.about = "c8, a3";
    assert_turn(&loaded, with_answer(&arena, &loaded, "=B", NULL), "c7c8b", "a2a3");
    assert_null(with_answer(&arena, &loaded, "king", NULL));
    assert_null(with_answer(&arena, &loaded, "a3", NULL));
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_and_notation_mix_in_one_turn),
        cmocka_unit_test(an_answer_completes_the_whole_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
