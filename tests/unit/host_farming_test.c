/* Ways of farming a rating, and what the caps do to honest players. */
#include <math.h>
#include <stdlib.h>

#include "common/strings.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/rated_games.h"
#include "daemon/host/moderation/banning.h"
#include "daemon/host/moderation/voiding.h"
#include "daemon/host/people/erasure.h"
#include "daemon/host/people/glicko.h"
#include "daemon/host/people/rating_caps.h"
#include "daemon/host/tournaments/admin.h"
#include "daemon/host/tournaments/create.h"
#include "daemon/host/tournaments/entries.h"
#include "daemon/tournament/formats/formats.h"
#include "storage/query.h"
#include "tests/support/lone_game.h"

#define HOME LONE_CHANNEL
#define assert_near(value, expected, margin)                                                                 \
    assert_in_range(lround(value), (expected) - (margin), (expected) + (margin))

static struct actor *actor_in(struct host *host, const char *handle, const char *community)
{
    struct actor *actor = lone_actor(host, handle);
    actor->venue = (struct venue){community, community, NULL};
    return actor;
}

static double points_in(struct host *host, const char *handle, const char *community)
{
    return rating_now(host, community, variant_find("standard"), lone_actor(host, handle)->person.id)
        .strength.points;
}

static double points_of(struct host *host, const char *handle)
{
    return points_in(host, handle, HOME);
}

static const char *numbered(struct host *host, const char *stem, int number)
{
    return arena_format(host_arena(host), "%s%d", stem, number);
}

static void play_token_moves(struct host *host, const struct actor *white, const struct actor *black)
{
    assert_done(play_step(host, white, "e2e4"));
    assert_done(play_step(host, black, "e7e5"));
}

/* A whole game, by invitation. */
static void give_win(struct host *host, struct actor *winner, struct actor *loser, bool has_moves)
{
    struct challenge challenge = challenge_to("standard");
    challenge.is_invitation = true;
    assert_false(host_refused(host_challenge(host, winner, challenge)));
    loser->invitation = newest_game(host)->game.code;
    assert_false(host_refused(host_accept(host, newest_game(host), loser, (struct army_choice){0})));
    if (has_moves) play_token_moves(host, winner, loser);
    assert_done(host_resign(host, newest_game(host), loser));
}

static void beat(struct host *host, const char *winner, const char *loser)
{
    give_win(host, lone_actor(host, winner), lone_actor(host, loser), true);
}

static void forget(struct host *host, const char *handle)
{
    host_erase_person(host, lone_actor(host, handle)->person.id);
}

static void set_rating(struct host *host, const char *handle, const char *community, double points)
{
    rating_store(host->db, &(struct rating){community,
                                            "standard",
                                            lone_actor(host, handle)->person,
                                            {points, 60, 0.06},
                                            {.wins = 50},
                                            host->date});
}

static void games_without_a_move_give_nothing(void **state)
{
    struct host *host = *state;
    for (int i = 0; i < 40; i++) {
        give_win(host, lone_actor(host, "ada"), lone_actor(host, "alt"), false);
        assert_near(points_of(host, "alt"), 1338, 0);
        forget(host, "alt");
    }
    struct rating ada = rating_now(host, HOME, variant_find("standard"), "console:ada");
    assert_near(ada.strength.points, 1500, 0);
    assert_true(deviation_is_provisional(ada.strength.deviation));
}

static void one_account_gives_the_cap_whatever_it_forgets_and_wherever_it_plays_from(void **state)
{
    struct host *host = *state;
    for (int i = 0; i < 40; i++) {
        give_win(host, lone_actor(host, "ada"),
                 actor_in(host, "alt", i % 2 ? HOME : numbered(host, "console:c", i)), true);
        forget(host, "alt");
    }
    assert_near(points_of(host, "ada"), 1500 + MOST_FROM_ONE_OPPONENT, 0);
    assert_int_equal(db_query(host->db,
                              "SELECT 1 FROM rating_gain WHERE identity LIKE '%alt%' OR person LIKE '%alt%'",
                              NULL, 0)
                         .count,
                     0);
}

static void many_fresh_accounts_share_one_cap(void **state)
{
    struct host *host = *state;
    for (int i = 0; i < 40; i++)
        beat(host, "ada", numbered(host, "alt", i));
    assert_near(points_of(host, "ada"), 1500 + MOST_FROM_NEWCOMERS, 0);
}

static void accounts_that_have_fed_each_other_are_newcomers_for_a_week(void **state)
{
    struct host *host = *state;
    enum { RING = 6 };
    for (int i = 0; i < RING * RING; i++)
        if (i / RING != i % RING)
            beat(host, numbered(host, "alt", i / RING), numbered(host, "alt", i % RING));
    for (int i = 0; i < 5 * RING; i++)
        beat(host, "ada", numbered(host, "alt", i % RING));
    assert_near(points_of(host, "ada"), 1500 + MOST_FROM_NEWCOMERS, 0);
    lone_host_wait(host, 7 * DAY);
    beat(host, "ada", "alt0");
    assert_true(points_of(host, "ada") > 1501 + MOST_FROM_NEWCOMERS);
}

static void a_rating_from_elsewhere_is_worth_no_more_than_an_equal(void **state)
{
    struct host *host = *state;
    set_rating(host, "farmed", "console:own", 2208);
    set_rating(host, "equal", "console:own", 1500);
    give_win(host, lone_actor(host, "ada"), actor_in(host, "farmed", "console:own"), true);
    give_win(host, lone_actor(host, "bo"), actor_in(host, "equal", "console:own"), true);
    assert_near(points_of(host, "ada"), lround(points_of(host, "bo")), 0);
    /* Losing to a strong guest costs as little as it should. */
    give_win(host, actor_in(host, "farmed", "console:own"), lone_actor(host, "cy"), true);
    assert_near(points_of(host, "cy"), 1490, 10);
}

static void the_computer_gives_nothing(void **state)
{
    struct host *host = *state;
    struct challenge challenge = challenge_to("standard");
    challenge.computer_level = 1;
    assert_done(host_challenge(host, lone_actor(host, "ada"), challenge));
    assert_false(newest_game(host)->game.is_rated);
}

/* Plays the newest tournament's newest game, which the second account gives up. */
static void throw_pairing(struct host *host)
{
    const struct game_row *game = &newest_game(host)->game;
    assert_int_equal(game->stage, GAME_SET_UP);
    const char *white = game->seats[SEAT_A].person.name, *black = game->seats[SEAT_B].person.name;
    assert_done(host_ready(host, newest_game(host), lone_actor(host, white)));
    assert_done(host_ready(host, newest_game(host), lone_actor(host, black)));
    play_token_moves(host, lone_actor(host, white), lone_actor(host, black));
    assert_done(host_resign(host, newest_game(host), lone_actor(host, "alt")));
}

static void tournaments_and_arenas_count_towards_the_same_cap(void **state)
{
    struct host *host = *state;
    static const char *const formats[] = {"arena", "swiss", "roundrobin", "knockout", "arena", "swiss"};
    for (int i = 0; i < (int)COUNT_OF(formats); i++) {
        struct tournament_terms terms = {.name = numbered(host, "Cup ", i),
                                         .variant = variant_find("standard"),
                                         .control = BLITZ,
                                         .is_rated = true,
                                         .break_time = USUAL_BREAK};
        for (size_t j = 0; tournament_formats[j]; j++)
            if (same_text(tournament_format_names[j], formats[i])) terms.format = tournament_formats[j];
        assert_false(host_refused(host_create_tournament(host, lone_moderator(host, "org"), &terms)));
        for (int j = 0; j < 2; j++)
            assert_false(host_refused(host_join_tournament(loaded_tournament_read(host, i + 1),
                                                           lone_actor(host, j ? "alt" : "ada"),
                                                           (struct army_choice){0})));
        assert_false(host_refused(
            host_start_tournament(loaded_tournament_read(host, i + 1), lone_actor(host, "org"), 0)));
        lone_host_run_jobs(host);
        throw_pairing(host);
        forget(host, "alt");
    }
    assert_near(points_of(host, "ada"), 1500 + MOST_FROM_ONE_OPPONENT, 0);
}

static void voiding_takes_back_what_was_farmed_a_batch_at_a_time(void **state)
{
    struct host *host = *state;
    beat(host, "bo", "ada");
    for (int i = 0; i <= MOST_VOIDED_AT_ONCE; i++)
        beat(host, "ada", "alt");
    forget(host, "alt");
    struct void_order order = {.person = lone_actor(host, "alt")->person};
    struct voiding voiding;
    for (size_t i = 0; i < 2; i++) {
        assert_false(host_refused(host_void_games(host, lone_moderator(host, "mod"), order, &voiding)));
        assert_int_equal(voiding.voided, i == 0 ? MOST_VOIDED_AT_ONCE : 1);
    }
    assert_near(points_of(host, "ada"), 1338, 0);
    assert_int_equal(db_query(host->db,
                              "SELECT 1 FROM rating_gain WHERE identity NOT LIKE 'console:%' AND identity <> "
                              "'' AND ABS(points) > 0.01",
                              NULL, 0)
                         .count,
                     0);
}

static void only_a_communitys_moderators_can_ban_or_void(void **state)
{
    struct host *host = *state;
    struct actor *of_one_channel = lone_moderator(host, "mod");
    of_one_channel->moderates_only_channel = true;
    const struct actor *actors[] = {lone_actor(host, "ada"), of_one_channel};
    struct person bo = lone_actor(host, "bo")->person;
    for (size_t i = 0; i < COUNT_OF(actors); i++) {
        struct host_result results[] = {
            host_ban(host, actors[i], (struct ban_order){.person = bo}),
            host_unban(host, actors[i], &bo, NULL),
            host_void_games(host, actors[i], (struct void_order){.person = bo}, &(struct voiding){0})};
        for (size_t j = 0; j < COUNT_OF(results); j++)
            assert_true(results[j].refusal.person &&
                        results[j].refusal.person->code == REFUSED_FOR_MODERATORS);
    }
}

struct member {
    const char *handle, *community;
    double true_points;
    struct strength uncapped;
};

static void rate_result(struct host *host, struct loaded_game *loaded, struct member *pair[2],
                        bool first_wins)
{
    loaded->game.number++;
    loaded->outcome = (struct outcome){first_wins ? 1 : 2, CLOSED_RESIGNATION, ENDING_NONE};
    struct strength before[2] = {pair[0]->uncapped, pair[1]->uncapped};
    for (int i = 0; i < 2; i++) {
        const struct actor *actor = actor_in(host, pair[i]->handle, pair[i]->community);
        loaded->game.seats[i] =
            (struct game_seat){.person = actor->person, .venue = actor->venue, .marks = MARK_MOVED};
        pair[i]->uncapped =
            glicko_rate(before[i], &(struct encounter){before[1 - i], first_wins == (i == 0)}, 1);
    }
    game_rate(host, loaded);
}

/* Plays random pairs, an hour apart, with results as Elo's curve has them. Returns how far the worst rating
 * ends from what plain Glicko-2 makes of the same results. */
static long worst_drift(struct host *host, struct member *members, int count, int games)
{
    struct loaded_game *loaded = arena_allocate(host_arena(host), 1, sizeof *loaded);
    loaded->variant = variant_find("standard");
    unsigned short seed[3] = {1, 2, 3};
    for (int i = 0; i < count; i++)
        members[i].uncapped = NEWCOMER_STRENGTH;
    for (int game = 0; game < games; game++) {
        long first = nrand48(seed) % count, second = (first + 1 + nrand48(seed) % (count - 1)) % count;
        struct member *pair[2] = {&members[first], &members[second]};
        double chance = 1 / (1 + pow(10, (pair[1]->true_points - pair[0]->true_points) / 400));
        rate_result(host, loaded, pair, erand48(seed) < chance);
        host->date += HOUR;
    }
    double worst = 0;
    for (int i = 0; i < count; i++)
        worst = fmax(worst, fabs(points_in(host, members[i].handle, members[i].community) -
                                 members[i].uncapped.points));
    print_message("%d players, %d games: the worst rating is %.0f from plain Glicko-2\n", count, games,
                  worst);
    return lround(worst);
}

/* About one deviation of a settled rating. */
enum { SOUND = 60 };

static void two_friends_keep_sound_ratings(void **state)
{
    struct member friends[] = {{"ada", HOME, .true_points = 1650}, {"bo", HOME, .true_points = 1350}};
    assert_in_range(worst_drift(*state, friends, 2, 300), 0, SOUND);
}

static void two_friends_in_different_communities_keep_sound_ratings(void **state)
{
    struct member friends[] = {{"ada", HOME, .true_points = 1600},
                               {"bo", "console:abroad", .true_points = 1400}};
    assert_in_range(worst_drift(*state, friends, 2, 300), 0, SOUND);
}

static void a_club_keeps_sound_ratings(void **state)
{
    struct member club[9];
    for (int i = 0; i < (int)COUNT_OF(club); i++)
        club[i] = (struct member){numbered(*state, "p", i), HOME, .true_points = 1100 + 100 * i};
    assert_in_range(worst_drift(*state, club, (int)COUNT_OF(club), 4000), 0, SOUND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(games_without_a_move_give_nothing),
        TEST(one_account_gives_the_cap_whatever_it_forgets_and_wherever_it_plays_from),
        TEST(many_fresh_accounts_share_one_cap),
        TEST(accounts_that_have_fed_each_other_are_newcomers_for_a_week),
        TEST(a_rating_from_elsewhere_is_worth_no_more_than_an_equal),
        TEST(the_computer_gives_nothing),
        TEST(tournaments_and_arenas_count_towards_the_same_cap),
        TEST(voiding_takes_back_what_was_farmed_a_batch_at_a_time),
        TEST(only_a_communitys_moderators_can_ban_or_void),
        TEST(two_friends_keep_sound_ratings),
        TEST(two_friends_in_different_communities_keep_sound_ratings),
        TEST(a_club_keeps_sound_ratings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
