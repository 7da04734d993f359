/* Teams through the host alone, where not everyone is a moderator and ratings differ. */
#include "daemon/host/teams/entries.h"
#include "daemon/host/teams/members.h"
#include "daemon/host/tournaments/arbiters.h"
#include "storage/tables/ratings.h"
#include "tests/support/lone_tournament.h"

#define assert_team(result, expected)                                                                        \
    do {                                                                                                     \
        struct host_result it = (result);                                                                    \
        assert_int_equal(it.refusal.team ? it.refusal.team->reason : TEAM_ALLOWS, expected);                 \
        assert_int_equal(host_refused(it), (expected) != TEAM_ALLOWS);                                       \
    } while (0)

static const char *numbered(struct host *host, const char *prefix, int number)
{
    return arena_format(host_arena(host), "%s%d", prefix, number);
}

/* An open team named after the prefix, of PREFIX1, PREFIX2 and so on. Returns its number. */
static int64_t form(struct host *host, const char *prefix, int size)
{
    struct actor *captain = lone_actor(host, numbered(host, prefix, 1));
    int64_t team = host_form_team(host, captain, prefix).events.items[0].team->team.number;
    assert_team(host_open_team(host, captain, true), TEAM_ALLOWS);
    for (int i = 2; i <= size; i++)
        assert_team(host_join_team(host, lone_actor(host, numbered(host, prefix, i)), team), TEAM_ALLOWS);
    return team;
}

static void rate(struct host *host, const char *handle, double points)
{
    rating_store(host->db, &(struct rating){LONE_CHANNEL, "standard", lone_actor(host, handle)->person,
                                            .strength = {points, 60, 0.06}, .played = host->date});
}

static void assert_board(struct host *host, int fixture, const char *white, const char *black)
{
    assert_string_equal(player_of(host, fixture, SEAT_A), white);
    assert_string_equal(player_of(host, fixture, SEAT_B), black);
}

static void boards_go_by_rating_with_colours_alternating_and_reserves_move_up(void **state)
{
    struct host *host = *state;
    form(host, "a", 4);
    form(host, "b", 3);
    assert_done(create(host, usual_terms("double-team-match")));
    static const struct {
        const char *handle;
        double points;
    } players[] = {{"a1", 1200}, {"a2", 2000}, {"a3", 1400}, {"a4", 1600},
                   {"b1", 1500}, {"b2", 1100}, {"b3", 1900}};
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        assert_done(join(host, players[i].handle));
        rate(host, players[i].handle, players[i].points);
    }
    assert_done(start(host, 0));
    static const char *const boards[][2] = {{"a2", "b3"}, {"b1", "a4"}, {"a3", "b2"},
                                            {"b3", "a4"}, {"a3", "b1"}, {"b2", "a1"}};
    bool is_reversed = newest(host)->state.initial_colour == SEAT_BLACK;
    for (int i = 0; i < 6; i++) {
        assert_board(host, i + 1, boards[i][is_reversed], boards[i][!is_reversed]);
        play(host, i + 1, FIXTURE_DRAWN);
        if (i != 2) continue;
        assert_done(leave(host, "a2"));
        lone_host_wait(host, USUAL_BREAK);
    }
    assert_int_equal(newest(host)->row.stage, STAGE_COMPLETE);
    verified_record(host);
}

static void only_its_captain_and_moderators_hand_a_team_over_or_disband_it(void **state)
{
    struct host *host = *state;
    int64_t team = form(host, "a", 2);
    form(host, "b", 1);
    const struct person *heir = &lone_actor(host, "a2")->person;
    assert_team(host_hand_over_team(host, lone_actor(host, "a2"), heir), TEAM_NEEDS_CAPTAIN);
    assert_team(host_hand_over_team(host, lone_actor(host, "b1"), heir), TEAM_PERSON_NOT_IN);
    assert_team(host_disband_team(host, lone_actor(host, "b1"), team), TEAM_NEEDS_CAPTAIN);
    assert_team(host_hand_over_team(host, lone_moderator(host, "mod"), heir), TEAM_ALLOWS);
    assert_team(host_disband_team(host, lone_actor(host, "a1"), team), TEAM_NEEDS_CAPTAIN);
    assert_team(host_disband_team(host, lone_moderator(host, "mod"), team), TEAM_ALLOWS);
    assert_team(host_join_team(host, lone_actor(host, "a1"), team), TEAM_IS_UNKNOWN);
}

static void a_challenger_has_no_power_over_the_match(void **state)
{
    struct host *host = *state;
    form(host, "a", 3);
    int64_t other = form(host, "b", 1);
    assert_team(host_challenge_team(host, lone_actor(host, "a1"), other, usual_terms("team-match")),
                TEAM_ALLOWS);
    assert_done(join(host, "a2"));
    assert_done(join(host, "b1"));
    assert_refused(host_start_tournament(newest(host), lone_actor(host, "a1"), 0),
                   TEAM_MATCH_NEEDS_MODERATOR);
    assert_int_equal(may_arbitrate(newest(host), lone_actor(host, "a1")), ARBITER_NEEDED);
    lone_host_wait(host, LIVE_TEAM_NOTICE);
    deliver_notice(host);
    assert_refused(host_cancel_tournament(newest(host), lone_actor(host, "a1")), TEAM_MATCH_NEEDS_MODERATOR);
    assert_refused(host_withdraw_team(newest(host), lone_actor(host, "a1")), START_HAS_HAPPENED);

    /* Nor has a moderator who is in one of the teams, or who entered one and has left it since. */
    assert_team(host_leave_team(host, lone_actor(host, "a1"), OWN_TEAM), TEAM_ALLOWS);
    assert_int_equal(may_judge(newest(host), lone_moderator(host, "a1")), ARBITER_HAS_TEAM);
    assert_int_equal(may_judge(newest(host), lone_moderator(host, "a3")), ARBITER_HAS_TEAM);
    assert_int_equal(may_judge(newest(host), lone_moderator(host, "mod")), TOURNAMENT_ALLOWS);
    assert_done(host_cancel_tournament(newest(host), lone_moderator(host, "a3")));
    assert_int_equal(newest(host)->row.stage, STAGE_PLAYING);
}

static void limits_hold(void **state)
{
    struct host *host = *state;
    int64_t full = form(host, "a", MOST_MEMBERS), other = form(host, "b", 1);
    assert_team(host_join_team(host, lone_actor(host, "late"), full), TEAM_IS_FULL);
    for (int i = 0; i <= MOST_TEAM_OFFERS; i++)
        assert_team(host_invite_to_team(host, lone_actor(host, "b1"),
                                        &lone_actor(host, numbered(host, "x", i))->person),
                    i < MOST_TEAM_OFFERS ? TEAM_ALLOWS : TEAM_OFFERS_TOO_MANY);
    for (int i = 0; i <= MOST_TEAM_CHALLENGES_EACH; i++)
        assert_team(host_challenge_team(host, lone_actor(host, "a1"), other, usual_terms("team-match")),
                    i < MOST_TEAM_CHALLENGES_EACH ? TEAM_ALLOWS : TEAM_CHALLENGE_ONE_TOO_MANY);
    assert_done(create(host, usual_terms("team-roundrobin")));
    struct actor *captain = lone_actor(host, "b1");
    for (int i = 0; i < 10; i++) {
        assert_done(host_enter_team(newest(host), captain));
        assert_refused(host_remove_team(newest(host), lone_actor(host, "a1"), &captain->person),
                       ARBITER_NEEDED);
        assert_done(host_withdraw_team(newest(host), captain));
    }
    assert_refused(host_enter_team(newest(host), captain), TEAM_ENTRY_TOO_OFTEN);
    for (int i = 0; i + 2 <= MOST_TEAMS_IN_COMMUNITY; i++) {
        const char *name = numbered(host, "t", i);
        assert_team(host_form_team(host, lone_actor(host, name), name),
                    i + 2 < MOST_TEAMS_IN_COMMUNITY ? TEAM_ALLOWS : TEAM_ONE_TOO_MANY);
        if (i <= MOST_TEAMS)
            assert_refused(join(host, name), i < MOST_TEAMS ? TOURNAMENT_ALLOWS : TEAM_ENTRY_ONE_TOO_MANY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(boards_go_by_rating_with_colours_alternating_and_reserves_move_up),
        HOST_TEST(only_its_captain_and_moderators_hand_a_team_over_or_disband_it),
        HOST_TEST(a_challenger_has_no_power_over_the_match),
        HOST_TEST(limits_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
