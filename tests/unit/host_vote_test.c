/* Votes that are read before the timer that they came too late for has rung. */
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/votes.h"
#include "tests/support/lone_game.h"

/* The crowd has White. */
static void begin_vote(struct host *host)
{
    struct challenge challenge = {.variant = variant_find("standard"),
                                  .first = FIRST_B,
                                  .control = BLITZ,
                                  .crowd = CROWD_PLAYS,
                                  .begins_at_once = true};
    assert_done(host_challenge(host, lone_actor(host, "ada"), challenge));
    show_prompt(host);
}

static struct actor *sent_after(struct host *host, const char *handle, int64_t span)
{
    struct actor *actor = lone_actor(host, handle);
    actor->received += span;
    return actor;
}

static void a_vote_after_the_window_changes_nothing(void **state)
{
    struct host *host = *state;
    begin_vote(host);
    const struct actor *proposer = lone_actor(host, "bo");
    assert_done(play_step(host, proposer, "e2e4"));
    assert_done(host_vote(host, newest_game(host), sent_after(host, "cy", MINUTE), 1));
    assert_refused(play_step(host, sent_after(host, "bo", MINUTE + 1), "d2d4"), REFUSED_VOTE_LATE);
    assert_refused(host_withdraw_vote(host, newest_game(host), sent_after(host, "cy", MINUTE + 1)),
                   REFUSED_VOTE_LATE);

    const struct game_event *closed = lone_host_wait(host, MINUTE + 1).items[0].game;
    assert_int_equal(closed->type, VOTE_CLOSED);
    assert_int_equal(closed->tally->leaders[0].votes, 2);
    assert_string_equal(newest_game(host)->game.last_message, proposer->message);
    assert_int_equal(newest_game(host)->game.seats[SEAT_B].time_left, 5 * MINUTE);
}

static void a_vote_from_before_the_position_changes_nothing(void **state)
{
    struct host *host = *state;
    begin_vote(host);
    assert_done(play_step(host, lone_actor(host, "bo"), "e2e4"));
    lone_host_wait(host, MINUTE + SECOND);
    assert_done(play_step(host, lone_actor(host, "ada"), "e7e5"));
    assert_refused(play_step(host, sent_after(host, "cy", -2 * SECOND), "d2d4"), REFUSED_VOTE_LATE);
}

static void a_vote_after_the_flag_ends_the_game(void **state)
{
    struct host *host = *state;
    begin_vote(host);
    lone_host_wait(host, 2 * MINUTE + SECOND);
    assert_false(vote_window_is_open(&newest_game(host)->game));
    assert_refused(play_step(host, sent_after(host, "bo", 5 * MINUTE), "e2e4"), REFUSED_TOO_LATE);
    assert_int_equal(newest_game(host)->game.stage, GAME_OVER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_vote_after_the_window_changes_nothing),
        TEST(a_vote_from_before_the_position_changes_nothing),
        TEST(a_vote_after_the_flag_ends_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
