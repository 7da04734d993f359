/* Steps and assertions for tests that run a tournament on a lone host. Each acts on the newest tournament,
 * which it reads afresh, as every piece of work does. */
#pragma once

#include "daemon/host/tournaments/admin.h"
#include "daemon/host/tournaments/create.h"
#include "daemon/host/tournaments/entries.h"
#include "daemon/host/tournaments/events.h"
#include "tests/support/lone_host.h"
#include "tests/support/unit.h"

#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, lone_host_open, lone_host_close)

#define assert_done(result) assert_int_equal(reason_of(result), TOURNAMENT_ALLOWS)
#define assert_refused(result, reason) assert_int_equal(reason_of(result), reason)
/* A refusal must come with no events. */
enum tournament_reason reason_of(struct host_result result);

/* The tournament's events by name, and "game" for each of a game's, with spaces between. */
const char *names_of(struct host *host, struct host_events events);
#define assert_events(host, events, names) assert_string_equal(names_of(host, events), names)
/* The first of that type, which must be there. */
const struct tournament_event *event_in(struct host_events events, enum tournament_event_type type);

/* "Cup": standard chess at 10+5, with the usual break. */
struct tournament_terms usual_terms(const char *format);
/* As the moderator `org`. */
struct host_result create(struct host *host, struct tournament_terms terms);
struct loaded_tournament *newest(struct host *host);
/* Tells the host that the last notice for a lot was posted, as console:notice-N. */
struct host_events deliver_notice(struct host *host);
struct host_result join(struct host *host, const char *handle);
struct host_result leave(struct host *host, const char *handle);
struct host_result remove_player(struct host *host, const char *handle);
struct host_result readmit(struct host *host, const char *handle);
struct host_result start(struct host *host, int rounds);
struct host_result correct(struct host *host, int fixture, enum fixture_result result);

/* Creates it, and enters p1, p2 and so on. Their ratings fall in that order. */
void open_with(struct host *host, struct tournament_terms terms, int players);
/* The same, and starts it and pairs its first round. */
void start_with(struct host *host, struct tournament_terms terms, int players);

struct fixture fixture_numbered(struct host *host, int number);
struct loaded_game *game_of(struct host *host, int fixture);
/* The handle of White (seat a) or Black. */
const char *player_of(struct host *host, int fixture, enum seat seat);
void say_ready(struct host *host, int fixture, enum seat seat);
/* Both say ready, and then one resigns or they agree a draw. Returns the events of the last step. */
struct host_events play(struct host *host, int fixture, enum fixture_result result);

/* Asserts that the signed record verifies, and returns it. */
const char *verified_record(struct host *host);
