/* The computer opponent. mk/computer.mk links it with the rules alone, to show that it needs no more. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "daemon/computer/levels.h"
#include "rules/evaluation/evaluation.h"
#include "rules/notation/notation.h"
#include "tests/support/armies.h"
#include "tests/support/duel.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

static struct duel duel;

static struct game_state after_turn(struct game_state state, int level, uint64_t seed,
                                    const atomic_bool *abandoned)
{
    struct chosen_turn turn;
    computer_choose(&state, NULL, level, seed, abandoned, &turn);
    assert_in_range(turn.count, 1, COMPUTER_MOST_STEPS);
    for (size_t i = 0; i < turn.count; i++) {
        assert_true(game_step(&state, turn.steps[i], NULL, NULL, NULL));
        assert_int_equal(game_mid_turn(&state), i + 1 < turn.count);
    }
    return state;
}

/* In Extreme Chess mate is judged after the roll, so a win is a position that every roll loses. */
static bool has_won(const struct game_state *state, int player)
{
    if (game_needs(state) != NEEDS_ROLL || state->variant != variant_find("extreme"))
        return game_result(state).winner == player;
    for (int roll = 0; roll < 36; roll++) {
        struct game_state rolled = *state;
        game_roll(&rolled, 1 + roll / 6, 1 + roll % 6, NULL, NULL);
        if (game_result(&rolled).winner != player) return false;
    }
    return true;
}

static void it_finds_a_win_in_one_turn_in_every_game(void **unused)
{
    (void)unused;
    static const char back_rank[] = "6k1/5ppp/8/8/8/8/PP6/K2R4 w - - 0 1";
    static const struct {
        const char *variant, *fen, *events;
        int lowest_level;
    } wins[] = {
        {"standard", back_rank, "", 1},
        {"standard", "6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1", "", 1}, /* only a knight mates */
        {"dice", back_rank, "25", 1},
        {"dice-classic", back_rank, "41", 1},
        {"dice-classic", "4k3/p7/8/8/8/8/8/K2R4 w - - 0 1", "41 d1e1 23 45", 1},
        {"extreme", "7k/6pp/8/8/R7/8/PP6/K7 w - - 0 1", "14", 1},
        {"extreme", "7k/6pp/8/8/R7/8/PP6/K7 w - - 0 1", "36", 2},
        {"chaos", back_rank, "4", 1},
        {"chaos", back_rank, "6", 2},
        {"sade", "k2r4/pp6/8/8/8/8/5PPP/6K1 w - - 0 1", "1", 1},
        {"sade", "k7/pp6/8/8/8/8/P7/6K1 w - - 0 1", "4", 1},
        {"sade", NULL, "1 e7e5 2 f2f3 g2g4 1", 1},
        {"sade", "k2r4/pp1n4/3b4/8/8/8/5PPP/6K1 w - - 0 1", "3",
         2}, /* two pieces must make way for the rook */
        {"evolved", NULL, "e2e4 f7f6 d1h5 a7a6", 1},
    };
    for (size_t i = 0; i < COUNT_OF(wins); i++) {
        struct game_state state = state_after(wins[i].variant, wins[i].fen, wins[i].events);
        for (int level = wins[i].lowest_level; level <= COMPUTER_LEVELS; level++) {
            for (uint64_t seed = 0; seed < (level < COMPUTER_USUAL_LEVEL ? 8 : 1); seed++) {
                struct game_state after = after_turn(state, level, seed, NULL);
                if (!has_won(&after, game_player(&state))) fail_msg("case %zu at level %d", i, level);
            }
        }
    }
}

static bool some_turn_wins(const struct game_state *state, int player)
{
    struct step steps[GAME_STEPS_USUAL];
    size_t count = game_list_steps(state, steps, GAME_STEPS_USUAL);
    for (size_t i = 0; i < count; i++) {
        struct game_state after = *state;
        game_step_unchecked(&after, steps[i], NULL, NULL);
        if (game_mid_turn(&after) ? some_turn_wins(&after, player) : has_won(&after, player)) return true;
    }
    return false;
}

/* Trying every turn of Extreme Chess is slow, and so is a scattering in de Sade, which cannot win. */
static bool is_quick_to_try(const struct game_state *state)
{
    if (state->variant == variant_find("extreme")) return smaller(state->dice[0], state->dice[1]) <= 2;
    return state->variant != variant_find("sade") || state->dice[0] != 6;
}

static void it_finds_the_wins_that_trying_every_turn_finds(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < variant_count(); i++) {
        unsigned seed = 1;
        struct game_state state = {0};
        for (int found = 0; found < 12;) {
            if (game_needs(&state) == NEEDS_NOTHING || state.turns > 80)
                state = state_from(variant_at(i)->name, NULL, NULL);
            int player = game_player(&state);
            if (game_needs(&state) == NEEDS_STEP && !game_mid_turn(&state) && is_quick_to_try(&state) &&
                some_turn_wins(&state, player)) {
                struct game_state after = after_turn(state, COMPUTER_USUAL_LEVEL, seed, NULL);
                if (!has_won(&after, player)) fail_msg("%s: win %d is missed", variant_at(i)->name, found);
                found++;
            }
            play_random_event(&state, &seed, NULL, NULL);
        }
    }
}

static void it_sees_a_mate_coming_and_mates_in_two(void **unused)
{
    (void)unused;
    for (uint64_t seed = 0; seed < 3; seed++) {
        struct game_state state = state_after("standard", NULL, "e2e4 e7e5 f1c4 b8c6 d1h5");
        state = after_turn(state, COMPUTER_USUAL_LEVEL, seed, NULL);
        assert_false(some_turn_wins(&state, 1));
    }
    struct game_state state =
        state_from("standard", "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1", NULL);
    for (int turn = 0; turn < 3; turn++)
        state = after_turn(state, COMPUTER_USUAL_LEVEL, 0, NULL);
    assert_int_equal(game_result(&state).winner, 1);
}

static void it_wins_with_a_rook_against_a_bare_king(void **unused)
{
    (void)unused;
    struct duellist usual = {.level = COMPUTER_USUAL_LEVEL}, greedy = {.level = 2};
    duel = (struct duel){.players = {&usual, &greedy}};
    duel_start(&duel, variant_find("standard"),
               &(struct game_setup){.fen = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"});
    duel_play(&duel, 100);
    assert_int_equal(game_result(&duel.state).reason, ENDING_CHECKMATE);
}

/* duel_play aborts at an illegal step, or at steps that are more or less than one turn. */
static void it_never_makes_an_illegal_step(void **unused)
{
    (void)unused;
    struct duellist random = {.level = RANDOM_PLAY};
    for (size_t i = 0; i < variant_count(); i++) {
        int points = 0, games = variant_at(i)->several_steps ? 60 : 460;
        for (int game = 0; game < games; game++) {
            struct duellist computer = {.level = game < 3 ? 3 + game : 1 + game % 2,
                                        .budget_divisor = game < 3 ? 500 : 0};
            int player = 1 + game / 2 % 2;
            duel = (struct duel){.seed = (uint64_t)game};
            duel.players[player - 1] = &computer;
            duel.players[2 - player] = &random;
            duel_start(&duel, variant_at(i), NULL);
            duel_play(&duel, GAME_TURN_LIMIT);
            int winner = game_result(&duel.state).winner;
            points += !winner ? 1 : winner == player ? 2 : 0;
        }
        assert_in_range(100 * points / (2 * games), 70, 100);
    }
}

static void it_plays_on_from_set_positions_and_from_mid_turn(void **unused)
{
    (void)unused;
    unsigned seed = 1;
    for (size_t i = 0; i < variant_count(); i++) {
        for (int round = 0; variant_at(i)->takes_fen && round < 40; round++) {
            struct game_state state = random_state(variant_at(i), 2 + round, &seed);
            for (int events = round % 4; game_needs(&state) == NEEDS_ROLL || (events-- > 0 && !state.ending);)
                play_random_event(&state, &seed, NULL, NULL);
            if (game_needs(&state) == NEEDS_STEP)
                after_turn(state, round % 10 == 9 ? 3 : 1 + round % 2, seed, NULL);
        }
    }
}

static void play_armies(struct army *white, struct army *black, int level, int turns)
{
    struct duellist computer = {.level = level};
    duel = (struct duel){.players = {&computer, &computer}};
    duel_start(&duel, variant_find("evolved"), &(struct game_setup){.armies = {white, black}});
    duel_play(&duel, turns);
    assert_true(duel.state.turns == turns || game_result(&duel.state).reason);
    army_free(white);
    army_free(black);
}

static void it_plays_with_any_army(void **unused)
{
    (void)unused;
    unsigned seed = 1;
    for (int game = 0; game < 20; game++) {
        struct army *white = random_army(&seed);
        play_armies(white, random_army(&seed), game ? 2 : 3, game ? 30 : 6);
    }
    play_armies(army_with_most_routes(), army_with_most_steps(), COMPUTER_USUAL_LEVEL, 6);
}

static struct game_state first_choice_of(const struct variant *variant)
{
    struct game_state state = state_from(variant->name, NULL, NULL);
    if (variant->dice) assert_true(game_roll(&state, 1, variant->dice == 2 ? 5 : 0, NULL, NULL));
    return state;
}

static uint64_t key_after_turn(struct game_state state, int level, uint64_t seed)
{
    state = after_turn(state, level, seed, NULL);
    return game_position_key(&state);
}

static void a_seed_gives_one_turn_and_seeds_give_several(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < variant_count(); i++) {
        struct game_state state = first_choice_of(variant_at(i));
        uint64_t first = key_after_turn(state, COMPUTER_USUAL_LEVEL, 0), seed = 1;
        assert_int_equal(key_after_turn(state, COMPUTER_USUAL_LEVEL, 0), first);
        while (key_after_turn(state, COMPUTER_USUAL_LEVEL, seed) == first)
            assert_in_range(++seed, 1, 8);
    }
}

static void an_abandoned_search_stops_with_a_legal_turn(void **unused)
{
    (void)unused;
    static const struct level endless = {.effort = 100000000, .turns = 32};
    atomic_bool abandoned = true;
    for (size_t i = 0; i < variant_count(); i++) {
        struct game_state state = first_choice_of(variant_at(i));
        struct chosen_turn turn;
        level_choose(&state, NULL, &endless, 0, &abandoned, &turn);
        assert_true(game_check_step(&state, turn.steps[0], NULL));
        after_turn(state, COMPUTER_LEVELS, 0, &abandoned);
    }
}

static void it_repeats_a_position_only_when_it_is_behind(void **unused)
{
    (void)unused;
    static struct repetitions seen;
    struct game_state state = state_from("standard", "1n2k3/8/8/8/8/8/PP6/1N1QK3 w - - 0 1", &seen);
    play_events(&state, "b1c3 b8c6 c3b1", &seen, NULL);
    struct chosen_turn turn;
    computer_choose(&state, &seen, COMPUTER_USUAL_LEVEL, 0, NULL, &turn);
    assert_string_equal(step_text(turn.steps[0]).text, "c6b8");
    play_events(&state, "c6b8", &seen, NULL);
    computer_choose(&state, &seen, COMPUTER_USUAL_LEVEL, 0, NULL, &turn);
    assert_string_not_equal(step_text(turn.steps[0]).text, "b1c3");
    assert_true(turn.score > 800);
}

static void it_takes_a_draw_when_behind_or_when_nothing_is_left(void **unused)
{
    (void)unused;
    static const char queen_up[] = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    static const struct {
        const char *variant, *fen, *events;
        bool first_accepts, second_accepts;
    } offers[] = {
        {"standard", NULL, "", false, false},
        {"standard", queen_up, "", false, true},
        {"standard", NULL, "e2e4 e7e5 g1f3 d8h4", false, true}, /* the queen is about to fall */
        {"standard", "r3k3/8/8/8/8/8/8/4K3 w - - 0 1", "", true, false},
        {"standard", "r3k3/8/8/8/8/8/8/1R2K3 w - - 0 1", "", true, true},
        {"standard", "r3k3/5ppp/8/8/8/8/5PPP/R3K3 w - - 40 1", "a1b1 a8c8", true, true},
        {"dice", queen_up, "", false, true},
        {"dice-classic", queen_up, "12", false, true},
        {"extreme", queen_up, "25 e2e4", false, true},
        {"chaos", queen_up, "", false, false}, /* either player may end up with that queen */
        {"sade", queen_up, "", false, false},
        {"evolved", NULL, "e2e4 e7e5 g1f3 d8h4 f3h4", false, true},
    };
    for (size_t i = 0; i < COUNT_OF(offers); i++) {
        struct game_state state = state_after(offers[i].variant, offers[i].fen, offers[i].events);
        if (computer_accepts_draw(&state, 1) != offers[i].first_accepts ||
            computer_accepts_draw(&state, 2) != offers[i].second_accepts)
            fail_msg("case %zu", i);
    }
}

static void a_piece_is_worth_what_its_routes_make_it(void **unused)
{
    (void)unused;
    static struct score_tables tables;
    struct game_state state = state_from("evolved", NULL, NULL);
    state.variant->evaluation->prepare(&tables, &state);
    const int *worth = tables.armies[WHITE].worth;
    assert_in_range(worth['P' - 'A'], 70, 130);
    assert_in_range(worth['N' - 'A'], 270, 380);
    assert_in_range(worth['B' - 'A'], 270, 380);
    assert_in_range(worth['R' - 'A'], 420, 580);
    assert_in_range(worth['Q' - 'A'], 820, 1100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_a_win_in_one_turn_in_every_game),
        cmocka_unit_test(it_finds_the_wins_that_trying_every_turn_finds),
        cmocka_unit_test(it_sees_a_mate_coming_and_mates_in_two),
        cmocka_unit_test(it_wins_with_a_rook_against_a_bare_king),
        cmocka_unit_test(it_never_makes_an_illegal_step),
        cmocka_unit_test(it_plays_on_from_set_positions_and_from_mid_turn),
        cmocka_unit_test(it_plays_with_any_army),
        cmocka_unit_test(a_seed_gives_one_turn_and_seeds_give_several),
        cmocka_unit_test(an_abandoned_search_stops_with_a_legal_turn),
        cmocka_unit_test(it_repeats_a_position_only_when_it_is_behind),
        cmocka_unit_test(it_takes_a_draw_when_behind_or_when_nothing_is_left),
        cmocka_unit_test(a_piece_is_worth_what_its_routes_make_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
