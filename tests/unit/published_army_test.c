/* Armies in the notation of Chess Evolved's own rules. */
#include <stdlib.h>
#include <string.h>

#include "rules/army/published.h"
#include "tests/support/armies.h"
#include "tests/support/unit.h"

static void assert_round_trip(struct army *army)
{
    struct buffer text = {0};
    army_write_published(&text, army);
    for (int on_one_line = 0; on_one_line < 2; on_one_line++) {
        struct army *again = army_of(text.data);
        assert_string_equal(again->text, army->text);
        assert_int_equal(again->misprint.line, 0);
        army_free(again);
        for (char *at = text.data; (at = strchr(at, '\n'));)
            *at = ' ';
    }
    buffer_free(&text);
    army_free(army);
}

static void what_is_written_reads_back_the_same(void **state)
{
    (void)state;
    for (size_t i = 0; i < SHIPPED_ARMIES; i++)
        assert_round_trip(army_parse_shipped(army_shipped(i)));
    unsigned seed = 1;
    for (int i = 0; i < 1000; i++)
        assert_round_trip(random_army(&seed));
    assert_round_trip(army_of("army Army of (2)\npiece Z Move [B]:\npiece A 龍 (big): move n exactly 1, sw "
                              "2; house A:b) 3 \"x2 (4); “so”\"; house B 0 \"\"\n"
                              "piece K Front: leader\nfront ZZZZAAAK\nback AAAAZZZZ"));
}

static void the_standard_army_needs_no_letters_or_ranks(void **state)
{
    (void)state;
    struct army *army = army_of(army_standard_text());
    struct buffer text = {0};
    army_write_published(&text, army);
    assert_null(strchr(text.data, '['));
    assert_null(strstr(text.data, "Rank"));
    assert_non_null(strstr(text.data, "\n\nBishop (24) x2\n\nMove (All Diagonal up to 6) (24)\n\n"));
    buffer_free(&text);
    army_free(army);
}

static struct army *with_ability(const char *lines, struct army_error *error)
{
    struct buffer text = {0};
    buffer_format(&text, "Guard\nKing x1\nLeader\nGuard x15\n%s", lines);
    struct army *army = army_parse(text.data, text.length, error);
    buffer_free(&text);
    return army;
}

static void each_form_has_its_meaning(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"Move (Forward 3)", "move forward exactly 3"},
        {"move(forwards up to 3 squares)(3)", "move forward 3"},
        {"- Move (Sideways 1, Backward Diagonal up to 2)", "move sideways 1, diagonal-backward 2"},
        {"Move (North-East 2)\nMove (sw 1)", "move ne exactly 2, sw 1"},
        {"Move (Fixed, 3:1 L-Shape)", "move L 3:1"},
        {"Move (Fixed, 2:1 or 3:1 L Shape)", "move L 2:1, L 3:1"},
        {"Cowardice (Fixed, Path N N NE) (1)", "cowardice path n n ne"},
        {"Varied Take (All Cardinal up to 2) (8)", "take cardinal 2"},
        {"Varied Take (Diagonal Backward Only) (1)", "take only diagonal-backward 1"},
        {"Ranged Take (Forward up to 2) (8)", "ranged forward 2"},
        {"Ranged Take (Only Forward 2) (2)", "ranged only forward exactly 2"},
        {"Leap (Own Pieces) (2 points)", "leap own"},
        {"House Ability (Royal Swap: Trades places.) (6)", "house Royal-Swap 6 \"Trades places.\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct army *army = with_ability(cases[i][0], NULL);
        assert_string_equal(army ? army->kinds[1].items[0].text : cases[i][0], cases[i][1]);
        assert_int_equal(army ? army->misprint.line : -1, 0);
        army_free(army);
    }
}

static void a_fault_names_its_line(void **state)
{
    (void)state;
    static const struct {
        const char *lines;
        enum army_fault fault;
        int line;
    } cases[] = {
        {"Move (Forward 3) (3)", ARMY_DISTANCE_IN_DOUBT, 5},
        {"Move (Forward 9)", ARMY_EXPECTED_PUBLISHED_DISTANCE, 5},
        {"Move (Forward -1)", ARMY_EXPECTED_PUBLISHED_ROUTE, 5},
        {"Move (Upward 1)", ARMY_EXPECTED_PUBLISHED_ROUTE, 5},
        {"Move (Fixed, Path N S)", ARMY_PATH_LOOPS, 5},
        {"Hste (Forward 2)", ARMY_MISSPELLED_ABILITY, 5},
        {"Queen (52)", ARMY_EXPECTED_PUBLISHED_ABILITY, 5},
        {"Queen (52) x1", ARMY_PIECE_COUNT, 0},
        {"Leap (4)", ARMY_EXPECTED_PUBLISHED_LEAP, 5},
        {"Rookie (5) Leap (All) (4)", ARMY_ABILITY_HAS_NO_TERMS, 5},
        {"Varied Take (Forward 1)\nVaried Take (Sideways Only)", ARMY_ONLY_IN_PART, 6},
        {"House Ability (Swap: \"Trades.\")", ARMY_HOUSE_FORM, 5},
        {"Rookie (5)", ARMY_ROOKIE_WITHOUT_MOVE, 4},
        {"Front Rank (GGGGGGGG)", ARMY_NO_RANK, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct army_error error;
        assert_null(with_ability(cases[i].lines, &error));
        assert_int_equal(error.fault, cases[i].fault);
        assert_int_equal(error.line, cases[i].line);
    }
}

static void a_wrong_price_is_noted_and_not_used(void **state)
{
    (void)state;
    struct army *army = with_ability("Move (All Cardinal up to 2) (28)", NULL);
    assert_int_equal(army->price, 15 * 8);
    assert_memory_equal(&army->misprint, (&(struct misprint){5, 28, 8}), sizeof army->misprint);
    army_free(army);
}

static void letters_and_squares_have_defaults(void **state)
{
    (void)state;
    struct army *army = army_of("Mix\nKhan x1\nLeader\nKnave x3\nXerxes x2\nKnight x4\n龍 x6");
    assert_string_equal(army->text, "army Mix\npiece K Khan: leader\npiece A Knave:\npiece E Xerxes:\npiece "
                                    "N Knight:\npiece B 龍:\nfront NBBBBBBN\nback ANEAKENA\n");
    army_free(army);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_reads_back_the_same),
        cmocka_unit_test(the_standard_army_needs_no_letters_or_ranks),
        cmocka_unit_test(each_form_has_its_meaning),
        cmocka_unit_test(a_fault_names_its_line),
        cmocka_unit_test(a_wrong_price_is_noted_and_not_used),
        cmocka_unit_test(letters_and_squares_have_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
