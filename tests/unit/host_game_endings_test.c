/* Which endings are rated, and the rarer things that change a clock, through the host alone. */
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/house.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/rated_games.h"
#include "daemon/host/people/ratings.h"
#include "rules/notation/notation.h"
#include "tests/support/lone_game.h"

#define GAME newest_game(host)
#define ADA lone_actor(host, "ada")
#define BO lone_actor(host, "bo")

static const struct outcome white_wins = {1, CLOSED_ADJUDICATION, ENDING_NONE};

static struct rating adas_rating(struct host *host, const char *variant)
{
    return rating_now(host, LONE_CHANNEL, variant_find(variant), ADA->person.id);
}

static void end_with(struct host *host, struct challenge challenge, struct outcome outcome)
{
    begin_game(host, challenge);
    assert_done(game_conclude(host, GAME, outcome, (struct game_event){0}));
}

static void an_ending_with_no_winner_is_rated_only_as_a_real_draw(void **state)
{
    struct host *host = *state;
    end_with(host, challenge_to("standard"), (struct outcome){.closing = CLOSED_FORFEIT});
    end_with(host, challenge_to("sade"), (struct outcome){.closing = CLOSED_ADJUDICATION});
    assert_int_equal(tally_games(adas_rating(host, "standard").tally), 0);
    assert_int_equal(tally_games(adas_rating(host, "sade").tally), 0);
    end_with(host, challenge_to("standard"), (struct outcome){.closing = CLOSED_ADJUDICATION});
    assert_int_equal(adas_rating(host, "standard").tally.draws, 1);
}

static void only_a_rated_game_is_rated_again(void **state)
{
    struct host *host = *state;
    struct challenge friendly = challenge_to("standard");
    friendly.is_rated = false;
    end_with(host, friendly, white_wins);
    assert_false(game_rate_again(host, GAME, white_wins));
    assert_int_equal(tally_games(adas_rating(host, "standard").tally), 0);
}

static void rating_an_old_game_again_keeps_the_certainty_that_later_games_gave(void **state)
{
    struct host *host = *state;
    for (int i = 0; i < 3; i++)
        end_with(host, challenge_to("standard"), white_wins);
    struct rating before = adas_rating(host, "standard");
    assert_true(game_rate_again(host, loaded_game_read(host, 1),
                                (struct outcome){2, CLOSED_ADJUDICATION, ENDING_NONE}));
    struct rating after = adas_rating(host, "standard");
    assert_true(after.strength.points < before.strength.points);
    assert_float_equal(after.strength.deviation, before.strength.deviation, 1e-6);
}

static void a_prompt_that_is_shown_twice_or_after_the_end_changes_nothing(void **state)
{
    struct host *host = *state;
    begin_game(host, challenge_to("standard"));
    int64_t deadline = wait_deadline(&GAME->game);
    lone_host_wait(host, SECOND);
    show_prompt(host);
    assert_int_equal(wait_deadline(&GAME->game), deadline);

    assert_done(play_step(host, ADA, "e2e4"));
    assert_done(host_resign(host, GAME, ADA));
    show_prompt(host);
    assert_false(GAME->game.is_prompt_shown);
}

static void only_the_player_on_a_running_clock_can_be_too_late(void **state)
{
    struct host *host = *state;
    begin_game(host, challenge_to("standard"));
    struct actor *bo = BO, *ada = ADA;
    bo->received = wait_deadline(&GAME->game) + 1;
    assert_done(host_offer_draw(host, GAME, bo));

    struct challenge unhurried = challenge_to("standard");
    unhurried.control = (struct time_control){0};
    begin_game(host, unhurried);
    ada->received = wait_deadline(&GAME->game) + 1;
    assert_done(play_step(host, ada, "e2e4"));
}

static void a_house_ability_that_spends_the_turn_earns_its_increment(void **state)
{
    struct host *host = *state;
    struct challenge challenge = challenge_with_witches();
    challenge.control.increment = 5 * SECOND;
    begin_game(host, challenge);
    struct proposal proposal = {.spends_turn = true, .count = 1};
    assert_true(house_change_parse("a2a3", proposal.changes));
    assert_done(host_propose_house_ability(host, GAME, ADA, &proposal));
    assert_done(host_answer_offer(host, GAME, BO, OFFER_HOUSE, true));
    assert_int_equal(GAME->game.seats[SEAT_A].time_left, BLITZ.time + 5 * SECOND);
}

static void a_takeback_passes_over_house_abilities_that_kept_the_turn(void **state)
{
    struct host *host = *state;
    begin_game(host, challenge_with_witches());
    assert_done(play_step(host, ADA, "e2e3"));
    assert_done(propose_change(host, "a2a3"));
    assert_done(host_answer_offer(host, GAME, BO, OFFER_HOUSE, true));
    assert_done(host_ask_takeback(host, GAME, ADA));
    assert_done(host_answer_offer(host, GAME, BO, OFFER_TAKEBACK, true));
    assert_int_equal(GAME->state.turns, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_ending_with_no_winner_is_rated_only_as_a_real_draw),
        TEST(only_a_rated_game_is_rated_again),
        TEST(rating_an_old_game_again_keeps_the_certainty_that_later_games_gave),
        TEST(a_prompt_that_is_shown_twice_or_after_the_end_changes_nothing),
        TEST(only_the_player_on_a_running_clock_can_be_too_late),
        TEST(a_house_ability_that_spends_the_turn_earns_its_increment),
        TEST(a_takeback_passes_over_house_abilities_that_kept_the_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
