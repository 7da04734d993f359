/* Games, through the host alone. */
#include <stdlib.h>
#include <string.h>

#include "daemon/host/games/access.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/game_flow.h"
#include "daemon/host/games/house.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/games/turns.h"
#include "daemon/host/people/ratings.h"
#include "daemon/text/narration/step_lists.h"
#include "daemon/text/verdicts/verdicts.h"
#include "rules/notation/notation.h"
#include "storage/query.h"
#include "tests/support/lone_game.h"
#include "tests/support/unit.h"

static void assert_verifies(struct host *host)
{
    struct buffer proof = loaded_game_proof(host, newest_game(host)), report = {.arena = host_arena(host)};
    struct problem problem = {""};
    verify_game(buffer_bytes(&proof), NULL, &report, &problem, NULL);
    assert_string_equal(problem.text, "");
    assert_int_equal(db_trouble(host->db), DB_FINE);
}

static struct tally tally_of(struct host *host, const char *variant, const char *handle)
{
    return rating_now(host, LONE_CHANNEL, variant_find(variant), lone_actor(host, handle)->person.id).tally;
}

/* The dice are real, so the game's length varies. The rules' limit on turns bounds it. */
static void a_rated_game_with_dice_plays_to_its_end(void **state)
{
    struct host *host = *state;
    struct challenge challenge = challenge_to("dice-classic");
    challenge.first = FIRST_BY_LOT;
    begin_game(host, challenge);
    struct host_result result;
    do {
        struct turn_steps turn = any_turn(newest_game(host)->state);
        assert_done(result = host_play_turn(host, newest_game(host), player_to_act(host), &turn));
        assert_int_equal(result.events.items[0].game->type, TURN_PLAYED);
        show_prompt(host);
    } while (last_game_event(result)->type == TURN_AWAITED);

    const struct loaded_game *ended = newest_game(host);
    assert_int_equal(last_game_event(result)->type, GAME_ENDED);
    assert_int_equal(ended->outcome.closing, CLOSED_BY_RULES);
    assert_true(ended->game.rolls > (unsigned)ended->state.turns / 2);
    struct tally ada = tally_of(host, "dice-classic", "ada"), bo = tally_of(host, "dice-classic", "bo");
    assert_int_equal(ada.wins + ada.draws + ada.losses, 1);
    assert_int_equal(ada.wins, ended->outcome.winner == player_of_seat(&ended->game, SEAT_A));
    assert_int_equal(bo.losses, ada.wins);
    assert_verifies(host);
}

static void assert_changes_nothing(struct host *host, struct host_result result, enum game_refusal_code code,
                                   const struct loaded_game *before)
{
    assert_refused(result, code);
    assert_int_equal(result.events.count, 0);
    assert_int_equal(newest_game(host)->game.revision, before->game.revision);
    assert_int_equal(newest_game(host)->game.last_part, before->game.last_part);
    assert_int_equal(newest_game(host)->draft.count, 0);
}

static void a_turn_must_be_legal_and_the_actors(void **state)
{
    struct host *host = *state;
    begin_game(host, challenge_to("dice"));
    const struct loaded_game *before = newest_game(host);
    struct turn_steps legal = any_turn(before->state), surplus = legal;
    surplus.items[surplus.count++] = legal.items[0];
    const struct actor *waiting = lone_actor(host, before->game.to_act == SEAT_A ? "bo" : "ada");
    struct actor *behind = player_to_act(host);
    behind->position_seen = "1";

    assert_changes_nothing(host, play_step(host, player_to_act(host), "a1h8"), REFUSED_ILLEGAL_TURN, before);
    assert_changes_nothing(host, host_play_turn(host, newest_game(host), player_to_act(host), &surplus),
                           REFUSED_ILLEGAL_TURN, before);
    assert_changes_nothing(
        host, host_play_turn(host, newest_game(host), player_to_act(host), &(struct turn_steps){0}),
        REFUSED_ILLEGAL_TURN, before);
    assert_changes_nothing(host, host_play_turn(host, newest_game(host), waiting, &legal),
                           REFUSED_NOT_YOUR_TURN, before);
    assert_changes_nothing(host, host_play_turn(host, newest_game(host), lone_moderator(host, "cy"), &legal),
                           REFUSED_NOT_A_PLAYER, before);
    assert_changes_nothing(host,
                           host_play_turn(host, newest_game(host), abroad(lone_actor(host, "cy")), &legal),
                           REFUSED_NOT_VISIBLE, before);
    assert_changes_nothing(host, host_play_turn(host, newest_game(host), behind, &legal),
                           REFUSED_STALE_POSITION, before);
    assert_done(host_play_turn(host, newest_game(host), player_to_act(host), &legal));
}

static void a_move_after_the_deadline_loses(void **state)
{
    struct host *host = *state;
    begin_game(host, challenge_to("dice"));
    for (int64_t lateness = 0; lateness <= 1; lateness++) {
        struct turn_steps turn = any_turn(newest_game(host)->state);
        struct actor *actor = player_to_act(host);
        int opponent = game_opponent(&newest_game(host)->state);
        actor->received = wait_deadline(&newest_game(host)->game) + lateness;
        struct host_result result = host_play_turn(host, newest_game(host), actor, &turn);
        assert_int_equal(game_refusal_of(result), lateness ? REFUSED_TOO_LATE : -1);
        assert_int_equal(last_game_event(result)->type, lateness ? GAME_ENDED : TURN_AWAITED);
        assert_int_equal(newest_game(host)->outcome.winner, lateness ? opponent : 0);
        show_prompt(host);
    }
    assert_int_equal(newest_game(host)->outcome.closing, CLOSED_TIME);
    assert_verifies(host);
}

static void a_clock_runs_only_from_its_prompt(void **state)
{
    struct host *host = *state;
    begin_game(host, challenge_to("standard"));
    assert_done(play_step(host, player_to_act(host), "e2e4"));
    struct game_row *game = &newest_game(host)->game;
    host_prompt_shown(host, game, game->revision - 1);
    assert_int_equal(lone_host_wait(host, PROMPT_GRACE - 1).count, 0);
    show_prompt(host);
    assert_int_equal(lone_host_wait(host, BLITZ.time - 1).count, 0);
    assert_int_equal(lone_host_wait(host, 1).items[0].game->why, WHY_NEVER_MOVED);
}

static void a_game_with_dice_has_no_takeback(void **state)
{
    struct host *host = *state;
    begin_game(host, challenge_to("dice"));
    struct turn_steps turn = any_turn(newest_game(host)->state);
    const struct actor *mover = player_to_act(host);
    assert_done(host_play_turn(host, newest_game(host), mover, &turn));
    const struct loaded_game *before = newest_game(host);
    assert_changes_nothing(host, host_ask_takeback(host, newest_game(host), mover),
                           REFUSED_TAKEBACK_WITH_DICE, before);
}

static void an_accept_must_be_newer_than_the_commitment(void **state)
{
    struct host *host = *state;
    struct actor *typed_ahead = lone_actor(host, "bo");
    lone_host_wait(host, 1);
    struct host_result made = host_challenge(host, lone_actor(host, "ada"), challenge_to("dice"));
    assert_int_equal(strlen(last_game_event(made)->commitment->commitment.hex), 2 * LINK_BYTES);
    const struct loaded_game *before = newest_game(host);
    assert_changes_nothing(host, host_accept(host, newest_game(host), typed_ahead, (struct army_choice){0}),
                           REFUSED_OLDER_THAN_COMMITMENT, before);
    assert_done(host_accept(host, newest_game(host), lone_actor(host, "bo"), (struct army_choice){0}));
}

static void an_invitation_takes_its_code(void **state)
{
    struct host *host = *state;
    struct challenge challenge = challenge_to("standard");
    challenge.is_invitation = true;
    assert_done(host_challenge(host, lone_actor(host, "ada"), challenge));
    struct actor *guest = abroad(lone_actor(host, "bo"));
    assert_refused(host_accept(host, newest_game(host), guest, (struct army_choice){0}), REFUSED_NOT_VISIBLE);
    guest->invitation = "aaaabbbbccccdddd";
    assert_refused(host_accept(host, newest_game(host), guest, (struct army_choice){0}), REFUSED_NOT_VISIBLE);
    guest->invitation = newest_game(host)->game.code;
    assert_done(host_accept(host, newest_game(host), guest, (struct army_choice){0}));
}

static void a_challenge_is_checked_whatever_the_front_end_allows(void **state)
{
    struct host *host = *state;
    const struct actor *ada = lone_actor(host, "ada");
    const struct variant *standard = variant_find("standard");
    const struct {
        struct challenge challenge;
        enum game_refusal_code code;
    } cases[] = {
        {{.variant = standard, .control.time = SECOND}, REFUSED_NO_SUCH_CLOCK},
        {{.variant = standard, .computer_level = 6}, REFUSED_NO_SUCH_LEVEL},
        {{.variant = standard, .opponent = ada->person}, REFUSED_OWN_OPPONENT},
        {{.variant = standard, .army = {true, WITCHES}}, REFUSED_NO_ARMIES},
        {{.variant = variant_find("evolved"), .army = {true, "army Nothing"}}, REFUSED_BAD_ARMY},
        {{.variant = standard, .fen = "8/8/8/8/8/8/8/8"}, REFUSED_BAD_FEN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(host_challenge(host, ada, cases[i].challenge), cases[i].code);
    assert_int_equal(seat_summaries_of(host->db, ada->person.id, NULL).count, 0);
}

static void the_computer_answers_by_a_job_and_nobody_acts_for_it(void **state)
{
    struct host *host = *state;
    struct challenge challenge = challenge_to("standard");
    challenge.computer_level = 1;
    assert_int_equal(last_game_event(host_challenge(host, lone_actor(host, "ada"), challenge))->why_unrated,
                     UNRATED_BY_SEAT);
    assert_done(host_ready(host, newest_game(host), lone_actor(host, "ada")));
    assert_done(play_step(host, lone_actor(host, "ada"), "e2e4"));
    struct actor *impostor = lone_actor(host, "cy");
    impostor->person = newest_game(host)->game.seats[SEAT_B].person;
    assert_refused(host_resign(host, newest_game(host), impostor), REFUSED_NOT_A_PLAYER);
    assert_int_equal(lone_host_run_jobs(host).items[0].game->type, TURN_PLAYED);
    assert_int_equal(newest_game(host)->state.turns, 2);
    assert_verifies(host);
}

static struct host_result rule(struct host *host, enum seat side, struct ruling ruling)
{
    struct actor *moderator = lone_moderator(host, "mod");
    return host_adjudicate(host, newest_game(host), side == SEAT_B ? abroad(moderator) : moderator, ruling);
}

static void two_communities_must_agree_unless_one_concedes(void **state)
{
    struct host *host = *state;
    const struct ruling rulings[] = {{.winner = 1}, {.winner = 2}, {0}, {.is_void = true}};
    for (enum seat first = SEAT_A; first <= SEAT_B; first++)
        for (size_t i = 0; i < COUNT_OF(rulings); i++)
            for (size_t j = 0; j < COUNT_OF(rulings); j++) {
                begin_between_communities(host, challenge_to("standard"));
                int own = first == SEAT_A ? 1 : 2;
                bool concedes = rulings[i].winner == 3 - own, ends = i == j || rulings[j].winner == own;
                assert_int_equal(last_game_event(rule(host, first, rulings[i]))->type,
                                 concedes ? GAME_ENDED : RULING_PROPOSED);
                if (concedes) continue;
                assert_refused(rule(host, first, rulings[i]), REFUSED_RULING_STANDS);
                assert_int_equal(last_game_event(rule(host, other_seat(first), rulings[j]))->type,
                                 ends ? GAME_ENDED : RULING_PROPOSED);
                assert_int_equal(newest_game(host)->outcome.winner, ends ? rulings[j].winner : 0);
            }
}

static void a_ruling_is_replaced_by_the_next_and_lapses_with_a_turn(void **state)
{
    struct host *host = *state;
    const struct ruling draw = {0}, no_result = {.is_void = true};
    begin_between_communities(host, challenge_to("standard"));
    rule(host, SEAT_A, draw);
    rule(host, SEAT_A, no_result);
    assert_int_equal(last_game_event(rule(host, SEAT_B, draw))->type, RULING_PROPOSED);
    assert_done(play_step(host, player_to_act(host), "e2e4"));
    assert_int_equal(
        last_game_event(host_abort(host, newest_game(host), abroad(lone_moderator(host, "mod"))))->type,
        RULING_PROPOSED);
    assert_int_equal(last_game_event(rule(host, SEAT_A, no_result))->type, GAME_ENDED);
}

static void a_moderator_cannot_allow_their_own_sides_house_ability(void **state)
{
    struct host *host = *state;
    begin_between_communities(host, challenge_with_witches());
    assert_done(propose_change(host, "xe7"));
    assert_refused(host_answer_offer(host, newest_game(host), lone_moderator(host, "mod"), ALL_OFFERS, true),
                   REFUSED_OTHER_SIDES_TO_ALLOW);
    assert_refused(
        host_answer_offer(host, newest_game(host), abroad(lone_actor(host, "cy")), ALL_OFFERS, true),
        REFUSED_NOT_A_PLAYER);
    assert_done(
        host_answer_offer(host, newest_game(host), abroad(lone_moderator(host, "mod")), ALL_OFFERS, true));
}

static void house_abilities_are_limited_and_the_record_verifies(void **state)
{
    struct host *host = *state;
    begin_game(host, challenge_with_witches());
    for (int i = 0; i < MOST_EDITS; i++) {
        assert_done(propose_change(host, i % 2 ? "a3a2" : "a2a3"));
        assert_done(host_answer_offer(host, newest_game(host), lone_actor(host, "bo"), OFFER_HOUSE, true));
    }
    assert_refused(propose_change(host, "a2a3"), REFUSED_TOO_MANY_EDITS);
    assert_done(play_step(host, player_to_act(host), "e2e3"));
    assert_refused(host_ask_takeback(host, newest_game(host), lone_actor(host, "ada")),
                   REFUSED_TOO_MANY_EDITS);
    assert_verifies(host);
}

static void takebacks_count_toward_the_same_limit(void **state)
{
    struct host *host = *state;
    begin_game(host, challenge_to("standard"));
    QUERY(host->db, "UPDATE game SET edits = $1", as_integer(MOST_EDITS - 1));
    assert_done(play_step(host, player_to_act(host), "e2e4"));
    assert_done(host_ask_takeback(host, newest_game(host), lone_actor(host, "ada")));
    assert_done(host_ask_takeback(host, newest_game(host), lone_actor(host, "bo")));
    assert_done(play_step(host, player_to_act(host), "d2d4"));
    assert_refused(host_ask_takeback(host, newest_game(host), lone_actor(host, "ada")),
                   REFUSED_TOO_MANY_EDITS);
    assert_verifies(host);
}

static void names_and_message_ids_cannot_swell_a_record(void **state)
{
    struct host *host = *state;
    char *long_text = memset(arena_allocate(host_arena(host), 100001, 1), 'x', 100000);
    struct actor *ada = lone_actor(host, "ada");
    ada->person.name = long_text;
    assert_done(host_challenge(host, ada, challenge_to("standard")));
    assert_done(host_accept(host, newest_game(host), lone_actor(host, "bo"), (struct army_choice){0}));
    assert_true(loaded_game_proof(host, newest_game(host)).length < 2000);
    ada->message = long_text;
    assert_int_equal(play_step(host, ada, "e2e4").events.count, 0);
    assert_int_not_equal(db_trouble(host->db), DB_FINE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_rated_game_with_dice_plays_to_its_end),
        TEST(a_turn_must_be_legal_and_the_actors),
        TEST(a_move_after_the_deadline_loses),
        TEST(a_clock_runs_only_from_its_prompt),
        TEST(a_game_with_dice_has_no_takeback),
        TEST(an_accept_must_be_newer_than_the_commitment),
        TEST(an_invitation_takes_its_code),
        TEST(a_challenge_is_checked_whatever_the_front_end_allows),
        TEST(the_computer_answers_by_a_job_and_nobody_acts_for_it),
        TEST(two_communities_must_agree_unless_one_concedes),
        TEST(a_ruling_is_replaced_by_the_next_and_lapses_with_a_turn),
        TEST(a_moderator_cannot_allow_their_own_sides_house_ability),
        TEST(house_abilities_are_limited_and_the_record_verifies),
        TEST(takebacks_count_toward_the_same_limit),
        TEST(names_and_message_ids_cannot_swell_a_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
