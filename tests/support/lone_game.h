/* Games on a lone host. Each function works on the newest game. */
#pragma once

#include "daemon/host/games/challenges.h"
#include "daemon/host/games/events.h"
#include "daemon/host/games/refusals.h"
#include "tests/support/lone_host.h"
#include "tests/support/unit.h"

#define TEST(name) cmocka_unit_test_setup_teardown(name, lone_host_open, lone_host_close)

#define BLITZ ((struct time_control){.time = 5 * MINUTE})

#define WITCHES                                                                                              \
    "army Witches\npiece P Pawn: move forward 1\n"                                                           \
    "piece W Witch: move all 1; house Hex 30 \"Move a pawn\"\n"                                              \
    "piece K King: move all 1; leader\nfront PPPPPPPP\nback PPPWKPPP\n"

#define assert_refused(result, expected) assert_int_equal(game_refusal_of(result), expected)
#define assert_done(result) assert_int_equal(game_refusal_of(result), -1)

const struct game_event *last_game_event(struct host_result result);
/* Every use case is given the game as it was stored, so one that fails to save is found out. */
struct loaded_game *newest_game(struct host *host);
struct actor *abroad(struct actor *actor);
struct actor *player_to_act(struct host *host);
void show_prompt(struct host *host);
struct challenge challenge_to(const char *variant);
/* Between ada, who has White, and bo. With an invitation, bo plays from another community. */
void begin_game(struct host *host, struct challenge challenge);
struct host_result play_step(struct host *host, const struct actor *actor, const char *step);
struct turn_steps any_turn(struct game_state state);
struct host_result propose_change(struct host *host, const char *change);
struct challenge challenge_with_witches(void);
void begin_between_communities(struct host *host, struct challenge challenge);
