/* The allowance of files in an hour, which is too large to spend through a network in a test. */
#include "daemon/chat/chat.h"
#include "daemon/chat/input/throttle.h"
#include "storage/query.h"
#include "tests/support/lone_game.h"

/* How many of the answers tell of the allowance. */
static int64_t refusals_of(struct host *host, struct throttle *throttle, const char *person, const char *text)
{
    struct incoming message = {INCOMING_COMMAND, "discord:1", .sender = {person, "someone"},
                               .channel = "discord:2", .text = text};
    chat_hear(host, throttle, &message, 0);
    throttle_commit(throttle);
    return QUERY(host->db, "DELETE FROM outbox WHERE words LIKE $1", as_text("%as many files%")).changed;
}

static void files_are_refused_for_the_rest_of_the_hour(void **state)
{
    struct host *host = *state;
    struct throttle *throttle = throttle_new();
    throttle_count_file(throttle, "discord:3", 31 << 20, host->date);
    assert_int_equal(refusals_of(host, throttle, "discord:3", "pgn all"), 0);
    throttle_count_file(throttle, "discord:3", 1 << 20, host->date);
    assert_int_equal(refusals_of(host, throttle, "discord:3", "help"), 0);
    assert_int_equal(refusals_of(host, throttle, "discord:4", "pgn all"), 0);
    static const char *const asking[] = {"pgn all",           "replay",   "proof", "mydata",
                                         "tournament export", "army text"};
    for (size_t i = 0; i < COUNT_OF(asking); i++) {
        assert_int_equal(refusals_of(host, throttle, "discord:3", asking[i]), 1);
        assert_int_equal(refusals_of(host, throttle, "discord:3", asking[i]), 0);
        host->date += MINUTE;
    }
    host->date += HOUR;
    assert_int_equal(refusals_of(host, throttle, "discord:3", "pgn all"), 0);
    throttle_free(throttle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(files_are_refused_for_the_rest_of_the_hour)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
