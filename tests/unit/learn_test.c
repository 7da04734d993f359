/* Lessons and puzzles against the referee. CHANCELLOR_ALL_PUZZLES=1 tries every turn of every puzzle. */
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "common/wording.h"
#include "daemon/learn/shipped_puzzles.h"
#include "daemon/miner/survey.h"
#include "daemon/text/narration/exercise_words.h"
#include "tests/support/unit.h"

enum { PLENTY = 1 << 30, SURVEYED_ONE_IN = 25 };

static struct turn_steps turn_of(const char *text)
{
    struct turn_steps turn;
    assert_true(turn_steps_read(text, &turn));
    return turn;
}

struct lesson_tally {
    const struct lesson *lesson;
    struct game_state state;
    int right, hinted, mistaken[LESSON_MISTAKES_MAX];
};

static bool tally_turn(void *context, const struct turn_steps *turn, const struct game_state *after)
{
    (void)after;
    struct lesson_tally *tally = context;
    const struct lesson *lesson = tally->lesson;
    const char *why = lesson_judge(lesson, &tally->state, turn);
    tally->right += !why;
    tally->hinted += why && why == lesson->hint;
    for (size_t i = 0; i < LESSON_MISTAKES_MAX; i++)
        tally->mistaken[i] += why && why == lesson->mistakes[i].why;
    return true;
}

static void check_lesson(const struct variant *variant, const struct lesson *lesson)
{
    struct arena arena = {0};
    struct lesson_tally tally = {.lesson = lesson};
    if (!set_position_read(&arena, variant, lesson->position, &tally.state, NULL))
        fail_msg("%s, %s: the position is refused", variant->name, lesson->title);
    struct turn_steps solution = turn_of(lesson->solution);
    struct game_state after = tally.state;
    if (!turn_steps_play(&after, &solution, NULL) || game_mid_turn(&after) ||
        lesson_judge(lesson, &tally.state, &solution))
        fail_msg("%s, %s: the solution is not one", variant->name, lesson->title);

    assert_true(proof_visit_turns(&(struct proof){.nodes_left = PLENTY}, &tally.state, tally_turn, &tally));
    if ((lesson->right || lesson->must_win) != (tally.hinted > 0))
        fail_msg("%s, %s: the hint is missing, or never needed", variant->name, lesson->title);
    for (size_t i = 0; i < LESSON_MISTAKES_MAX; i++)
        if (lesson->mistakes[i].pattern && !tally.mistaken[i])
            fail_msg("%s, %s: no legal turn is the mistake %s", variant->name, lesson->title,
                     lesson->mistakes[i].pattern);
    arena_free(&arena);
}

static void every_lesson_can_be_played_and_explains_wrong_turns(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < variant_count(); i++) {
        struct lessons lessons = lessons_of(variant_at(i));
        assert_in_range(lessons.count, 5, 10);
        for (size_t number = 0; number < lessons.count; number++)
            check_lesson(variant_at(i), &lessons.items[number]);
    }
}

/* Through the text that a host stores between turns. */
static void solve(struct arena *arena, const struct variant *variant, const char *line)
{
    struct puzzle puzzle;
    if (!puzzle_read(arena, variant, line, &puzzle)) fail_msg("%s: cannot read %s", variant->name, line);
    assert_string_equal(puzzle_line(arena, &puzzle), line);
    struct puzzle_try try = puzzle_judge(arena, &puzzle, &puzzle.solution);
    bool is_last = puzzle.goal != GOAL_WIN || puzzle.turns == 1;
    if (try.verdict != (is_last ? PUZZLE_SOLVED : PUZZLE_GOES_ON))
        fail_msg("%s: cannot solve %s", variant->name, line);
    if (!is_last) solve(arena, variant, puzzle_line(arena, &try.rest));
}

static void survey_again(struct arena *arena, const struct variant *variant, const char *line)
{
    struct puzzle puzzle;
    int64_t nodes = PLENTY;
    assert_true(puzzle_read(arena, variant, line, &puzzle) && puzzle_is_sound(&puzzle));
    assert_true(survey_puzzle(&puzzle, &nodes));
    assert_string_equal(puzzle_line(arena, &puzzle), line);
}

static void every_shipped_puzzle_is_proved(void **unused)
{
    (void)unused;
    size_t one_in = getenv("CHANCELLOR_ALL_PUZZLES") ? 1 : SURVEYED_ONE_IN;
    for (size_t i = 0; i < variant_count(); i++) {
        const struct variant *variant = variant_at(i);
        struct arena arena = {0};
        size_t count = 0;
        char *rest = arena_string(&arena, shipped_puzzles(variant));
        for (const char *line; *(line = strsep(&rest, "\n")); count++) {
            assert_null(strstr(rest, strchr(line, ' ')));
            solve(&arena, variant, line);
            if (count % one_in == 0) survey_again(&arena, variant, line);
        }
        assert_true(count >= 200);
        arena_free(&arena);
    }
}

static void assert_verdict(const char *game, const char *line, const char *steps, const char *expected)
{
    struct arena arena = {0};
    struct puzzle puzzle;
    assert_true(puzzle_read(&arena, variant_find(game), line, &puzzle));
    struct turn_steps turn = turn_of(steps);
    struct puzzle_try try = puzzle_judge(&arena, &puzzle, &turn);
    struct buffer words = {.arena = &arena};
    add_puzzle_verdict(&words, &puzzle, &turn, &try);
    const char *said = plain_words(&arena, NULL, buffer_text(&words));
    if (!strstr(said, expected)) fail_msg("%s: %s", steps, said);
    arena_free(&arena);
}

static void every_turn_as_good_as_the_solution_is_accepted(void **unused)
{
    (void)unused;
    const char *two_mates = "900 win1 6k1/5ppp/8/8/8/8/8/RR2K3 w - - = a1a8";
    assert_verdict("standard", two_mates, "b1b8", "Rb8# solves it");
    assert_verdict("standard", two_mates, "b1b7", "does not win at once");
    const char *ladder = "900 win2 7k/8/8/8/8/8/8/RR2K3 w - - = a1a7";
    assert_verdict("standard", ladder, "b1b7", "Rb7 is right. Your opponent plays Kg8.");
    assert_verdict("standard", ladder, "b1b8", "does not win in time. Your opponent would answer with K");
    const char *helpmate = "900 win1 rnbqkbnr/pppppppp/8/8/6P1/5P2/PPPPP2P/RNBQKBNR w KQkq - 2 = e7e5 d8h4";
    assert_verdict("sade", helpmate, "e7e6 d8h4", "solves it");
    const char *back_rank = "900 save1 r3k3/8/8/8/8/8/5PPP/6K1 w - - 15 = h2h3";
    assert_verdict("dice", back_rank, "g1f1", "solves it");
    assert_verdict("dice", back_rank, "g1h1", "and win with Ra1#.");
    assert_verdict("standard", "900 win1 7k/8/5K2/8/8/8/8/6Q1 w - - = g1g7", "g1g6", "only draws");
}

/* After Re1+, Black escapes with a king or a double: 16 rolls. White then needs a rook or a double: 16 rolls.
 */
static void a_chance_is_exact(void **unused)
{
    (void)unused;
    struct arena arena = {0};
    struct puzzle puzzle;
    const char *line = "900 chance2 4k3/p7/8/8/8/8/P7/R5K1 w - - 14 = a1e1";
    assert_true(puzzle_read(&arena, variant_find("dice-classic"), line, &puzzle));
    assert_int_equal(puzzle_target(&puzzle), CERTAIN / 36 * 20 / 36 * 16);
    assert_verdict("dice-classic", line, "a1b1", "a smaller chance");
    arena_free(&arena);
}

static void a_bad_line_is_refused(void **unused)
{
    (void)unused;
    static const char *const lines[][2] = {
        {"standard", ""},
        {"standard", "900 win1 6k1/5ppp/8/8/8/8/8/R3K3 w - -"},
        {"standard", "900 win1 6k1/5ppp/8/8/8/8/8/R3K3 w - - ="},
        {"standard", "900 win9 6k1/5ppp/8/8/8/8/8/R3K3 w - - = a1a8"},
        {"standard", "900 win1 6k1/5ppp/8/8/8/8/8/R3K3 w - - = a1b8"},
        {"standard", "900 win1 6k1/5ppp/8/8/8/8/8/R3K3 w - - = a1a2 h7h6"},
        {"standard", "900 win1 6k1/5ppp/8/8/8/8/8/R3K3 w - - 24 = a1a8"},
        {"dice", "900 win1 6k1/5ppp/8/8/8/8/8/R3K3 w - - = a1a8"},
        {"evolved", "900 win1 4k3/8/8/8/8/8/8/4R3 w standard standard = e1e8"},
        {"evolved", "900 win1 4k3/8/8/8/8/8/8/4R1K1 w siege standard = e1e8"},
        {"evolved", "900 win1 4k3/8/8/8/8/8/8/4R1K1R w standard standard = e1e8"},
    };
    struct arena arena = {0};
    struct puzzle puzzle;
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (puzzle_read(&arena, variant_find(lines[i][0]), lines[i][1], &puzzle))
            fail_msg("took %s", lines[i][1]);
    assert_true(puzzle_read(&arena, variant_find("standard"), "900 win1 6k1/5ppp/8/8/8/8/8/R3K3 w - - = a1a7",
                            &puzzle));
    assert_false(puzzle_is_sound(&puzzle));
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_can_be_played_and_explains_wrong_turns),
        cmocka_unit_test(every_shipped_puzzle_is_proved),
        cmocka_unit_test(every_turn_as_good_as_the_solution_is_accepted),
        cmocka_unit_test(a_chance_is_exact),
        cmocka_unit_test(a_bad_line_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
