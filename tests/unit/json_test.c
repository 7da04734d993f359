/* Whatever one event holds, its neighbours in a batch are still read. */
#include <string.h>

#include "common/json.h"
#include "tests/support/unit.h"

static void assert_neighbour_survives(const char *odd)
{
    struct buffer text = {0};
    buffer_format(&text, "[{\"odd\": %s}, {\"body\": \"e4\"}]", odd);
    struct json_object *batch = json_read_lenient(text.data, text.length);
    if (!batch) fail_msg("unreadable because of %.60s", odd);
    assert_string_equal(json_get_text(json_item(batch, 1), "body"), "e4");

    /* A parked event is written to the store and read again. */
    struct json_object *again = json_read_lenient(json_write(batch), strlen(json_write(batch)));
    assert_int_equal(json_count(again), 2);
    json_object_put(again);
    json_object_put(batch);
    buffer_free(&text);
}

static void odd_numbers_and_strings_spoil_nothing(void **state)
{
    (void)state;
    static const char *const odd[] = {
        "18446744073709551616",
        "-9223372036854775809",
        "1e999",
        "-1E-999",
        "-0",
        "-0.0",
        "NaN",
        "-Infinity",
        "\"\\ud800\"",
        "\"\\udc00\\ud800x\"",
        "\"\\u0000\"",
        "\"\xff\xc0\"",
        "\"a\tb\nc\"",
        "{\"\": 1, \"\": 2}",
    };
    for (size_t i = 0; i < COUNT_OF(odd); i++)
        assert_neighbour_survives(odd[i]);
}

static void deep_nesting_spoils_nothing(void **state)
{
    (void)state;
    static const int depths[] = {197, 198, 199, JSON_DEEPEST, 30000};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        struct buffer deep = {0};
        for (int level = 0; level < depths[i]; level++)
            buffer_add_text(&deep, "[\"]\\\"\\\\\",");
        buffer_add_char(&deep, '1');
        memset(buffer_extend(&deep, (size_t)depths[i]), ']', (size_t)depths[i]);
        assert_neighbour_survives(deep.data);
        buffer_free(&deep);
    }
}

static void a_cut_answer_is_not_taken_for_a_whole_one(void **state)
{
    (void)state;
    static const char text[] = "{\"next_batch\": \"s1\", \"rooms\": {}}";
    for (size_t length = 0; length < strlen(text); length++)
        assert_null(json_read_lenient(text, length));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_numbers_and_strings_spoil_nothing),
        cmocka_unit_test(deep_nesting_spoils_nothing),
        cmocka_unit_test(a_cut_answer_is_not_taken_for_a_whole_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
