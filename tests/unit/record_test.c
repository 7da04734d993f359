/* Records of random games, written, read back, replayed and verified. */
#include <sodium.h>
#include <string.h>

#include "daemon/record/replayer.h"
#include "daemon/text/verdicts/verdicts.h"
#include "tests/support/random_game.h"
#include "tests/support/unit.h"

enum { GAMES_OF_EACH = 12 };

static bool verifies(const struct random_game *game, struct bytes text, struct problem *problem)
{
    struct buffer report = {0};
    bool good = verify_game(text, game->keys.public_key, &report, problem, NULL);
    assert_int_equal(good, report.length > 0);
    buffer_free(&report);
    return good;
}

struct audience {
    uint64_t key;
    int turns;
};

/* Each play starts where the last one ended, so nothing that was taken back is heard of. */
static void follow(const struct replayed *replayed, void *context)
{
    struct audience *audience = context;
    assert_int_equal(game_position_key(replayed->before), audience->key);
    assert_true(replayed->events->count > 0);
    audience->key = game_position_key(replayed->after);
    audience->turns += replayed->play->kind == PLAY_TURN;
}

static void expect_same_game_on_replay(const struct random_game *game)
{
    struct problem problem;
    struct record record;
    assert_true(record_read(buffer_bytes(&game->record), &record, &problem));
    assert_string_equal(record_note(&record, "name"), "100% \"ada\"\n\uFFFD");
    struct replayer replayer;
    replayer_begin(&replayer, &record);
    struct audience audience = {.key = game_position_key(&replayer.state)};
    assert_true(replayer_run(&replayer, follow, &audience, &problem));
    assert_int_equal(audience.turns, game->turns_standing);

    static uint8_t played[GAME_SAVE_MAX], replayed[GAME_SAVE_MAX];
    size_t length = game_save(&game->state, &game->repetitions, played);
    assert_int_equal(game_save(&replayer.state, &replayer.repetitions, replayed), length);
    assert_memory_equal(played, replayed, length);
    replayer_end(&replayer);
    record_free(&record);
}

static void random_games_replay_and_verify(void **state)
{
    (void)state;
    for (size_t i = 0; i < variant_count() * GAMES_OF_EACH; i++) {
        const struct variant *variant = variant_at(i / GAMES_OF_EACH);
        struct random_game *game = random_game_play(variant, i, i % 4 == 0 ? 25 : GAME_TURN_LIMIT);
        expect_same_game_on_replay(game);
        record_write_closing(&game->record, &game->keys);
        struct problem problem;
        if (!verifies(game, buffer_bytes(&game->record), &problem))
            fail_msg("%s, seed %zu: %s", variant->name, i, problem.text);
        random_game_free(game);
    }
}

/* Signed afresh, a garbled record may by chance be another true one, but a refusal must name a line. */
static void expect_a_clean_answer(struct random_game *game, size_t at)
{
    static const char garbage[] = " \n%-:@0129abeghxNQ\xc3";
    struct buffer text = {0};
    buffer_add(&text, game->record.data, game->record.length);
    text.data[at] = garbage[random_game_below(game, sizeof garbage)];
    record_write_closing(&text, &game->keys);
    struct problem problem;
    if (!verifies(game, buffer_bytes(&text), &problem)) assert_memory_equal(problem.text, "line ", 5);
    buffer_free(&text);
}

static void no_changed_byte_goes_unnoticed(void **state)
{
    (void)state;
    for (size_t i = 0; i < variant_count(); i++) {
        struct random_game *game = random_game_play(variant_at(i), i, 6);
        for (int n = 0; n < 150; n++)
            expect_a_clean_answer(game, random_game_below(game, game->record.length));
        record_write_closing(&game->record, &game->keys);
        for (int n = 0; n < 150; n++) {
            struct problem problem;
            size_t at = random_game_below(game, game->record.length);
            assert_false(verifies(game, (struct bytes){(const uint8_t *)game->record.data, at}, &problem));
            game->record.data[at] ^= 1;
            assert_false(verifies(game, buffer_bytes(&game->record), &problem));
            game->record.data[at] ^= 1;
        }
        random_game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_replay_and_verify),
        cmocka_unit_test(no_changed_byte_goes_unnoticed),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
