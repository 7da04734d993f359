/* Reviews, through the host alone. */
#include "common/seat_ids.h"
#include "daemon/host/games/reviews.h"
#include "storage/query.h"
#include "tests/support/lone_game.h"

#define MATE_IN_ONE "6k1/5ppp/7r/8/8/8/5PPP/R5K1 w - - 0 1"

static struct challenge from_the_mate(void)
{
    struct challenge challenge = challenge_to("standard");
    challenge.fen = MATE_IN_ONE;
    return challenge;
}

static void play_a_game(struct host *host)
{
    begin_game(host, from_the_mate());
    assert_done(play_step(host, lone_actor(host, "ada"), "a1a8"));
}

static struct host_result ask(struct host *host, const char *handle)
{
    return host_ask_review(host, newest_game(host), lone_actor(host, handle), (struct bytes){0});
}

static enum game_event_type outcome_of_jobs(struct host *host)
{
    return last_game_event((struct host_result){.events = lone_host_run_jobs(host)})->type;
}

static void a_game_is_reviewed_once_and_a_person_gets_one_at_a_time(void **state)
{
    struct host *host = *state;
    play_a_game(host);
    assert_int_equal(last_game_event(ask(host, "ada"))->type, REVIEW_BEGUN);
    assert_refused(ask(host, "bo"), REFUSED_REVIEW_PENDING);
    play_a_game(host);
    assert_refused(ask(host, "ada"), REFUSED_OTHER_REVIEW_PENDING);
    assert_done(ask(host, "bo"));
    assert_int_equal(outcome_of_jobs(host), REVIEW_MADE);
    assert_int_equal(last_game_event(ask(host, "cy"))->type, REVIEW_MADE);
    assert_false(job_exists(host->db, REVIEW_JOB, newest_game(host)->game.number));
    assert_refused(
        host_ask_review(host, newest_game(host), abroad(lone_actor(host, "cy")), (struct bytes){0}),
        REFUSED_NOT_VISIBLE);
}

static void a_stored_record_that_does_not_verify_is_not_reviewed(void **state)
{
    struct host *host = *state;
    play_a_game(host);
    QUERY(host->db, "UPDATE record_part SET lines = replace(lines, $1, $2)", as_text("5PPP"), as_text("6PP"));
    assert_done(ask(host, "ada"));
    assert_int_equal(outcome_of_jobs(host), REVIEW_FAILED);
}

static void a_review_that_is_damaged_or_by_an_older_judge_is_made_again(void **state)
{
    struct host *host = *state;
    play_a_game(host);
    assert_done(ask(host, "ada"));
    QUERY(host->db, "UPDATE review SET version = $1", as_integer(0));
    assert_int_equal(outcome_of_jobs(host), REVIEW_MADE);
    QUERY(host->db, "UPDATE review SET version = $1", as_integer(0));
    assert_int_equal(last_game_event(ask(host, "ada"))->type, REVIEW_BEGUN);
    assert_int_equal(outcome_of_jobs(host), REVIEW_MADE);
    QUERY(host->db, "UPDATE review SET turns = $1", as_bytes((struct bytes){(const uint8_t *)"bad", 3}));
    assert_int_equal(last_game_event(ask(host, "ada"))->type, REVIEW_FAILED);
    assert_done(ask(host, "ada"));
    assert_int_equal(outcome_of_jobs(host), REVIEW_MADE);
}

/* Anyone could be one of a crowd, wherever they ask from. */
static void the_position_of_a_crowd_is_guarded_everywhere(void **state)
{
    struct host *host = *state;
    struct challenge challenge = from_the_mate();
    challenge.opponent = (struct person){0};
    challenge.computer_level = 5;
    challenge.is_rated = false;
    begin_game(host, from_the_mate());
    assert_done(host_challenge(host, abroad(lone_actor(host, "cy")), challenge));
    QUERY(host->db, "UPDATE seat SET person = $1 WHERE person = $2", as_text(CROWD_ID_PREFIX LONE_CHANNEL),
          as_text(lone_actor(host, "ada")->person.id));
    assert_refused(host_challenge(host, abroad(lone_actor(host, "cy")), challenge), REFUSED_POSITION_IN_PLAY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_game_is_reviewed_once_and_a_person_gets_one_at_a_time),
        TEST(a_stored_record_that_does_not_verify_is_not_reviewed),
        TEST(a_review_that_is_damaged_or_by_an_older_judge_is_made_again),
        TEST(the_position_of_a_crowd_is_guarded_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
