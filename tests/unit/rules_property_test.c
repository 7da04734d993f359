/* What must hold in every position of every game, tried on seeded random play. */
#include <stdlib.h>
#include <string.h>

#include "rules/army/army.h"
#include "rules/notation/notation.h"
#include "tests/support/armies.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

struct moment {
    struct game_state state;
    struct repetitions repetitions;
    unsigned seed;
};

static void require(bool condition, const struct game_state *state, const char *what, const char *step)
{
    if (condition) return;
    char fen[GAME_FEN_SIZE];
    game_write_fen(state, fen);
    fail_msg("%s: %s in %s, %s, dice %d %d, after %d steps", what, step, state->variant->name, fen,
             state->dice[0], state->dice[1], state->steps_made);
}

static void begin_game(struct moment *moment, const struct variant *variant, int number)
{
    moment->state = state_from(variant->name, NULL, &moment->repetitions);
    if (number % 4 && variant->takes_fen)
        moment->state = random_state(variant, 2 + random_below(&moment->seed, 30), &moment->seed);
}

/* Visits about one position in `stride`, and the last, of whole games. Most start from a random position. */
static void visit_games(int games, size_t stride, void (*visit)(struct moment *))
{
    static struct moment moment;
    assert_true(variant_count() >= 7);
    for (size_t i = 0; i < variant_count(); i++) {
        moment.seed = (unsigned)(i + stride);
        for (int game = 0; game < games; game++) {
            begin_game(&moment, variant_at(i), game);
            while (game_needs(&moment.state) != NEEDS_NOTHING) {
                if (!random_below(&moment.seed, stride)) visit(&moment);
                play_random_event(&moment.state, &moment.seed, &moment.repetitions, NULL);
                assert_in_range(moment.state.turns, 0, GAME_TURN_LIMIT);
            }
            visit(&moment);
        }
    }
}

static void check_result(struct moment *moment)
{
    const struct game_state *state = &moment->state;
    struct game_result result = game_result(state);
    assert_int_equal(result.reason != ENDING_NONE, game_needs(state) == NEEDS_NOTHING);
    assert_int_equal(ending_find(ending_name(result.reason)), result.reason);
    if (result.winner) require(!game_cannot_win(state, result.winner), state, "the winner could not win", "");
    if (result.reason && !state->variant->allows_draws)
        assert_true(result.winner || result.reason == ENDING_LENGTH);
}

static void random_games_end(void **unused)
{
    (void)unused;
    visit_games(60, 50, check_result);
}

static void check_drafts(struct moment *moment)
{
    size_t count;
    struct step *steps = game_all_steps(&moment->state, &count);
    for (size_t i = 0; i < count; i++) {
        struct game_state draft = moment->state;
        game_step_unchecked(&draft, steps[i], NULL, NULL);
        while (game_mid_turn(&draft)) {
            require(game_list_steps(&draft, NULL, 0) > 0, &moment->state, "a dead end",
                    step_text(steps[i]).text);
            play_random_event(&draft, &moment->seed, NULL, NULL);
        }
        assert_true(draft.ending || draft.turns == moment->state.turns + 1);
    }
    free(steps);
}

static void no_draft_is_a_dead_end(void **unused)
{
    (void)unused;
    visit_games(12, 10, check_drafts);
}

static size_t count_accepted_moves(const struct game_state *state, int from, int to)
{
    struct refusal refusal;
    if (game_check_step(state, step_move(from, to, '\0'), &refusal)) return 1;
    assert_in_range(refusal.reason, 1, REFUSED_COUNT - 1);
    if (!game_piece_at(state, from)) return 0;
    size_t count = 0;
    for (const char *letter = "PNBRQKZ"; *letter && (to < 8 || to >= 56); letter++)
        count += game_check_step(state, step_move(from, to, *letter), NULL);
    require((count > 0) == (refusal.reason == REFUSED_PROMOTION_MISSING), state, "promotion",
            step_text(step_move(from, to, '\0')).text);
    return count;
}

static void check_judge(struct moment *moment)
{
    const struct game_state *state = &moment->state;
    size_t count, accepted = 0;
    struct step *steps = game_all_steps(state, &count);
    uint64_t targets = 0;
    for (size_t i = 0; i < count; i++) {
        require(game_check_step(state, steps[i], NULL), state, "listed but refused",
                step_text(steps[i]).text);
        targets |= square_bit(steps[i].to);
    }
    free(steps);
    assert_int_equal(game_orders(state).targets, targets);
    for (int to = 0; to < SQUARE_COUNT; to++) {
        accepted += game_check_step(state, step_remove(to), NULL);
        for (const char *letter = "PNBRQKZ"; *letter; letter++)
            accepted += game_check_step(state, step_place(*letter, to), NULL);
        for (int from = 0; from < SQUARE_COUNT; from++)
            accepted += count_accepted_moves(state, from, to);
    }
    require(accepted == count, state, "a step is accepted but not listed", "");
}

static void exactly_the_listed_steps_are_accepted(void **unused)
{
    (void)unused;
    visit_games(12, 25, check_judge);
}

static void check_read_back(const struct game_state *state, struct step step, const char *text)
{
    const char *cursor = text;
    struct reading reading = step_read(state, &cursor);
    require(reading.type == READ_STEP && step_equal(reading.step, step) && !*cursor, state, "misread", text);
    require(text_is_steps(text, state->variant->uses_armies), state, "taken for talk", text);
}

static void check_notation(struct moment *moment)
{
    size_t count;
    struct step *steps = game_all_steps(&moment->state, &count), parsed;
    for (size_t i = 0; i < count; i++) {
        assert_true(i == 0 || strcmp(step_text(steps[i - 1]).text, step_text(steps[i]).text) < 0);
        assert_true(step_parse(step_text(steps[i]).text, &parsed) && step_equal(parsed, steps[i]));
        check_read_back(&moment->state, steps[i], step_text(steps[i]).text);
        check_read_back(&moment->state, steps[i], step_san(&moment->state, steps[i]).text);
    }
    free(steps);
}

static void every_step_survives_printing_and_parsing(void **unused)
{
    (void)unused;
    visit_games(12, 15, check_notation);
}

static void home_made_steps_survive_printing_and_parsing(void **unused)
{
    (void)unused;
    static struct moment moment;
    for (unsigned game = 0; game < 30; game++) {
        moment.seed = game;
        struct army *white = random_army(&moment.seed), *black = random_army(&moment.seed);
        struct game_setup setup = {.armies = {white, black}};
        assert_null(game_start(&moment.state, variant_find("evolved"), &setup, NULL));
        for (int turn = 0; turn < 40 && !moment.state.ending; turn++) {
            if (turn % 3 == 0) check_notation(&moment);
            play_random_event(&moment.state, &moment.seed, NULL, NULL);
        }
        army_free(white);
        army_free(black);
    }
}

static const struct army *const *armies_of(const struct game_state *state)
{
    return state->variant->uses_armies ? state->armies : NULL;
}

static void assert_same_saves(const struct moment *a, const struct moment *b)
{
    static uint8_t first[GAME_SAVE_MAX], second[GAME_SAVE_MAX];
    size_t length = game_save(&a->state, &a->repetitions, first);
    assert_int_equal(game_save(&b->state, &b->repetitions, second), length);
    assert_memory_equal(first, second, length);
}

/* A field that saving forgot would show in how the two games go on. */
static void check_save(struct moment *moment)
{
    static uint8_t bytes[GAME_SAVE_MAX];
    static struct moment kept, loaded;
    kept = *moment;
    loaded.seed = kept.seed;
    size_t length = game_save(&kept.state, &kept.repetitions, bytes);
    assert_in_range(length - 8 * kept.repetitions.count, 1, GAME_STATE_SAVE_MAX);
    const char *fault = game_load(&loaded.state, &loaded.repetitions, bytes, length, armies_of(&kept.state));
    require(!fault, &kept.state, "cannot load", fault ? fault : "");
    for (int event = 0; event < 6 && !kept.state.ending; event++) {
        play_random_event(&kept.state, &kept.seed, &kept.repetitions, NULL);
        play_random_event(&loaded.state, &loaded.seed, &loaded.repetitions, NULL);
    }
    assert_same_saves(&kept, &loaded);
}

static void save_and_load_lose_nothing(void **unused)
{
    (void)unused;
    visit_games(20, 5, check_save);
}

/* Whatever game_load lets through must be safe to use; the sanitized build makes this a hard test. */
static void use_damaged_state(struct game_state *state, unsigned *seed)
{
    char fen[GAME_FEN_SIZE];
    for (int event = 0; event < 3; event++) {
        game_write_fen(state, fen);
        struct orders orders = game_orders(state);
        if (game_needs(state) != NEEDS_ROLL && !orders.targets) return;
        play_random_event(state, seed, NULL, NULL);
    }
}

static void check_damage(struct moment *moment)
{
    uint8_t bytes[GAME_STATE_SAVE_MAX];
    struct game_state loaded;
    size_t length = game_save(&moment->state, NULL, bytes);
    assert_non_null(game_load(&loaded, NULL, bytes, (size_t)random_below(&moment->seed, length),
                              armies_of(&moment->state)));
    assert_non_null(game_load(&loaded, NULL, bytes, length + 1, armies_of(&moment->state)));
    for (size_t i = 0; i < length; i++) {
        uint8_t damage = (uint8_t)(1 << random_below(&moment->seed, 8));
        bytes[i] ^= damage;
        if (!game_load(&loaded, NULL, bytes, length, armies_of(&moment->state)))
            use_damaged_state(&loaded, &moment->seed);
        bytes[i] ^= damage;
    }
}

static void damaged_saves_are_refused_or_harmless(void **unused)
{
    (void)unused;
    visit_games(8, 40, check_damage);
}

static void apply_event(char board[SQUARE_COUNT], const struct rule_event *event)
{
    switch (event->type) {
    case EVENT_MOVE:
    case EVENT_CASTLE:
    case EVENT_TELEPORT:
    case EVENT_MARCH:
    case EVENT_UNDO:
        assert_true(board[event->from]);
        board[event->from] = '\0';
        board[event->to] = event->piece;
        break;
    case EVENT_PLACE:
    case EVENT_RETURN:
    case EVENT_MIRROR:
        assert_false(board[event->to]);
        board[event->to] = event->piece;
        break;
    case EVENT_CAPTURE:
    case EVENT_REMOVE:
    case EVENT_SHOT:
        if (board[event->to] == event->piece) board[event->to] = '\0';
        break;
    case EVENT_PROMOTION: board[event->to] = event->other; break;
    default: break;
    }
}

static void check_events(struct moment *moment)
{
    struct game_state state = moment->state;
    struct rule_events events = {0};
    char board[SQUARE_COUNT];
    if (state.ending) return;
    for (int square = 0; square < SQUARE_COUNT; square++)
        board[square] = game_piece_at(&state, square);
    play_random_event(&state, &moment->seed, NULL, &events);
    for (size_t i = 0; i < events.count; i++)
        apply_event(board, &events.items[i]);
    for (int square = 0; square < SQUARE_COUNT; square++)
        require(board[square] == game_piece_at(&state, square), &moment->state, "untold",
                square_text(square).text);
    assert_int_equal(events.items[0].player, game_player(&moment->state));
    assert_int_equal(events.items[events.count - 1].type == EVENT_END, state.ending != ENDING_NONE);
}

static void the_events_account_for_the_whole_board(void **unused)
{
    (void)unused;
    visit_games(20, 2, check_events);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_end),
        cmocka_unit_test(no_draft_is_a_dead_end),
        cmocka_unit_test(exactly_the_listed_steps_are_accepted),
        cmocka_unit_test(every_step_survives_printing_and_parsing),
        cmocka_unit_test(home_made_steps_survive_printing_and_parsing),
        cmocka_unit_test(save_and_load_lose_nothing),
        cmocka_unit_test(damaged_saves_are_refused_or_harmless),
        cmocka_unit_test(the_events_account_for_the_whole_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
