#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#include "rules/games/evolved.h"
#include "rules/notation/notation.h"
#include "tests/support/armies.h"

/* A on a2 and M on h2, or a7 and h7, before a Leader on the e-file and Stones that never move. */
#define WITH(abilities)                                                                                      \
    "army Test\npiece A Test: " abilities "\npiece M Mover: move forward 1, backward 1\n"                    \
    "piece K King: leader\npiece Z Stone:\nfront AZZZZZZM\nback ZZZZKZZZ"
#define HOUSE "house Wish 1 \"Anything.\""

struct table {
    struct army *armies[2];
    struct game_state state;
    struct repetitions repetitions;
    struct rule_events events;
    struct refusal refusal;
};

static struct table table;

static int clear_table(void **unused)
{
    (void)unused;
    army_free(table.armies[WHITE]);
    army_free(table.armies[BLACK]);
    table = (struct table){0};
    return 0;
}

static void seat(struct army *white, struct army *black, bool house_rules)
{
    clear_table(NULL);
    table.armies[WHITE] = white;
    table.armies[BLACK] = black;
    struct game_setup setup = {.armies = {white, black}, .house_rules = house_rules};
    assert_null(game_start(&table.state, variant_find("evolved"), &setup, &table.repetitions));
}

/* NULL is the standard army. */
static void begin(const char *white, const char *black)
{
    seat(army_of(white ? white : army_standard_text()), army_of(black ? black : army_standard_text()), true);
}

static size_t read_steps(const char *text, bool (*parse)(const char *, struct step *), struct step *steps)
{
    size_t count = 0;
    char *copy = copy_string(text), *rest = copy;
    for (const char *word; (word = strsep(&rest, " "));)
        assert_true(parse(word, &steps[count++]));
    free(copy);
    return count;
}

/* All but the last step must be legal. Returns why the last is not, if it is not. */
static enum refusal_reason play(const char *text)
{
    struct step steps[32];
    size_t count = read_steps(text, step_parse, steps);
    for (size_t i = 0; i < count; i++) {
        table.events.count = 0;
        bool made = game_step(&table.state, steps[i], &table.repetitions, &table.events, &table.refusal);
        assert_true(made || i == count - 1);
    }
    return table.refusal.reason;
}

static enum refusal_reason house(bool spend, const char *text)
{
    struct step changes[32];
    size_t count = read_steps(text, house_change_parse, changes);
    table.events.count = 0;
    game_house(&table.state, changes, count, spend, &table.repetitions, &table.events, &table.refusal);
    return table.refusal.reason;
}

static void assert_board(const char *expected)
{
    char board[GAME_FEN_SIZE];
    game_write_board(&table.state, board);
    assert_string_equal(board, expected);
}

static void each_refusal_names_its_rule(void **unused)
{
    (void)unused;
    static const struct {
        const char *white, *black, *steps;
        enum refusal_reason reason;
    } cases[] = {
        {NULL, NULL, "e4e5", REFUSED_NO_PIECE},
        {NULL, NULL, "e7e5", REFUSED_NOT_YOURS},
        {NULL, NULL, "xe2", REFUSED_WRONG_STEP_TYPE},
        {NULL, NULL, "g1g3", REFUSED_CANNOT_MOVE_SO},
        {NULL, NULL, "g1e2", REFUSED_OWN_PIECE_THERE},
        {NULL, NULL, "a1a4", REFUSED_BLOCKED},
        {NULL, NULL, "e2e3 a7a6 e3e5", REFUSED_HASTE_SPENT},
        {NULL, NULL, "e2d3", REFUSED_ONLY_CAPTURES},
        {NULL, NULL, "e2e4 e7e5 e4e5", REFUSED_CANNOT_CAPTURE},
        {NULL, NULL, "e2e4q", REFUSED_NOT_A_PROMOTION},
        {NULL, NULL, "e2e4xe7", REFUSED_NO_RANGED_TAKE},
        {WITH("cowardice ne 1"), NULL, "a2b3", REFUSED_NOT_IN_DANGER},
        {WITH("cowardice ne 1"), WITH("move n 1; ranged n 4"), "a2b3", REFUSED_NOTHING},
        {WITH("cowardice ne 1; move n 7"), WITH("cowardice n 7"), "a2b3", REFUSED_NOT_IN_DANGER},
        {WITH("move n 7; defensive"), NULL, "a2a7", REFUSED_DEFENSIVE_MOVER},
        {WITH("move n 7"), WITH("defensive"), "a2a7", REFUSED_DEFENSIVE_VICTIM},
        {WITH("move L 6:4; leap all"), NULL, "a2e8", REFUSED_LEAP_AT_LEADER},
        {WITH("move ne 3, n 3; leap all"), NULL, "a2a4 h7h6 a4b5 h6h5 b5e8", REFUSED_NOTHING},
        {WITH("move n 5; ranged n 1"), NULL, "a2a7xa8", REFUSED_SHOT_AFTER_CAPTURE},
        {WITH("move n 1; ranged n 7"), NULL, "a2a3xa5", REFUSED_SHOT_NO_ENEMY},
        {WITH("move n 1; ranged n 7"), NULL, "a2a3xb7", REFUSED_SHOT_OUT_OF_RANGE},
        {WITH("move n 1; ranged n 7; leap all"), NULL, "a2a3xa8", REFUSED_SHOT_BLOCKED},
        {WITH("move n 1; ranged L 5:4"), NULL, "a2a3xe8", REFUSED_SHOT_AT_LEADER},
        {WITH("move n 1; ranged n 7"), WITH("defensive"), "a2a3xa7", REFUSED_DEFENSIVE_VICTIM},
        {WITH("move n 6; leap all; rookie"), NULL, "a2a8", REFUSED_PROMOTION_MISSING},
        {WITH("move n 6; leap all; rookie"), NULL, "a2a8k", REFUSED_PROMOTION_INVALID},
        {WITH("move n 6; leap all; rookie"), NULL, "a2a8q", REFUSED_PROMOTION_INVALID},
        {"army T\npiece A A: move n 6; leap all; rookie\npiece W W: defensive\npiece K K: leader\n"
         "front AAAAAAAA\nback WAAAKAAW",
         NULL, "a2a8w", REFUSED_TOO_MANY_DEFENSIVE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(cases[i].white, cases[i].black);
        if (play(cases[i].steps) != cases[i].reason)
            fail_msg("%s: reason %d, not %d", cases[i].steps, table.refusal.reason, cases[i].reason);
    }
}

static void a_rookie_shoots_as_what_it_was(void **unused)
{
    (void)unused;
    begin(WITH("move n 6, e 1; leap all; ranged se 1; rookie"), NULL);
    assert_int_equal(play("a2a8a b8c6"), REFUSED_NOTHING);
    assert_int_equal(table.state.quiet, 1);
    assert_int_equal(play("a8b8mxc7"), REFUSED_NOTHING);
    assert_board("1Mbqkbnr/pp1ppppp/2n5/8/8/8/1ZZZZZZM/ZZZZKZZZ");
    assert_int_equal(table.events.count, 3);
    assert_int_equal(table.events.items[1].type, EVENT_PROMOTION);
    assert_int_equal(table.events.items[2].type, EVENT_SHOT);
    assert_int_equal(table.events.items[2].other, 'A');
}

static void a_leader_is_in_danger_from_a_frightened_coward(void **unused)
{
    (void)unused;
    begin(WITH("cowardice path n n n n e e e e n n; " HOUSE), WITH("move n 4"));
    assert_int_equal(house(false, "xe7"), REFUSED_NOTHING);
    assert_int_equal(game_endangered(&table.state), 0);
    begin(WITH("cowardice path n n n n e e e e n n; " HOUSE), WITH("move n 5"));
    assert_int_equal(house(false, "xe7"), REFUSED_NOTHING);
    assert_int_equal(game_endangered(&table.state), square_bit(square_parse("e8")));
    assert_int_equal(play("a2e8"), REFUSED_NOTHING);
    assert_int_equal(game_result(&table.state).reason, ENDING_LEADER_CAPTURED);
    assert_int_equal(game_result(&table.state).winner, 1);
}

static void house_changes_keep_or_spend_the_turn(void **unused)
{
    (void)unused;
    begin(WITH("haste n 2; " HOUSE), NULL);
    assert_int_equal(house(false, "a2a3 e1e4 xd8 M@c3 q@h5"), REFUSED_NOTHING);
    assert_board("rnb1kbnr/pppppppp/8/7q/4K3/A1M5/1ZZZZZZM/ZZZZ1ZZZ");
    assert_int_equal(table.events.count, 5);
    assert_int_equal(game_colour(&table.state), WHITE);
    assert_int_equal(play("a3a5"), REFUSED_HASTE_SPENT);
    assert_int_equal(house(true, "a3h5"), REFUSED_NOTHING);
    assert_board("rnb1kbnr/pppppppp/8/7A/4K3/2M5/1ZZZZZZM/ZZZZ1ZZZ");
    assert_int_equal(game_colour(&table.state), BLACK);
}

static void refused_house_changes_change_nothing(void **unused)
{
    (void)unused;
    begin(NULL, NULL);
    assert_int_equal(house(false, "e2e4"), REFUSED_NO_HOUSE_ABILITY);
    begin(WITH("defensive; " HOUSE), NULL);
    assert_int_equal(house(true, "xa7 xe8"), REFUSED_HOUSE_LEADER);
    assert_int_equal(house(true, "xa7 a2e8"), REFUSED_HOUSE_LEADER);
    assert_int_equal(house(true, "k@e4"), REFUSED_HOUSE_LEADER);
    assert_int_equal(house(true, "Q@e4"), REFUSED_UNKNOWN_KIND);
    assert_int_equal(house(true, "M@a7"), REFUSED_OCCUPIED);
    assert_int_equal(house(true, "a2b2"), REFUSED_OCCUPIED);
    assert_int_equal(house(true, "a2a2"), REFUSED_OCCUPIED);
    assert_int_equal(house(true, "xa7 a7a6"), REFUSED_NO_PIECE);
    assert_int_equal(house(true, "A@a4 A@b4"), REFUSED_TOO_MANY_DEFENSIVE);
    assert_board("rnbqkbnr/pppppppp/8/8/8/8/AZZZZZZM/ZZZZKZZZ");
    assert_int_equal(table.events.count, 0);
    assert_int_equal(house(true, "A@a4 A@b4 xa2"), REFUSED_NOTHING);
}

static void a_house_piece_holds_off_stalemate(void **unused)
{
    (void)unused;
    begin(WITH(HOUSE), NULL);
    assert_int_equal(house(false, "xh2"), REFUSED_NOTHING);
    assert_int_equal(game_list_steps(&table.state, NULL, 0), 0);
    assert_int_equal(game_needs(&table.state), NEEDS_STEP);
    assert_int_equal(house(false, "xa2"), REFUSED_NOTHING);
    assert_int_equal(game_result(&table.state).reason, ENDING_STALEMATE);

    seat(army_of("army T\npiece A A: " HOUSE "\npiece K K: leader\nfront AAAAAAAA\nback AAAAKAAA"),
         army_of(army_standard_text()), false);
    assert_int_equal(game_result(&table.state).reason, ENDING_STALEMATE);
}

static bool is_listed(const struct step *steps, size_t count, struct step step)
{
    for (size_t i = 0; i < count; i++)
        if (step_equal(steps[i], step)) return true;
    return false;
}

/* Listing works on sets of squares and judging on single routes, so each is a check on the other. */
static void assert_listing_agrees_with_judging(const struct step *steps, size_t count, unsigned *seed)
{
    const struct game_state *state = &table.state;
    for (size_t i = 0; i < count; i++)
        assert_true(game_check_step(state, steps[i], NULL));
    for (int i = 0; i < 100 && count > 0; i++) {
        struct step step = steps[(size_t)rand_r(seed) % count];
        uint8_t square = (uint8_t)(rand_r(seed) % SQUARE_COUNT);
        switch (i % 4) {
        case 0: step.from = square; break;
        case 1: step.to = square; break;
        case 2: step.shot = square; break;
        default: step.letter = "FABWLQ"[square % 7];
        }
        assert_int_equal(game_check_step(state, step, NULL), is_listed(steps, count, step));
    }
    uint64_t their_leader =
        state->evolved.leaders & state->position.colours[colour_other(game_colour(state))];
    assert_int_equal(game_endangered(state) & their_leader, game_orders(state).targets & their_leader);
}

static void listing_and_judging_agree_for_random_armies(void **unused)
{
    (void)unused;
    unsigned seed = 3;
    for (int game = 0; game < 120; game++) {
        struct army *white = random_army(&seed);
        seat(white, random_army(&seed), false);
        while (game_needs(&table.state) == NEEDS_STEP && table.state.turns < 100) {
            size_t count;
            struct step *steps = game_all_steps(&table.state, &count);
            assert_listing_agrees_with_judging(steps, count, &seed);
            game_step_unchecked(&table.state, steps[(size_t)rand_r(&seed) % count], NULL, NULL);
            free(steps);
        }
    }
}

/* Plain minimax through the seam. */
static bool wins_within(const struct game_state *state, int player, int turns)
{
    if (game_needs(state) == NEEDS_NOTHING || turns == 0) return game_result(state).winner == player;
    struct step steps[2048];
    size_t count = game_list_steps(state, steps, COUNT_OF(steps));
    assert_true(count <= COUNT_OF(steps));
    bool chooses = game_player(state) == player;
    for (size_t i = 0; i < count; i++) {
        struct game_state next = *state;
        game_step_unchecked(&next, steps[i], NULL, NULL);
        if (wins_within(&next, player, turns - 1) == chooses) return chooses;
    }
    return !chooses;
}

static void quick_wins_are_those_of_a_full_search(void **unused)
{
    (void)unused;
    unsigned seed = 5;
    int found[2] = {0};
    for (int game = 0; game < 150; game++) {
        struct army *white = random_army(&seed);
        seat(white, random_army(&seed), false);
        struct quick_win win = evolved_find_quick_win(table.armies[WHITE], table.armies[BLACK], false);
        bool forced = win.verdict == QUICK_WIN_FORCED;
        assert_int_not_equal(win.verdict, QUICK_WIN_UNKNOWN);
        assert_int_equal(forced && win.winner == WHITE, wins_within(&table.state, 1, 3));
        assert_int_equal(forced && win.winner == BLACK, wins_within(&table.state, 2, 4));
        found[win.winner] += forced;
        enum quick_win_verdict glanced =
            evolved_find_quick_win(table.armies[WHITE], table.armies[BLACK], true).verdict;
        assert_true(glanced == win.verdict || glanced == QUICK_WIN_UNKNOWN);
    }
    assert_true(found[WHITE] > 0 && found[BLACK] > 0);
}

static void no_shipped_army_has_a_quick_win_against_another(void **unused)
{
    (void)unused;
    for (size_t white = 0; white < SHIPPED_ARMIES; white++) {
        for (size_t black = 0; black < SHIPPED_ARMIES; black++) {
            begin(army_shipped(white)->text, army_shipped(black)->text);
            assert_int_equal(evolved_find_quick_win(table.armies[WHITE], table.armies[BLACK], false).verdict,
                             QUICK_WIN_NONE);
            assert_int_equal(evolved_find_quick_win(table.armies[WHITE], table.armies[BLACK], true).verdict,
                             QUICK_WIN_NONE);
            assert_false(wins_within(&table.state, 1, 5));
        }
    }
}

static void the_search_for_a_quick_win_gives_up_on_giants(void **unused)
{
    (void)unused;
    seat(army_with_most_steps(), army_with_most_routes(), false);
    assert_int_equal(evolved_find_quick_win(table.armies[WHITE], table.armies[BLACK], false).verdict,
                     QUICK_WIN_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_refusal_names_its_rule),
        cmocka_unit_test(a_rookie_shoots_as_what_it_was),
        cmocka_unit_test(a_leader_is_in_danger_from_a_frightened_coward),
        cmocka_unit_test(house_changes_keep_or_spend_the_turn),
        cmocka_unit_test(refused_house_changes_change_nothing),
        cmocka_unit_test(a_house_piece_holds_off_stalemate),
        cmocka_unit_test(listing_and_judging_agree_for_random_armies),
        cmocka_unit_test(quick_wins_are_those_of_a_full_search),
        cmocka_unit_test(no_shipped_army_has_a_quick_win_against_another),
        cmocka_unit_test(the_search_for_a_quick_win_gives_up_on_giants),
    };
    return cmocka_run_group_tests(tests, NULL, clear_table);
}
