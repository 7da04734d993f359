/* Flags that go to a moderator, officials' powers over a game, and takebacks, through the host alone.
 * clock_simulation_test.c has what a turn costs. */
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/official_clocks.h"
#include "daemon/host/games/rated_games.h"
#include "daemon/host/games/refusals.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/games/turns.h"
#include "daemon/host/games/vacations.h"
#include "daemon/host/people/ratings.h"
#include "rules/notation/notation.h"
#include "storage/tables/set_aside.h"
#include "tests/support/lone_tournament.h"

#define BLITZ ((struct time_control){.time = 5 * MINUTE})

static struct loaded_game *first_game(struct host *host)
{
    return loaded_game_read(host, 1);
}

static struct actor *seated(struct host *host, enum seat seat)
{
    return lone_actor(host, first_game(host)->game.seats[seat].person.name);
}

static struct host_result move(struct host *host, const char *step)
{
    struct turn_steps steps = {.count = 1};
    assert_true(step_parse(step, steps.items));
    return host_play_turn(host, first_game(host), seated(host, first_game(host)->game.to_act), &steps);
}

/* Both have moved, and it is ada's turn, which she has not been shown. */
static void begin(struct host *host, struct time_control control, bool is_rated)
{
    struct challenge challenge = {
        .variant = variant_find("standard"), .first = FIRST_A, .control = control, .is_rated = is_rated};
    host_challenge(host, lone_actor(host, "ada"), challenge);
    host_accept(host, first_game(host), lone_actor(host, "bo"), (struct army_choice){0});
    assert_int_equal(game_refusal_of(move(host, "e2e4")), -1);
    assert_int_equal(game_refusal_of(move(host, "e7e5")), -1);
}

static void assert_goes_to_moderator_after(struct host *host, int64_t span)
{
    lone_host_wait(host, span - 1);
    assert_int_equal(first_game(host)->game.wait, WAIT_RUNNING);
    struct host_events events = lone_host_wait(host, 1);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items[0].game->type, MODERATOR_AWAITED);
}

static void a_flag_on_a_turn_never_shown_is_for_a_moderator_who_is_not_playing(void **state)
{
    struct host *host = *state;
    begin(host, BLITZ, false);
    assert_goes_to_moderator_after(host, BLITZ.time + PROMPT_GRACE);
    host_prompt_shown(host, &first_game(host)->game, first_game(host)->game.revision);
    assert_int_equal(game_refusal_of(move(host, "g1f3")), REFUSED_AWAITS_MODERATOR);
    struct ruling ruling = {.winner = 2};
    assert_int_equal(
        game_refusal_of(host_adjudicate(host, first_game(host), lone_moderator(host, "bo"), ruling)),
        REFUSED_AWAITS_MODERATOR);
    assert_int_equal(
        game_refusal_of(host_adjudicate(host, first_game(host), lone_moderator(host, "cy"), ruling)), -1);
    assert_int_equal(first_game(host)->outcome.winner, 2);
}

static void with_no_ruling_the_game_is_void(void **state)
{
    struct host *host = *state;
    begin(host, (struct time_control){0}, true);
    assert_goes_to_moderator_after(host, IDLE_LIMIT);
    struct host_events events = lone_host_wait(host, 3 * DAY);
    assert_int_equal(events.count, 2);
    assert_int_equal(events.items[0].game->type, MODERATOR_AWAITED);
    assert_int_equal(events.items[1].game->why, WHY_NOBODY_RULED);
    assert_int_equal(first_game(host)->outcome.closing, CLOSED_ABORTED);
}

static void a_turn_that_crashed_the_host_loses_nothing(void **state)
{
    struct host *host = *state;
    begin(host, BLITZ, true);
    host_prompt_shown(host, &first_game(host)->game, first_game(host)->game.revision);
    set_aside_add(host->db, &(struct set_aside){.work = SET_ASIDE_MESSAGE,
                                                .name = "console:9",
                                                .person = "console:ada",
                                                .version = "0",
                                                .date = host->date});
    assert_goes_to_moderator_after(host, BLITZ.time);
}

static void a_vacation_holds_whether_or_not_the_turn_is_shown(void **state)
{
    struct host *host = *state;
    host_take_vacation(host, lone_actor(host, "ada"), 5 * DAY);
    begin(host, (struct time_control){.time = DAY, .is_per_turn = true}, true);
    assert_goes_to_moderator_after(host, 6 * DAY + PROMPT_GRACE);
}

static void a_knockout_that_cannot_be_shown_does_not_stall(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 2);
    say_ready(host, 1, SEAT_A);
    say_ready(host, 1, SEAT_B);
    assert_goes_to_moderator_after(host, 10 * MINUTE + PROMPT_GRACE);
    lone_host_wait(host, 15 * MINUTE);
    assert_int_equal(fixture_numbered(host, 1).result, FIXTURE_VOID);
    say_ready(host, 2, SEAT_A);
    lone_host_wait(host, HOUR);
    assert_int_equal(fixture_numbered(host, 2).result, FIXTURE_BOTH_FORFEITED);
    assert_int_equal(newest(host)->row.stage, STAGE_COMPLETE);
    verified_record(host);
}

static void a_tournament_has_no_takebacks(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 2);
    say_ready(host, 1, SEAT_A);
    say_ready(host, 1, SEAT_B);
    move(host, "e2e4");
    assert_int_equal(game_refusal_of(host_ask_takeback(host, first_game(host), seated(host, SEAT_A))),
                     REFUSED_TAKEBACK_IN_TOURNAMENT);
    /* As an earlier version may have stored it. */
    struct loaded_game *asked = first_game(host);
    asked->game.seats[SEAT_A].marks |= OFFER_TAKEBACK;
    assert_int_equal(game_refusal_of(host_answer_offer(host, asked, seated(host, SEAT_B), ALL_OFFERS, true)),
                     REFUSED_TAKEBACK_IN_TOURNAMENT);
}

static void takebacks_go_back_through_each_turns_clocks(void **state)
{
    struct host *host = *state;
    begin(host, (struct time_control){.time = 5 * MINUTE, .increment = 3 * SECOND}, false);
    const char *const steps[] = {"g1f3", "b8c6", "f1b5", "a7a6"};
    int64_t clocks[COUNT_OF(steps)][2];
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            lone_host_wait(host, (int64_t)(20 + i) * SECOND);
            for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
                clocks[i][seat] = clock_left(host, &first_game(host)->game, seat);
            assert_int_equal(game_refusal_of(move(host, steps[i])), -1);
        }
        /* Bo takes back a6, then Nc6 and Bb5, and ada takes back Nf3. */
        const struct {
            enum seat asker;
            size_t turn;
        } takebacks[] = {{SEAT_B, 3}, {SEAT_B, 1}, {SEAT_A, 0}};
        for (size_t i = 0; i < COUNT_OF(takebacks); i++) {
            lone_host_wait(host, 30 * SECOND);
            host_ask_takeback(host, first_game(host), seated(host, takebacks[i].asker));
            host_ask_takeback(host, first_game(host), seated(host, other_seat(takebacks[i].asker)));
            assert_int_equal(first_game(host)->state.turns, 2 + takebacks[i].turn);
            for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
                assert_int_equal(clock_left(host, &first_game(host)->game, seat),
                                 clocks[takebacks[i].turn][seat]);
        }
    }
}

#define NO_EVENTS (&(struct host_events){0})
#define BY_NOBODY ((struct official_act){0})

static void a_pause_costs_nobody_time_and_ends_by_itself(void **state)
{
    struct host *host = *state;
    begin(host, BLITZ, false);
    lone_host_wait(host, PROMPT_GRACE + MINUTE);
    assert_true(game_pause(host, NO_EVENTS, first_game(host), BY_NOBODY));
    assert_false(game_pause(host, NO_EVENTS, first_game(host), BY_NOBODY));
    assert_int_equal(lone_host_wait(host, LONGEST_OFFICIAL_PAUSE - 1).count, 0);
    assert_int_equal(game_refusal_of(move(host, "g1f3")), REFUSED_PAUSED);
    assert_int_equal(clock_left(host, &first_game(host)->game, SEAT_A), 4 * MINUTE);
    assert_true(game_add_time(host, NO_EVENTS, first_game(host), SEAT_A, 2 * MINUTE, BY_NOBODY));
    assert_int_equal(lone_host_wait(host, 1).items[0].game->type, CLOCKS_RESUMED);
    assert_goes_to_moderator_after(host, PROMPT_GRACE + 6 * MINUTE);
}

static void a_held_game_resumes_with_its_turns_time(void **state)
{
    struct host *host = *state;
    begin(host, BLITZ, false);
    assert_false(game_resume(host, NO_EVENTS, first_game(host), BY_NOBODY));
    assert_goes_to_moderator_after(host, PROMPT_GRACE + 5 * MINUTE);
    assert_true(game_resume(host, NO_EVENTS, first_game(host), BY_NOBODY));
    assert_int_equal(clock_left(host, &first_game(host)->game, SEAT_A), 5 * MINUTE);
    assert_int_equal(game_refusal_of(move(host, "g1f3")), -1);
}

static struct rating rating_of(struct host *host, enum seat seat)
{
    const struct loaded_game *loaded = first_game(host);
    const struct game_seat *it = &loaded->game.seats[seat];
    return rating_now(host, it->venue.community, loaded->variant, it->person.id);
}

static void a_game_rated_again_counts_as_if_it_had_ended_so(void **state)
{
    struct host *host = *state;
    const struct outcome other_won = {2, CLOSED_ADJUDICATION, ENDING_NONE};
    begin(host, BLITZ, true);
    host_adjudicate(host, first_game(host), lone_moderator(host, "mod"), (struct ruling){.winner = 1});
    struct rating winner = rating_of(host, SEAT_A), loser = rating_of(host, SEAT_B);
    for (int pass = 0; pass < 2; pass++) {
        assert_true(game_rate_again(host, first_game(host), other_won));
        struct rating a = rating_of(host, SEAT_A), b = rating_of(host, SEAT_B);
        assert_float_equal(a.strength.points, loser.strength.points, 1e-3);
        assert_float_equal(b.strength.points, winner.strength.points, 1e-3);
        assert_float_equal(b.strength.deviation, winner.strength.deviation, 1e-3);
        assert_memory_equal(&a.tally, &loser.tally, sizeof a.tally);
        assert_true(game_rate_again(host, first_game(host), (struct outcome){.closing = CLOSED_ABORTED}));
        assert_int_equal(ratings_of(host->db, "console:ada", NULL).count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_flag_on_a_turn_never_shown_is_for_a_moderator_who_is_not_playing),
        HOST_TEST(with_no_ruling_the_game_is_void),
        HOST_TEST(a_turn_that_crashed_the_host_loses_nothing),
        HOST_TEST(a_vacation_holds_whether_or_not_the_turn_is_shown),
        HOST_TEST(a_knockout_that_cannot_be_shown_does_not_stall),
        HOST_TEST(a_pause_costs_nobody_time_and_ends_by_itself),
        HOST_TEST(a_held_game_resumes_with_its_turns_time),
        HOST_TEST(a_game_rated_again_counts_as_if_it_had_ended_so),
        HOST_TEST(a_tournament_has_no_takebacks),
        HOST_TEST(takebacks_go_back_through_each_turns_clocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
