#include "common/unicode.h"

#include <string.h>

#include "common/lookalikes.h"
#include "tests/support/unit.h"

static void names_ignore_case_and_how_accents_are_stored(void **unused)
{
    (void)unused;
    const char *const same[][2] = {{"Бо", "бО"},          {"Été", "E\u0301TE\u0301"},
                                   {"Straße", "STRASSE"}, {"Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"},
                                   {"İzmir", "izmir"},    {"", ""}};
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_true(same_name(same[i][0], same[i][1]) && same_name(same[i][1], same[i][0]));
        assert_int_equal(compare_names(same[i][0], same[i][1]), 0);
    }
    assert_true(name_contains("Кубок ОСЕНИ", "осен"));
}

static void lookalike_letters_make_different_names(void **unused)
{
    (void)unused;
    const char *const apart[][2] = {{"Kim", "\u041Aim"}, {"bo", "b\u043E"}, {"bo", "ｂｏ"}, {"bo", "𝐛𝐨"},
                                    {"ete", "été"},      {"e", "e\u0301"},  {"bo", "bob"},  {"s", "ß"}};
    for (size_t i = 0; i < COUNT_OF(apart); i++)
        assert_false(same_name(apart[i][0], apart[i][1]) || same_name(apart[i][1], apart[i][0]));
}

static void a_name_ends_where_it_does_in_the_typed_text(void **unused)
{
    (void)unused;
    assert_string_equal(after_name("STRASSE 5", "Straße", strlen("Straße")), " 5");
    assert_string_equal(after_name("E\u0301TE\u0301!", "été", strlen("été")), "!");
    assert_null(after_name("e\u0301", "e", 1));
    assert_null(after_name("\xFF\xC3", "é", 2));
}

static void columns_follow_what_is_shown(void **unused)
{
    (void)unused;
    assert_int_equal(text_columns("E\u0301va"), 3);
    assert_int_equal(text_columns("將棋"), 4);
    assert_int_equal(text_columns("👍🏽"), 2);
    struct buffer out = {0};
    add_padded(&out, "將棋將棋", 6, false);
    assert_string_equal(out.data, "將棋… ");
    buffer_free(&out);
}

static void typography_goes_but_letters_and_figurines_stay(void **unused)
{
    (void)unused;
    const char *typed = "“ｅ2–e4”\u00A0\u041Af3\u200B ♘…";
    struct buffer out = {0};
    add_plain_typography(&out, typed, strlen(typed));
    assert_string_equal(out.data, "\"e2-e4\" \u041Af3 ♘...");
    assert_int_equal(lookalike_in_move(0x2658), 'N');
    assert_int_equal(lookalike_in_move(0x041A), 'K');
    buffer_free(&out);
}

#define ASSERT_DECODED(file, expected)                                                                       \
    assert_decoded((struct bytes){(const uint8_t *)(file), sizeof(file) - 1}, expected)

static void assert_decoded(struct bytes file, const char *expected)
{
    struct buffer out = {0};
    add_decoded_file(&out, file);
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

static void saved_files_become_utf8(void **unused)
{
    (void)unused;
    ASSERT_DECODED("\uFEFFé\r\n\r", "é\n\n");
    ASSERT_DECODED("\xE9 \x80\x81", "é €?");
    ASSERT_DECODED("\xFF\xFE\xE9\0\r\0\n\0", "é\n");
    ASSERT_DECODED("\xFE\xFF\0\xE9", "é");
    ASSERT_DECODED("\xFF\xFE\0\0\xE9\0\0\0", "é");
    ASSERT_DECODED("\xFF\xFE", "");
    ASSERT_DECODED("\xFF\xFE\xE9", "");
    ASSERT_DECODED("\xFF\xFE\xE9\0\0\xD8", "é");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_ignore_case_and_how_accents_are_stored),
        cmocka_unit_test(lookalike_letters_make_different_names),
        cmocka_unit_test(a_name_ends_where_it_does_in_the_typed_text),
        cmocka_unit_test(columns_follow_what_is_shown),
        cmocka_unit_test(typography_goes_but_letters_and_figurines_stay),
        cmocka_unit_test(saved_files_become_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
