/* The review's figures, on positions whose answers are known and on short seeded games. */
#include <math.h>

#include "daemon/review/packed_turns.h"
#include "daemon/review/record_review.h"
#include "daemon/review/summary.h"
#include "rules/evaluation/evaluation.h"
#include "rules/notation/notation.h"
#include "tests/support/random_game.h"
#include "tests/support/reviewed_game.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

enum { EFFORT = 4, TURNS = 12 };

static struct turn_review reviewed(const char *variant, const char *fen, uint8_t first, uint8_t second,
                                   const char *played)
{
    struct game_state state = state_from(variant, fen, NULL);
    struct step step;
    struct turn_review review;
    assert_true(!played || step_parse(played, &step));
    review_turn(&(struct played_turn){&state, NULL, {first, second}, &step, played != NULL}, EFFORT, NULL,
                &review);
    return review;
}

static void a_missed_mate_is_a_blunder_and_the_mate_is_not(void **unused)
{
    (void)unused;
    const char *fen = "6k1/5ppp/7r/8/8/8/5PPP/R5K1 w - - 0 1";
    struct turn_review missed = reviewed("standard", fen, 0, 0, "h2h3"),
                       found = reviewed("standard", fen, 0, 0, "a1a8");
    assert_string_equal(step_text(missed.best.steps[0]).text, "a1a8");
    assert_true(chance_points(missed.error) >= BLUNDER_POINTS && missed.chance + missed.error > 0.999);
    assert_true(found.error == 0 && found.chance == 1 && found.luck == 0);
}

static void a_slower_mate_is_no_error(void **unused)
{
    (void)unused;
    assert_true(reviewed("standard", "7k/R7/1R6/8/8/8/8/K7 w - - 0 1", 0, 0, "a1a2").error == 0);
}

static void the_roll_that_mates_is_luck_and_wasting_it_is_error(void **unused)
{
    (void)unused;
    const char *fen = "6k1/5ppp/7r/8/8/8/5PPP/R5K1 w - - 0 1";
    struct turn_review mated = reviewed("dice", fen, 2, 5, "a1a8"),
                       wasted = reviewed("dice", fen, 5, 2, "h2h3");
    struct turn_review denied = reviewed("dice", fen, 1, 5, "h2h3");
    assert_true(mated.luck > 0.1 && mated.error == 0 && mated.chance == 1);
    assert_true(wasted.luck == mated.luck && wasted.error > 0.1);
    assert_true(denied.luck < 0 && denied.error < 0.1);
}

static void luck_adds_up_to_nothing_over_all_rolls(void **unused)
{
    (void)unused;
    for (size_t i = 0; variant_at(i); i++) {
        const struct variant *variant = variant_at(i);
        struct turn_review turns[TURNS], review;
        struct game_state state;
        if (!variant->dice) continue;
        for (uint64_t seed = 1; seed == 1 || game_needs(&state) != NEEDS_ROLL; seed++)
            play_and_review((struct trial){variant, seed, {2, 2}, 0, 1, 6}, turns, &state);
        double sum = 0, most = 0;
        bool two_dice = variant->dice == 2;
        for (uint8_t first = 1; first <= 6; first++) {
            for (uint8_t second = two_dice; second <= first && (two_dice || !second); second++) {
                review_turn(&(struct played_turn){.before = &state,
                                                  .dice = {second ? second : first, second ? first : 0}},
                            1, NULL, &review);
                sum += review.luck * (second && second != first ? 2 : 1);
                most = fmax(most, fabs(review.luck));
            }
        }
        assert_true(fabs(sum) < 1e-9 && most > 0.001);
    }
}

static void assert_survives_packing(const struct turn_review *turn)
{
    struct buffer packed = {0};
    struct turn_review copy;
    const struct army *const *armies = turn->position.variant->uses_armies ? turn->position.armies : NULL;
    turn_review_pack(&packed, turn);
    assert_false(turn_review_unpack(
        &(struct unpacker){.rest = {buffer_bytes(&packed).data, packed.length - 1}}, armies, &copy));
    assert_true(turn_review_unpack(&(struct unpacker){.rest = buffer_bytes(&packed)}, armies, &copy));
    assert_true(fabs(copy.luck - turn->luck) + fabs(copy.error - turn->error) +
                    fabs(copy.chance - turn->chance) <
                2e-4);
    assert_true(copy.key == turn->key && copy.player == turn->player && copy.best.count == turn->best.count);
    for (size_t i = 0; i < copy.best.count; i++)
        assert_true(game_step(&copy.position, copy.best.steps[i], NULL, NULL, NULL));
    assert_false(game_mid_turn(&copy.position));
    buffer_free(&packed);
}

static void every_game_gives_sound_figures_and_a_legal_best_turn(void **unused)
{
    (void)unused;
    for (size_t i = 0; variant_at(i); i++) {
        struct turn_review turns[TURNS];
        struct game_state last;
        size_t count = play_and_review((struct trial){variant_at(i), 3, {1, 1}, 0, 2, TURNS}, turns, &last);
        for (const struct turn_review *turn = turns; turn < turns + count; turn++) {
            assert_true(turn->error >= 0 && turn->chance >= 0 && turn->chance + turn->error <= 1 + 1e-9);
            assert_true(turn->dice[0] || turn->luck == 0);
            assert_survives_packing(turn);
        }
    }
}

/* Random games have passes, takebacks and rolls that end the game. */
static void a_walk_meets_each_turn_that_stands_once(void **unused)
{
    (void)unused;
    static struct record_review walk;
    for (uint64_t seed = 0; seed < 4 * variant_count(); seed++) {
        struct random_game *game = random_game_play(variant_at(seed % variant_count()), seed, 80);
        struct record record;
        struct problem problem;
        struct turn_review last = {0};
        assert_true(record_read(buffer_bytes(&game->record), &record, &problem));
        assert_true(record_review_begin(&walk, &record, &problem));
        walk.effort = 1;
        while (walk.done < walk.turns)
            record_review_next(&walk, NULL, walk.done + 1 == walk.turns ? &last : NULL);
        assert_int_equal(walk.next_play, record.play_count);
        assert_true(game_position_key(&walk.replayer.state) == game_position_key(&game->state));
        assert_int_equal(last.number, walk.turns);
        record_review_end(&walk);
        record_free(&record);
        random_game_free(game);
    }
}

static void chosen_rolls_show_as_luck_and_careless_play_as_error(void **unused)
{
    (void)unused;
    enum { LONGER = 40 };
    struct turn_review turns[LONGER];
    struct game_state last;
    double luck = 0, errors[2] = {0};
    for (uint64_t seed = 0; seed < 6; seed++) {
        struct trial trial = {variant_find("dice-classic"), seed, {1, 2}, 1, 2, LONGER};
        struct review_summary summary = review_summarise(turns, play_and_review(trial, turns, &last));
        luck += summary.players[0].luck - summary.players[1].luck;
        errors[0] += summary.players[0].error;
        errors[1] += summary.players[1].error;
    }
    assert_true(luck > 1 && errors[0] > errors[1]);
}

static void the_moments_are_the_three_worst_in_the_order_of_play(void **unused)
{
    (void)unused;
    const struct turn_review turns[] = {{.player = 1, .error = 0.3},
                                        {.player = 2, .error = 0.06, .luck = -0.2},
                                        {.player = 1, .error = 0.04},
                                        {.player = 2, .error = 0.1},
                                        {.player = 1, .error = 0.5, .luck = 0.1},
                                        {.player = 2, .error = 0.07}};
    struct review_summary summary = review_summarise(turns, COUNT_OF(turns));
    assert_int_equal(summary.moment_count, 3);
    assert_true(summary.moments[0] == &turns[0] && summary.moments[1] == &turns[3] &&
                summary.moments[2] == &turns[4]);
    assert_true(summary.luckier == 1 && summary.better == 2 && summary.biggest_roll == &turns[1]);
    assert_true(summary.players[0].blunders == 2 && summary.players[0].mistakes == 0 &&
                summary.players[1].mistakes == 3);
    summary = review_summarise(&turns[2], 1);
    assert_true(!summary.moment_count && !summary.luckier && !summary.better && !summary.biggest_roll);
}

/* A game whose inputs have changed needs `make tune`. */
static void each_network_was_tuned_for_the_inputs_of_its_game(void **unused)
{
    (void)unused;
    static struct score_tables tables;
    for (size_t i = 0; variant_at(i); i++) {
        const struct variant *variant = variant_at(i);
        struct game_state state = state_from(variant->name, NULL, NULL);
        struct features features;
        if (!variant->dice) continue;
        variant->evaluation->prepare(&tables, &state);
        variant->evaluation->describe(&tables, &state, &features);
        int tuned = NEURAL_NET_INPUTS;
        while (tuned > 0 && tables.network->weights[tuned - 1].each[0] == 0)
            tuned--;
        assert_int_equal(tuned, features.count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missed_mate_is_a_blunder_and_the_mate_is_not),
        cmocka_unit_test(a_slower_mate_is_no_error),
        cmocka_unit_test(the_roll_that_mates_is_luck_and_wasting_it_is_error),
        cmocka_unit_test(luck_adds_up_to_nothing_over_all_rolls),
        cmocka_unit_test(every_game_gives_sound_figures_and_a_legal_best_turn),
        cmocka_unit_test(a_walk_meets_each_turn_that_stands_once),
        cmocka_unit_test(chosen_rolls_show_as_luck_and_careless_play_as_error),
        cmocka_unit_test(the_moments_are_the_three_worst_in_the_order_of_play),
        cmocka_unit_test(each_network_was_tuned_for_the_inputs_of_its_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
