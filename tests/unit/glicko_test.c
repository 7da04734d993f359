#include "daemon/host/people/glicko.h"

#include <math.h>

#include "tests/support/unit.h"

static void assert_near(double value, double expected, double tolerance)
{
    if (!(fabs(value - expected) <= tolerance)) fail_msg("%f is not %f", value, expected);
}

static void the_papers_example_comes_out(void **unused)
{
    (void)unused;
    const struct encounter games[] = {{{1400, 30, 0.06}, 1}, {{1550, 100, 0.06}, 0}, {{1700, 300, 0.06}, 0}};
    struct strength after = glicko_rate((struct strength){1500, 200, 0.06}, games, COUNT_OF(games));
    assert_near(after.points, 1464.0507, 0.00005);
    assert_near(after.deviation, 151.5165, 0.00005);
    assert_near(after.volatility, 0.059996, 0.0000005);
}

static void idleness_adds_doubt_but_no_more_than_a_newcomer_has(void **unused)
{
    (void)unused;
    struct strength known = {1800, 60, 0.06};
    assert_near(glicko_idle(known, 0).deviation, 60, 1e-9);
    assert_near(glicko_idle(known, 1).deviation, 60.8986, 0.00005);
    assert_near(glicko_idle(glicko_idle(known, 0.25), 0.75).deviation, 60.8986, 0.00005);
    assert_near(glicko_idle(known, 1e6).deviation, 350, 0);
    assert_near(glicko_idle(known, 1e6).points, 1800, 0);
}

static void a_great_upset_raises_volatility_and_stays_finite(void **unused)
{
    (void)unused;
    for (int gap = 500; gap <= 8000; gap *= 2) {
        struct strength champion = {1500 + gap, 40, 0.06};
        struct strength after = glicko_rate(champion, &(struct encounter){{1500, 40, 0.06}, 0}, 1);
        assert_true(after.points < champion.points && after.points > champion.points - 20);
        assert_true(after.volatility > 0.06 && after.volatility < 0.061);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_papers_example_comes_out),
        cmocka_unit_test(idleness_adds_doubt_but_no_more_than_a_newcomer_has),
        cmocka_unit_test(a_great_upset_raises_volatility_and_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
