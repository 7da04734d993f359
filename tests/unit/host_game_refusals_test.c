/* The host's own checks on a game. Chat makes many of them first, so no transcript can reach these. */
#include <string.h>

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/computer_turns.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/host/games/house.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/rulings.h"
#include "daemon/host/games/turns.h"
#include "daemon/host/games/vacations.h"
#include "daemon/host/people/armies.h"
#include "daemon/host/people/preferences.h"
#include "rules/notation/notation.h"
#include "storage/query.h"
#include "storage/tables/people.h"
#include "tests/support/lone_game.h"

#define GAME newest_game(host)
#define ADA lone_actor(host, "ada")
#define BO lone_actor(host, "bo")
#define CY lone_actor(host, "cy")
#define MODERATOR lone_moderator(host, "mod")
#define NO_ARMY ((struct army_choice){0})

static struct turn_steps *steps_of(struct host *host, const char *text)
{
    struct turn_steps *steps = arena_allocate(host_arena(host), 1, sizeof *steps);
    char *rest = arena_string(host_arena(host), text);
    for (const char *word; *text && (word = strsep(&rest, " "));)
        assert_true(step_parse(word, &steps->items[steps->count++]));
    return steps;
}

static void play_all(struct host *host, const char *text)
{
    const struct turn_steps *steps = steps_of(host, text);
    for (size_t i = 0; i < steps->count; i++)
        assert_done(play_step(host, player_to_act(host), step_text(steps->items[i]).text));
}

static struct plan plan_of(struct host *host, const char *text)
{
    const struct turn_steps *steps = steps_of(host, text);
    struct plan plan = {.count = steps->count};
    memcpy(plan.steps, steps->items, steps->count * sizeof *plan.steps);
    return plan;
}

static struct challenge unrated(const char *variant, const char *fen)
{
    return (struct challenge){.variant = variant_find(variant), .first = FIRST_A, .fen = fen};
}

static void assert_all_of_play_refused(struct host *host, const struct actor *actor,
                                       enum game_refusal_code code)
{
    const struct turn_steps *e4 = steps_of(host, "e2e4");
    const struct host_result results[] = {
        host_play_turn(host, GAME, actor, e4),
        host_claim_with_turn(host, GAME, actor, e4),
        host_confirm_turn(host, GAME, actor),
        host_undo_draft(host, GAME, actor),
        host_keep_question(host, GAME, actor, "knight"),
        host_ask_hint(host, GAME, actor, (struct bytes){0}),
        host_add_plan(host, GAME, actor, plan_of(host, "e2e4 e7e5")),
        host_clear_plans(host, GAME, actor),
        host_resign(host, GAME, actor),
        host_offer_draw(host, GAME, actor),
        host_ask_takeback(host, GAME, actor),
        host_answer_offer(host, GAME, actor, ALL_OFFERS, true),
        host_withdraw_offer(host, GAME, actor, ALL_OFFERS),
        host_propose_house_ability(host, GAME, actor, &(struct proposal){0}),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (game_refusal_of(results[i]) != (int)code)
            fail_msg("use case %zu gave %d, not %d", i, game_refusal_of(results[i]), code);
}

static void play_takes_a_seat_in_a_game_that_is_under_way(void **state)
{
    struct host *host = *state;
    assert_done(host_challenge(host, ADA, unrated("standard", NULL)));
    assert_all_of_play_refused(host, ADA, REFUSED_NOT_BEGUN);
    assert_refused(host_ready(host, GAME, ADA), REFUSED_NOT_BEGUN);
    assert_refused(host_cancel_challenge(host, GAME, CY), REFUSED_NOT_A_PLAYER);
    assert_refused(host_decline_challenge(host, GAME, CY), REFUSED_OPEN_TO_ANYONE);

    assert_done(host_accept(host, GAME, BO, NO_ARMY));
    assert_all_of_play_refused(host, CY, REFUSED_NOT_A_PLAYER);
    assert_all_of_play_refused(host, MODERATOR, REFUSED_NOT_A_PLAYER);
    assert_all_of_play_refused(host, abroad(CY), REFUSED_NOT_VISIBLE);
    assert_refused(host_abort(host, GAME, CY), REFUSED_NOT_A_PLAYER);
    assert_refused(host_rematch(host, GAME, ADA), REFUSED_NOT_OVER);
    assert_refused(host_cancel_challenge(host, GAME, ADA), REFUSED_BEGUN);
    assert_refused(host_decline_challenge(host, GAME, CY), REFUSED_BEGUN);
    assert_refused(host_accept(host, GAME, CY, (struct army_choice){true, WITCHES}), REFUSED_BEGUN);

    assert_done(host_resign(host, GAME, ADA));
    assert_all_of_play_refused(host, ADA, REFUSED_CLOSED);
    assert_refused(host_abort(host, GAME, ADA), REFUSED_CLOSED);
    assert_refused(host_adjudicate(host, GAME, MODERATOR, (struct ruling){0}), REFUSED_CLOSED);
    assert_refused(host_rematch(host, GAME, CY), REFUSED_NOT_A_PLAYER);
}

static void a_challenge_is_answered_once_and_by_its_players(void **state)
{
    struct host *host = *state;
    assert_refused(host_challenge(host, ADA, unrated("evolved", "4k3/8/8/8/8/8/8/R3K3 w - -")),
                   REFUSED_TAKES_NO_FEN);
    assert_done(host_challenge(host, ADA, unrated("evolved", NULL)));
    assert_refused(host_accept(host, GAME, BO, (struct army_choice){true, "army Nothing"}), REFUSED_BAD_ARMY);
    assert_done(host_accept(host, GAME, BO, (struct army_choice){true, WITCHES}));
    assert_refused(host_accept(host, GAME, BO, NO_ARMY), REFUSED_NOT_BEGUN);
    assert_refused(host_ready(host, GAME, CY), REFUSED_NOT_A_PLAYER);
    QUERY(host->db, "UPDATE game SET tournament = 1");
    assert_refused(host_decline_challenge(host, GAME, ADA), REFUSED_TOURNAMENT_PAIRING);

    assert_done(host_challenge(host, ADA, unrated("standard", NULL)));
    assert_int_equal(last_game_event(host_decline_challenge(host, GAME, ADA))->why, WHY_CANCELLED);
}

static void a_direct_chat_can_invite_but_not_challenge(void **state)
{
    struct host *host = *state;
    struct actor *ada = ADA;
    struct challenge challenge = unrated("standard", NULL);
    ada->is_direct = true;
    assert_refused(host_challenge(host, ada, challenge), REFUSED_NOBODY_TO_SEE);
    challenge.is_invitation = true;
    assert_done(host_challenge(host, ada, challenge));
    ada->is_reread = true;
    assert_refused(host_challenge(host, ada, challenge), REFUSED_UNCONFIRMED);
}

static void a_ready_must_be_newer_than_the_commitment(void **state)
{
    struct host *host = *state;
    const struct actor *typed_ahead = ADA;
    lone_host_wait(host, 1);
    struct challenge challenge = unrated("dice", NULL);
    challenge.computer_level = 1;
    assert_done(host_challenge(host, ADA, challenge));
    assert_refused(host_ready(host, GAME, typed_ahead), REFUSED_OLDER_THAN_COMMITMENT);

    /* A network that dates no message cannot be judged, and a game without dice has nothing to protect. */
    struct actor *undated = ADA;
    undated->sent = 0;
    assert_done(host_ready(host, GAME, undated));
    challenge.variant = variant_find("standard");
    assert_done(host_challenge(host, ADA, challenge));
    assert_done(host_ready(host, GAME, typed_ahead));
}

static void a_rematch_is_not_made_twice(void **state)
{
    struct host *host = *state;
    begin_game(host, unrated("standard", NULL));
    assert_done(host_resign(host, GAME, ADA));
    assert_done(host_rematch(host, loaded_game_read(host, 1), ADA));
    assert_refused(host_rematch(host, loaded_game_read(host, 1), ADA), REFUSED_REMATCH_EXISTS);
    assert_done(host_rematch(host, loaded_game_read(host, 1), BO));
    assert_refused(host_rematch(host, loaded_game_read(host, 1), BO), REFUSED_REMATCH_EXISTS);
}

static void a_draft_is_its_makers_and_must_be_whole(void **state)
{
    struct host *host = *state;
    do
        begin_game(host, unrated("extreme", NULL));
    while (any_turn(GAME->state).count < 2);
    struct turn_steps part = any_turn(GAME->state);
    part.count = 1;
    const struct actor *mover = player_to_act(host), *waiting = GAME->game.to_act == SEAT_A ? BO : ADA;
    assert_refused(host_claim_with_turn(host, GAME, mover, &part), REFUSED_NO_CLAIM);
    assert_int_equal(last_game_event(host_play_turn(host, GAME, mover, &part))->type, DRAFT_CHANGED);
    assert_refused(host_confirm_turn(host, GAME, mover), REFUSED_TURN_UNFINISHED);
    assert_refused(host_undo_draft(host, GAME, waiting), REFUSED_NOTHING_TO_UNDO);
    assert_done(host_undo_draft(host, GAME, mover));
}

static void a_claim_needs_a_legal_turn_that_draws(void **state)
{
    struct host *host = *state;
    begin_game(host, unrated("standard", "6k1/8/6K1/8/8/8/8/R7 w - - 99 80"));
    assert_refused(host_claim_with_turn(host, GAME, ADA, steps_of(host, "a1b2")), REFUSED_NO_CLAIM);
    assert_refused(host_claim_with_turn(host, GAME, ADA, steps_of(host, "")), REFUSED_NO_CLAIM);
    assert_refused(host_claim_with_turn(host, GAME, ADA, steps_of(host, "a1a8")), REFUSED_NO_CLAIM);

    /* The turn that ada previews is not bo's to claim with. */
    preference_store(host->db, ADA->person.id, "confirm", "on");
    assert_done(play_step(host, ADA, "a1a2"));
    assert_int_equal(last_game_event(host_offer_draw(host, GAME, BO))->type, OFFER_MADE);

    begin_game(host, unrated("standard", "6k1/8/6K1/8/8/8/P7/R7 w - - 100 80"));
    assert_done(host_claim_with_turn(host, GAME, ADA, steps_of(host, "a2a3")));
    assert_int_equal(GAME->outcome.closing, CLOSED_CLAIM);
    assert_int_equal(GAME->state.turns, 0);

    begin_game(host, unrated("sade", NULL));
    assert_refused(host_claim_with_turn(host, GAME, player_to_act(host), steps_of(host, "e2e4")),
                   REFUSED_NO_DRAWS);
}

static void an_offer_that_stands_is_agreed_to_before_anything_is_claimed(void **state)
{
    struct host *host = *state;
    begin_game(host, unrated("standard", "6k1/8/6K1/8/8/8/8/R7 w - - 99 80"));
    assert_done(host_offer_draw(host, GAME, ADA));
    play_all(host, "a1a2");
    assert_done(host_offer_draw(host, GAME, BO));
    assert_int_equal(GAME->outcome.closing, CLOSED_AGREEMENT);
}

static void only_an_offer_that_stands_is_withdrawn_or_answered(void **state)
{
    struct host *host = *state;
    begin_game(host, challenge_with_witches());
    assert_refused(host_withdraw_offer(host, GAME, ADA, ALL_OFFERS), REFUSED_NO_SUCH_OFFER);
    assert_done(propose_change(host, "xe7"));
    assert_done(host_withdraw_offer(host, GAME, ADA, OFFER_HOUSE));
    assert_null(GAME->game.proposal);
    assert_false(GAME->game.seats[SEAT_A].marks & MARK_WITHDREW_DRAW);
    assert_refused(host_answer_offer(host, GAME, MODERATOR, ALL_OFFERS, true), REFUSED_NOT_A_PLAYER);

    /* Within one community, any of its moderators settles a house ability. */
    assert_done(propose_change(host, "xe7"));
    QUERY(host->db, "UPDATE seat SET channel = 'console:annex' WHERE side = 1");
    assert_done(host_answer_offer(host, GAME, MODERATOR, ALL_OFFERS, true));

    /* A player answers from anywhere. */
    begin_between_communities(host, challenge_to("standard"));
    assert_done(host_offer_draw(host, GAME, ADA));
    assert_done(host_answer_offer(host, GAME, BO, OFFER_DRAW, true));
}

static void an_abort_suits_the_stage_of_the_game(void **state)
{
    struct host *host = *state;
    assert_done(host_challenge(host, ADA, unrated("standard", NULL)));
    assert_int_equal(last_game_event(host_abort(host, GAME, ADA))->why, WHY_CANCELLED);

    struct challenge invitation = challenge_with_witches();
    invitation.is_invitation = true;
    assert_done(host_challenge(host, ADA, invitation));
    struct actor *guest = abroad(BO);
    guest->invitation = GAME->game.code;
    assert_done(host_accept(host, GAME, guest, NO_ARMY));
    assert_int_equal(last_game_event(host_abort(host, GAME, MODERATOR))->type, CHALLENGE_CLOSED);

    begin_game(host, unrated("standard", NULL));
    QUERY(host->db, "UPDATE game SET tournament = 1");
    assert_refused(host_abort(host, GAME, ADA), REFUSED_TOURNAMENT_ABORT);
}

static void a_ruling_takes_a_moderator_of_the_games_channel_who_is_not_playing(void **state)
{
    struct host *host = *state;
    const struct ruling white_wins = {.winner = 1};
    assert_done(host_challenge(host, ADA, unrated("standard", NULL)));
    assert_refused(host_adjudicate(host, GAME, MODERATOR, white_wins), REFUSED_RULING_ON_CHALLENGE);
    assert_done(host_accept(host, GAME, BO, NO_ARMY));
    assert_refused(host_adjudicate(host, GAME, CY, white_wins), REFUSED_NOT_ITS_MODERATOR);
    assert_refused(host_adjudicate(host, GAME, abroad(lone_moderator(host, "ada")), white_wins),
                   REFUSED_NOT_ITS_MODERATOR);
    assert_refused(host_adjudicate(host, GAME, lone_moderator(host, "ada"), white_wins),
                   REFUSED_RULING_ON_OWN_GAME);
    assert_done(host_adjudicate(host, GAME, MODERATOR, white_wins));
}

static void a_relayed_turn_must_be_newer_than_its_position(void **state)
{
    struct host *host = *state;
    begin_game(host, unrated("standard", NULL));
    lone_host_wait(host, MINUTE);
    play_all(host, "e2e4");
    struct actor *bo = BO;
    bo->written = host->date - 1;
    assert_refused(play_step(host, bo, "e7e5"), REFUSED_OLDER_THAN_POSITION);
    bo->written = host->date;
    assert_done(play_step(host, bo, "e7e5"));

    /* After the system's date is set back, every message looks old. */
    struct actor *ada = ADA;
    QUERY(host->db, "UPDATE game SET revised = $1", as_integer(host->date + HOUR));
    ada->written = host->date;
    assert_done(play_step(host, ada, "d2d4"));
}

static void a_plan_answers_each_move_and_is_checked_when_it_is_played(void **state)
{
    struct host *host = *state;
    begin_game(host, unrated("standard", NULL));
    assert_refused(host_add_plan(host, GAME, ADA, plan_of(host, "e7e5 e2e4")), REFUSED_PLAN_ON_OWN_TURN);
    assert_refused(host_add_plan(host, GAME, BO, plan_of(host, "")), REFUSED_PLAN_UNANSWERED);
    assert_refused(host_add_plan(host, GAME, BO, plan_of(host, "e2e4")), REFUSED_PLAN_UNANSWERED);
    assert_done(host_add_plan(host, GAME, BO, plan_of(host, "e2e4 a8a1")));
    play_all(host, "e2e4");
    assert_int_equal(GAME->state.turns, 1);

    begin_game(host, unrated("dice", NULL));
    assert_refused(host_add_plan(host, GAME, BO, plan_of(host, "e2e4 e7e5")), REFUSED_PLAN_WITH_DICE);
}

static struct job begin_thinking(struct host *host)
{
    struct challenge challenge = unrated("standard", NULL);
    challenge.computer_level = 1;
    assert_done(host_challenge(host, ADA, challenge));
    assert_done(host_ready(host, GAME, ADA));
    play_all(host, "e2e4");
    struct job job;
    assert_true(job_claim(host->db, &job));
    job_remove(host->db, job.number);
    return job;
}

static struct host_result finish_thinking(struct host *host, const struct job *job, const char *text)
{
    const struct turn_steps *steps = steps_of(host, text);
    return host_computer_moved(host, job,
                               (struct bytes){(void *)steps->items, steps->count * sizeof *steps->items});
}

static void the_computer_is_held_to_the_rules_and_to_its_position(void **state)
{
    struct host *host = *state;
    for (const char *const *turn = (const char *const[]){"a8a1", "e7e5 d7d5", "", NULL}; *turn; turn++) {
        struct job job = begin_thinking(host);
        assert_int_equal(last_game_event(finish_thinking(host, &job, *turn))->why, WHY_NO_LEGAL_TURN);
    }
    struct job job = begin_thinking(host);
    assert_done(host_ask_takeback(host, GAME, ADA));
    assert_int_equal(finish_thinking(host, &job, "e7e5").events.count, 0);

    assert_done(host_ask_hint(host, GAME, ADA, (struct bytes){0}));
    assert_refused(host_ask_hint(host, GAME, ADA, (struct bytes){0}), REFUSED_HINT_PENDING);
    preference_store(host->db, ADA->person.id, "confirm", "on");
    assert_done(play_step(host, ADA, "d2d4"));
    assert_refused(host_ask_hint(host, GAME, ADA, (struct bytes){0}), REFUSED_TURN_FINISHED);
    assert_true(lone_host_run_jobs(host).items[0].game->is_stale);
}

static void a_result_counts_only_as_a_whole_turn_of_a_game_in_play(void **state)
{
    struct host *host = *state;
    struct job job = begin_thinking(host);
    struct step many[2 * RECORD_MOST_STEPS] = {0};
    assert_int_equal(
        last_game_event(host_computer_moved(host, &job, (struct bytes){(void *)many, sizeof many}))->why,
        WHY_NO_LEGAL_TURN);
    assert_int_equal(finish_thinking(host, &job, "e7e5").events.count, 0);

    job.subject = 999;
    assert_int_equal(finish_thinking(host, &job, "e7e5").events.count, 0);
    assert_int_equal(host_hint_found(host, &job, (struct bytes){0}).events.count, 0);

    struct buffer result = {.arena = host_arena(host)};
    job.detail.length /= 2;
    const atomic_bool never = false;
    computer_think(&job, &result, &never);
    assert_int_equal(result.length, 0);
}

static void a_commitment_or_an_army_is_shown_before_the_computers_game_begins(void **state)
{
    struct host *host = *state;
    const char *const variants[] = {"standard", "dice", "evolved"};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        struct challenge challenge = unrated(variants[i], NULL);
        challenge.computer_level = 1;
        challenge.begins_at_once = true;
        assert_done(host_challenge(host, ADA, challenge));
        assert_int_equal(GAME->game.stage, i == 0 ? GAME_PLAYING : GAME_SET_UP);
    }
}

static void a_plan_replaces_one_that_it_extends_and_their_number_is_limited(void **state)
{
    struct host *host = *state;
    begin_game(host, unrated("standard", NULL));
    assert_done(host_add_plan(host, GAME, BO, plan_of(host, "a2a3 e7e5")));
    assert_done(host_add_plan(host, GAME, BO, plan_of(host, "a2a3 e7e5 d2d4 e5d4")));
    assert_int_equal(plans_of(host, &GAME->game, SEAT_B)->count, 1);
    for (int i = 1; i <= MOST_PLANS; i++) {
        const char *line =
            arena_format(host_arena(host), "%c2%c%d e7e5", 'a' + i % 8, 'a' + i % 8, 3 + i / 8);
        assert_int_equal(game_refusal_of(host_add_plan(host, GAME, BO, plan_of(host, line))),
                         i < MOST_PLANS ? -1 : REFUSED_TOO_MANY_PLANS);
    }
}

static void a_refusal_for_limits_is_not_overruled_by_a_later_check(void **state)
{
    struct host *host = *state;
    struct host_result result = NOT_REFUSED;
    for (int i = 0; i < 100 && !host_refused(result); i++)
        result = host_challenge(host, ADA, unrated("standard", NULL));
    assert_refused(result, REFUSED_TOO_MANY_CHALLENGES);

    struct challenge invitation = challenge_to("standard");
    invitation.is_invitation = true;
    assert_done(host_challenge(host, CY, invitation));
    struct loaded_game *offered = GAME;
    for (int i = 0; i < 100; i++) {
        assert_done(host_challenge(host, lone_actor(host, arena_format(host_arena(host), "p%d", i)),
                                   unrated("standard", NULL)));
        assert_done(host_accept(host, GAME, BO, NO_ARMY));
    }
    struct actor *guest = abroad(BO);
    guest->invitation = offered->game.code;
    assert_refused(host_accept(host, offered, guest, NO_ARMY), REFUSED_TOO_MANY_GAMES);
}

static void a_vacation_has_a_least_length_and_stops_only_its_takers_slow_games(void **state)
{
    struct host *host = *state;
    assert_refused(host_end_vacation(host, ADA), REFUSED_NOT_ON_VACATION);
    assert_refused(host_take_vacation(host, ADA, MINUTE), REFUSED_VACATION_LENGTH);

    struct challenge slow = challenge_to("standard");
    slow.control = (struct time_control){.time = DAY, .is_per_turn = true};
    begin_game(host, challenge_to("standard"));
    assert_done(host_challenge(host, BO, slow));
    begin_game(host, slow);
    int64_t adas_deadline = wait_deadline(&GAME->game);
    assert_int_equal(last_game_event(host_take_vacation(host, BO, 2 * DAY))->games.count, 1);
    assert_int_equal(wait_deadline(&GAME->game), adas_deadline);
}

static void a_full_list_of_armies_takes_a_change_but_no_more(void **state)
{
    struct host *host = *state;
    struct army *army = arena_bytes(host_arena(host), host_army(host, WITCHES, NULL), sizeof *army);
    for (int i = 0; i <= MOST_SAVED_ARMIES + 1; i++) {
        army->name = arena_format(host_arena(host), "Witches %d", i > MOST_SAVED_ARMIES ? 0 : i);
        assert_int_equal(host_refused(host_save_army(host, ADA, army)), i == MOST_SAVED_ARMIES);
    }
    army->name = "";
    assert_true(host_refused(host_save_army(host, BO, army)));
}

static void a_name_is_followed_only_in_the_seats_own_channel_while_the_game_lasts(void **state)
{
    struct host *host = *state;
    begin_game(host, unrated("standard", NULL));
    struct actor *here = ADA, *elsewhere = abroad(ADA);
    here->person.name = "Ada";
    elsewhere->person.name = "Incognito";
    host_update_name(host, GAME, here);
    host_update_name(host, GAME, elsewhere);
    host_update_name(host, GAME, CY);
    assert_done(host_resign(host, GAME, BO));
    here->person.name = "Later";
    host_update_name(host, GAME, here);
    assert_string_equal(GAME->game.seats[SEAT_A].person.name, "Ada");
    assert_string_equal(GAME->game.seats[SEAT_B].person.name, "bo");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(play_takes_a_seat_in_a_game_that_is_under_way),
        TEST(a_challenge_is_answered_once_and_by_its_players),
        TEST(a_direct_chat_can_invite_but_not_challenge),
        TEST(a_ready_must_be_newer_than_the_commitment),
        TEST(a_rematch_is_not_made_twice),
        TEST(a_draft_is_its_makers_and_must_be_whole),
        TEST(a_claim_needs_a_legal_turn_that_draws),
        TEST(an_offer_that_stands_is_agreed_to_before_anything_is_claimed),
        TEST(only_an_offer_that_stands_is_withdrawn_or_answered),
        TEST(an_abort_suits_the_stage_of_the_game),
        TEST(a_ruling_takes_a_moderator_of_the_games_channel_who_is_not_playing),
        TEST(a_relayed_turn_must_be_newer_than_its_position),
        TEST(a_plan_answers_each_move_and_is_checked_when_it_is_played),
        TEST(the_computer_is_held_to_the_rules_and_to_its_position),
        TEST(a_result_counts_only_as_a_whole_turn_of_a_game_in_play),
        TEST(a_commitment_or_an_army_is_shown_before_the_computers_game_begins),
        TEST(a_plan_replaces_one_that_it_extends_and_their_number_is_limited),
        TEST(a_refusal_for_limits_is_not_overruled_by_a_later_check),
        TEST(a_vacation_has_a_least_length_and_stops_only_its_takers_slow_games),
        TEST(a_full_list_of_armies_takes_a_change_but_no_more),
        TEST(a_name_is_followed_only_in_the_seats_own_channel_while_the_game_lasts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
