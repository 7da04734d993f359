/* Narration of random games: whatever comes up, it is whole, fits a message, and suggests only legal steps.
 * The exact words are pinned by the transcripts. Set NARRATION_SHOW=1 to read it all. */
#include "daemon/text/narration/narration.h"

#include <ctype.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "common/wording.h"
#include "daemon/record/replayer.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/refusals.h"
#include "daemon/text/narration/variant_texts.h"
#include "tests/support/armies.h"
#include "tests/support/random_game.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

enum { GAMES_OF_EACH = 4, MOST_TURNS = 120, TURN_MESSAGE_MOST = 700 };

static const struct players players = {{{"test:ada", "ada"}, {"test:bo", "*bo* @room"}}};

static const char *in_english(struct buffer *text)
{
    struct buffer english = {0};
    word_styled(&english, NULL, buffer_text(text));
    buffer_free(text);
    *text = english;
    return buffer_text(text);
}

/* Empties `styled`, and returns the one person that it notified, or NULL. */
static const struct person *check(struct buffer *styled, size_t most)
{
    struct arena arena = {0};
    struct buffer plain = {.arena = &arena};
    styled_to_plain(&plain, in_english(styled), "!chess ");
    const char *text = buffer_text(&plain);
    if (getenv("NARRATION_SHOW")) printf("%s\n\n", text);
    assert_in_range(utf8_count(text, plain.length), 1, most);
    static const char *const blemishes[] = {"  ",  " .", " ,",          "..",    "\n\n",
                                            "\n ", "<",  "that square", "(null)"};
    for (size_t i = 0; i < COUNT_OF(blemishes); i++)
        if (strstr(text, blemishes[i])) fail_msg("\"%s\" in: %s", blemishes[i], text);
    for (const char *stop = text; (stop = strstr(stop, ". ")); stop += 2)
        if (islower(stop[2]) && !isdigit(stop[-1]) && !after_prefix(stop + 2, "ada") && !isdigit(stop[3]))
            fail_msg("a sentence with no capital in: %s", text);

    const struct person *notified = NULL;
    struct spans spans = styled_spans(&arena, in_english(styled));
    for (size_t i = 0; i < spans.count; i++)
        if (spans.items[i].notifies)
            notified = &players.people[strcmp(spans.items[i].person, "test:ada") != 0];
    arena_free(&arena);
    buffer_free(styled);
    return notified;
}

static void expect_legal_suggestions(struct buffer *styled, const struct game_state *state)
{
    struct arena arena = {0};
    struct spans spans = styled_spans(&arena, in_english(styled));
    for (size_t i = 0; i < spans.count; i++) {
        if (spans.items[i].kind != SPAN_CODE) continue;
        struct game_state draft = *state;
        for (const char *cursor = spans.items[i].text; !steps_at_end(cursor);) {
            struct reading reading = step_read(&draft, &cursor);
            if (reading.type != READ_STEP)
                fail_msg("\"%s\" is suggested, but not legal", spans.items[i].text);
            game_step_unchecked(&draft, reading.step, NULL, NULL);
        }
    }
    arena_free(&arena);
}

static void try_a_guess(struct random_game *game, const struct game_state *state)
{
    uint64_t pieces = position_occupied(&state->position);
    for (unsigned skip = random_game_below(game, (size_t)squares_count(pieces)); skip > 0; skip--)
        squares_pop(&pieces);
    int from = squares_first(pieces), to = (int)random_game_below(game, SQUARE_COUNT);
    struct short_text typed =
        random_game_below(game, 3) ? step_text(step_move(from, to, '\0')) : square_text(to);
    const char *cursor = typed.text;
    struct reading reading = step_read(state, &cursor);
    struct buffer out = {0};
    if (reading.type == READ_REFUSED) {
        narrate_reading(&out, state, &reading, 0);
        expect_legal_suggestions(&out, state);
        assert_null(check(&out, TURN_MESSAGE_MOST));
    }
    narrate_moves(&out, state, from);
    check(&out, NARRATION_PAGE);
}

struct listener {
    struct random_game *game;
    struct game_state before;
    struct rule_events log;
    struct turn_story story;
};

static void tell_so_far(struct listener *listener, const struct game_state *now)
{
    struct buffer out = {0};
    listener->story.events = &listener->log;
    listener->story.now = now;
    narrate_turn(&out, &players, &listener->story);
    bool goes_on = game_needs(now) == NEEDS_STEP;
    if (goes_on) expect_legal_suggestions(&out, now);
    assert_ptr_equal(check(&out, TURN_MESSAGE_MOST), goes_on ? &players.people[game_player(now) - 1] : NULL);
    listener->log.count = 0;
}

static void tell_each_step(struct random_game *game, const struct game_state *before, const struct play *turn)
{
    struct game_state draft = *before;
    for (size_t i = 0; i < turn->step_count; i++) {
        struct buffer out = {0};
        narrate_draft(&out, &players, before, turn->steps, i);
        assert_null(check(&out, TURN_MESSAGE_MOST));
        narrate_moves(&out, &draft, NO_SQUARE);
        check(&out, NARRATION_PAGE);
        narrate_step_plainly(&out, &draft, turn->steps[i]);
        check(&out, 100);
        try_a_guess(game, &draft);
        game_step_unchecked(&draft, turn->steps[i], NULL, NULL);
    }
}

static void listen_to(const struct replayed *replayed, void *context)
{
    struct listener *listener = context;
    const struct play *play = replayed->play;
    if (play->kind == PLAY_TURN) {
        tell_so_far(listener, replayed->before);
        tell_each_step(listener->game, replayed->before, play);
        listener->before = *replayed->before;
        listener->story = (struct turn_story){&listener->before, play->steps, .step_count = play->step_count};
    }
    for (size_t i = 0; i < replayed->events->count && listener->log.count < MOST_RULE_EVENTS; i++)
        listener->log.items[listener->log.count++] = replayed->events->items[i];
}

static void tell_game(struct random_game *game)
{
    struct problem problem;
    struct record record;
    struct replayer replayer;
    struct listener listener = {.game = game};
    assert_true(record_read(buffer_bytes(&game->record), &record, &problem));
    replayer_begin(&replayer, &record);
    assert_true(replayer_run(&replayer, listen_to, &listener, &problem));
    tell_so_far(&listener, &replayer.state);

    struct buffer out = {0};
    narrate_ending(&out, &players, &replayer.state, record.outcome);
    assert_non_null(check(&out, TURN_MESSAGE_MOST));
    replayer_end(&replayer);
    record_free(&record);
}

static void random_games_are_told_whole(void **state)
{
    (void)state;
    for (size_t i = 0; i < variant_count() * GAMES_OF_EACH; i++) {
        struct random_game *game = random_game_play(variant_at(i / GAMES_OF_EACH), i, MOST_TURNS);
        tell_game(game);
        random_game_free(game);
    }
}

static void history_pages_hold_every_turn_once(void **state)
{
    (void)state;
    for (size_t i = 0; i < variant_count(); i++) {
        struct random_game *game = random_game_play(variant_at(i), i, 400);
        struct problem problem;
        struct record record;
        assert_true(record_read(buffer_bytes(&game->record), &record, &problem));
        long pairs = 0;
        for (int page = 1, more = true; more; page++) {
            struct arena arena = {0};
            struct buffer out = {0};
            assert_true(narrate_history(&out, &players, &record, page, &problem));
            struct spans spans = styled_spans(&arena, in_english(&out));
            for (size_t n = 0; n < spans.count; n++) {
                long number = spans.items[n].bold ? strtol(spans.items[n].text, NULL, 10) : 0;
                if (number > 0) assert_int_equal(number, ++pairs);
            }
            more = strstr(in_english(&out), "Later") != NULL;
            assert_null(check(&out, NARRATION_PAGE));
            arena_free(&arena);
        }
        assert_in_range(pairs, (game->state.turns + 1) / 2, game->state.turns / 2 + 1);
        record_free(&record);
        random_game_free(game);
    }
}

static void thousands_of_steps_still_fit_a_message(void **state)
{
    (void)state;
    struct army *army = army_with_most_steps();
    struct game_state game;
    assert_null(
        game_start(&game, variant_find("evolved"), &(struct game_setup){.armies = {army, army}}, NULL));
    assert_true(game_list_steps(&game, NULL, 0) > 1000);
    for (int square = 0; square <= NO_SQUARE; square += 4) {
        struct buffer out = {0};
        narrate_moves(&out, &game, square);
        expect_legal_suggestions(&out, &game);
        check(&out, NARRATION_PAGE);
    }
    army_free(army);
}

static void a_house_piece_with_no_move_is_told_what_is_left(void **state)
{
    (void)state;
    struct army *army = army_of("army Stones\npiece S Stone: house roll 1 \"Rolls\"\npiece K King: leader\n"
                                "front SSSSSSSS\nback SSSSKSSS\n");
    struct game_setup setup = {.armies = {army, army}, .house_rules = true};
    struct game_state game;
    assert_null(game_start(&game, variant_find("evolved"), &setup, NULL));
    const char *cursor = "e2e4";
    struct reading reading = step_read(&game, &cursor);
    struct buffer told[3] = {0};
    narrate_turn(&told[0], &players, &(struct turn_story){.now = &game});
    narrate_moves(&told[1], &game, NO_SQUARE);
    narrate_reading(&told[2], &game, &reading, 0);
    for (size_t i = 0; i < COUNT_OF(told); i++) {
        assert_non_null(strstr(in_english(&told[i]), "Propose a house ability"));
        check(&told[i], TURN_MESSAGE_MOST);
    }
    army_free(army);
}

static void every_rule_and_ending_has_words(void **state)
{
    (void)state;
    struct game_state game;
    struct buffer out = {0};
    assert_null(game_start(&game, variant_find("standard"), NULL, NULL));
    for (enum refusal_reason reason = REFUSED_GAME_OVER; reason < REFUSED_COUNT; reason++) {
        add_fault(&out, &game, &(struct refusal){reason, 'N', 'q', .squares_left = 1});
        assert_null(strstr(in_english(&out), "not legal here"));
        check(&out, 140);
    }
    for (int n = 1; n < ENDING_COUNT + CLOSED_COUNT; n++) {
        struct outcome outcome = {.winner = n % 3};
        if (n < ENDING_COUNT)
            outcome.ending = (enum ending)n;
        else
            outcome.closing = (enum closing)(n - ENDING_COUNT);
        narrate_ending(&out, &players, &game, outcome);
        assert_null(strstr(in_english(&out), "\4.\4")); /* an empty title */
        check(&out, 200);
    }
    for (size_t i = 0; i < variant_count(); i++) {
        assert_non_null(texts_of(variant_at(i))->variant);
        narrate_rules(&out, variant_at(i));
        check(&out, 900);
    }
}

static void expect_words(struct buffer *styled, const char *words)
{
    struct buffer plain = {0};
    styled_to_plain(&plain, in_english(styled), "!chess ");
    if (!strstr(buffer_text(&plain), words)) fail_msg("no \"%s\" in: %s", words, buffer_text(&plain));
    buffer_free(&plain);
    buffer_free(styled);
}

static void expect_turn_told(const char *fen, const char *roll, const char *typed, const char *words)
{
    struct game_state before = state_after("extreme", fen, roll), now = before;
    struct step steps[6];
    size_t count = 0;
    while (!steps_at_end(typed)) {
        steps[count] = step_read(&now, &typed).step;
        assert_true(game_step(&now, steps[count++], NULL, NULL, NULL));
    }
    struct buffer out = {0};
    narrate_turn(&out, &players, &(struct turn_story){&before, steps, count, .now = &now});
    expect_words(&out, words);
}

static void victims_of_one_kind_are_told_together(void **state)
{
    (void)state;
    const char *three = "4k3/8/8/8/8/8/p2n3p/R2QK2R w - - 0 1";
    expect_turn_told(three, "22", "a1a2 h1h2", ", taking 2 pawns.");
    expect_turn_told(three, "33", "a1a2 d1d2 h1h2", ", taking 2 pawns and a knight.");
    expect_turn_told("4k3/8/8/3pP3/8/8/p7/R3K3 w - d6 0 1", "22", "e5d6 a1a2",
                     ", taking a pawn en passant and a pawn.");
}

static void expect_march_told(const char *fen, const char *words)
{
    struct game_state now = state_from("chaos", fen, NULL);
    struct rule_events log = {0};
    struct buffer out = {0};
    play_events(&now, "1", NULL, &log);
    narrate_turn(&out, &players, &(struct turn_story){.events = &log, .now = &now});
    expect_words(&out, words);
}

static void pawns_that_march_to_promotion_are_listed(void **state)
{
    (void)state;
    expect_march_told("8/P7/8/8/8/7k/8/K7 w - - 0 1", "The pawn on a8 becomes a queen.");
    expect_march_told("8/PP3P2/8/8/8/7k/8/K7 w - - 0 1", "The pawns on a8, b8 and f8 become queens.");
}

/* A pass is explained from the game's own texts, so that must agree with the rules. */
static void faces_name_the_kinds_that_the_rules_do(void **state)
{
    (void)state;
    const struct game_setup setup = {.fen = "4k3/8/8/8/8/8/7P/RNBQK3 w - - 0 1"};
    for (size_t i = 0; i < variant_count(); i++) {
        for (int face = 1; face <= 6 && face_words_of(variant_at(i), face)->kind; face++) {
            struct game_state game;
            assert_null(game_start(&game, variant_at(i), &setup, NULL));
            assert_true(game_roll(&game, face, face % 6 + 1, NULL, NULL));
            assert_string_equal(face_words_of(game.variant, face)->kind,
                                piece_words(&game, game_orders(&game).letters[0]));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_are_told_whole),
        cmocka_unit_test(history_pages_hold_every_turn_once),
        cmocka_unit_test(thousands_of_steps_still_fit_a_message),
        cmocka_unit_test(a_house_piece_with_no_move_is_told_what_is_left),
        cmocka_unit_test(every_rule_and_ending_has_words),
        cmocka_unit_test(victims_of_one_kind_are_told_together),
        cmocka_unit_test(pawns_that_march_to_promotion_are_listed),
        cmocka_unit_test(faces_name_the_kinds_that_the_rules_do),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
