#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "daemon/text/army_errors.h"
#include "tests/support/armies.h"

#define REST "\npiece K King: move all 1; leader\npiece Z Stone:\nfront AZZZZZZZ\nback ZZZZKZZZ"
#define WITH(abilities) "army Test\npiece A Test: " abilities REST

static const char *message_of(const struct army_error *error)
{
    static struct arena arena;
    return army_error_in_english(&arena, error);
}

static void assert_refused(const char *text, int line, const char *words)
{
    struct army_error error;
    if (army_parse(text, strlen(text), &error)) fail_msg("%s\nwas accepted", text);
    if (error.line != line || !strstr(message_of(&error), words))
        fail_msg("%s\nwanted line %d and \"%s\", got: %s", text, line, words, message_of(&error));
}

static void abilities_cost_what_the_rules_say(void **unused)
{
    (void)unused;
    static const struct {
        const char *text;
        int price;
    } cases[] = {
        {WITH(""), 0},
        {WITH("move cardinal 3"), 12},
        {WITH("move all exactly 3"), 8},
        {WITH("move L 2:1"), 16},
        {WITH("move L 2:2"), 8},
        {WITH("move L 2:1, L 1:2, path n n e"), 16},
        {WITH("move forward 2, n 1, path n n"), 2},
        {WITH("move path n n n n n n n n n n n n n n"), 1},
        {WITH("move n 1; haste n 1; cowardice n 1; take n 1"), 4},
        {WITH("take only forward 3"), 2},
        {WITH("ranged forward 3"), 11},
        {WITH("ranged only L 2:1, L 1:2"), 48},
        {WITH("leap own; defensive"), 4},
        {WITH("leap all"), 4},
        {WITH("rookie; haste sideways 1; move forward 2"), 14},
        {WITH("house Swap 7 \"One; two, piece B Bee: three.\"; house Swap 0 \"\""), 7},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct army *army = army_of(cases[i].text);
        assert_int_equal(army_find_kind(army, 'a')->price, cases[i].price);
        assert_int_equal(army->price, cases[i].price + 8);
        army_free(army);
    }
}

static void pasted_text_reads_the_same(void **unused)
{
    (void)unused;
    static const char clean[] =
        "army Far Back Company\n"
        "piece A Back Marker: move diagonal-forward 2, L 2:1; house Hop 3 \"Up; back down\"\n"
        "piece K King: leader\nfront AAAAAAAA\nback AAAAKAAA\n";
    static const char *const pasted[] = {
        clean,
        "```text\r\nARMY Far Back Company\r\n\r\nPiece a Back Marker : MOVE Diagonal-Forward 2 ,l 2 : "
        "1;House Hop 3 "
        "\"Up; back down\";\r\nPIECE K King:LEADER;\r\nfront a a a a a a a a\r\nBack: AAAAKAAA\r\n```\r\n",
        "\uFEFFarmy\u00A0Far  Back Company;\n\tpiece A Back Marker: move diagonal\u2013forward\u00A002, L "
        "2:1; house "
        "Hop 3 \u201CUp; back down\u201D\npiece K King: leader\nback AAAAKAAA\nfront AAAAAAAA",
        "`army Far Back Company piece A Back Marker: move diagonal-forward 2, L 2:1; house Hop 3 \"Up; back "
        "down\" "
        "piece K King: leader; front AAAAAAAA back AAAAKAAA`",
    };
    for (size_t i = 0; i < COUNT_OF(pasted); i++) {
        struct army *army = army_of(pasted[i]);
        assert_string_equal(army->text, clean);
        army_free(army);
    }
}

static void curly_quotes_may_stand_inside_house_text(void **unused)
{
    (void)unused;
    struct army *army = army_of(WITH("house Cry 1 \"Shouts \u201Cboo\u201D.\""));
    assert_string_equal(army->kinds[0].items[0].text, "house Cry 1 \"Shouts \u201Cboo\u201D.\"");
    army_free(army);
}

static void errors_name_their_line_and_cure(void **unused)
{
    (void)unused;
    static const struct {
        const char *text;
        int line;
        const char *words;
    } cases[] = {
        {"", 0, "Begin with a line like"},
        {"```\n\narmy\n", 3, "has no name"},
        {"army A\narmy B", 2, "one army at a time"},
        {"army A\nmove forward 1", 2, "keep a piece's abilities on its line"},
        {"army A\npiece X Ex: leader", 2, "Choose another letter"},
        {"army A\npiece Rook: leader", 2, "not a letter"},
        {"army A\npiece R Rook move n 1", 2, "no colon"},
        {"army A\npiece R: leader", 2, "has no name"},
        {"army A\npiece R Rook:\npiece r Ram:", 3, "Rook already has the letter R"},
        {WITH("mvoe forward 1"), 2, "Did you mean \"move\"?"},
        {WITH("move forwards 1"), 2, "Did you mean \"forward\"?"},
        {WITH("fly 3"), 2, "They are move, haste"},
        {WITH("move"), 2, "ends where a route should be"},
        {WITH("move forward 8"), 2, "from 1 to 7"},
        {WITH("move forward 0"), 2, "from 1 to 7"},
        {WITH("move L 8:1"), 2, "two legs from 1 to 7"},
        {WITH("move n 1, leap all"), 2, "semicolon between abilities"},
        {WITH("move n 1 leap all"), 2, "semicolon between abilities"},
        {WITH("move n 1; sideways 1"), 2, "commas between routes"},
        {WITH("move path"), 2, "step of a path"},
        {WITH("move path n forward"), 2, "step of a path"},
        {WITH("move path n e sw"), 2, "visits a square twice"},
        {WITH("move path n n e w"), 2, "visits a square twice"},
        {WITH("move path n n n n n n n n n n n n n n n"), 2, "14 steps"},
        {WITH("leap"), 2, "\"leap own\" or \"leap all\""},
        {WITH("leap own; leap all"), 2, "twice"},
        {WITH("take n 1; take only n 2"), 2, "twice"},
        {WITH("rookie; haste n 1"), 2, "priced by its \"move\""},
        {WITH("move n 1; rookie; leader"), 2, "cannot be a Rookie"},
        {WITH("leader; defensive"), 2, "cannot be Defensive"},
        {WITH("defensive; take n 1"), 2, "never captures"},
        {WITH("defensive; ranged n 1"), 2, "never captures"},
        {WITH("take only n 1; ranged n 1"), 2, "only way"},
        {WITH("take n 1; ranged only n 1"), 2, "only way"},
        {WITH("house Two Words 3 \"x\""), 2, "one-word name"},
        {WITH("house Debt -1 \"x\""), 2, "a price from 0"},
        {WITH("house Open 1 \"x"), 2, "not closed"},
        {WITH("leader"), 3, "2 Leaders"},
        {"army A\npiece A A:\nfront AAAAAAAA\nback AAAAAAAA", 0, "no Leader"},
        {"army A\npiece D D: defensive\nfront DDDDDDDD\nback DDDDDDDD", 2, "at most 2"},
        {"army A\npiece B Bench:\npiece A A:" REST, 2, "Bench is not placed"},
        {"army A" REST, 4, "No kind has the letter A"},
        {"army A\nfront AAAAAAA", 2, "has 7 pieces"},
        {"army A\nfront AAAA.AAA", 2, "Fill all 8 squares"},
        {"army A\npiece A A:\nfront AAAAAAAA", 0, "no back rank"},
        {WITH("") "\nback ZZZZKZZZ", 7, "Line 6 already gives"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i].text, cases[i].line, cases[i].words);
}

static void assert_limit(const char *before, const char *repeated, int most, const char *after,
                         const char *words)
{
    for (int count = most; count <= most + 1; count++) {
        struct buffer text = {0};
        buffer_add_text(&text, before);
        for (int i = 0; i < count; i++)
            buffer_add_text(&text, repeated);
        buffer_add_text(&text, after);
        struct army_error error;
        struct army *army = army_parse(text.data, text.length, &error);
        assert_true(count == most ? army != NULL : !army && strstr(message_of(&error), words));
        army_free(army);
        buffer_free(&text);
    }
}

static void limits_are_exact(void **unused)
{
    (void)unused;
    assert_limit("army ", "\u00E9", ARMY_MAX_NAME, "\npiece A A:" REST, "60 characters");
    assert_limit("army A\npiece A A: ", "house H 1 \"\";", ARMY_MAX_HOUSE, REST, "too many house");
    assert_limit("army A\npiece A A: house H 1 \"", "x", ARMY_MAX_HOUSE_TEXT, "\"" REST, "500 characters");
    assert_limit(WITH(""), "\n", ARMY_MAX_TEXT - (int)strlen(WITH("")), "", "16384 bytes");

    struct buffer text = {0};
    buffer_add_text(&text, "army A\npiece A A: move all 7");
    for (int path = 0; path < ARMY_MAX_ROUTES; path++) {
        buffer_add_text(&text, ", path");
        for (int step = 0; step < 9; step++)
            buffer_add_text(&text, path >> step & 1 ? " n" : " e");
    }
    assert_refused(text.data, 2, "too many routes");
    buffer_free(&text);
}

/* Whatever a damaged text becomes, an accepted army's own spelling reads back as itself. */
static void spelling_is_stable_under_damage(void **unused)
{
    (void)unused;
    static const char noise[] = " \n;,:\"`7xL\xE2\x80\x9C\xC2\xA0\r\t";
    unsigned seed = 1, accepted = 0;
    for (int round = 0; round < 10000; round++) {
        char *text = copy_string(army_shipped((size_t)round % SHIPPED_ARMIES)->text);
        size_t length = strlen(text);
        for (int hits = 1 + round % 3; hits > 0; hits--) {
            size_t at = (size_t)rand_r(&seed) % length;
            text[at] = noise[(size_t)rand_r(&seed) % sizeof noise];
        }
        struct army *army = army_parse(text, length, NULL);
        if (army) {
            struct army *again = army_of(army->text);
            assert_string_equal(again->text, army->text);
            assert_int_equal(again->price, army->price);
            army_free(again);
            accepted++;
        }
        army_free(army);
        free(text);
    }
    assert_true(accepted > 250);
}

static void shipped_armies_cost_268_and_use_every_ability(void **unused)
{
    (void)unused;
    struct buffer originals = {0};
    for (size_t i = 0; i < SHIPPED_ARMIES; i++) {
        const struct shipped_army *shipped = army_shipped(i);
        struct army *army = army_of(shipped->text);
        assert_int_equal(army->price, ARMY_STANDARD_PRICE);
        assert_string_equal(army->text, shipped->text);
        assert_ptr_equal(army_find_shipped(army->name), shipped);
        assert_ptr_equal(army_find_shipped(shipped->alias), shipped);
        assert_int_equal(army_is_standard(army), i == 0);
        assert_false(army->has_house);
        if (i > 0) buffer_add_text(&originals, army->text);
        army_free(army);
    }
    static const char *const abilities[] = {
        "move ",        "haste ",   "cowardice ", "take path", "take only ", "ranged forward",
        "ranged only ", "leap own", "leap all",   "defensive", "rookie",     "leader",
    };
    for (size_t i = 0; i < COUNT_OF(abilities); i++)
        assert_non_null(strstr(originals.data, abilities[i]));
    buffer_free(&originals);
}

static void standard_moves_are_recognised(void **unused)
{
    (void)unused;
    struct army *army = army_of(army_standard_text());
    for (size_t i = 0; i < army->kind_count; i++)
        assert_int_equal(army_kind_moves_like(&army->kinds[i]), army->kinds[i].letter);
    army_free(army);

    static const char *const unlike[] = {
        WITH(""),
        WITH("move forward 1"),
        WITH("move cardinal 5"),
        WITH("move L 2:1"),
        WITH("move diagonal 7; leap own"),
        WITH("move all 1; defensive"),
    };
    for (size_t i = 0; i < COUNT_OF(unlike); i++) {
        army = army_of(unlike[i]);
        assert_int_equal(army_kind_moves_like(&army->kinds[0]), '\0');
        army_free(army);
    }
}

static void reach_marks_each_ability(void **unused)
{
    (void)unused;
    struct army *army = army_of(WITH("move n 1; haste n 2; ranged only path ne e e"));
    struct reach reach;
    army_kind_reach(&army->kinds[0], &reach);
    assert_int_equal(reach.marks[REACH_RADIUS + 1][REACH_RADIUS], REACH_MOVE | REACH_HASTE);
    assert_int_equal(reach.marks[REACH_RADIUS + 2][REACH_RADIUS], REACH_HASTE);
    assert_int_equal(reach.marks[REACH_RADIUS + 1][REACH_RADIUS + 3], REACH_RANGED);
    assert_int_equal(reach.radius, 3);
    assert_false(reach.captures_when_moving);
    army_free(army);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(abilities_cost_what_the_rules_say),
        cmocka_unit_test(pasted_text_reads_the_same),
        cmocka_unit_test(curly_quotes_may_stand_inside_house_text),
        cmocka_unit_test(errors_name_their_line_and_cure),
        cmocka_unit_test(limits_are_exact),
        cmocka_unit_test(spelling_is_stable_under_damage),
        cmocka_unit_test(shipped_armies_cost_268_and_use_every_ability),
        cmocka_unit_test(standard_moves_are_recognised),
        cmocka_unit_test(reach_marks_each_ability),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
