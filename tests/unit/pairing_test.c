/* Properties of Swiss, round-robin and knockout pairings. */
#include <stdlib.h>

#include "common/buffer.h"
#include "daemon/tournament/formats/knockout.h"
#include "daemon/tournament/formats/swiss/dutch.h"
#include "daemon/tournament/rounds.h"
#include "tests/support/simulated_swiss.h"
#include "tests/support/unit.h"

enum { TOURNAMENTS = 600, MOST_PLAYERS = 40 };

static struct simulated_swiss invent(int seed)
{
    return simulated_swiss_make(4 + seed * 7 % (MOST_PLAYERS - 3), 3 + seed % 9, seed % 4 * 5,
                                (uint64_t)seed);
}

static void check_everyone_is_paired_once(const struct simulated_swiss *swiss)
{
    int seats[MOST_PLAYERS + 1] = {0};
    for (int i = 0; i < swiss->board_count; i++) {
        seats[swiss->boards[i].white]++;
        seats[swiss->boards[i].black]++;
    }
    assert_in_range(seats[NOBODY], 0, 1);
    for (int player = 1; player <= swiss->table.player_count; player++)
        assert_int_equal(seats[player],
                         crosstable_entry(&swiss->table, player, swiss->table.rounds + 1).result ==
                             ROUND_BLANK);
}

/* The colour limits give way only in the last round, in the game of someone with over half the points. */
static bool may_break_colours(const struct crosstable *table, int player, int round)
{
    int opponent = crosstable_entry(table, player, round).opponent;
    return round == table->planned_rounds && (crosstable_score(table, player, round - 1) > round - 1 ||
                                              crosstable_score(table, opponent, round - 1) > round - 1);
}

static void check_history(const struct crosstable *table, int player)
{
    bool met[MOST_PLAYERS + 1] = {0};
    bool had_free_point = false;
    int whites_over = 0;
    int running = 0;
    enum seat_colour last = SEAT_NONE;
    for (int round = 1; round <= table->rounds; round++) {
        struct round_entry entry = crosstable_entry(table, player, round);
        if (!round_result_is_played(entry.result)) {
            assert_false(had_free_point && entry.result == ROUND_PAIRING_BYE);
            had_free_point = had_free_point || table->points.halves[entry.result] == HALVES_PER_WIN;
            continue;
        }
        assert_false(met[entry.opponent]);
        met[entry.opponent] = true;
        whites_over += entry.colour == SEAT_WHITE ? 1 : -1;
        running = entry.colour == last ? running + 1 : 1;
        last = entry.colour;
        assert_true((abs(whites_over) <= 2 && running <= 2) || may_break_colours(table, player, round));
    }
}

static void a_swiss_keeps_its_promises(void **state)
{
    (void)state;
    uint32_t digest = 0;
    int stuck = 0;
    for (int seed = 0; seed < TOURNAMENTS; seed++) {
        struct simulated_swiss swiss = invent(seed);
        while (swiss.table.rounds < swiss.table.planned_rounds &&
               dutch_pair(&swiss.table, swiss.boards, &swiss.board_count)) {
            check_everyone_is_paired_once(&swiss);
            for (int i = 0; i < swiss.board_count; i++)
                digest = digest * 31 + (uint32_t)(swiss.boards[i].white * 100 + swiss.boards[i].black);
            simulated_swiss_play(&swiss);
        }
        stuck += swiss.table.rounds < swiss.table.planned_rounds;
        for (int player = 1; player <= swiss.table.player_count; player++)
            check_history(&swiss.table, player);
        simulated_swiss_free(&swiss);
    }
    /* bbpPairings 16a000f gives these same boards in this order, and is stuck in the same rounds. */
    assert_int_equal(stuck, 79);
    assert_int_equal(digest, 3251273490);
}

static void assert_berger(int players, int rounds, const char *expected)
{
    struct buffer table = {0};
    struct board_pair boards[3];
    for (int round = 1; round <= rounds; round++) {
        for (int i = 0, count = berger_pair(players, round, boards); i < count; i++)
            buffer_format(&table, "%d-%d ", boards[i].white, boards[i].black);
        buffer_add_text(&table, "/ ");
    }
    assert_string_equal(buffer_text(&table), expected);
    buffer_free(&table);
}

static void berger_tables_are_the_published_ones(void **state)
{
    (void)state;
    assert_berger(2, 2, "1-2 / 2-1 / ");
    assert_berger(3, 3, "2-3 1-0 / 1-2 3-0 / 3-1 2-0 / ");
    assert_berger(4, 6, "1-4 2-3 / 4-3 1-2 / 2-4 3-1 / 4-1 3-2 / 3-4 2-1 / 4-2 1-3 / ");
    assert_berger(6, 5, "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 6-5 1-4 2-3 / 3-6 4-2 5-1 / ");
}

static void a_double_round_robin_has_every_game_with_both_colours(void **state)
{
    (void)state;
    for (int players = 2; players <= MOST_PLAYERS; players++) {
        int games[MOST_PLAYERS + 1][MOST_PLAYERS + 1] = {0};
        struct board_pair boards[MOST_PLAYERS];
        for (int round = 1; round <= 2 * rounds_to_meet_all(players); round++)
            for (int i = berger_pair(players, round, boards) - 1; i >= 0; i--)
                games[boards[i].white][boards[i].black]++;
        for (int white = 1; white <= players; white++) {
            assert_int_equal(games[white][NOBODY], players % 2 * 2);
            for (int black = 1; black <= players; black++)
                assert_int_equal(games[white][black], white != black);
        }
    }
}

static void favourites_meet_as_late_as_possible(void **state)
{
    (void)state;
    static const int six[] = {1, NOBODY, 4, 5, 2, NOBODY, 3, 6};
    for (int line = 0; line < 8; line++)
        assert_int_equal(knockout_seed_on_line(6, line), six[line]);
    for (int players = 2; players <= MOST_PLAYERS; players++) {
        int left[2 * MOST_PLAYERS];
        int size = 1 << rounds_to_one_winner(players);
        for (int line = 0; line < size; line++)
            left[line] = knockout_seed_on_line(players, line);
        for (; size > 1; size /= 2) {
            for (int line = 0; line < size; line += 2) {
                int opponent = size + 1 - left[line];
                assert_in_range(left[line], 1, size / 2);
                assert_int_equal(left[line + 1], opponent <= players ? opponent : NOBODY);
                left[line / 2] = left[line];
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swiss_keeps_its_promises),
        cmocka_unit_test(berger_tables_are_the_published_ones),
        cmocka_unit_test(a_double_round_robin_has_every_game_with_both_colours),
        cmocka_unit_test(favourites_meet_as_late_as_possible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
