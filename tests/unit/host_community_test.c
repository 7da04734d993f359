/* What transcripts cannot reach: messages that were typed ahead or never posted, and limits. */
#include "daemon/host/community/alerts.h"
#include "daemon/host/community/followers.h"
#include "daemon/host/community/ladder.h"
#include "daemon/host/community/seeks.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/vacations.h"
#include "tests/support/lone_game.h"

#define assert_refused_for(result, expected) assert_int_equal(community_refusal_of(result), expected)

static int community_refusal_of(struct host_result result)
{
    return result.refusal.community ? (int)result.refusal.community->code : -1;
}

static struct actor *member(struct host *host, int number)
{
    return lone_actor(host, arena_format(host_arena(host), "p%03d", number));
}

static struct host_result seek_dice(struct host *host, const struct actor *actor)
{
    return host_seek(host, actor, variant_find("dice"), BLITZ, false);
}

static void a_seed_that_was_typed_before_the_commitment_is_refused(void **state)
{
    struct host *host = *state;
    struct actor *seeker = lone_actor(host, "ada"), *newcomer = lone_actor(host, "bo"),
                 *early = lone_actor(host, "ada");
    lone_host_wait(host, MINUTE);
    assert_false(host_refused(seek_dice(host, seeker)));
    assert_false(host_refused(seek_dice(host, newcomer)));
    assert_int_equal(newest_game(host)->game.stage, GAME_SET_UP);
    assert_refused(host_ready(host, newest_game(host), early), REFUSED_OLDER_THAN_COMMITMENT);

    struct actor *later = lone_actor(host, "ada");
    assert_done(host_ready(host, newest_game(host), later));
    assert_int_equal(newest_game(host)->game.stage, GAME_PLAYING);
    assert_string_equal(newest_game(host)->game.last_message, later->message);
}

static void challenge_leader(struct host *host)
{
    host_ladder_join(host, lone_actor(host, "ada"));
    host_ladder_join(host, lone_actor(host, "bo"));
    assert_false(host_refused(host_ladder_challenge(
        host, lone_actor(host, "bo"), &lone_actor(host, "ada")->person, (struct army_choice){0})));
}

static const char *leader(struct host *host)
{
    return rung_at(ladder_at(host, &lone_actor(host, "ada")->venue), 1)->person.name;
}

static void a_challenge_that_was_never_posted_costs_no_rung(void **state)
{
    struct host *host = *state;
    challenge_leader(host);
    lone_host_wait(host, 4 * DAY);
    assert_int_equal(newest_game(host)->game.stage, GAME_WITHDRAWN);
    assert_string_equal(leader(host), "ada");
}

static void a_defender_who_never_moves_loses_the_rung(void **state)
{
    struct host *host = *state;
    host_ladder_set_terms(host, lone_moderator(host, "cy"), variant_find("standard"),
                          (struct time_control){DAY, 0, true}, false);
    challenge_leader(host);
    assert_done(host_accept(host, newest_game(host), lone_actor(host, "ada"), (struct army_choice){0}));
    if (newest_game(host)->game.to_act == SEAT_A)
        assert_done(play_step(host, lone_actor(host, "bo"), "e2e4"));
    show_prompt(host);
    host_abort(host, newest_game(host), lone_actor(host, "ada"));
    lone_host_wait(host, 2 * DAY);
    assert_string_equal(leader(host), "bo");
}

static void an_army_brought_at_the_last_moment_leaves_time_to_look(void **state)
{
    struct host *host = *state;
    host_ladder_set_terms(host, lone_moderator(host, "cy"), variant_find("evolved"),
                          (struct time_control){DAY, 0, true}, false);
    challenge_leader(host);
    show_prompt(host);
    lone_host_wait(host, LADDER_ANSWER_TIME - MINUTE);
    host_take_vacation(host, lone_actor(host, "ada"), HOUR);
    assert_done(
        host_accept(host, newest_game(host), lone_actor(host, "ada"), (struct army_choice){true, WITCHES}));
    lone_host_wait(host, 2 * DAY);
    assert_int_equal(newest_game(host)->game.stage, GAME_SET_UP);
    assert_done(host_cancel_challenge(host, newest_game(host), lone_actor(host, "ada")));
    assert_string_equal(leader(host), "bo");
}

static struct listeners told_of_seek(struct host *host, const char *handle)
{
    struct host_result result = seek_dice(host, lone_actor(host, handle));
    host_stop_seeking(host, lone_actor(host, handle));
    return result.events.count > 1 ? result.events.items[1].community->listeners : (struct listeners){0};
}

static void alerts_go_round_in_turn(void **state)
{
    struct host *host = *state;
    for (int i = 0; i < MOST_ALERTED + 2; i++) {
        host_ask_for_alerts(host, member(host, i), NULL);
        host_ask_for_alerts(host, member(host, i), variant_find("dice"));
    }
    assert_int_equal(told_of_seek(host, "ada").count, MOST_ALERTED);
    lone_host_wait(host, MINUTE);
    assert_int_equal(told_of_seek(host, "ada").count, 2);
    assert_int_equal(told_of_seek(host, "ada").count, 0);
    lone_host_wait(host, ALERT_QUIET);
    assert_string_equal(told_of_seek(host, "ada").items[0].person, "console:p000");
}

static void ladders_and_followers_have_limits(void **state)
{
    struct host *host = *state;
    for (int i = 0; i < MOST_RUNGS; i++) {
        assert_false(host_refused(host_ladder_join(host, member(host, i))));
        arena_free(host_arena(host));
    }
    assert_refused_for(host_ladder_join(host, lone_actor(host, "ada")), REFUSED_LADDER_FULL);

    for (int game = 0; game <= MOST_FOLLOWED; game++) {
        begin_game(host, challenge_to("standard"));
        assert_refused_for(host_follow(host, newest_game(host), lone_actor(host, "cy")),
                           game < MOST_FOLLOWED ? -1 : REFUSED_FOLLOWING_TOO_MANY);
    }
    for (int i = 0; i <= MOST_FOLLOWERS; i++)
        assert_refused_for(host_follow(host, newest_game(host), member(host, i)),
                           i < MOST_FOLLOWERS ? -1 : REFUSED_TOO_MANY_FOLLOWERS);
    assert_refused(host_follow(host, newest_game(host), abroad(lone_actor(host, "di"))), REFUSED_NOT_VISIBLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_seed_that_was_typed_before_the_commitment_is_refused),
        TEST(a_challenge_that_was_never_posted_costs_no_rung),
        TEST(a_defender_who_never_moves_loses_the_rung),
        TEST(an_army_brought_at_the_last_moment_leaves_time_to_look),
        TEST(alerts_go_round_in_turn),
        TEST(ladders_and_followers_have_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
