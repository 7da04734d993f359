/* Matches of several games, through the host. */
#include <stdlib.h>
#include <string.h>

#include "daemon/host/tournaments/arbiters.h"
#include "daemon/host/tournaments/matches.h"
#include "tests/support/lone_tournament.h"

static struct tournament_terms best_of(struct host *host, const char *format, int games)
{
    struct tournament_terms terms = usual_terms(format);
    option_set_number(host_arena(host), &terms.options, OPTION_BEST_OF, games);
    return terms;
}

static void a_correction_can_reopen_a_match_or_end_it(void **state)
{
    struct host *host = *state;
    start_with(host, best_of(host, "knockout", 3), 3);
    assert_events(host, play(host, 2, FIXTURE_WHITE_WON), "game replayed");
    assert_events(host, play(host, 3, FIXTURE_BLACK_WON), "game round");
    assert_events(host, correct(host, 3, FIXTURE_WHITE_WON).events, "corrected replayed");
    assert_events(host, lone_host_wait(host, USUAL_BREAK), "");
    assert_events(host, correct(host, 2, FIXTURE_DRAWN).events, "corrected");
    assert_events(host, correct(host, 2, FIXTURE_BLACK_WON).events, "corrected game round");
    lone_host_wait(host, USUAL_BREAK);
    play(host, 5, FIXTURE_WHITE_WON);
    assert_events(host, play(host, 6, FIXTURE_BLACK_WON), "game ended");
    assert_refused(correct(host, 6, FIXTURE_WHITE_WON), CORRECTION_NAMES_NO_WINNER);
    verified_record(host);
}

static void the_leader_wins_a_match_that_both_abandon(void **state)
{
    struct host *host = *state;
    start_with(host, best_of(host, "match", 5), 2);
    play(host, 1, FIXTURE_BLACK_WON);
    lone_host_wait(host, HOUR);
    const struct tournament_state *end = &newest(host)->state;
    struct standings standings = end->format->standings(end);
    assert_int_equal(fixture_numbered(host, 2).result, FIXTURE_BOTH_FORFEITED);
    assert_int_equal(standings.winners, 1);
    assert_int_equal(standings.rows[0].player, fixture_numbered(host, 1).black);
    assert_non_null(strstr(verified_record(host), "\nend complete\n"));
}

static void challenges_are_limited_and_need_no_organiser(void **state)
{
    struct host *host = *state;
    const struct person *guest = &lone_actor(host, "guest")->person;
    for (int i = 0; i <= MOST_MATCHES_AT_ONCE; i++) {
        const struct actor *actor =
            lone_actor(host, arena_format(host_arena(host), "p%d", i / MOST_MATCHES_EACH));
        struct host_result result = host_challenge_to_match(host, actor, guest, best_of(host, "match", 3));
        assert_int_equal(reason_of(result),
                         i < MOST_MATCHES_AT_ONCE ? TOURNAMENT_ALLOWS : MATCH_ONE_TOO_MANY);
        if (i % MOST_MATCHES_EACH == MOST_MATCHES_EACH - 1)
            assert_refused(host_challenge_to_match(host, actor, guest, best_of(host, "match", 3)),
                           MATCH_ONE_TOO_MANY);
    }
    assert_refused(
        host_appoint_arbiter(newest(host), lone_actor(host, "p3"), &lone_actor(host, "friend")->person, NULL),
        TOURNAMENT_NEEDS_MANAGER);
    assert_refused(host_cancel_tournament(newest(host), lone_actor(host, "p0")), TOURNAMENT_NEEDS_MANAGER);
    assert_done(host_cancel_tournament(newest(host), lone_actor(host, "guest")));
}

static int below(uint32_t *seed, int bound)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (int)(*seed >> 16) % bound;
}

static void play_to_the_end(struct host *host, uint32_t *seed)
{
    static const enum fixture_result results[] = {FIXTURE_WHITE_WON, FIXTURE_BLACK_WON, FIXTURE_DRAWN,
                                                  FIXTURE_DRAWN};
    for (int steps = 0; !stage_is_over(newest(host)->row.stage); steps++) {
        assert_true(steps < 500);
        const struct loaded_tournament *tournament = newest(host);
        struct fixtures open = fixtures_with_games_at(host->db, tournament->row.number, GAME_SET_UP, 8);
        if (open.count > 0)
            play(host, open.items[below(seed, open.count)].number, results[below(seed, COUNT_OF(results))]);
        else if (tournament->row.awaited_lot)
            deliver_notice(host);
        else
            lone_host_wait(host, USUAL_BREAK);
    }
}

/* Counts one board's games afresh. Returns who must have won, or NOBODY for an empty board. */
static int winner_by_count(struct host *host, const struct tournament_state *state, int round, int board)
{
    int games = match_length(state), played = 0, lead = 0;
    const struct fixture *first = NULL, *last = NULL;
    for (const struct fixture *it = state->fixtures; it < state->fixtures + state->fixture_count; it++) {
        if (it->round != round || it->board != board) continue;
        if (it->result == FIXTURE_BYE) return it->white;
        assert_true(abs(lead) <= (played < games ? games - played : 0)); /* no game is needless */
        if (last) assert_true(it->white == last->black && it->black == last->white);
        if (!first) first = it;
        last = it;
        int64_t time = ++played > games && games > 1 ? 5 * MINUTE : 10 * MINUTE;
        assert_int_equal(game_of(host, it->number)->game.control.time, time);
        if (it->result != FIXTURE_DRAWN) lead += fixture_winner(it) == first->white ? 1 : -1;
    }
    if (!first) return NOBODY;
    assert_int_equal(last->lot != 0, lead == 0);
    assert_true(lead == 0 ? played == games + 2 : abs(lead) > games - played);
    return lead > 0 ? first->white : lead < 0 ? first->black : fixture_lot_winner(last);
}

static void assert_winners_go_on(struct host *host, const struct tournament_state *state)
{
    for (const struct fixture *it = state->fixtures; it < state->fixtures + state->fixture_count; it++) {
        if (it->round == 1) continue;
        bool is_for_third = it->round == state->rounds && it->board == 2;
        int lower_board = is_for_third ? 2 : 2 * it->board;
        for (int board = lower_board - 1; board <= lower_board; board++)
            assert_int_equal(fixture_has(it, winner_by_count(host, state, it->round - 1, board)),
                             !is_for_third);
    }
}

static void seeded_knockouts_keep_the_rules_of_a_match(void **state)
{
    struct host *host = *state;
    for (uint32_t run = 0, seed = 1; run < 20; run++) {
        int players = 2 + below(&seed, 6);
        bool has_third = run % 2 == 0;
        struct tournament_terms terms = best_of(host, "knockout", 1 + (int)run % 5);
        if (has_third) option_set_number(host_arena(host), &terms.options, OPTION_THIRD_PLACE, 1);
        start_with(host, terms, players);
        play_to_the_end(host, &seed);

        const struct tournament_state *end = &newest(host)->state;
        struct standings standings = end->format->standings(end);
        assert_winners_go_on(host, end);
        assert_int_equal(standings.winners, 1);
        assert_int_equal(standings.rows[0].player, winner_by_count(host, end, end->rounds, 1));
        if (players >= 4) assert_int_equal(standings.rows[3].place, has_third ? 4 : 3);
        if (players >= 4 && has_third)
            assert_int_equal(standings.rows[2].player, winner_by_count(host, end, end->rounds, 2));
        assert_non_null(strstr(verified_record(host), "\nend complete\n"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_correction_can_reopen_a_match_or_end_it),
        HOST_TEST(the_leader_wins_a_match_that_both_abandon),
        HOST_TEST(challenges_are_limited_and_need_no_organiser),
        HOST_TEST(seeded_knockouts_keep_the_rules_of_a_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
