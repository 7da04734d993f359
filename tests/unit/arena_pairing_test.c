/* An arena's scoring and pairing, by example and in seeded simulations. */
#include <stdlib.h>

#include "daemon/tournament/formats/arena/arena.h"
#include "daemon/tournament/scorecards.h"
#include "tests/support/unit.h"

enum { LARGEST_FIELD = 60 };

static const struct tournament_format *const format = &arena_tournament_format;

static struct tournament_state field_of(struct arena *arena, int players)
{
    struct tournament_state state = {.arena = arena, .format = format, .initial_colour = SEAT_WHITE};
    for (int i = 1; i <= players; i++)
        entrant_add(&state, (struct entrant){.person = arena_format(arena, "p%d", i), .rating = 2000 - i});
    return state;
}

static void add_game(struct tournament_state *state, int white, int black, enum fixture_result result)
{
    fixture_add(state, (struct fixture){.white = white, .black = black, .result = result});
    state->rounds_paired++;
}

/* W, L and D were played, e is an early draw, + and - are forfeits, and v is void. */
static int points_for(const char *results)
{
    static const enum fixture_result meanings[] = {
        ['W'] = FIXTURE_WHITE_WON, ['L'] = FIXTURE_BLACK_WON,       ['D'] = FIXTURE_DRAWN,
        ['e'] = FIXTURE_DRAWN,     ['+'] = FIXTURE_BLACK_FORFEITED, ['-'] = FIXTURE_WHITE_FORFEITED,
        ['v'] = FIXTURE_VOID};
    struct scorecard card = {0};
    for (const char *at = results; *at; at++)
        format->count_fixture(
            &card, 1,
            &(struct fixture){.white = 1, .black = 2, .result = meanings[(int)*at], .is_early = *at == 'e'});
    return card.points;
}

static void points_follow_the_manual(void **unused)
{
    (void)unused;
    static const struct {
        const char *results;
        int points;
    } cases[] = {{"W", 2},    {"D", 1},    {"L", 0},   {"WW", 4},    {"WWW", 8},  {"WWWW", 12}, {"WWD", 6},
                 {"WWDW", 8}, {"WWLW", 6}, {"e", 0},   {"WWeW", 6},  {"DD", 1},   {"DDD", 1},   {"DWD", 4},
                 {"eD", 0},   {"D+D", 3},  {"+++", 6}, {"WW+W", 10}, {"WW-W", 6}, {"WWvW", 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (points_for(cases[i].results) != cases[i].points)
            fail_msg("%s scores %d", cases[i].results, points_for(cases[i].results));
}

static const char *next_pairs(const struct tournament_state *state)
{
    struct fixtures pairings = {0};
    struct buffer text = {.arena = state->arena};
    if (format->next_pairings(state, &pairings))
        for (int i = 0; i < pairings.count; i++)
            buffer_format(&text, "%s%d-%d", i ? " " : "", pairings.items[i].white, pairings.items[i].black);
    return buffer_text(&text);
}

static void neighbours_meet_and_then_winners_meet_winners(void **unused)
{
    (void)unused;
    struct arena arena = {0};
    struct tournament_state state = field_of(&arena, 4);
    assert_string_equal(next_pairs(&state), "1-2 4-3");
    add_game(&state, 1, 2, FIXTURE_BLACK_WON);
    add_game(&state, 4, 3, FIXTURE_WHITE_WON);
    assert_string_equal(next_pairs(&state), "2-4 3-1");
    arena_free(&arena);
}

static void a_rematch_waits_until_nobody_else_is_there(void **unused)
{
    (void)unused;
    struct arena arena = {0};
    struct tournament_state state = field_of(&arena, 4);
    add_game(&state, 1, 2, FIXTURE_WHITE_WON);
    add_game(&state, 3, 4, FIXTURE_PENDING);
    assert_string_equal(next_pairs(&state), "");
    state.entrants[2].presence = state.entrants[3].presence = LEFT;
    assert_string_equal(next_pairs(&state), "2-1");
    arena_free(&arena);
}

static void pairing_stops_where_the_record_would_outgrow_the_verifier(void **unused)
{
    (void)unused;
    struct arena arena = {0};
    struct tournament_state state = field_of(&arena, 6);
    while (state.fixture_count < MOST_TIMED_PAIRINGS - 1)
        add_game(&state, 1, 2, FIXTURE_VOID);
    struct fixtures pairings;
    assert_true(format->next_pairings(&state, &pairings));
    assert_int_equal(pairings.count, 1);
    struct fixture *last = fixture_add(&state, pairings.items[0]);
    assert_false(format->has_more_pairings(&state) || format->is_over(&state));
    assert_string_equal(next_pairs(&state), "");
    last->result = FIXTURE_DRAWN;
    assert_true(format->is_over(&state));
    arena_free(&arena);
}

static int below(uint32_t *seed, int limit)
{
    *seed = *seed * 1664525 + 1013904223;
    return (int)(*seed >> 8) % limit;
}

static bool may_meet(const struct tournament_state *state, const struct scorecard *cards, int a, int b)
{
    return entrants_present(state) == 2 || (cards[a].last_opponent != b && cards[b].last_opponent != a);
}

/* Only those who wait are paired, once each, and no two who could meet are left waiting. */
static void pair_and_check(struct tournament_state *state)
{
    struct scorecard *cards = scorecards_of(state);
    struct fixtures pairings = {0};
    bool waits[LARGEST_FIELD + 1] = {false};
    for (int i = 1; i <= state->entrant_count; i++)
        waits[i] = entrant_is_present(state, i) && !cards[i].is_playing;
    if (format->next_pairings(state, &pairings)) state->rounds_paired++;
    for (const struct fixture *it = pairings.items; it < pairings.items + pairings.count; it++) {
        assert_true(waits[it->white] && waits[it->black] && it->white != it->black);
        assert_true(may_meet(state, cards, it->white, it->black));
        assert_true(cards[it->white].colour_balance <= cards[it->black].colour_balance);
        waits[it->white] = waits[it->black] = false;
        fixture_add(state, *it);
    }
    for (int a = 1; a <= state->entrant_count; a++) {
        assert_in_range(abs(cards[a].colour_balance), 0, 4);
        for (int b = 1; b < a; b++)
            assert_false(waits[a] && waits[b] && may_meet(state, cards, a, b));
    }
    free(cards);
}

static void check_standings(const struct tournament_state *state)
{
    const struct standing *rows = format->standings(state).rows;
    struct scorecard *cards = scorecards_of(state);
    for (int i = 0; i < state->entrant_count; i++) {
        assert_int_equal(rows[i].has_dropped_out, cards[rows[i].player].games == 0);
        if (i > 0 && !rows[i].has_dropped_out)
            assert_true(!rows[i - 1].has_dropped_out && rows[i - 1].score >= rows[i].score);
    }
    free(cards);
}

static void the_promises_hold_while_people_come_and_go(void **unused)
{
    (void)unused;
    int games = 0;
    for (uint32_t run = 0; run < 120; run++) {
        uint32_t seed = run;
        struct arena arena = {0};
        struct tournament_state state = field_of(&arena, 2 + (int)run % (LARGEST_FIELD - 1));
        for (int step = 0; step < 150; step++) {
            pair_and_check(&state);
            for (struct fixture *it = state.fixtures; it < state.fixtures + state.fixture_count; it++)
                if (it->result == FIXTURE_PENDING && below(&seed, 6) == 0)
                    it->result = (enum fixture_result)(
                        1 + below(&seed, below(&seed, 8) ? FIXTURE_DRAWN : FIXTURE_VOID));
            state.entrants[below(&seed, state.entrant_count)].presence = below(&seed, 4) ? PRESENT : LEFT;
        }
        check_standings(&state);
        games += state.fixture_count;
        arena_free(&arena);
    }
    assert_true(games > 20000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_follow_the_manual),
        cmocka_unit_test(neighbours_meet_and_then_winners_meet_winners),
        cmocka_unit_test(a_rematch_waits_until_nobody_else_is_there),
        cmocka_unit_test(pairing_stops_where_the_record_would_outgrow_the_verifier),
        cmocka_unit_test(the_promises_hold_while_people_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
