/* No spelling of a legal move, in any language or letter case, plays another move. */
#include <stdlib.h>
#include <string.h>
#include <unicase.h>

#include "common/buffer.h"
#include "common/utf8.h"
#include "rules/notation/alphabets.h"
#include "rules/notation/notation.h"
#include "rules/notation/piece_letters.h"
#include "rules/notation/typed.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

enum { POSITIONS_A_GAME = 500, STEPS_TRIED = 6, STEPS_SHOWN = 2 };

struct position_under_test {
    struct game_state state;
    struct step *steps;
    size_t count;
    struct short_text *sans; /* without + or # */
};

enum style {
    NO_TAKE_SIGN = 1,
    WITH_ORIGIN = 2,
    LOOKALIKES = 4,
    STYLE_COUNT = 8,
};

enum letter_case { AS_PRINTED, LOWER, UPPER, CAPITALISED, CASE_COUNT };

static void spell(struct buffer *out, const struct position_under_test *test, size_t index,
                  const struct piece_letters *language, unsigned style)
{
    struct step step = test->steps[index];
    const char *san = test->sans[index].text;
    bool is_long = style & WITH_ORIGIN && step.type == STEP_MOVE && *san != 'O';
    const char *target = strchr(san, '=') ? strchr(san, '=') - 2 : san + strlen(san) - 2;
    if (strchr("NBRQK", *san)) buffer_add_text(out, language->letters[kind_of_letter(*san++)]);
    if (is_long) buffer_format(out, "%s%s", square_text(step.from).text, strchr(san, 'x') ? "x" : "-");
    for (const char *at = is_long ? target : san; *at; at++) {
        static const char latin[] = "acexO";
        static const char *const cyrillic[] = {"а", "с", "е", "х", "О"};
        if (style & NO_TAKE_SIGN && step.type == STEP_MOVE && strchr("x=-", *at)) continue;
        if (strchr("NBRQ", *at))
            buffer_add_text(out, language->letters[kind_of_letter(*at)]);
        else if (style & LOOKALIKES && strchr(latin, *at))
            buffer_add_text(out, cyrillic[strchr(latin, *at) - latin]);
        else
            buffer_add_char(out, *at);
    }
}

static void change_case(struct buffer *out, const char *text, enum letter_case wanted)
{
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        bool is_upper = wanted == UPPER || (wanted == CAPITALISED && at == text);
        uint32_t character = utf8_next(&at, end);
        utf8_add(out, is_upper ? uc_toupper(character) : wanted == LOWER ? uc_tolower(character) : character);
    }
}

/* The step of which the text is, or looks like, exactly the SAN or the referee's form; or NULL. */
static const struct step *exactly_english(const struct position_under_test *test, const char *typed)
{
    struct word word = word_read(typed);
    const char *text = word.text;
    if (word.typed[0] >= 0x80 && foreign_kinds(word.typed, 1)) return NULL;
    for (size_t i = 0; i < test->count; i++)
        if (!strcmp(text, test->sans[i].text) || !strcmp(text, step_text(test->steps[i]).text))
            return &test->steps[i];
    return NULL;
}

static void check_text(const struct position_under_test *test, struct step meant, const char *text)
{
    const char *cursor = text;
    struct reading reading = step_read(&test->state, &cursor);
    const struct step *exact = exactly_english(test, text);
    bool is_right = reading.type == READ_STEP && step_equal(reading.step, exact ? *exact : meant);
    for (size_t i = 0; !exact && reading.type != READ_STEP && i < reading.candidate_count; i++)
        is_right = is_right || step_equal(reading.candidates[i], meant);
    if (is_right && steps_at_end(cursor) && text_is_steps(text, false)) return;
    char fen[GAME_FEN_SIZE];
    game_write_fen(&test->state, fen);
    fail_msg("%s, %s: \"%s\" for %s gives reading %d, %s", test->state.variant->name, fen, text,
             step_text(meant).text, reading.type,
             reading.candidate_count ? step_text(reading.step).text : "no step");
}

static void check_step(const struct position_under_test *test, size_t index, unsigned *seed)
{
    for (size_t i = 0; piece_letters_at(i); i++) {
        struct buffer spelling = {0}, text = {0};
        spell(&spelling, test, index, piece_letters_at(i), (unsigned)random_below(seed, STYLE_COUNT));
        for (enum letter_case letter_case = AS_PRINTED; letter_case < CASE_COUNT; letter_case++) {
            buffer_truncate(&text, 0);
            change_case(&text, buffer_text(&spelling), letter_case);
            check_text(test, test->steps[index], buffer_text(&text));
        }
        buffer_free(&spelling);
        buffer_free(&text);
    }
}

/* Mistakes lie where two steps end on one square. */
static bool shares_target(const struct position_under_test *test, size_t index)
{
    for (size_t i = 0; i < test->count; i++)
        if (i != index && test->steps[i].to == test->steps[index].to) return true;
    return false;
}

static void check_read_in(const struct game_state *state, const struct alphabets *alphabets, const char *text,
                          struct step step, bool may_ask)
{
    const char *cursor = text;
    struct reading reading = step_read_in(state, &cursor, alphabets);
    if (reading.type == READ_STEP ? !step_equal(reading.step, step) : !(may_ask && reading_asks(&reading)))
        fail_msg("\"%s\" is not read as %s (reading %d)", text, step_text(step).text, reading.type);
}

/* What a language shows is played as it stands. Someone who is shown English too may be asked. */
static void check_as_shown(const struct position_under_test *test, size_t index,
                           const struct piece_letters *language)
{
    const char *const *letters = language->letters + KNIGHT;
    struct buffer shown = {0};
    for (const char *at = test->sans[index].text; *at; at++) {
        enum kind kind = strchr("NBRQK", *at) ? kind_of_letter(*at) : KIND_COUNT;
        buffer_add_text(&shown, kind == KIND_COUNT ? (char[]){*at, '\0'} : language->letters[kind]);
    }
    struct alphabets alone = {{letters}, 1}, with_english = {{letters, NULL}, 2};
    struct step step = test->steps[index];
    check_read_in(&test->state, &alone, shown.data, step, false);
    check_read_in(&test->state, &with_english, shown.data, step, true);
    check_read_in(&test->state, &with_english, test->sans[index].text, step, true);
    check_read_in(&test->state, &with_english, step_text(step).text, step, false);
    buffer_free(&shown);
}

static void check_position(struct game_state state, unsigned *seed)
{
    struct position_under_test test = {.state = state};
    test.steps = game_all_steps(&state, &test.count);
    test.sans = calloc(test.count, sizeof *test.sans);
    for (size_t i = 0; i < test.count; i++) {
        test.sans[i] = step_san(&state, test.steps[i]);
        test.sans[i].text[strcspn(test.sans[i].text, "+#")] = '\0';
    }
    size_t first = (size_t)random_below(seed, test.count), tried = 0;
    for (size_t n = 0; n < test.count; n++) {
        size_t i = (first + n) % test.count;
        check_text(&test, test.steps[i], test.sans[i].text);
        if (n == 0 || (shares_target(&test, i) && tried++ < STEPS_TRIED)) check_step(&test, i, seed);
        for (size_t j = 1; n < STEPS_SHOWN && piece_letters_at(j); j++)
            check_as_shown(&test, i, piece_letters_at(j));
    }
    free(test.sans);
    free(test.steps);
}

static void every_spelling_plays_its_move_or_asks(void **unused)
{
    (void)unused;
    unsigned seed = 17;
    for (size_t i = 0; i < variant_count(); i++) {
        const struct variant *variant = variant_at(i);
        for (int checked = 0; !variant->has_own_pieces && checked < POSITIONS_A_GAME;) {
            struct game_state state = checked % 10 ? random_state(variant, 6 + random_below(&seed, 22), &seed)
                                                   : state_from(variant->name, NULL, NULL);
            for (int events = 0; events < 12 && game_needs(&state) != NEEDS_NOTHING; events++) {
                if (game_needs(&state) == NEEDS_STEP && events % 3 == 1) {
                    check_position(state, &seed);
                    checked++;
                }
                play_random_event(&state, &seed, NULL, NULL);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_spelling_plays_its_move_or_asks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
