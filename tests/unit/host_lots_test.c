/* A tournament's lots, through the host: nobody can choose one, or try for it again. */
#include <string.h>

#include "daemon/host/moderation/banning.h"
#include "daemon/host/people/erasure.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/tournament/record/record.h"
#include "storage/query.h"
#include "storage/tables/ratings.h"
#include "storage/tables/restore.h"
#include "tests/support/lone_tournament.h"

static struct tournament_terms timed(struct host *host, const char *format)
{
    struct tournament_terms terms = usual_terms(format);
    terms.starts = host->date + MINUTE;
    return terms;
}

/* Draws the newest game on that board until its match is tied. Returns what the last draw led to. */
static struct host_events tie(struct host *host, int board)
{
    struct host_events events = {0};
    for (int game = 0; game < 3; game++) {
        int number = newest(host)->state.fixture_count;
        while (fixture_numbered(host, number).board != board)
            number--;
        events = play(host, number, FIXTURE_DRAWN);
    }
    return events;
}

static void assert_record_has(struct host *host, const char *part)
{
    const char *record = verified_record(host);
    if (!strstr(record, part)) fail_msg("no \"%s\" in\n%s", part, record);
}

static struct host_result cancel(struct host *host, const struct actor *actor)
{
    return host_cancel_tournament(newest(host), actor);
}

static void the_field_and_its_ratings_are_fixed_before_the_notice(void **state)
{
    struct host *host = *state;
    open_with(host, timed(host, "swiss"), 3);
    assert_events(host, lone_host_wait(host, MINUTE), "notice");
    assert_refused(join(host, "late"), ENTRIES_ARE_CLOSED);
    assert_refused(leave(host, "p1"), ENTRIES_ARE_CLOSED);
    assert_refused(remove_player(host, "p1"), ENTRIES_ARE_CLOSED);
    assert_refused(start(host, 0), START_HAS_HAPPENED);
    rating_store(host->db, &(struct rating){LONE_CHANNEL, "standard", lone_actor(host, "p3")->person,
                                            .strength = {2500, 60, 0.06}, .played = host->date});
    assert_events(host, deliver_notice(host), "started");
    assert_record_has(host, "\nentrant console:p3 1997\nseed console:notice-1\n");
    assert_events(host, deliver_notice(host), "");
    assert_done(join(host, "late"));
}

static void
a_ban_or_an_erasure_during_the_first_lot_takes_the_entry_out_and_calls_a_fresh_notice(void **state)
{
    struct host *host = *state;
    open_with(host, timed(host, "swiss"), 4);
    assert_events(host, lone_host_wait(host, MINUTE), "notice");
    struct ban_order ban = {.person = lone_actor(host, "p1")->person};
    event_in(host_ban(host, lone_moderator(host, "mod"), ban).events, LOT_CALLED);
    event_in(host_erase_person(host, "console:p2").events, LOT_CALLED);
    assert_events(host, host_lot_notice_posted(host, newest(host)->row.number, 1, "console:first").events,
                  "");
    assert_events(host, deliver_notice(host), "started");
    assert_int_equal(newest(host)->state.entrant_count, 2);
    assert_record_has(host, "\nseed console:notice-3\n");
}

static void an_erasure_that_leaves_too_few_for_the_first_lot_ends_it(void **state)
{
    struct host *host = *state;
    open_with(host, timed(host, "swiss"), 2);
    assert_events(host, lone_host_wait(host, MINUTE), "notice");
    event_in(host_erase_person(host, "console:p2").events, TOURNAMENT_ENDED);
    assert_events(host, deliver_notice(host), "");
    assert_int_equal(newest(host)->row.stage, STAGE_DESERTED);
    verified_record(host);
}

static void a_lost_notice_is_posted_again_and_only_the_last_counts(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = timed(host, "knockout");
    terms.control = (struct time_control){.time = DAY, .is_per_turn = true};
    open_with(host, terms, 2);
    assert_events(host, lone_host_wait(host, MINUTE), "notice");
    assert_events(host, lone_host_wait(host, HOUR - 1), "");
    assert_events(host, lone_host_wait(host, 1), "notice");
    assert_events(host, host_lot_notice_posted(host, newest(host)->row.number, 1, "console:first").events,
                  "");
    assert_events(host, deliver_notice(host), "started paired");
    assert_record_has(host, "\nseed console:notice-2\n");
}

static void a_live_start_whose_notice_comes_late_is_put_back_or_called_off(void **state)
{
    struct host *host = *state;
    open_with(host, timed(host, "knockout"), 2);
    assert_events(host, lone_host_wait(host, 10 * MINUTE), "notice");
    assert_events(host, deliver_notice(host), "calendar");
    assert_done(join(host, "late"));
    assert_events(host, lone_host_wait(host, 15 * MINUTE), "notice");
    assert_events(host, deliver_notice(host), "started paired");
    assert_done(cancel(host, lone_moderator(host, "mod")));

    open_with(host, timed(host, "knockout"), 2);
    lone_host_wait(host, 3 * HOUR);
    assert_events(host, deliver_notice(host), "calendar");
    assert_record_has(host, "\nend cancelled\n");
}

static void each_tie_waits_for_a_notice_of_its_own(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 4);
    assert_events(host, tie(host, 1), "game notice");
    assert_events(host, tie(host, 2), "game");
    assert_events(host, deliver_notice(host), "lot notice");
    assert_events(host, deliver_notice(host), "lot round");
    assert_record_has(host, "\ntie 4 console:notice-1 ");
    assert_record_has(host, "\ntie 6 console:notice-2 ");
}

static void a_correction_makes_an_awaited_lot_needless(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 2);
    tie(host, 1);
    assert_done(correct(host, 2, FIXTURE_WHITE_WON));
    assert_events(host, deliver_notice(host), "ended");
    assert_null(strstr(verified_record(host), "\ntie "));
}

static void late_entrants_go_last_among_equals_whatever_their_ids(void **state)
{
    struct host *host = *state;
    assert_done(create(host, usual_terms("swiss")));
    for (int i = 0; i < 30; i++) {
        if (i == 4) assert_done(start(host, 0));
        assert_done(join(host, arena_format(host_arena(host), "n%d", i)));
    }
    lone_host_run_jobs(host);
    struct seeding seeding = seeding_of(&newest(host)->state);
    for (int entrant = 5; entrant <= 30; entrant++)
        assert_int_equal(seeding.rank_of[entrant], entrant);
    verified_record(host);
}

static void after_a_restore_a_lot_comes_from_a_fresh_chain_and_a_fresh_notice(void **state)
{
    struct host *host = *state;
    open_with(host, usual_terms("knockout"), 2);
    restore_mark_games(host->db, 0, 0);
    assert_events(host, start(host, 0).events, "commit notice");
    assert_events(host, deliver_notice(host), "started paired");

    assert_events(host, tie(host, 1), "game notice");
    struct loaded_tournament *saved = newest(host);
    struct roll seen;
    assert_true(tournament_draw_lot(saved, "console:lost", &seen));
    restore_mark_games(host->db, 0, 0);
    assert_events(
        host, host_lot_notice_posted(host, saved->row.number, saved->row.notices, "console:lost").events, "");
    assert_events(host, lone_host_wait(host, 1), "commit notice");
    assert_events(host, deliver_notice(host), "lot ended");
    assert_null(strstr(verified_record(host), link_text(&seen.link).hex));
}

/* Makes the newest tournament, which has no lines but its header, one that the first release created. */
static void make_version_1(struct host *host)
{
    const struct loaded_tournament *tournament = newest(host);
    const char *body = strchr(tournament_record(tournament), '\n');
    struct buffer header = {.arena = host_arena(host)};
    buffer_format(&header, "chancellor tournament 1%.*s\n", (int)(strstr(body, "\nsign ") - body), body);
    line_write_signature(&header, keyring_newest(host->keys));
    QUERY(host->db, "UPDATE journal_part SET lines = $1", as_text(header.data));
    QUERY(host->db, "UPDATE tournament SET record_version = $1", as_integer(RECORD_VERSION_1));
}

static void a_tournament_of_version_1_ends_in_it(void **state)
{
    struct host *host = *state;
    open_with(host, timed(host, "knockout"), 2);
    make_version_1(host);
    restore_mark_games(host->db, 0, 0);
    assert_events(host, lone_host_wait(host, MINUTE), "notice");
    assert_events(host, deliver_notice(host), "started paired");
    assert_refused(cancel(host, lone_moderator(host, "p1")), CANCEL_NEEDS_OTHER_MODERATOR);
    assert_events(host, tie(host, 1), "game lot ended");
    assert_record_has(host, "chancellor tournament 1\n");
    assert_record_has(host, arena_format(host_arena(host), "\ntie 3 %d ", fixture_numbered(host, 3).lot));
}

static void someone_who_plays_cancels_only_with_consent(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("roundrobin"), 4);
    const char *opponent = player_of(host, 1, strcmp(player_of(host, 1, SEAT_A), "p1") ? SEAT_A : SEAT_B);
    assert_refused(cancel(host, lone_actor(host, opponent)), TOURNAMENT_NEEDS_MANAGER);
    assert_events(host, cancel(host, lone_moderator(host, "p1")).events, "proposed");
    assert_refused(cancel(host, lone_moderator(host, "p1")), CANCEL_IS_PROPOSED_ALREADY);
    assert_refused(cancel(host, lone_actor(host, "p2")), TOURNAMENT_NEEDS_MANAGER);

    /* The proposal lapses with its round. */
    play(host, 1, FIXTURE_DRAWN);
    play(host, 2, FIXTURE_DRAWN);
    lone_host_wait(host, USUAL_BREAK);
    assert_refused(cancel(host, lone_actor(host, "p2")), TOURNAMENT_NEEDS_MANAGER);
    assert_events(host, cancel(host, lone_moderator(host, "p1")).events, "proposed");
    assert_done(cancel(host, lone_actor(host, "p2")));
    assert_record_has(host, "\npropose-cancel by console:p1\nend cancelled\n");
}

static void a_reason_stays_one_line_of_bounded_length(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 2);
    struct loaded_tournament *tournament = newest(host);
    struct act act = {"propose-cancel", .by = "console:org",
                      .reason = arena_format(host_arena(host), "%201s", "x")};
    assert_int_equal(tournament_act(tournament, act), ACT_REASON_TOO_LONG);
    act.reason = "100% so\nend cancelled";
    assert_int_equal(tournament_act(tournament, act), TOURNAMENT_ALLOWS);
    assert_int_equal(
        tournament_change_option(tournament, (struct tournament_option){"best-of", "3"}, act.by, NULL),
        ACT_NOT_NOW);
    loaded_tournament_save(tournament);
    assert_record_has(host, " by console:org 100%25 so%0Aend cancelled\n");
    assert_int_equal(newest(host)->state.acts.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(the_field_and_its_ratings_are_fixed_before_the_notice),
        HOST_TEST(a_ban_or_an_erasure_during_the_first_lot_takes_the_entry_out_and_calls_a_fresh_notice),
        HOST_TEST(an_erasure_that_leaves_too_few_for_the_first_lot_ends_it),
        HOST_TEST(a_lost_notice_is_posted_again_and_only_the_last_counts),
        HOST_TEST(a_live_start_whose_notice_comes_late_is_put_back_or_called_off),
        HOST_TEST(each_tie_waits_for_a_notice_of_its_own),
        HOST_TEST(a_correction_makes_an_awaited_lot_needless),
        HOST_TEST(late_entrants_go_last_among_equals_whatever_their_ids),
        HOST_TEST(after_a_restore_a_lot_comes_from_a_fresh_chain_and_a_fresh_notice),
        HOST_TEST(a_tournament_of_version_1_ends_in_it),
        HOST_TEST(someone_who_plays_cancels_only_with_consent),
        HOST_TEST(a_reason_stays_one_line_of_bounded_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
