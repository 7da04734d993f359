/* What the host refuses in a tournament, whatever front end asks. */
#include <string.h>

#include "daemon/host/tournaments/permissions.h"
#include "daemon/tournament/record/limits.h"
#include "storage/tables/people.h"
#include "tests/support/lone_tournament.h"

#define ARMY(more)                                                                                           \
    "army Few\npiece K King: leader; move cardinal 1" more                                                   \
    "\npiece P Pawn: move forward 1\nfront PPPPPPPP\nback PPPPKPPP\n"

static struct actor *elsewhere(struct actor *actor, bool is_direct)
{
    actor->venue.channel = actor->venue.community = "console:other";
    actor->is_direct = is_direct;
    return actor;
}

static void only_organisers_create_and_only_in_a_channel(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("swiss");
    assert_refused(host_create_tournament(host, lone_actor(host, "ada"), &terms), TOURNAMENT_NEEDS_ORGANISER);
    assert_refused(host_create_tournament(host, elsewhere(lone_moderator(host, "ada"), true), &terms),
                   TOURNAMENT_NEEDS_CHANNEL);
    preference_store(host->db, LONE_CHANNEL, "organisers", "everyone");
    assert_done(host_create_tournament(host, lone_actor(host, "ada"), &terms));
}

/* Tries the usual terms with that change. A tournament that is created is cancelled again. */
#define assert_terms(format, change, reason)                                                                 \
    do {                                                                                                     \
        struct tournament_terms terms = usual_terms(format);                                                 \
        change;                                                                                              \
        assert_refused(create(host, terms), reason);                                                         \
        if ((reason) == TOURNAMENT_ALLOWS) host_cancel_tournament(newest(host), lone_actor(host, "org"));    \
    } while (0)

static void names_are_checked(void **state)
{
    struct host *host = *state;
    assert_terms("swiss", terms.name = "é234567890123456789012345678901234567890", TOURNAMENT_ALLOWS);
    assert_terms("swiss", terms.name = "12345678901234567890123456789012345678901", TERMS_NAME_TOO_LONG);
    static const char *const unclear[] = {"", "=2", "a <@1>", "a \"b\""};
    for (size_t i = 0; i < COUNT_OF(unclear); i++)
        assert_terms("swiss", terms.name = unclear[i], TERMS_NAME_UNCLEAR);
    for (int i = 0; i < MOST_TOURNAMENTS_AT_ONCE; i++) {
        struct tournament_terms terms = usual_terms("swiss");
        terms.name = arena_format(host_arena(host), "Été %d", i);
        assert_done(create(host, terms));
    }
    assert_terms("swiss", terms.name = "éTÉ 3", TERMS_NAME_TAKEN);
    assert_terms("swiss", terms.name = "Winter", TERMS_CHANNEL_FULL);
}

static void times_are_checked(void **state)
{
    struct host *host = *state;
    assert_terms("swiss", terms.control.time = 0, TERMS_NEED_CLOCK);
    assert_terms("swiss", terms.control.time = SECOND, TERMS_OUT_OF_RANGE);
    assert_terms("swiss", terms.break_time = -1, TERMS_BREAK_TOO_LONG);
    assert_terms("swiss", terms.break_time = LONGEST_BREAK + 1, TERMS_BREAK_TOO_LONG);
    assert_terms("swiss", terms.break_time = LONGEST_BREAK, TOURNAMENT_ALLOWS);
    assert_terms("swiss", terms.starts = host->date, TERMS_START_IS_PAST);
    assert_terms("swiss", terms.starts = host->date + FARTHEST_START + 1, TERMS_START_TOO_FAR);
    assert_terms("swiss", terms.starts = host->date + FARTHEST_START, TOURNAMENT_ALLOWS);
    assert_events(host, lone_host_wait(host, FARTHEST_START), "");
}

static void the_field_and_the_game_are_checked(void **state)
{
    struct host *host = *state;
    const struct time_control daily = {DAY, 0, true};
    const struct variant *evolved = variant_find("evolved");
    assert_terms("swiss", terms.plays_together = true, TERMS_CANNOT_PLAY_TOGETHER);
    assert_terms("roundrobin", terms.plays_together = true, TERMS_TOGETHER_NEEDS_TURN_CLOCK);
    assert_terms("knockout", terms.rounds = 2, TERMS_ROUNDS_ARE_FIXED);
    assert_terms("roundrobin", terms.most_players = 40, TOURNAMENT_ALLOWS);
    assert_terms("roundrobin", terms.most_players = 41, TERMS_TOO_MANY_PLAYERS);
    assert_terms("roundrobin", (terms.most_players = 21, terms.plays_together = true, terms.control = daily),
                 TERMS_TOO_MANY_PLAYERS);
    assert_terms("swiss", terms.most_players = 1, TERMS_OUT_OF_RANGE);
    assert_terms("swiss", terms.rounds = -1, TERMS_OUT_OF_RANGE);
    assert_terms("swiss", (terms.most_players = 2, terms.rounds = 1), TOURNAMENT_ALLOWS);
    assert_terms("swiss", (terms.most_players = 2, terms.rounds = 2), TERMS_TOO_MANY_ROUNDS);
    assert_terms("swiss", terms.army_price = 300, TERMS_PRICE_WITHOUT_ARMIES);
    assert_terms("swiss", (terms.variant = evolved, terms.army_price = -1), TERMS_OUT_OF_RANGE);
    assert_terms("swiss", (terms.variant = evolved, terms.army_price = HIGHEST_ARMY_PRICE + 1),
                 TERMS_OUT_OF_RANGE);
    assert_terms("swiss", (terms.variant = evolved, terms.army_price = HIGHEST_ARMY_PRICE),
                 TOURNAMENT_ALLOWS);
    assert_non_null(strstr(verified_record(host), "\nnote price 100000\n"));
    preference_store(host->db, LONE_CHANNEL, "games", "dice");
    assert_terms("swiss", terms.is_rated = true, TERMS_GAME_NOT_ALLOWED);
}

/* Every use case that changes a tournament, by that actor. */
static void assert_all_refused(struct host *host, const struct actor *actor, enum tournament_reason reason)
{
    const struct person *p2 = &lone_actor(host, "p2")->person;
    enum tournament_reason as_arbiter = reason == TOURNAMENT_NEEDS_MANAGER ? ARBITER_NEEDED : reason;
    assert_refused(host_start_tournament(newest(host), actor, 0), reason);
    assert_refused(host_cancel_tournament(newest(host), actor), reason);
    assert_refused(host_remove_entrant(newest(host), actor, p2, NULL), as_arbiter);
    assert_refused(host_remove_entrant(newest(host), actor, &lone_actor(host, "nobody")->person, NULL),
                   as_arbiter);
    assert_refused(host_readmit_entrant(newest(host), actor, p2, NULL), as_arbiter);
    if (reason == TOURNAMENT_NEEDS_MANAGER) return;
    assert_refused(host_join_tournament(newest(host), actor, (struct army_choice){true, NULL}), reason);
    assert_refused(host_leave_tournament(newest(host), actor), reason);
}

static void no_power_reaches_in_from_another_channel(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("swiss"), 4);
    play(host, 1, FIXTURE_DRAWN);
    assert_all_refused(host, elsewhere(lone_moderator(host, "org"), false), TOURNAMENT_IS_ELSEWHERE);
    assert_all_refused(host, elsewhere(lone_moderator(host, "p1"), false), TOURNAMENT_IS_ELSEWHERE);
    assert_all_refused(host, elsewhere(lone_moderator(host, "stranger"), true), TOURNAMENT_IS_ELSEWHERE);
    assert_refused(
        host_correct_result(newest(host), elsewhere(lone_moderator(host, "org"), false), 1, FIXTURE_VOID),
        TOURNAMENT_IS_ELSEWHERE);
    assert_int_equal(tournaments_in_sight(host, elsewhere(lone_actor(host, "p1"), false)).count, 0);

    /* An entrant sees it from their direct chat, but moderating that chat counts for nothing. */
    const struct actor *direct = elsewhere(lone_moderator(host, "p1"), true);
    assert_int_equal(tournaments_in_sight(host, direct).count, 1);
    assert_all_refused(host, direct, TOURNAMENT_NEEDS_MANAGER);
    assert_refused(host_correct_result(newest(host), direct, 1, FIXTURE_VOID), TOURNAMENT_NEEDS_MODERATOR);
    assert_refused(host_correct_result(newest(host), direct, 99, FIXTURE_VOID), TOURNAMENT_NEEDS_MODERATOR);
    assert_done(host_leave_tournament(newest(host), direct));
}

static void its_creator_and_moderators_manage_it_until_it_is_over(void **state)
{
    struct host *host = *state;
    open_with(host, usual_terms("swiss"), 2);
    assert_all_refused(host, lone_actor(host, "p1"), TOURNAMENT_NEEDS_MANAGER);
    assert_done(host_cancel_tournament(newest(host), lone_moderator(host, "mod")));
    assert_all_refused(host, lone_moderator(host, "p1"), TOURNAMENT_IS_OVER);
    verified_record(host);
}

static void a_start_needs_a_field_that_can_play_its_rounds(void **state)
{
    struct host *host = *state;
    open_with(host, usual_terms("swiss"), 1);
    assert_refused(start(host, 0), START_TOO_FEW_PLAYERS);
    assert_done(join(host, "p2"));
    assert_refused(start(host, 2), START_TOO_MANY_ROUNDS);
    assert_refused(start(host, -1), TERMS_OUT_OF_RANGE);
    assert_done(start(host, 1));
    assert_refused(start(host, 1), START_HAS_HAPPENED);
    struct tournament_terms terms = usual_terms("knockout");
    terms.name = "Other";
    open_with(host, terms, 2);
    assert_refused(start(host, 1), START_ROUNDS_ARE_FIXED);
}

static struct actor *sent_at(struct actor *actor, int64_t date)
{
    actor->sent = date;
    return actor;
}

static void a_message_older_than_the_commitment_cannot_seed_the_lots(void **state)
{
    struct host *host = *state;
    const struct army_choice none = {0};
    int64_t before = host->date - 1;
    struct tournament_terms terms = usual_terms("swiss");
    open_with(host, terms, 1);
    assert_done(host_join_tournament(newest(host), sent_at(lone_actor(host, "p2"), before), none));
    assert_refused(host_start_tournament(newest(host), sent_at(lone_actor(host, "org"), before), 0),
                   START_BEFORE_COMMITMENT);
    const struct actor *starter = lone_actor(host, "org");
    assert_done(host_start_tournament(newest(host), starter, 0));
    assert_done(join(host, "late"));
    assert_string_equal(newest(host)->row.seed, starter->message);

    /* Once some time has passed, an early date means only that the network's clock is slow. */
    terms.name = "Later";
    open_with(host, terms, 2);
    lone_host_wait(host, 10 * SECOND);
    assert_refused(host_start_tournament(newest(host), sent_at(lone_actor(host, "org"), before), 0),
                   START_BEFORE_COMMITMENT);
    lone_host_wait(host, 1);
    assert_done(host_start_tournament(newest(host), sent_at(lone_actor(host, "org"), before), 0));
    terms.name = "Undated";
    open_with(host, terms, 2);
    assert_done(host_start_tournament(newest(host), sent_at(lone_actor(host, "org"), 0), 0));
}

static void entries_before_the_start(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("knockout");
    terms.most_players = 3;
    open_with(host, terms, 3);
    assert_refused(join(host, "p1"), ENTRY_IS_IN_ALREADY);
    assert_refused(join(host, "p4"), ENTRY_FIELD_FULL);
    assert_refused(leave(host, "p4"), ENTRY_ACTOR_NOT_IN);
    assert_refused(remove_player(host, "p4"), ENTRY_PERSON_NOT_IN);
    assert_refused(readmit(host, "p1"), ENTRY_PERSON_NOT_BARRED);
    const struct tournament_state *left =
        &event_in(remove_player(host, "p1").events, ENTRANT_REMOVED)->tournament->state;
    assert_int_equal(left->entrant_count, 2);
    assert_string_equal(left->entrants[1].name, "p3");
    assert_int_equal(left->entrants[1].number, 2);
    assert_refused(join(host, "p1"), ENTRY_IS_BARRED);
    assert_done(readmit(host, "p1"));
    assert_events(host, join(host, "p1").events, "joined");
    assert_done(start(host, 0));
    verified_record(host);
}

static void entries_after_the_start(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("knockout"), 4);
    assert_refused(join(host, "late"), ENTRY_TOO_LATE);
    const char *winner = player_of(host, 1, SEAT_A), *loser = player_of(host, 1, SEAT_B);
    play(host, 1, FIXTURE_WHITE_WON);
    assert_refused(join(host, loser), ENTRY_IS_ELIMINATED);
    assert_done(remove_player(host, loser));
    assert_refused(join(host, loser), ENTRY_IS_BARRED);
    assert_refused(remove_player(host, loser), ENTRY_PERSON_NOT_IN);
    assert_refused(leave(host, loser), ENTRY_ACTOR_NOT_IN);
    assert_done(leave(host, winner));
    assert_events(host, join(host, winner).events, "returned");
    verified_record(host);

    struct tournament_terms terms = usual_terms("swiss");
    terms.name = "Short";
    start_with(host, terms, 2);
    assert_refused(join(host, "late"), ENTRY_NO_GAME_LEFT);
}

static void those_who_have_left_still_count_towards_the_largest_field(void **state)
{
    struct host *host = *state;
    open_with(host, usual_terms("swiss"), 2);
    assert_done(start(host, 1));
    for (int number = 3; number < MOST_ENTRANTS; number++)
        entrant_store(host->db, 1,
                      &(struct entrant){number, arena_format(host_arena(host), "console:%d", number),
                                        .presence = LEFT});
    assert_done(join(host, "last"));
    assert_refused(join(host, "surplus"), ENTRY_FIELD_FULL);
    assert_done(join(host, "3"));
}

static struct host_result join_with(struct host *host, const char *handle, const char *army)
{
    return host_join_tournament(newest(host), lone_actor(host, handle), (struct army_choice){true, army});
}

static void armies_are_checked(void **state)
{
    struct host *host = *state;
    struct tournament_terms terms = usual_terms("swiss");
    open_with(host, terms, 0);
    assert_refused(join_with(host, "ada", NULL), ENTRY_TAKES_NO_ARMY);
    assert_null(event_in(join(host, "ada").events, ENTRANT_JOINED)->army);

    terms.name = "Armies";
    terms.variant = variant_find("evolved");
    open_with(host, terms, 3);
    assert_refused(join_with(host, "p1", "nonsense"), ENTRY_ARMY_UNREADABLE);
    assert_refused(join_with(host, "p1", ARMY("; house Wish 0 \"anything\"")), ENTRY_ARMY_HAS_HOUSE_ABILITY);
    assert_events(host, join_with(host, "p1", ARMY("")).events, "army");
    assert_refused(join(host, "p1"), ENTRY_IS_IN_ALREADY);
    assert_done(start(host, 0));
    assert_done(leave(host, "p1"));
    assert_refused(join_with(host, "p1", NULL), ENTRY_ARMY_IS_FIXED);
    assert_string_equal(event_in(join(host, "p1").events, ENTRANT_RETURNED)->army->name, "Few");

    terms.name = "Cheap";
    terms.army_price = ARMY_STANDARD_PRICE - 1;
    open_with(host, terms, 0);
    assert_refused(join(host, "ada"), ENTRY_ARMY_TOO_DEAR);
}

static struct host_result correct_as(struct host *host, const char *handle, enum fixture_result result)
{
    return host_correct_result(newest(host), lone_moderator(host, handle), 1, result);
}

static void corrections_are_checked(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("swiss"), 5);
    assert_refused(correct(host, 1, FIXTURE_DRAWN), CORRECTION_OF_OPEN_GAME);
    play(host, 1, FIXTURE_WHITE_WON);
    assert_refused(host_correct_result(newest(host), lone_actor(host, "org"), 1, FIXTURE_DRAWN),
                   TOURNAMENT_NEEDS_MODERATOR);
    static const int not_games[] = {0, 3 /* the bye */, 4};
    for (size_t i = 0; i < COUNT_OF(not_games); i++)
        assert_refused(correct(host, not_games[i], FIXTURE_DRAWN), CORRECTION_OF_NO_GAME);
    assert_refused(correct(host, 1, FIXTURE_PENDING), CORRECTION_OF_NO_GAME);
    assert_refused(correct(host, 1, FIXTURE_BYE), CORRECTION_OF_NO_GAME);
    assert_refused(correct(host, 1, FIXTURE_WHITE_WON), CORRECTION_CHANGES_NOTHING);

    const char *white = player_of(host, 1, SEAT_A), *black = player_of(host, 1, SEAT_B);
    assert_refused(correct_as(host, black, FIXTURE_DRAWN), ARBITER_PLAYS);
    assert_refused(correct_as(host, "p5", FIXTURE_DRAWN), ARBITER_PLAYS);
    assert_refused(correct_as(host, white, FIXTURE_BLACK_WON), ARBITER_PLAYS);
    assert_done(correct_as(host, "mod", FIXTURE_BLACK_WON));
    assert_int_equal(fixture_numbered(host, 1).result, FIXTURE_BLACK_WON);
    verified_record(host);
}

static void comebacks_are_limited_for_each_entrant_and_leaving_never_is(void **state)
{
    struct host *host = *state;
    open_with(host, usual_terms("swiss"), 12);
    /* Before the start they write no lines. */
    for (int i = 0; i <= MOST_COMEBACKS; i++) {
        assert_done(leave(host, "p1"));
        assert_done(join(host, "p1"));
    }
    assert_done(start(host, 0));
    for (int i = 1; i <= MOST_COMEBACKS; i++) {
        assert_done(leave(host, "p1"));
        assert_done(join(host, "p1"));
        assert_done(remove_player(host, "p2"));
        assert_refused(readmit(host, "p2"),
                       i < MOST_COMEBACKS ? TOURNAMENT_ALLOWS : ENTRY_TOO_MANY_COMEBACKS);
    }
    assert_done(leave(host, "p1"));
    assert_refused(join(host, "p1"), ENTRY_TOO_MANY_COMEBACKS);
    assert_done(leave(host, "p12"));
    assert_done(join(host, "p12"));
    verified_record(host);
}

static void add_to_record(struct host *host, const char *lines)
{
    struct loaded_tournament *tournament = newest(host);
    buffer_add_text(&tournament->lines, lines);
    loaded_tournament_save(tournament);
}

static void corrections_are_limited(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("swiss"), 2);
    play(host, 1, FIXTURE_DRAWN);
    struct buffer lines = {.arena = host_arena(host)};
    for (int i = 1; i < MOST_CORRECTIONS; i++)
        buffer_add_text(&lines, "correct 1 void console:org\n");
    add_to_record(host, lines.data);
    assert_done(correct(host, 1, FIXTURE_WHITE_WON));
    assert_refused(correct(host, 1, FIXTURE_DRAWN), CORRECTION_ONE_TOO_MANY);
    verified_record(host);
}

static void a_full_record_takes_only_the_lines_that_are_owed(void **state)
{
    struct host *host = *state;
    start_with(host, usual_terms("swiss"), 4);
    play(host, 1, FIXTURE_DRAWN);
    assert_done(leave(host, "p1"));
    int missing = RECORD_ROOM - (int)strlen(tournament_record(newest(host))) - (int)strlen("note x \n");
    add_to_record(host, arena_format(host_arena(host), "note x %0*d\n", missing, 0));
    assert_refused(join(host, "p1"), TOURNAMENT_RECORD_IS_FULL);
    assert_refused(correct(host, 1, FIXTURE_VOID), TOURNAMENT_RECORD_IS_FULL);
    assert_done(join(host, "late"));
    assert_done(leave(host, "p2"));
    verified_record(host);
}

static void an_id_is_limited_as_the_record_spells_it(void **state)
{
    struct host *host = *state;
    int longest = LONGEST_ENTRANT_ID - (int)strlen("console:");
    open_with(host, usual_terms("swiss"), 0);
    assert_done(join(host, arena_format(host_arena(host), "%0*d", longest, 0)));
    assert_refused(join(host, arena_format(host_arena(host), "%0*d%%", longest - 2, 0)), ENTRY_ID_TOO_LONG);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(only_organisers_create_and_only_in_a_channel),
        HOST_TEST(names_are_checked),
        HOST_TEST(times_are_checked),
        HOST_TEST(the_field_and_the_game_are_checked),
        HOST_TEST(no_power_reaches_in_from_another_channel),
        HOST_TEST(its_creator_and_moderators_manage_it_until_it_is_over),
        HOST_TEST(a_start_needs_a_field_that_can_play_its_rounds),
        HOST_TEST(a_message_older_than_the_commitment_cannot_seed_the_lots),
        HOST_TEST(entries_before_the_start),
        HOST_TEST(entries_after_the_start),
        HOST_TEST(those_who_have_left_still_count_towards_the_largest_field),
        HOST_TEST(armies_are_checked),
        HOST_TEST(corrections_are_checked),
        HOST_TEST(comebacks_are_limited_for_each_entrant_and_leaving_never_is),
        HOST_TEST(corrections_are_limited),
        HOST_TEST(a_full_record_takes_only_the_lines_that_are_owed),
        HOST_TEST(an_id_is_limited_as_the_record_spells_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
