/* Matrix's signed JSON and identifiers. */
#include <sodium.h>
#include <stdlib.h>

#include "adapters/matrix/client/api.h"
#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/client/options.h"
#include "adapters/matrix/crypto/signed_json.h"
#include "tests/support/unit.h"

static struct json_object *parsed(const char *text)
{
    struct json_object *value = api_parse(bytes_of_text(text));
    assert_non_null(value);
    return value;
}

static void canonical_form_is_sorted_and_escapes_little(void **state)
{
    (void)state;
    struct arena arena = {0};
    struct json_object *value = parsed("{\"é\": null, \"unsigned\": 1, \"signatures\": 2, \"b\": [true, -3],"
                                       "\"a\": {\"unsigned\": \"/\\u001f\\n\\\"\\u65e5\", \"B\": {}}}");
    assert_string_equal((const char *)signed_part(&arena, value).data,
                        "{\"a\":{\"B\":{},\"unsigned\":\"/\\u001f\\n\\\"日\"},\"b\":[true,-3],\"é\":null}");
    json_object_put(value);
    arena_free(&arena);
}

/* The example in the appendix of Matrix's specification. */
static void the_specifications_signature_verifies(void **state)
{
    (void)state;
    struct arena arena = {0};
    uint8_t seed[32], public_key[32], secret_key[64];
    assert_true(
        base64_read("YJDBA9Xnr2sVqXD9Vj7XVUnmFZcZrlw8Md7kMW+3XA0", BASE64_STANDARD, seed, sizeof seed));
    crypto_sign_seed_keypair(public_key, secret_key, seed);
    const char *key = base64_write(&arena, (struct bytes){public_key, sizeof public_key}, BASE64_STANDARD);
    struct json_object *value = parsed("{\"two\": \"Two\", \"one\": 1, \"unsigned\": {}}");
    add_signature(value, "domain", "1",
                  "KqmLSbO39/Bzb0QIYE82zqLwsA+PDzYIpIRA2sRQ4sL53+sN6/fpNSoqE7BP7vBZhG6kYdD13EIMJpvhJI+6Bw");
    assert_true(has_signature(value, "domain", "1", key));
    assert_false(has_signature(value, "domain", "2", key));
    json_set_integer(value, "three", 3);
    assert_false(has_signature(value, "domain", "1", key));
    json_object_put(value);
    arena_free(&arena);
}

static void user_ids_need_a_server(void **state)
{
    (void)state;
    static const char *const good[] = {"@a:b", "@Old Name!:example.org:8448", "@a:[::1]:80"};
    static const char *const bad[] = {NULL, "", "@a", "a:b", "@a:", "@a:b:", "@a:b/c", "@a\n:b", "@\xff:b"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_true(is_user_id(good[i]));
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(is_user_id(bad[i]));
}

static bool accepts(const char *homeserver, bool allows_plain)
{
    const struct section *const sections[] = {&(struct section){"matrix", matrix_settings}, NULL};
    struct matrix_options options;
    struct problem problem;
    setenv("CHANCELLOR_MATRIX_TOKEN", "token", true);
    setenv("CHANCELLOR_MATRIX_HOMESERVER", homeserver, true);
    setenv("CHANCELLOR_MATRIX_ALLOW_PLAIN_HTTP", allows_plain ? "on" : "off", true);
    struct settings *settings = settings_load(NULL, sections, &problem);
    bool is_accepted = settings && matrix_options_read(settings, &options, &problem);
    if (settings) settings_free(settings);
    return is_accepted;
}

/* Only the settings are read: nothing is dialled. */
static void plain_http_is_for_loopback_or_on_request(void **state)
{
    (void)state;
    assert_true(accepts("https://matrix.invalid", false));
    assert_true(accepts("http://127.0.0.1:8008", false));
    assert_false(accepts("http://matrix.invalid", false));
    assert_true(accepts("http://matrix.invalid", true));
    assert_false(accepts("ftp://matrix.invalid", true));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(canonical_form_is_sorted_and_escapes_little),
        cmocka_unit_test(the_specifications_signature_verifies),
        cmocka_unit_test(user_ids_need_a_server),
        cmocka_unit_test(plain_http_is_for_loopback_or_on_request),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
