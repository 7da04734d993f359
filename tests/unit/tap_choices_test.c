/* The choices that a turn is tapped through. */
#include "daemon/chat/output/tap_choices.h"

#include "common/buffer.h"
#include "rules/notation/notation.h"
#include "tests/support/tapped_games.h"
#include "tests/support/unit.h"

/* The choices after that roll of Extreme Chess and any pick, as "e2e4 d1g3, g1…". */
static void expect_choices(const char *fen, int first, int second, const char *picked, const char *expected)
{
    struct arena arena = {0};
    struct buffer text = {.arena = &arena};
    const struct network_limits *limits = network_limits("discord");
    struct game_state state;
    assert_int_equal(game_start(&state, variant_find("extreme"), &(struct game_setup){.fen = fen}, NULL), 0);
    assert_true(game_roll(&state, first, second, NULL, NULL));
    struct tap_choices choices =
        picked ? picked_choices(&arena, &state, picked, limits) : first_choices(&arena, &state, limits);
    for (const struct tap_choice *choice = choices.items; choice < choices.items + choices.count; choice++) {
        buffer_add_text(&text, text.length ? "," : "");
        for (size_t i = 0; i < choice->count; i++)
            buffer_format(&text, " %.*s%s", choice->pick ? (int)choice->pick : 8,
                          step_text(choice->steps[i]).text, choice->pick ? "…" : "");
    }
    assert_string_equal(buffer_text(&text) + 1, expected);
    arena_free(&arena);
}

static void few_turns_are_offered_whole_and_in_one_order(void **unused)
{
    (void)unused;
    expect_choices("k7/8/8/8/8/8/7P/K7 w - - 0 1", 2, 2, NULL, "a1a2 h2h3, a1b1 h2h3, a1b2 h2h3");
}

static void a_step_that_is_forced_comes_with_the_one_before(void **unused)
{
    (void)unused;
    /* Only on g5 does the rook give the king a way to move. */
    expect_choices("k5r1/8/8/4R3/1P6/8/r7/7K w - - 0 1", 2, 3, "e5", "e5c5 b4b5, e5e3 b4b5, e5e7 b4b5, e5g5");
}

static void every_turn_can_be_tapped_within_the_goals(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < variant_count(); i++) {
        struct tap_census census = count_taps(variant_at(i), 8);
        assert_int_equal(census.unreachable, 0);
        assert_int_equal(census.overflowing, 0);
        assert_in_range(census.all.most, 1, 10);
        assert_true(mean_taps(census.one_step) <= 2 && mean_taps(census.all) <= 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_turns_are_offered_whole_and_in_one_order),
        cmocka_unit_test(a_step_that_is_forced_comes_with_the_one_before),
        cmocka_unit_test(every_turn_can_be_tapped_within_the_goals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
