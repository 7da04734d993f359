/* What is kept so that large hosts stay quick must give the same answers as reading everything would. */
#include <stdlib.h>

#include "daemon/host/people/erasure.h"
#include "daemon/host/people/ratings.h"
#include "storage/query.h"
#include "storage/tables/tournaments.h"
#include "tests/support/lone_game.h"

static int64_t new_tournament(struct db *db)
{
    struct tournament_row row = {.name = "Cup",
                                 .venue = {LONE_CHANNEL, LONE_CHANNEL, NULL},
                                 .organiser = {"console:org", "org"},
                                 .variant = "standard"};
    tournament_add(db, &row);
    return row.number;
}

static void assert_field_is_as_stored(struct db *db, int64_t tournament)
{
    struct entrants entrants = entrants_of(db, tournament);
    struct rows rows = QUERY(db, "SELECT * FROM entrant WHERE tournament = $1 AND number > 0 ORDER BY number",
                             as_integer(tournament));
    assert_int_equal(entrants.count, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        assert_int_equal(entrants.items[i].number, row_integer(row, "number"));
        assert_int_equal(entrants.items[i].rating, row_integer(row, "rating"));
        assert_string_equal(entrants.items[i].person, row_text(row, "person"));
        assert_string_equal(entrants.items[i].name,
                            row_text(row, "name") ? row_text(row, "name") : unnamed_person);
    }
    struct fixtures fixtures = fixtures_of(db, tournament);
    rows = QUERY(db, "SELECT * FROM fixture WHERE tournament = $1 ORDER BY number", as_integer(tournament));
    assert_int_equal(fixtures.count, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        assert_int_equal(fixtures.items[i].game, row_integer(row_of(rows, i), "game"));
        assert_int_equal(fixtures.items[i].round, row_integer(row_of(rows, i), "round"));
    }
}

static int below(unsigned *seed, int count)
{
    return rand_r(seed) % count;
}

static void change_field(struct db *db, int64_t tournament, unsigned *seed)
{
    struct rows people =
        QUERY(db, "SELECT person FROM entrant WHERE tournament = $1 ORDER BY number", as_integer(tournament));
    int index = below(seed, (int)people.count + 1), what = below(seed, 8);
    bool is_new = index == (int)people.count;
    const char *fresh = arena_format(db_arena(db), "console:%d", rand_r(seed));
    struct entrant entrant = {index + 1, is_new ? fresh : people.cells[index].text, fresh,
                              .rating = below(seed, 2000)};
    struct fixture fixture = {1 + below(seed, fixtures_counted(db, tournament) + 1), below(seed, 9),
                              .game = rand_r(seed)};
    if (what < 3)
        fixture_store(db, tournament, &fixture);
    else if (what < 6 || is_new)
        entrant_store(db, tournament, &entrant);
    else if (what == 6)
        entrant_drop(db, tournament, &entrant);
    else
        tournaments_forget_name(db, entrant.person);
}

static void a_kept_field_follows_changes_and_rollbacks(void **state)
{
    enum { TOURNAMENTS = 12 };
    struct db *db = ((struct host *)*state)->db;
    unsigned seed = 1;
    for (int i = 0; i < TOURNAMENTS; i++)
        assert_int_equal(new_tournament(db), i + 1);
    for (int part = 0; part < 600; part++) {
        db_begin_part(db);
        for (int steps = below(&seed, 6); steps > 0; steps--) {
            int64_t tournament = 1 + below(&seed, part % 2 ? 2 : TOURNAMENTS);
            if (below(&seed, 2)) change_field(db, tournament, &seed);
            if (below(&seed, 2)) assert_field_is_as_stored(db, tournament);
        }
        assert_int_equal(db_trouble(db), DB_FINE);
        if (below(&seed, 4) == 0) db_refuse(db, "so that it is undone");
        db_end_part(db);
    }
}

static void a_place_agrees_with_the_table(void **state)
{
    enum { PEOPLE = 60 };
    struct host *host = *state;
    unsigned seed = 1;
    for (int i = 0; i < 5 * PEOPLE; i++) {
        const char *id = arena_format(host_arena(host), "console:%d", below(&seed, PEOPLE));
        struct strength strength = {below(&seed, 40) * 4 - 60, below(&seed, 4) ? 200 : 60, 0.06};
        struct rating rating = {LONE_CHANNEL, "standard", {id, id}, strength, {.wins = 1}, host->date};
        (below(&seed, 6) ? rating_store : rating_drop)(host->db, &rating);
    }
    struct ratings ranked = ratings_ranked(host, LONE_CHANNEL, "standard", PEOPLE);
    assert_true(ranked.count > PEOPLE / 2);
    for (size_t i = 0; i < ranked.count; i++)
        assert_int_equal(place_in_ranking(host, LONE_CHANNEL, "standard", ranked.items[i].person.id).number,
                         i + 1);
}

static int64_t traces_of_ada(struct db *db)
{
    return only_cell(
               QUERY(db,
                     "SELECT (SELECT count(name) FROM seat WHERE person = $1) + (SELECT count(*) FROM "
                     "record_part "
                     "WHERE names = $1) + (SELECT count(*) FROM rated_result WHERE $1 IN (person, opponent))",
                     as_text("console:ada")))
        .integer;
}

static void many_games_are_forgotten_a_part_at_a_time(void **state)
{
    struct host *host = *state;
    for (int i = 0; i < 400; i++) {
        assert_done(host_challenge(host, lone_actor(host, "ada"), challenge_to("standard")));
        if (i % 100) assert_done(host_cancel_challenge(host, newest_game(host), lone_actor(host, "ada")));
        struct rated_result result = {.game = i + 1};
        rated_result_add(host->db, &(struct rating){LONE_CHANNEL, "standard", .person.id = "console:ada"},
                         "console:bo", &result);
        rated_result_add(host->db, &(struct rating){LONE_CHANNEL, "standard", .person.id = "console:bo"},
                         "console:ada", &result);
    }
    assert_int_equal(traces_of_ada(host->db), 1600);
    host_erase_person(host, "console:ada");
    assert_in_range(traces_of_ada(host->db), 1, 1599);
    lone_host_run_jobs(host);
    assert_int_equal(traces_of_ada(host->db), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_kept_field_follows_changes_and_rollbacks),
        TEST(a_place_agrees_with_the_table),
        TEST(many_games_are_forgotten_a_part_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
