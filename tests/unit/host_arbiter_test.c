/* An arbiter's tools, through the host alone. The transcripts arbiter-*.txt have what chat says of them. */
#include <string.h>

#include "common/strings.h"
#include "daemon/host/games/refusals.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/people/erasure.h"
#include "daemon/host/tournaments/disputes.h"
#include "daemon/host/tournaments/game_clocks.h"
#include "daemon/host/tournaments/holds.h"
#include "daemon/host/tournaments/pairing_changes.h"
#include "daemon/text/verdicts/verdicts.h"
#include "daemon/tournament/record/record.h"
#include "tests/support/lone_tournament.h"

#define ORG lone_moderator(host, "org")

static struct tournament_terms reviewed_swiss(struct host *host, int rounds)
{
    struct tournament_terms terms = usual_terms("swiss");
    terms.rounds = rounds;
    option_set_number(host_arena(host), &terms.options, OPTION_REVIEW, 10 * MINUTE);
    return terms;
}

static struct two_players two(struct host *host, const char *one, const char *other)
{
    return (struct two_players){lone_actor(host, one)->person, lone_actor(host, other)->person, "a reason"};
}

static struct host_result rule(struct host *host, const struct actor *actor, int fixture,
                               enum fixture_result result)
{
    return host_rule(newest(host), actor, (struct arbiter_ruling){fixture, result, .reason = "a reason"});
}

/* As a dishonest host would sign it. */
static void assert_forgery_fails(struct host *host, const char *line, const char *why)
{
    struct buffer record = {.arena = host_arena(host)}, report = {.arena = host_arena(host)};
    struct problem problem;
    buffer_format(&record, "%s%s\n", tournament_record(newest(host)), line);
    record_write_closing(&record, tournament_keys(newest(host)));
    assert_false(verify_tournament(buffer_bytes(&record), NULL, &report, &problem));
    if (!strstr(problem.text, why)) fail_msg("%s: %s", line, problem.text);
}

static void only_arbiters_who_do_not_play_have_powers(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("swiss"), 4);
    struct actor *judy = lone_actor(host, "judy"), *rival = lone_moderator(host, player_of(host, 2, SEAT_A));
    assert_refused(rule(host, judy, 1, FIXTURE_DRAWN), ARBITER_NEEDED);
    assert_refused(host_appoint_arbiter(newest(host), judy, &judy->person, NULL), TOURNAMENT_NEEDS_MANAGER);
    assert_done(host_appoint_arbiter(newest(host), ORG, &judy->person, NULL));

    assert_refused(rule(host, rival, 1, FIXTURE_VOID), ARBITER_PLAYS);
    assert_refused(
        host_remove_entrant(newest(host), rival, &game_of(host, 2)->game.seats[SEAT_B].person, NULL),
        ARBITER_PLAYS);
    assert_refused(host_keep_apart(newest(host), rival, two(host, "p1", "p2")), ARBITER_PLAYS);
    assert_refused(
        host_change_clocks(host, game_of(host, 1), rival, (struct clock_order){.change = CLOCK_PAUSE}),
        ARBITER_PLAYS);
    assert_int_equal(
        host_adjudicate(host, game_of(host, 1), rival, (struct ruling){.is_void = true}).refusal.game->code,
        REFUSED_RULING_ON_RIVAL);
    /* Leaving is no way round, since they could come back. */
    assert_done(leave(host, rival->person.name));
    assert_refused(rule(host, rival, 1, FIXTURE_VOID), ARBITER_PLAYS);

    assert_done(rule(host, judy, 1, FIXTURE_DRAWN));
    assert_refused(join(host, "judy"), ENTRY_AFTER_JUDGING);
    assert_done(host_dismiss_arbiter(newest(host), ORG, &judy->person, NULL));
    assert_refused(rule(host, judy, 1, FIXTURE_VOID), ARBITER_NEEDED);
    assert_non_null(
        strstr(verified_record(host), "\nrule 1 1/2-1/2 by console:judy a reason\nresult 1 1/2-1/2\n"));
}

static void a_moderators_adjudication_is_recorded_as_a_ruling(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("swiss"), 4);
    host_adjudicate(host, game_of(host, 1), lone_moderator(host, "mod"), (struct ruling){.winner = 2});
    assert_non_null(strstr(verified_record(host), "\nrule 1 -/+ by console:mod\nresult 1 -/+\n"));
}

static void forged_acts_do_not_verify(void **state)
{
    struct host *host = *state;
    start_with(host, reviewed_swiss(host, 3), 4);
    assert_done(host_keep_apart(newest(host), ORG, two(host, "p1", "p2")));
    assert_forgery_fails(host, "swap console:p1 console:p2 by console:p2", "its author plays");
    assert_forgery_fails(host, "swap console:p2 console:p3 by console:org", "cannot change places");
    assert_forgery_fails(host, "rule 1 1-0 by console:p1", "its author plays");
    assert_forgery_fails(host, "rule 9 1-0 by console:org", "no such game");
    assert_forgery_fails(host, "reopen 1 7 by console:org", "no forfeit");
    assert_forgery_fails(host, "dispute 1 by console:org", "no game of its author's");
    assert_forgery_fails(host, "ask-bye 1 by console:p1", "no bye can be had");
    assert_forgery_fails(host, "set points 3-1-0 by console:org", "cannot be changed");
    assert_done(host_release_round(newest(host), ORG, NULL));
    assert_forgery_fails(host, "swap console:p1 console:p2 by console:org", "no round is held");
}

static void a_reopened_game_cancels_the_pairing_in_progress(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("swiss");
    terms.break_time = 0;
    start_with(host, terms, 4);
    play(host, 1, FIXTURE_DRAWN);
    assert_done(rule(host, ORG, 2, FIXTURE_BLACK_FORFEITED));
    assert_int_equal(newest(host)->row.stage, STAGE_PAIRING);
    assert_done(host_reopen(newest(host), ORG, 2, "late"));
    lone_host_run_jobs(host);
    assert_int_equal(newest(host)->state.rounds_paired, 1);
    play(host, 2, FIXTURE_BLACK_WON);
    lone_host_run_jobs(host);
    assert_int_equal(newest(host)->state.rounds_paired, 2);
    verified_record(host);
}

static void those_kept_apart_meet_only_if_nothing_else_is_legal(void **state)
{
    struct host *host = *state;
    open_with(host, usual_terms("swiss"), 4);
    assert_done(host_keep_apart(newest(host), ORG, two(host, "p1", "p3")));
    assert_done(start(host, 3));
    for (int round = 1; round <= 3; round++) {
        lone_host_run_jobs(host);
        for (int number = 2 * round - 1; number <= 2 * round; number++) {
            struct fixture fixture = fixture_numbered(host, number);
            if (fixture_has(&fixture, 1)) assert_int_equal(fixture_has(&fixture, 3), round == 3);
            play(host, number, FIXTURE_DRAWN);
        }
        lone_host_wait(host, USUAL_BREAK);
    }
    assert_int_equal(newest(host)->row.stage, STAGE_COMPLETE);
    verified_record(host);
}

static int games_waiting(struct host *host, enum wait_state wait)
{
    return fixtures_with_games_waiting(host->db, newest(host)->row.number, wait, MOST_ENTRANTS).count;
}

static void a_large_round_is_paused_in_parts_and_goes_on_if_it_is_cancelled(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("swiss"), 40);
    lone_host_wait(host, SECOND);
    for (int fixture = 1; fixture <= 20; fixture++) {
        say_ready(host, fixture, SEAT_A);
        say_ready(host, fixture, SEAT_B);
    }
    assert_done(host_pause_tournament(newest(host), ORG, NULL));
    assert_in_range(games_waiting(host, WAIT_PAUSED), 1, 19);
    lone_host_wait(host, DAY);
    assert_int_equal(games_waiting(host, WAIT_PAUSED), 20);
    assert_done(host_cancel_tournament(newest(host), ORG));
    lone_host_wait(host, SECOND);
    assert_int_equal(games_waiting(host, WAIT_RUNNING), 20);
}

static int below(uint32_t *seed, int bound)
{
    *seed = *seed * 1664525 + 1013904223;
    return (int)((*seed >> 8) % (uint32_t)bound);
}

static const char *anyone(struct host *host, uint32_t *seed)
{
    return arena_format(host_arena(host), "p%d", 1 + below(seed, newest(host)->state.entrant_count));
}

/* Most of these are refused, which must do no harm either. */
static void do_something(struct host *host, uint32_t *seed)
{
    struct loaded_tournament *it = newest(host);
    int count = it->state.fixture_count, fixture = count - below(seed, count < 5 ? count : 5);
    const char *one = anyone(host, seed), *other = anyone(host, seed);
    enum fixture_result result = (enum fixture_result)below(seed, FIXTURE_BYE);
    switch (below(seed, 14)) {
    case 0: host_pause_tournament(it, ORG, NULL); break;
    case 1:
    case 2: host_resume_tournament(it, ORG, NULL); break;
    case 3: host_swap_players(it, ORG, two(host, one, other)); break;
    case 4: host_release_round(it, ORG, NULL); break;
    case 5: (below(seed, 3) ? host_keep_apart : host_let_meet)(it, ORG, two(host, one, other)); break;
    case 6:
        (below(seed, 3) ? host_ask_bye : host_cancel_bye)(it, lone_actor(host, one), below(seed, 4));
        break;
    case 7: host_reopen(it, ORG, fixture, "late"); break;
    case 8: host_dispute(it, lone_actor(host, one), fixture, "unfair\nend cancelled"); break;
    case 9: (below(seed, 3) ? join : leave)(host, one); break;
    case 10: lone_host_wait(host, below(seed, 4) * MINUTE); break;
    case 11: lone_host_run_jobs(host); break;
    default: host_rule(it, ORG, (struct arbiter_ruling){fixture, result, below(seed, 2), .reason = "so"});
    }
}

static void whatever_is_done_it_ends_by_itself_and_verifies(void **state)
{
    static const char *const formats[] = {"swiss",    "swiss",  "roundrobin",
                                          "knockout", "league", "swiss-league"};
    struct host *host = *state;
    for (uint32_t run = 0; run < 18; run++) {
        uint32_t seed = run;
        struct tournament_terms terms =
            run % 6 == 0 ? reviewed_swiss(host, 4) : usual_terms(formats[run % 6]);
        start_with(host, terms, 5 + below(&seed, 4));
        for (int step = 0; step < 150; step++)
            do_something(host, &seed);
        for (int day = 0; day < 100 && !stage_is_over(newest(host)->row.stage); day++) {
            lone_host_run_jobs(host);
            lone_host_wait(host, DAY);
        }
        if (!stage_is_over(newest(host)->row.stage))
            fail_msg("run %u stalls:\n%s", run, tournament_record(newest(host)));
        verified_record(host);
    }
}

static void forgetting_someone_erases_their_reasons(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("swiss"), 4);
    struct actor *player = lone_actor(host, player_of(host, 1, SEAT_A));
    assert_done(host_dispute(newest(host), player, 1, "I was in hospital"));
    assert_done(
        host_rule(newest(host), ORG,
                  (struct arbiter_ruling){1, .reason = arena_format(host_arena(host), "as told by %s today",
                                                                    player->person.id)}));
    host_erase_person(host, player->person.id);
    const char *record = verified_record(host);
    assert_non_null(
        strstr(record, arena_format(host_arena(host),
                                    "\ndispute 1 by %s\nuphold 1 by console:org as told by %s today\n",
                                    player->person.id, player->person.id)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(only_arbiters_who_do_not_play_have_powers),
        HOST_TEST(a_moderators_adjudication_is_recorded_as_a_ruling),
        HOST_TEST(forged_acts_do_not_verify),
        HOST_TEST(a_reopened_game_cancels_the_pairing_in_progress),
        HOST_TEST(those_kept_apart_meet_only_if_nothing_else_is_legal),
        HOST_TEST(a_large_round_is_paused_in_parts_and_goes_on_if_it_is_cancelled),
        HOST_TEST(forgetting_someone_erases_their_reasons),
        HOST_TEST(whatever_is_done_it_ends_by_itself_and_verifies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
