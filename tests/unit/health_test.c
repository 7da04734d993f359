#include "adapters/http/health.h"
#include "tests/support/unit.h"

static void a_refusal_is_no_fault_of_the_server(void **state)
{
    (void)state;
    assert_false(is_server_fault(HTTP_ANSWERED, 403));
    assert_false(is_server_fault(HTTP_ANSWERED, 429));
    assert_false(is_server_fault(HTTP_TOO_LARGE, 0));
    assert_true(is_server_fault(HTTP_ANSWERED, 503));
    assert_true(is_server_fault(HTTP_TIMED_OUT, 0));
}

static void an_outage_lasts_from_the_second_fault_to_the_next_answer(void **state)
{
    (void)state;
    struct health health = {0};
    health_note(&health, "a", true, HOUR);
    assert_false(health_is_failing(&health, HOUR));
    for (int64_t now = HOUR; now <= 2 * HOUR; now += MINUTE) {
        health_note(&health, "b", true, now);
        assert_true(health_is_failing(&health, now));
    }
    assert_false(health_is_failing(&health, 2 * HOUR + 2 * MINUTE));
    health_note(&health, "a", false, 2 * HOUR);
    assert_false(health_is_failing(&health, 2 * HOUR));
}

static void one_broken_channel_cannot_keep_the_clocks_still(void **state)
{
    (void)state;
    struct health quiet = {0}, busy = {0};
    health_note(&busy, "broken", true, HOUR);
    health_note(&busy, "other", false, HOUR);
    for (int64_t since = 0; since < HOUR; since += MINUTE) {
        health_note(&quiet, "broken", true, HOUR + since);
        health_note(&busy, "broken", true, HOUR + since);
        assert_int_equal(health_is_failing(&quiet, HOUR + since), since > 0 && since <= 2 * MINUTE);
        assert_false(health_is_failing(&busy, HOUR + since));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_is_no_fault_of_the_server),
        cmocka_unit_test(an_outage_lasts_from_the_second_fault_to_the_next_answer),
        cmocka_unit_test(one_broken_channel_cannot_keep_the_clocks_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
