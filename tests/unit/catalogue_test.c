#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/plural_rule.h"
#include "common/template_check.h"
#include "common/wording.h"
#include "tests/support/unit.h"

#define RUSSIAN_RULE "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"

static const char russian_po[] =
    "msgid \"\"\n"
    "msgstr \"Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=3; plural=" RUSSIAN_RULE
    ";\\n\"\n"
    "msgctxt \"piece\" msgid \"knight\" msgstr \"{=m}{|acc=коня|конь}\"\n"
    "msgctxt \"piece\" msgid \"rook\" msgstr \"{=f}{|acc=ладью|ладья}\"\n"
    "msgid \"white {piece}\" msgstr \"{piece|f={|acc=белую|белая}|{|acc=белого|белый}} {piece}\"\n"
    "msgid \"The {piece} is taken.\" msgstr \"{Piece} {piece|f=взята|взят}.\"\n"
    "msgid \"{player} takes {pieces}.\" msgstr \"{pieces:acc} берёт {player}.\"\n"
    "msgctxt \"before the last item of a list\" msgid \" and \" msgstr \" и \"\n"
    "msgid \"{count} day\" msgid_plural \"{count} days\"\n"
    "msgstr[0] \"{count} день\" msgstr[1] \"{count} дня\" msgstr[2] \"{count} дней\"\n"
    "msgid \"{count} hour\" msgid_plural \"{count} hours\" msgstr[0] \"{count} час\" msgstr[1] \"{count} "
    "часа\"\n"
    "msgid \"{wins} won\" msgstr \"{wins} {wins|0=победа|1=победы|побед}\"\n";

static struct arena arena;
static const struct person ada = {"test:ada", "ada"};

static struct bytes compiled(const char *endianness)
{
    char path[] = "/tmp/chancellor-catalogue-XXXXXX";
    close(mkstemp(path));
    /* NOLINTNEXTLINE(cert-env33-c): the command is constant but for a temporary file's name */
    FILE *msgfmt = popen(arena_format(&arena, "msgfmt --endianness=%s -o %s -", endianness, path), "w");
    fputs(russian_po, msgfmt);
    assert_int_equal(pclose(msgfmt), 0);
    struct buffer file = {.arena = &arena};
    assert_true(file_read(path, 1 << 20, &file, &(struct problem){0}));
    unlink(path);
    return buffer_bytes(&file);
}

static void expect(const struct language *language, const struct sentence *sentence, const char *words)
{
    assert_string_equal(worded(&arena, language, sentence), words);
}

static void english_has_plurals_lists_capitals_and_times(void **state)
{
    (void)state;
    expect(NULL, PLURAL("{count} move", "{count} moves", 1), "1 move");
    expect(NULL, PLURAL("{count} move", "{count} moves", 0), "0 moves");
    expect(NULL, WORDS("*{Piece}* \\* 100%", TEXT("piece", "élan")), "Élan * 100%");
    expect(NULL,
           WORDS("{a}; {b}; {c}", DURATION("a", 90 * MINUTE), DURATION("b", 121 * MINUTE),
                 SHORT_DURATION("c", -5)),
           "90 minutes; 2h 1m; 0s");
    expect(NULL, WORDS("{date}", DATE("date", 59 * DAY + 5 * MINUTE)), "Sun 1 Mar, 00:05 UTC");
    struct buffer list = {.arena = &arena};
    const char *const expected[] = {"a|a|a", "a and b|a or b|a, b", "a, b and c|a, b or c|a, b, c"};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        list_add_text(&list, (const char[]){(char)('a' + i), '\0'});
        expect(NULL, WORDS("{x}|{y}|{z}", ALL_OF("x", &list), ONE_OF("y", &list), SERIES("z", &list)),
               expected[i]);
    }
}

static void what_people_type_stays_text(void **state)
{
    (void)state;
    struct buffer forged = {0}, styled = {.arena = &arena};
    say(&forged, WORDS("{player}", MENTION("player", &ada)));
    buffer_add_text(&forged, " *{typed}* <resign> `x`");
    word_styled(&styled, NULL, unworded(&arena, WORDS("{typed}", TEXT("typed", forged.data))));
    buffer_free(&forged);
    struct spans spans = styled_spans(&arena, styled.data);
    assert_int_equal(spans.count, 1);
    assert_true(spans.items->kind == SPAN_TEXT && !spans.items->bold);
    assert_non_null(strstr(spans.items->text, " *{typed}* <resign> `x`"));
}

static void a_command_holds_its_slots_as_plain_text(void **state)
{
    (void)state;
    struct buffer styled = {.arena = &arena};
    word_styled(
        &styled, NULL,
        unworded(&arena, WORDS("<play_on #{game} {player}>", NUMBER("game", 12), MENTION("player", &ada))));
    struct spans spans = styled_spans(&arena, styled.data);
    assert_int_equal(spans.count, 1);
    assert_int_equal(spans.items->kind, SPAN_COMMAND);
    assert_string_equal(spans.items->text, "play_on #12 @ada");
}

static void expect_russian(const struct language *russian)
{
    const char *knight = UNWORDED_IN("piece", "knight");
    const char *rook = unworded(&arena, WORDS("white {piece}", PHRASE("piece", WORDS_IN("piece", "rook"))));
    expect(russian, WORDS("The {piece} is taken.", STYLED("piece", knight)), "Конь взят.");
    expect(russian, WORDS("The {piece} is taken.", STYLED("piece", rook)), "Белая ладья взята.");
    struct buffer pieces = {.arena = &arena};
    list_add(&pieces, WORDS("white {piece}", STYLED("piece", knight)));
    list_next(&pieces);
    buffer_add_text(&pieces, rook);
    expect(russian, WORDS("{player} takes {pieces}.", PERSON("player", &ada), ALL_OF("pieces", &pieces)),
           "белого коня и белую ладью берёт ada.");
    expect(russian,
           WORDS("{a}, {b}, {c}", DURATION("a", 21 * DAY), DURATION("b", 3 * DAY), DURATION("c", 11 * DAY)),
           "21 день, 3 дня, 11 дней");
    expect(russian, WORDS("{wins} won", NUMBER("wins", 22)), "22 победы");
    /* Its translation lacks a form, so the English rule holds too. */
    expect(russian, PLURAL("{count} hour", "{count} hours", 21), "21 hours");
    expect(russian, WORDS("knight"), "knight");
}

static void a_translation_has_cases_genders_and_plurals(void **state)
{
    (void)state;
    const char *const orders[] = {"little", "big"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        struct language *russian = language_read("ru", compiled(orders[i]), &(struct problem){0});
        assert_non_null(russian);
        expect_russian(russian);
        language_free(russian);
    }
}

static void a_damaged_catalogue_is_refused_or_safe_to_use(void **state)
{
    (void)state;
    struct bytes whole = compiled("little");
    struct problem problem;
    for (size_t at = 0; at < whole.length; at++) {
        assert_null(language_read("ru", (struct bytes){whole.data, at}, &problem));
        uint8_t *copy = arena_bytes(&arena, whole.data, whole.length);
        copy[at] ^= (uint8_t)(1 << at % 8);
        struct language *language = language_read("ru", (struct bytes){copy, whole.length}, &problem);
        assert_non_null(strstr(
            worded(&arena, language,
                   WORDS("{player} takes {pieces}.", PERSON("player", &ada), DURATION("pieces", 5 * DAY))),
            "da"));
        language_free(language);
    }
}

static void a_bad_translation_is_refused_with_its_reason(void **state)
{
    (void)state;
    const char *english = "{player} can <accept #{game}>.";
    const struct {
        const char *translation, *reason;
    } cases[] = {
        {"<accept #{game}>: {Player:dat}", NULL},
        {"{spieler} <accept #{game}>", "no slot \"spieler\""},
        {"{player} {wer|f=sie|er} <accept #{game}>", "no slot \"wer\""},
        {"<accept #{game}>", "leaves out the slot \"player\""},
        {"{player} <resign #{game}>", "no command \"resign\""},
        {"{player} {game}", "leaves out the command \"accept\""},
        {"{player <accept #{game}>", "never closed"},
        {"*{player}* <accept #{game}>", "markup"},
        {"@everyone {player} <accept #{game}>", "mention"},
        {"{player}\n<accept #{game}>", "line break"},
        {"\1@{player} <accept #{game}>", "control character"},
        {"\xe9 {player} <accept #{game}>", "not UTF-8"},
    };
    struct problem problem;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool is_good =
            template_check(&(struct source_template){.template = english}, cases[i].translation, &problem);
        assert_int_equal(is_good, !cases[i].reason);
        if (cases[i].reason && !strstr(problem.text, cases[i].reason)) fail_msg("%zu: %s", i, problem.text);
    }
    const struct source_template button = {"button", "Go", NULL};
    assert_true(template_check(&button, arena_format(&arena, "%080d", 0), &problem));
    assert_false(template_check(&button, arena_format(&arena, "%081d", 0), &problem));
}

static void plural_rules_follow_c(void **state)
{
    (void)state;
    uint64_t form;
    for (uint64_t n = 0; n < 300; n++) {
        assert_true(plural_rule_apply("(" RUSSIAN_RULE ");", n, &form));
        assert_int_equal(form, n % 100 / 10 == 1 || n % 10 == 0 || n % 10 > 4 ? 2 : n % 10 > 1);
        assert_true(plural_rule_apply("1 + n * 2 - n / 3 - !(n > 7)", n, &form));
        assert_int_equal(form, 1 + n * 2 - n / 3 - !(n > 7));
    }
    assert_true(plural_rule_apply("n / 0", 1, &form));
    char *deep = memset(arena_allocate(&arena, 100001, 1), '(', 100000);
    const char *const malformed[] = {"", "n ==", "(n", "n ? 1", "n n", "x", deep};
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_false(plural_rule_apply(malformed[i], 1, &form));
}

int main(void)
{
    log_set_level(LEVEL_ERROR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(english_has_plurals_lists_capitals_and_times),
        cmocka_unit_test(what_people_type_stays_text),
        cmocka_unit_test(a_command_holds_its_slots_as_plain_text),
        cmocka_unit_test(a_translation_has_cases_genders_and_plurals),
        cmocka_unit_test(a_damaged_catalogue_is_refused_or_safe_to_use),
        cmocka_unit_test(a_bad_translation_is_refused_with_its_reason),
        cmocka_unit_test(plural_rules_follow_c),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
