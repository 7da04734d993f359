#include "daemon/engine/clock/network_clock.h"
#include "tests/support/unit.h"

static struct network_clock running_since(int64_t steady)
{
    struct network_clock clock = {.reading = DAY, .first_due = NEVER};
    network_clock_catch_up(&clock, steady);
    return clock;
}

static void it_runs_between_two_catchings_up(void **state)
{
    (void)state;
    struct network_clock clock = running_since(HOUR);
    assert_int_equal(clock.reading, DAY);
    assert_int_equal(network_clock_read(&clock, HOUR + 5), DAY + 5);
    assert_true(network_clock_catch_up(&clock, HOUR + MINUTE));
    assert_int_equal(clock.reading, DAY + MINUTE);
}

static void silence_and_the_hosts_own_failure_cost_nothing(void **state)
{
    (void)state;
    struct network_clock clock = running_since(HOUR);
    assert_false(network_clock_catch_up(&clock, 2 * HOUR));
    network_clock_distrust(&clock, 2 * HOUR + MINUTE);
    assert_false(network_clock_catch_up(&clock, 2 * HOUR + 20 * SECOND));
    assert_false(network_clock_catch_up(&clock, 2 * HOUR + 40 * SECOND));
    assert_false(network_clock_catch_up(&clock, 2 * HOUR + 70 * SECOND));
    assert_true(network_clock_catch_up(&clock, 2 * HOUR + 71 * SECOND));
    assert_int_equal(clock.reading, DAY + SECOND);
}

static void a_message_counts_from_its_time_however_wrong_the_date_is(void **state)
{
    (void)state;
    struct network_clock clock = running_since(HOUR);
    assert_int_equal(network_clock_received(&clock, HOUR + 900, 200), DAY + 700);
    assert_int_equal(network_clock_received(&clock, HOUR + 900, 400 * DAY), DAY);
    assert_int_equal(network_clock_received(&clock, HOUR + 900, -400 * DAY), DAY + 900);
}

static void the_network_is_asked_at_a_deadline_and_then_once_a_second(void **state)
{
    (void)state;
    struct network_clock clock = running_since(HOUR);
    assert_true(network_clock_ask_at(&clock) == NEVER);
    clock.first_due = DAY + HOUR;
    assert_true(network_clock_ask_at(&clock) == NEVER);
    clock.first_due = DAY + MINUTE;
    assert_int_equal(network_clock_ask_at(&clock), HOUR + 5 * SECOND);
    clock.first_due = DAY + 300;
    assert_int_equal(network_clock_ask_at(&clock), HOUR + 300);
    clock.asked_at = HOUR + 300;
    assert_int_equal(network_clock_ask_at(&clock), HOUR + 300 + SECOND);
    network_clock_distrust(&clock, 0);
    assert_true(network_clock_ask_at(&clock) == NEVER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_between_two_catchings_up),
        cmocka_unit_test(silence_and_the_hosts_own_failure_cost_nothing),
        cmocka_unit_test(a_message_counts_from_its_time_however_wrong_the_date_is),
        cmocka_unit_test(the_network_is_asked_at_a_deadline_and_then_once_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
