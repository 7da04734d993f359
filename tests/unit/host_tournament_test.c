/* How tournaments run, through the host alone. */
#include <string.h>

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/people/ratings.h"
#include "daemon/host/tournaments/games.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/pairing_job.h"
#include "daemon/tournament/formats/formats.h"
#include "daemon/tournament/scorecards.h"
#include "storage/query.h"
#include "storage/tables/field_cache.h"
#include "tests/support/lone_tournament.h"

#define READY_TIME (5 * MINUTE)

/* The result by which the better seed wins. */
static enum fixture_result by_seeding(struct host *host, int number)
{
    struct fixture fixture = fixture_numbered(host, number);
    return fixture.white < fixture.black ? FIXTURE_WHITE_WON : FIXTURE_BLACK_WON;
}

/* Tells the host that every open game's prompt has been seen, and waits until those not begun are forfeited.
 */
static struct host_events wait_for_no_shows(struct host *host)
{
    for (int i = 1; i <= newest(host)->state.fixture_count; i++) {
        if (fixture_numbered(host, i).result != FIXTURE_PENDING) continue;
        struct game_row *game = &game_of(host, i)->game;
        host_prompt_shown(host, game, game->revision);
    }
    return lone_host_wait(host, READY_TIME);
}

static void a_swiss_of_four_plays_to_its_end(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("swiss");
    terms.is_rated = true;
    open_with(host, terms, 4);
    assert_events(host, start(host, 0).events, "started");
    for (int round = 1; round <= 3; round++) {
        assert_int_equal(newest(host)->row.stage, STAGE_PAIRING);
        struct host_events paired = lone_host_run_jobs(host);
        assert_events(host, paired, "paired");
        assert_int_equal(event_in(paired, TOURNAMENT_PAIRED)->games.count, 2);
        assert_events(host, play(host, 2 * round - 1, by_seeding(host, 2 * round - 1)), "game");
        assert_events(host, play(host, 2 * round, by_seeding(host, 2 * round)),
                      round < 3 ? "game round" : "game ended");
        lone_host_wait(host, USUAL_BREAK - 1);
        assert_int_equal(newest(host)->row.stage, round < 3 ? STAGE_BREAK : STAGE_COMPLETE);
        lone_host_wait(host, 1);
    }
    const struct loaded_tournament *tournament = newest(host);
    struct standings standings = terms.format->standings(&tournament->state);
    assert_int_equal(standings.winners, 1);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(standings.rows[i].player, i + 1);
        assert_int_equal(standings.rows[i].score, (3 - i) * HALVES_PER_WIN);
    }
    assert_int_equal(tournament->row.chain.length, 0);
    assert_int_equal(rating_now(host, LONE_CHANNEL, terms.variant, "console:p1").tally.wins, 3);
    assert_non_null(strstr(verified_record(host), "\nend complete\n"));
    assert_true(db_commit(host->db));
}

static void a_pairing_is_made_again_if_the_field_has_changed(void **state)
{
    struct host *host = *state;
    open_with(host, usual_terms("swiss"), 4);
    assert_done(start(host, 0));
    assert_done(leave(host, "p4")); /* which leaves the worker's question the same length */
    lone_host_run_jobs(host);
    assert_int_equal(fixture_numbered(host, 2).result, FIXTURE_BYE);
    play(host, 1, FIXTURE_DRAWN);
    lone_host_wait(host, USUAL_BREAK);
    assert_done(join(host, "late"));
    assert_int_equal(event_in(lone_host_run_jobs(host), TOURNAMENT_PAIRED)->games.count, 2);
    verified_record(host);
}

/* Version 0.1.0's question did not end with the format. */
static void a_pairing_that_an_older_version_queued_is_made(void **state)
{
    struct host *host = *state;
    struct job job;
    open_with(host, usual_terms("swiss"), 4);
    assert_done(start(host, 0));
    assert_true(job_claim(host->db, &job) && job_remove(host->db, job.number));
    job.detail.length -= 2;
    job_add(host->db, &job);
    assert_events(host, lone_host_run_jobs(host), "paired");
    verified_record(host);
}

static void a_swiss_ends_early_when_it_must(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("swiss");
    terms.break_time = 0;
    for (int stay = 1; stay <= 2; stay++) {
        start_with(host, terms, 3);
        assert_done(leave(host, "p3"));
        say_ready(host, 1, SEAT_A);
        say_ready(host, 1, SEAT_B);
        if (stay == 1) assert_done(leave(host, "p2"));
        assert_events(host, play(host, 1, FIXTURE_DRAWN), stay == 1 ? "game round ended" : "game round");
        assert_events(host, lone_host_run_jobs(host), stay == 1 ? "" : "ended");
        assert_non_null(strstr(verified_record(host), stay == 1 ? "\nend too-few\n" : "\nend no-pairing\n"));
    }
}

static void a_timed_start_fits_the_field(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("swiss");
    terms.rounds = 5;
    terms.starts = host->date + HOUR;
    open_with(host, terms, 1);
    assert_events(host, lone_host_wait(host, HOUR), "calendar ended");
    assert_non_null(strstr(verified_record(host), "\nend too-few\n"));

    terms.starts += HOUR;
    open_with(host, terms, 2);
    assert_events(host, lone_host_wait(host, HOUR - 1), "calendar");
    assert_events(host, lone_host_wait(host, 1), "notice");
    const struct tournament_event *started = event_in(deliver_notice(host), TOURNAMENT_STARTED);
    assert_int_equal(started->rounds_wanted, 5);
    assert_in_range(tournament_first_face(started->tournament), 1, 6);
    assert_int_equal(started->tournament->state.rounds, 1);
    assert_string_equal(started->tournament->row.seed, "console:notice-1");
    verified_record(host);
}

static void a_timer_or_job_that_is_out_of_date_does_nothing(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("swiss");
    terms.starts = host->date + MINUTE;
    open_with(host, terms, 2);
    assert_done(start(host, 0));
    assert_int_equal(timer_next_due(host->db, WALL_CLOCK, 0), INT64_MAX);
    assert_events(host, host_tournament_timer_due(host, &(struct timer){.subject = 1}).events, "");
    assert_done(host_cancel_tournament(newest(host), lone_actor(host, "org")));
    assert_events(host, lone_host_run_jobs(host), "");
    assert_events(host, host_tournament_timer_due(host, &(struct timer){.subject = 99}).events, "");
    assert_events(host, host_pairing_done(host, &(struct job){.subject = 99}, (struct bytes){0}).events, "");
    assert_int_equal(db_trouble(host->db), DB_FINE);
}

static void the_seeding_takes_ratings_as_they_are_at_the_start(void **state)
{
    struct host *host = *state;
    open_with(host, usual_terms("knockout"), 2);
    for (int i = 0; i < 2; i++)
        rating_store(host->db,
                     &(struct rating){LONE_CHANNEL, "standard", lone_actor(host, i ? "p2" : "p1")->person,
                                      .strength = {i ? 12000 : -5, 60, 0.06}});
    assert_done(start(host, 0));
    assert_non_null(strstr(verified_record(host), "\nentrant console:p1 0\nentrant console:p2 9999\n"));
    assert_int_equal(newest(host)->state.entrants[1].rating, 9999);
}

static void two_no_shows_withdraw_a_player(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("roundrobin");
    terms.break_time = 0;
    start_with(host, terms, 4);
    /* Round 1 is p1 against p4 and p2 against p3; round 2 has p4 against p3 first. */
    say_ready(host, 1, fixture_numbered(host, 1).white == 1 ? SEAT_A : SEAT_B);
    play(host, 2, FIXTURE_DRAWN);
    assert_events(host, wait_for_no_shows(host), "game round paired");
    assert_int_equal(fixture_winner(&newest(host)->state.fixtures[0]), 1);
    say_ready(host, 4, SEAT_A);
    say_ready(host, 4, SEAT_B);
    struct host_events events = wait_for_no_shows(host);
    assert_events(host, events, "game absent");
    assert_int_equal(fixture_numbered(host, 3).result, FIXTURE_BOTH_FORFEITED);
    assert_string_equal(event_in(events, ENTRANT_STAYED_AWAY)->person.name, "p4");

    /* In the last round p4's opponent gets no game, and a second no-show withdraws nobody. */
    assert_int_equal(event_in(play(host, 4, FIXTURE_DRAWN), TOURNAMENT_PAIRED)->games.count, 1);
    assert_int_equal(fixture_winner(&newest(host)->state.fixtures[4]), 2);
    assert_events(host, wait_for_no_shows(host), "game ended");
    verified_record(host);
}

static void rounds_without_games_take_no_break(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 8);
    assert_events(host, wait_for_no_shows(host), "game game game game round");
    assert_events(host, lone_host_wait(host, USUAL_BREAK), "ended");
    assert_int_equal(newest(host)->state.format->standings(&newest(host)->state).winners, 0);
    verified_record(host);
}

static struct host_events continue_round(struct host *host)
{
    return host_tournament_timer_due(host, &(struct timer){.subject = newest(host)->row.number}).events;
}

static void a_large_round_may_be_left_or_cancelled_while_it_is_set_up(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("roundrobin"), 40);
    struct fixture last = fixture_numbered(host, 20);
    assert_true(last.game > 0 && !loaded_game_read(host, last.game));
    assert_done(leave(host, entrant_numbered(&newest(host)->state, last.white)->name));
    assert_int_equal(fixture_numbered(host, 20).result, forfeit_result(false, true));
    for (int slice = 0; slice < 4; slice++)
        continue_round(host);

    assert_done(host_cancel_tournament(newest(host), lone_actor(host, "org")));
    assert_true(game_is_open(&game_of(host, 18)->game));
    continue_round(host);
    for (int fixture = 1; fixture <= 20; fixture++)
        assert_false(game_is_open(&game_of(host, fixture)->game));
    verified_record(host);
}

static void together_sets_up_every_game_and_leaving_forfeits_those_not_begun(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("double-roundrobin");
    terms.plays_together = true;
    terms.control = (struct time_control){DAY, 0, true};
    open_with(host, terms, 4);
    assert_int_equal(event_in(start(host, 0).events, TOURNAMENT_PAIRED)->games.count, 4);
    for (int slice = 0; slice < 2; slice++)
        assert_int_equal(event_in(continue_round(host), GAMES_SET_UP)->games.count, 4);
    assert_events(host, continue_round(host), "");
    assert_int_equal(game_of(host, 1)->game.timeout, DAY);
    for (int fixture = 1; fixture <= 2; fixture++) {
        say_ready(host, fixture, SEAT_A);
        say_ready(host, fixture, SEAT_B);
    }
    struct host_events events = leave(host, "p1").events;
    assert_events(host, events, "left game game game game game");
    assert_int_equal(event_in(events, ENTRANT_LEFT)->going_on.count, 1);
    assert_int_equal(event_in(events, ENTRANT_LEFT)->going_on.last, fixture_numbered(host, 1).game);
    for (int i = 3; i <= 12; i++) {
        struct fixture fixture = fixture_numbered(host, i);
        assert_int_equal(fixture_was_forfeited_by(&fixture, 1), fixture_has(&fixture, 1));
        assert_int_not_equal(fixture.result, FIXTURE_BOTH_FORFEITED);
    }
    assert_events(host, remove_player(host, "p1").events, "removed game");
    assert_int_equal(fixture_winner(&newest(host)->state.fixtures[0]), 4);
    verified_record(host);
}

static void a_removal_moves_no_rating(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("knockout");
    terms.is_rated = true;
    start_with(host, terms, 2);
    say_ready(host, 1, SEAT_A);
    say_ready(host, 1, SEAT_B);
    assert_events(host, remove_player(host, "p1").events, "removed game ended");
    assert_int_equal(rating_now(host, LONE_CHANNEL, terms.variant, "console:p2").tally.wins, 0);
}

static void a_drawn_match_is_replayed_twice_and_then_goes_to_a_lot(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 4);
    assert_false(event_in(play(host, 1, FIXTURE_DRAWN), MATCH_REPLAYED)->is_last_replay);
    assert_int_equal(fixture_numbered(host, 3).white, fixture_numbered(host, 1).black);
    assert_int_equal(game_of(host, 3)->game.seats[SEAT_A].pause_left, LONGEST_TOURNAMENT_PAUSE);
    say_ready(host, 3, SEAT_A);
    say_ready(host, 3, SEAT_B);
    struct host_result voided = host_adjudicate(host, game_of(host, 3), lone_moderator(host, "org"),
                                                (struct ruling){.is_void = true});
    assert_true(event_in(voided.events, MATCH_REPLAYED)->is_last_replay);
    assert_int_equal(fixture_numbered(host, 3).result, FIXTURE_VOID);
    assert_events(host, play(host, 4, FIXTURE_DRAWN), "game notice");
    assert_events(host, deliver_notice(host), "lot");
    assert_in_range(fixture_numbered(host, 4).lot, 1, 6);

    /* Someone who has left forfeits the replay, which gets no game. */
    say_ready(host, 2, SEAT_A);
    say_ready(host, 2, SEAT_B);
    assert_done(leave(host, player_of(host, 2, SEAT_A)));
    assert_events(host, play(host, 2, FIXTURE_DRAWN), "game round");
    assert_int_equal(fixture_numbered(host, 5).result, FIXTURE_BLACK_FORFEITED);
    verified_record(host);
}

static void a_correction_calls_off_a_replay(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 4);
    play(host, 1, FIXTURE_DRAWN);
    play(host, 2, FIXTURE_WHITE_WON);
    assert_events(host, correct(host, 2, FIXTURE_BLACK_WON).events, "corrected");
    assert_refused(correct(host, 1, FIXTURE_VOID), CORRECTION_NAMES_NO_WINNER);
    assert_events(host, correct(host, 1, FIXTURE_BLACK_WON).events, "corrected game round");
    assert_int_equal(fixture_numbered(host, 3).result, FIXTURE_VOID);
    lone_host_wait(host, USUAL_BREAK);
    assert_refused(correct(host, 1, FIXTURE_WHITE_WON), CORRECTION_AFTER_NEXT_DRAW);
    verified_record(host);
}

static void cancelling_aborts_only_what_has_not_begun(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 8);
    play(host, 1, FIXTURE_DRAWN);
    play(host, 2, FIXTURE_WHITE_WON);
    say_ready(host, 3, SEAT_A);
    say_ready(host, 5, SEAT_A);
    say_ready(host, 5, SEAT_B);
    struct host_events events = host_cancel_tournament(newest(host), lone_actor(host, "org")).events;
    assert_events(host, events, "game game cancelled");
    assert_int_equal(event_in(events, TOURNAMENT_CANCELLED)->going_on.count, 1);
    assert_refused(correct(host, 3, FIXTURE_WHITE_WON), CORRECTION_OF_CANCELLED_GAME);
    /* The replay is now an ordinary game, which no correction ends. */
    assert_events(host, correct(host, 1, FIXTURE_WHITE_WON).events, "corrected");
    assert_events(host, play(host, 5, FIXTURE_WHITE_WON), "game");
    assert_int_equal(fixture_numbered(host, 5).result, FIXTURE_PENDING);
    verified_record(host);
}

static void an_event_keeps_the_tournament_as_it_was(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("roundrobin"), 2);
    struct host_events events = leave(host, "p1").events;
    assert_events(host, events, "left game ended");
    assert_int_equal(event_in(events, ENTRANT_LEFT)->tournament->state.fixtures[0].result, FIXTURE_PENDING);
    assert_int_equal(event_in(events, TOURNAMENT_ENDED)->tournament->row.stage, STAGE_COMPLETE);
}

static void a_damaged_tournament_fails_its_transaction(void **state)
{
    static const struct {
        bool is_started;
        const char *damage, *cause;
    } cases[] = {
        {false, "UPDATE tournament SET format = 77 WHERE number = $1", "is unknown"},
        {false, "UPDATE tournament SET variant = 'go' WHERE number = $1", "is unknown"},
        {false, "UPDATE tournament SET stage = 8 WHERE number = $1", "is unknown"},
        {false, "UPDATE tournament SET key_generation = 9 WHERE number = $1", "lacks the keys"},
        {false, "UPDATE tournament SET chain = x'00' WHERE number = $1", "chain is damaged"},
        {false, "UPDATE tournament SET chain = zeroblob(length(chain)) WHERE number = $1",
         "chain is damaged"},
        {false, "UPDATE tournament SET chain = CAST(chain || x'00' AS BLOB) WHERE number = $1",
         "chain is damaged"},
        {false, "UPDATE entrant SET army = 'nonsense' WHERE tournament = $1", "army"},
        {true, "UPDATE tournament SET first_lot = x'01' WHERE number = $1", "first lot is damaged"},
        {true, "UPDATE tournament SET seed = NULL WHERE number = $1", "first lot is damaged"},
        {true, "UPDATE fixture SET white = 3 WHERE tournament = $1", "names no entrant"},
    };
    struct host *host = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct tournament_terms terms = usual_terms("knockout");
        terms.variant = variant_for_armies();
        (cases[i].is_started ? start_with : open_with)(host, terms, 2);
        int64_t number = newest(host)->row.number;
        QUERY(host->db, cases[i].damage, as_integer(number));
        field_note_other_change(host->db, number);
        struct host_events events =
            host_tournament_timer_due(host, &(struct timer){.subject = number}).events;
        assert_events(host, events.count > 0 ? deliver_notice(host) : events, "");
        assert_non_null(strstr(db_trouble_text(host->db), cases[i].cause));
        assert_false(db_commit(host->db));
        db_begin(host->db);
    }
}

static void a_game_counts_by_how_it_ended(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("swiss"), 2);
    struct loaded_game *loaded = game_of(host, 1);
    loaded->outcome = (struct outcome){.winner = 2, .closing = CLOSED_BY_RULES};
    assert_int_equal(result_of_game(&(struct game_event){.loaded = loaded}),
                     FIXTURE_WHITE_FORFEITED); /* since it never began */
    loaded->outcome.winner = 0;
    assert_int_equal(result_of_game(&(struct game_event){.loaded = loaded}), FIXTURE_DRAWN);
    struct variant without_draws = *loaded->variant;
    without_draws.allows_draws = false;
    loaded->variant = &without_draws;
    assert_int_equal(result_of_game(&(struct game_event){.loaded = loaded}), FIXTURE_VOID);

    struct host_events events = {0};
    loaded->game.tournament = 0;
    tournament_follow_game_end(host, &events, &(struct game_event){GAME_ENDED, .loaded = loaded});
    assert_int_equal(fixture_numbered(host, 1).result, FIXTURE_PENDING);
}

/* Reading a large field for each result would make a round's cost grow with the square of its size. */
static void an_ordinary_result_does_not_read_the_field(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("swiss"), 4);
    struct loaded_game *loaded = game_of(host, 1);
    struct host_events events = {0};
    QUERY(host->db, "UPDATE fixture SET white = 9 WHERE number = $1", as_integer(2));
    field_note_other_change(host->db, loaded->game.tournament);
    tournament_follow_game_end(host, &events, &(struct game_event){GAME_ENDED, .loaded = loaded});
    assert_int_equal(db_trouble(host->db), DB_FINE);
}

static void a_failed_read_gives_no_empty_field(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 2);
    struct loaded_tournament *tournament = loaded_tournament_read_row(host, 1);
    db_refuse(host->db, "the disk has gone");
    assert_false(loaded_tournament_read_state(tournament));
}

static void a_damaged_pairing_job_pairs_nobody(void **state)
{
    struct host *host = *state;
    open_with(host, usual_terms("swiss"), 4);
    assert_done(start(host, 0));
    struct tournament_state *field = &newest(host)->state;
    struct buffer question = {.arena = host_arena(host)}, answer = {.arena = host_arena(host)};
    pairing_ask(&question, field);
    for (size_t length = 0; length < question.length; length++)
        pairing_answer((struct bytes){(const uint8_t *)question.data, length}, &answer);
    assert_int_equal(answer.length, 0);
    pairing_answer(buffer_bytes(&question), &answer);
    struct fixtures pairings;
    assert_true(pairing_read(buffer_bytes(&answer), field, &pairings));

    struct buffer none = {.arena = host_arena(host)};
    question.data[question.length - 1] = 77; /* the format */
    pairing_answer(buffer_bytes(&question), &none);
    field->entrants[0].person = NULL;
    buffer_truncate(&question, 0);
    pairing_ask(&question, field);
    pairing_answer(buffer_bytes(&question), &none);
    assert_int_equal(none.length, 0);
    field->entrant_count--;
    assert_false(pairing_read(buffer_bytes(&answer), field, &pairings));
}

static void the_list_of_formats_is_consistent(void **state)
{
    (void)state;
    size_t count = 0;
    for (const struct tournament_format *format; (format = tournament_formats[count]); count++) {
        assert_string_equal(format->name, tournament_format_names[count]);
        assert_ptr_equal(format_of_code(format->code), format);
        /* record/limits.c counts on this. */
        int most = format->most_entrants, field = format->most_teams ? format->most_teams : most;
        if (format->is_timed)
            assert_true(most <= MOST_ENTRANTS && format->rounds(most).most <= MOST_TIMED_PAIRINGS);
        else
            assert_true(most * format->rounds(field).most <= MOST_ENTRANTS * MOST_ROUNDS);
    }
    assert_null(tournament_format_names[count]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_swiss_of_four_plays_to_its_end),
        HOST_TEST(a_pairing_is_made_again_if_the_field_has_changed),
        HOST_TEST(a_pairing_that_an_older_version_queued_is_made),
        HOST_TEST(a_swiss_ends_early_when_it_must),
        HOST_TEST(a_timed_start_fits_the_field),
        HOST_TEST(a_timer_or_job_that_is_out_of_date_does_nothing),
        HOST_TEST(the_seeding_takes_ratings_as_they_are_at_the_start),
        HOST_TEST(two_no_shows_withdraw_a_player),
        HOST_TEST(rounds_without_games_take_no_break),
        HOST_TEST(a_large_round_may_be_left_or_cancelled_while_it_is_set_up),
        HOST_TEST(together_sets_up_every_game_and_leaving_forfeits_those_not_begun),
        HOST_TEST(a_removal_moves_no_rating),
        HOST_TEST(a_drawn_match_is_replayed_twice_and_then_goes_to_a_lot),
        HOST_TEST(a_correction_calls_off_a_replay),
        HOST_TEST(cancelling_aborts_only_what_has_not_begun),
        HOST_TEST(an_event_keeps_the_tournament_as_it_was),
        HOST_TEST(a_damaged_tournament_fails_its_transaction),
        HOST_TEST(a_game_counts_by_how_it_ended),
        HOST_TEST(an_ordinary_result_does_not_read_the_field),
        HOST_TEST(a_failed_read_gives_no_empty_field),
        HOST_TEST(a_damaged_pairing_job_pairs_nobody),
        cmocka_unit_test(the_list_of_formats_is_consistent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
