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
#include "daemon/record/verifier.h"
#include "daemon/text/narration/step_lists.h"
#include "rules/notation/notation.h"
#include "storage/query.h"
#include "tests/support/lone_host.h"
#include "tests/support/unit.h"

#define BLITZ ((struct time_control){.time = 5 * MINUTE})

#define WITCHES                                                                                              \
    "army Witches\npiece P Pawn: move forward 1\n"                                                           \
    "piece W Witch: move all 1; house Hex 30 \"Move a pawn\"\n"                                              \
    "piece K King: move all 1; leader\nfront PPPPPPPP\nback PPPWKPPP\n"

#define assert_refused(result, expected) assert_int_equal(code_of(result), expected)
#define assert_done(result) assert_int_equal(code_of(result), -1)

static int code_of(struct host_result result)
{
    return result.refusal.game ? (int)result.refusal.game->code : -1;
}

static const struct game_event *last_event(struct host_result result)
{
    assert_true(result.events.count > 0);
    return result.events.items[result.events.count - 1].game;
}

/* Every use case is given the game as it was stored, so one that fails to save is found out. */
static struct loaded_game *stored(struct host *host)
{
    struct loaded_game *loaded = loaded_game_read(
        host, only_cell(db_query(host->db, "SELECT MAX(number) FROM game", NULL, 0)).integer);
    assert_non_null(loaded);
    return loaded;
}

static struct actor *abroad(struct actor *actor)
{
    actor->venue = (struct venue){"console:abroad", "console:abroad", NULL};
    return actor;
}

static struct actor *to_act(struct host *host)
{
    return lone_actor(host, stored(host)->game.to_act == SEAT_A ? "ada" : "bo");
}

static void show_prompt(struct host *host)
{
    struct game_row *game = &stored(host)->game;
    host_prompt_shown(host, game, game->revision);
}

static struct challenge challenge_to(const char *variant)
{
    return (struct challenge){
        .variant = variant_find(variant), .first = FIRST_A, .control = BLITZ, .is_rated = true};
}

/* Between ada, who has White, and bo. With an invitation, bo plays from another community. */
static void begin(struct host *host, struct challenge challenge)
{
    assert_done(host_challenge(host, lone_actor(host, "ada"), challenge));
    struct actor *bo = lone_actor(host, "bo");
    bo->invitation = stored(host)->game.code;
    assert_done(host_accept(host, stored(host), bo->invitation ? abroad(bo) : bo, (struct army_choice){0}));
    if (stored(host)->game.stage == GAME_SET_UP)
        assert_done(host_ready(host, stored(host), lone_actor(host, "bo")));
    show_prompt(host);
}

static struct host_result move(struct host *host, const struct actor *actor, const char *step)
{
    struct turn_steps steps = {.count = 1};
    assert_true(step_parse(step, steps.items));
    return host_play_turn(host, stored(host), actor, &steps);
}

static struct turn_steps any_turn(struct game_state state)
{
    struct turn_steps turn = {0};
    do {
        struct steps legal = legal_steps(&state);
        turn.items[turn.count] = legal.items[(size_t)state.turns * 7 % legal.count];
        game_step_unchecked(&state, turn.items[turn.count++], NULL, NULL);
        free(legal.items);
    } while (game_mid_turn(&state));
    return turn;
}

static void assert_verifies(struct host *host)
{
    struct buffer proof = loaded_game_proof(host, stored(host)), report = {.arena = host_arena(host)};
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
    begin(host, challenge);
    struct host_result result;
    do {
        struct turn_steps turn = any_turn(stored(host)->state);
        assert_done(result = host_play_turn(host, stored(host), to_act(host), &turn));
        assert_int_equal(result.events.items[0].game->type, TURN_PLAYED);
        show_prompt(host);
    } while (last_event(result)->type == TURN_AWAITED);

    const struct loaded_game *ended = stored(host);
    assert_int_equal(last_event(result)->type, GAME_ENDED);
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
    assert_int_equal(stored(host)->game.revision, before->game.revision);
    assert_int_equal(stored(host)->game.last_part, before->game.last_part);
    assert_int_equal(stored(host)->draft.count, 0);
}

static void a_turn_must_be_legal_and_the_actors(void **state)
{
    struct host *host = *state;
    begin(host, challenge_to("dice"));
    const struct loaded_game *before = stored(host);
    struct turn_steps legal = any_turn(before->state), surplus = legal;
    surplus.items[surplus.count++] = legal.items[0];
    const struct actor *waiting = lone_actor(host, before->game.to_act == SEAT_A ? "bo" : "ada");
    struct actor *behind = to_act(host);
    behind->position_seen = "1";

    assert_changes_nothing(host, move(host, to_act(host), "a1h8"), REFUSED_ILLEGAL_TURN, before);
    assert_changes_nothing(host, host_play_turn(host, stored(host), to_act(host), &surplus),
                           REFUSED_ILLEGAL_TURN, before);
    assert_changes_nothing(host, host_play_turn(host, stored(host), to_act(host), &(struct turn_steps){0}),
                           REFUSED_ILLEGAL_TURN, before);
    assert_changes_nothing(host, host_play_turn(host, stored(host), waiting, &legal), REFUSED_NOT_YOUR_TURN,
                           before);
    assert_changes_nothing(host, host_play_turn(host, stored(host), lone_moderator(host, "cy"), &legal),
                           REFUSED_NOT_A_PLAYER, before);
    assert_changes_nothing(host, host_play_turn(host, stored(host), abroad(lone_actor(host, "cy")), &legal),
                           REFUSED_NOT_VISIBLE, before);
    assert_changes_nothing(host, host_play_turn(host, stored(host), behind, &legal), REFUSED_STALE_POSITION,
                           before);
    assert_done(host_play_turn(host, stored(host), to_act(host), &legal));
}

static void a_move_after_the_deadline_loses(void **state)
{
    struct host *host = *state;
    begin(host, challenge_to("dice"));
    for (int64_t lateness = 0; lateness <= 1; lateness++) {
        struct turn_steps turn = any_turn(stored(host)->state);
        struct actor *actor = to_act(host);
        int opponent = game_opponent(&stored(host)->state);
        actor->received = wait_deadline(&stored(host)->game) + lateness;
        struct host_result result = host_play_turn(host, stored(host), actor, &turn);
        assert_int_equal(code_of(result), lateness ? REFUSED_TOO_LATE : -1);
        assert_int_equal(last_event(result)->type, lateness ? GAME_ENDED : TURN_AWAITED);
        assert_int_equal(stored(host)->outcome.winner, lateness ? opponent : 0);
        show_prompt(host);
    }
    assert_int_equal(stored(host)->outcome.closing, CLOSED_TIME);
    assert_verifies(host);
}

static void a_clock_runs_only_from_its_prompt(void **state)
{
    struct host *host = *state;
    begin(host, challenge_to("standard"));
    assert_done(move(host, to_act(host), "e2e4"));
    struct game_row *game = &stored(host)->game;
    host_prompt_shown(host, game, game->revision - 1);
    assert_int_equal(lone_host_wait(host, PROMPT_GRACE - 1).count, 0);
    show_prompt(host);
    assert_int_equal(lone_host_wait(host, BLITZ.time - 1).count, 0);
    assert_int_equal(lone_host_wait(host, 1).items[0].game->why, WHY_NEVER_MOVED);
}

static void a_game_with_dice_has_no_takeback(void **state)
{
    struct host *host = *state;
    begin(host, challenge_to("dice"));
    struct turn_steps turn = any_turn(stored(host)->state);
    const struct actor *mover = to_act(host);
    assert_done(host_play_turn(host, stored(host), mover, &turn));
    const struct loaded_game *before = stored(host);
    assert_changes_nothing(host, host_ask_takeback(host, stored(host), mover), REFUSED_TAKEBACK_WITH_DICE,
                           before);
}

static void an_accept_must_be_newer_than_the_commitment(void **state)
{
    struct host *host = *state;
    struct actor *typed_ahead = lone_actor(host, "bo");
    lone_host_wait(host, 1);
    struct host_result made = host_challenge(host, lone_actor(host, "ada"), challenge_to("dice"));
    assert_int_equal(strlen(last_event(made)->commitment->commitment.hex), 2 * LINK_BYTES);
    const struct loaded_game *before = stored(host);
    assert_changes_nothing(host, host_accept(host, stored(host), typed_ahead, (struct army_choice){0}),
                           REFUSED_OLDER_THAN_COMMITMENT, before);
    assert_done(host_accept(host, stored(host), lone_actor(host, "bo"), (struct army_choice){0}));
}

static void an_invitation_takes_its_code(void **state)
{
    struct host *host = *state;
    struct challenge challenge = challenge_to("standard");
    challenge.is_invitation = true;
    assert_done(host_challenge(host, lone_actor(host, "ada"), challenge));
    struct actor *guest = abroad(lone_actor(host, "bo"));
    assert_refused(host_accept(host, stored(host), guest, (struct army_choice){0}), REFUSED_NOT_VISIBLE);
    guest->invitation = "aaaabbbbccccdddd";
    assert_refused(host_accept(host, stored(host), guest, (struct army_choice){0}), REFUSED_NOT_VISIBLE);
    guest->invitation = stored(host)->game.code;
    assert_done(host_accept(host, stored(host), guest, (struct army_choice){0}));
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
    assert_int_equal(last_event(host_challenge(host, lone_actor(host, "ada"), challenge))->why_unrated,
                     UNRATED_BY_SEAT);
    assert_done(host_ready(host, stored(host), lone_actor(host, "ada")));
    assert_done(move(host, lone_actor(host, "ada"), "e2e4"));
    struct actor *impostor = lone_actor(host, "cy");
    impostor->person = stored(host)->game.seats[SEAT_B].person;
    assert_refused(host_resign(host, stored(host), impostor), REFUSED_NOT_A_PLAYER);
    assert_int_equal(lone_host_run_jobs(host).items[0].game->type, TURN_PLAYED);
    assert_int_equal(stored(host)->state.turns, 2);
    assert_verifies(host);
}

static void begin_between_communities(struct host *host, struct challenge challenge)
{
    challenge.is_invitation = true;
    begin(host, challenge);
}

static struct host_result rule(struct host *host, enum seat side, struct ruling ruling)
{
    struct actor *moderator = lone_moderator(host, "mod");
    return host_adjudicate(host, stored(host), side == SEAT_B ? abroad(moderator) : moderator, ruling);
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
                assert_int_equal(last_event(rule(host, first, rulings[i]))->type,
                                 concedes ? GAME_ENDED : RULING_PROPOSED);
                if (concedes) continue;
                assert_refused(rule(host, first, rulings[i]), REFUSED_RULING_STANDS);
                assert_int_equal(last_event(rule(host, other_seat(first), rulings[j]))->type,
                                 ends ? GAME_ENDED : RULING_PROPOSED);
                assert_int_equal(stored(host)->outcome.winner, ends ? rulings[j].winner : 0);
            }
}

static void a_ruling_is_replaced_by_the_next_and_lapses_with_a_turn(void **state)
{
    struct host *host = *state;
    const struct ruling draw = {0}, no_result = {.is_void = true};
    begin_between_communities(host, challenge_to("standard"));
    rule(host, SEAT_A, draw);
    rule(host, SEAT_A, no_result);
    assert_int_equal(last_event(rule(host, SEAT_B, draw))->type, RULING_PROPOSED);
    assert_done(move(host, to_act(host), "e2e4"));
    assert_int_equal(last_event(host_abort(host, stored(host), abroad(lone_moderator(host, "mod"))))->type,
                     RULING_PROPOSED);
    assert_int_equal(last_event(rule(host, SEAT_A, no_result))->type, GAME_ENDED);
}

static struct host_result propose(struct host *host, const char *change)
{
    struct proposal proposal = {.count = 1};
    assert_true(house_change_parse(change, proposal.changes));
    return host_propose_house_ability(host, stored(host), lone_actor(host, "ada"), &proposal);
}

static struct challenge challenge_with_witches(void)
{
    struct challenge challenge = challenge_to("evolved");
    challenge.army = (struct army_choice){true, WITCHES};
    return challenge;
}

static void a_moderator_cannot_allow_their_own_sides_house_ability(void **state)
{
    struct host *host = *state;
    begin_between_communities(host, challenge_with_witches());
    assert_done(propose(host, "xe7"));
    assert_refused(host_answer_offer(host, stored(host), lone_moderator(host, "mod"), ALL_OFFERS, true),
                   REFUSED_OTHER_SIDES_TO_ALLOW);
    assert_refused(host_answer_offer(host, stored(host), abroad(lone_actor(host, "cy")), ALL_OFFERS, true),
                   REFUSED_NOT_A_PLAYER);
    assert_done(host_answer_offer(host, stored(host), abroad(lone_moderator(host, "mod")), ALL_OFFERS, true));
}

static void house_abilities_are_limited_and_the_record_verifies(void **state)
{
    struct host *host = *state;
    begin(host, challenge_with_witches());
    for (int i = 0; i < MOST_EDITS; i++) {
        assert_done(propose(host, i % 2 ? "a3a2" : "a2a3"));
        assert_done(host_answer_offer(host, stored(host), lone_actor(host, "bo"), OFFER_HOUSE, true));
    }
    assert_refused(propose(host, "a2a3"), REFUSED_TOO_MANY_EDITS);
    assert_done(move(host, to_act(host), "e2e3"));
    assert_refused(host_ask_takeback(host, stored(host), lone_actor(host, "ada")), REFUSED_TOO_MANY_EDITS);
    assert_verifies(host);
}

static void takebacks_count_toward_the_same_limit(void **state)
{
    struct host *host = *state;
    begin(host, challenge_to("standard"));
    QUERY(host->db, "UPDATE game SET edits = $1", as_integer(MOST_EDITS - 1));
    assert_done(move(host, to_act(host), "e2e4"));
    assert_done(host_ask_takeback(host, stored(host), lone_actor(host, "ada")));
    assert_done(host_ask_takeback(host, stored(host), lone_actor(host, "bo")));
    assert_done(move(host, to_act(host), "d2d4"));
    assert_refused(host_ask_takeback(host, stored(host), lone_actor(host, "ada")), REFUSED_TOO_MANY_EDITS);
    assert_verifies(host);
}

static void names_and_message_ids_cannot_swell_a_record(void **state)
{
    struct host *host = *state;
    char *long_text = memset(arena_allocate(host_arena(host), 100001, 1), 'x', 100000);
    struct actor *ada = lone_actor(host, "ada");
    ada->person.name = long_text;
    assert_done(host_challenge(host, ada, challenge_to("standard")));
    assert_done(host_accept(host, stored(host), lone_actor(host, "bo"), (struct army_choice){0}));
    assert_true(loaded_game_proof(host, stored(host)).length < 2000);
    ada->message = long_text;
    assert_int_equal(move(host, ada, "e2e4").events.count, 0);
    assert_int_not_equal(db_trouble(host->db), DB_FINE);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, lone_host_open, lone_host_close)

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
