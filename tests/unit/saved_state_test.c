/* Each thing that can be wrong with a saved state, alone in one that is otherwise good. */
#include <string.h>

#include "rules/army/army.h"
#include "rules/notation/notation.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

static uint8_t bytes[GAME_SAVE_MAX + 8];

static const char *load(size_t length, const struct army *const *armies)
{
    struct game_state loaded;
    return game_load(&loaded, NULL, bytes, length, armies);
}

static const char *reload(const struct game_state *state)
{
    return load(game_save(state, NULL, bytes), state->armies);
}

#define ASSERT_REFUSED(good, ...)                                                                            \
    do {                                                                                                     \
        struct game_state state = (good);                                                                    \
        assert_null(reload(&state));                                                                         \
        __VA_ARGS__;                                                                                         \
        assert_non_null(reload(&state));                                                                     \
    } while (0)

static void a_turn_must_be_one_that_play_can_reach(void **unused)
{
    (void)unused;
    struct game_state plain = state_after("standard", NULL, ""), unrolled = state_after("dice", NULL, ""),
                      rolled = state_after("dice", NULL, "55"),
                      over = state_after("standard", NULL, "f2f3 e7e5 g2g4 d8h4");
    ASSERT_REFUSED(plain, state.quiet = 40000);
    ASSERT_REFUSED(plain, state.steps_made = 9);
    ASSERT_REFUSED(plain, state.turns = GAME_TURN_LIMIT);
    ASSERT_REFUSED(plain, state.winner = 1);
    ASSERT_REFUSED(plain, state.needs = NEEDS_ROLL);
    ASSERT_REFUSED(plain, state.needs = NEEDS_NOTHING);
    ASSERT_REFUSED(plain, state.edition = 0);
    ASSERT_REFUSED(plain, state.edition = EDITION_NEWEST + 1);
    ASSERT_REFUSED(over, state.turns = GAME_TURN_LIMIT + 1);
    ASSERT_REFUSED(over, state.dice[0] = 7);
    ASSERT_REFUSED(over, state.ending = ENDING_COUNT);
    ASSERT_REFUSED(over, state.winner = 3);
    ASSERT_REFUSED(rolled, state.needs = NEEDS_ROLL);
    ASSERT_REFUSED(unrolled, state.steps_made = 1);
    ASSERT_REFUSED(unrolled, state.moved = 1);
}

static void a_board_must_be_sound(void **unused)
{
    (void)unused;
    struct game_state plain = state_after("standard", NULL, "");
    ASSERT_REFUSED(plain, state.position.kinds[KNIGHT] |= square_bit(0));
    ASSERT_REFUSED(plain, state.position.kinds[KNIGHT] |= square_bit(30));
    ASSERT_REFUSED(plain, state.position.colours[BLACK] |= square_bit(8));
    ASSERT_REFUSED(plain, state.position.kinds[KNIGHT] ^= square_bit(1),
                   state.position.kinds[PAWN] ^= square_bit(1));
    ASSERT_REFUSED(plain, state.position.kinds[ROOK] ^= square_bit(0),
                   state.position.kinds[QUEEN] ^= square_bit(0));
    ASSERT_REFUSED(plain, state.position.en_passant = 44);
    ASSERT_REFUSED(plain, state.position.en_passant = NO_SQUARE + 1);
}

static void a_game_of_armies_needs_them_and_no_standard_pieces(void **unused)
{
    (void)unused;
    struct game_state good = state_after("evolved", NULL, "");
    ASSERT_REFUSED(good, state.position.castling = 1);
    ASSERT_REFUSED(good, state.position.en_passant = 20);
    ASSERT_REFUSED(good, state.position.kinds[KING] = 1);
    ASSERT_REFUSED(good, state.armies[WHITE] = NULL);
    ASSERT_REFUSED(good, state.armies[BLACK] = NULL);
    ASSERT_REFUSED(good, state.evolved.pieces[20] = 'Z');
    ASSERT_REFUSED(good, state.evolved.pieces[20] = 'K');
    ASSERT_REFUSED(good, state.evolved.pieces[4] = '\0');
    ASSERT_REFUSED(good, state.evolved.haste |= square_bit(30));
    size_t length = game_save(&good, NULL, bytes);
    assert_non_null(load(length, NULL));
    bytes[length - 3] = 2; /* house_rules */
    assert_non_null(load(length, good.armies));
}

static void chaos_must_be_able_to_undo_its_last_move(void **unused)
{
    (void)unused;
    struct game_state rolled = state_after("chaos", NULL, "2 e2e4 5"),
                      moved = state_after("chaos", NULL, "2 g1f3");
    ASSERT_REFUSED(rolled, state.chaos.last_from = 200);
    ASSERT_REFUSED(rolled, state.chaos.last_to = 200);
    ASSERT_REFUSED(rolled, state.chaos.last_victim = KIND_COUNT + 1);
    ASSERT_REFUSED(rolled, state.chaos.last_victim = KING);
    ASSERT_REFUSED(rolled, state.chaos.last_en_passant = 200);
    ASSERT_REFUSED(rolled, state.chaos.phase = 9);
    ASSERT_REFUSED(rolled, state.chaos.rewinds = 4);
    ASSERT_REFUSED(moved, state.chaos.last_en_passant = 44);
    ASSERT_REFUSED(moved, state.chaos.last_from = (uint8_t)square_parse("f5"));
    ASSERT_REFUSED(moved, state.chaos.last_from = (uint8_t)square_parse("h5"),
                   state.chaos.last_kind = BISHOP);
    ASSERT_REFUSED(moved, state.position.colours[WHITE] ^= square_bit(21),
                   state.position.colours[BLACK] ^= square_bit(21));
    ASSERT_REFUSED(moved, state.chaos.last_from = (uint8_t)square_parse("f4"), state.chaos.last_kind = KING);
}

static void a_turn_of_several_steps_must_have_some_left(void **unused)
{
    (void)unused;
    struct game_state series = state_after("sade", "6k1/7p/8/8/8/8/PP6/6K1 w - -", "2"),
                      travel = state_after("extreme", NULL, "25");
    ASSERT_REFUSED(series, state.sade.phase = 9);
    ASSERT_REFUSED(series, state.sade.moves_left = 0);
    ASSERT_REFUSED(travel, state.extreme.goal.pieces = 3);
    ASSERT_REFUSED(travel, state.extreme.goal.squares = 6);
    ASSERT_REFUSED(travel, state.extreme.king_goal.pieces = 3);
    ASSERT_REFUSED(travel, state.extreme.pieces_moved = 2);
    ASSERT_REFUSED(travel, state.extreme.totals = 0);

    size_t length = game_save(&travel, NULL, bytes);
    travel.edition = EDITION_FIRST;
    assert_int_equal(game_save(&travel, NULL, bytes), length - 2);
}

/* The offset of the length of the game's own part: rules/save.c gives the layout. */
static size_t own_part(const struct game_state *state)
{
    return 3 + strlen(state->variant->name) + 9 * sizeof(uint64_t) + 13 + 4;
}

static void each_part_must_have_its_own_length(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < variant_count(); i++) {
        struct game_state state = state_after(variant_at(i)->name, NULL, "");
        for (int extra = 1; extra <= 160; extra += 159) {
            memset(bytes, 0, GAME_STATE_SAVE_MAX * 2);
            size_t length = game_save(&state, NULL, bytes);
            bytes[own_part(&state)] += (uint8_t)extra;
            assert_non_null(load(length + (size_t)extra, state.armies));
        }
    }
    struct game_state state = state_after("standard", NULL, "");
    size_t length = game_save(&state, NULL, bytes), too_many = GAME_TURN_LIMIT + 2;
    assert_non_null(strstr(load(4, NULL), "damaged"));
    bytes[length - 2] = (uint8_t)too_many;
    bytes[length - 1] = (uint8_t)(too_many >> 8);
    assert_non_null(load(length + 8 * too_many, NULL));

    length = game_save(&state, NULL, bytes);
    memmove(bytes, bytes + 1, --length);
    assert_null(load(length, NULL));
    bytes[0] = 0;
    assert_non_null(load(length, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_must_be_one_that_play_can_reach),
        cmocka_unit_test(a_board_must_be_sound),
        cmocka_unit_test(a_game_of_armies_needs_them_and_no_standard_pieces),
        cmocka_unit_test(chaos_must_be_able_to_undo_its_last_move),
        cmocka_unit_test(a_turn_of_several_steps_must_have_some_left),
        cmocka_unit_test(each_part_must_have_its_own_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
