#include "tests/support/lone_game.h"

#include <stdlib.h>

#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/house.h"
#include "daemon/host/games/turns.h"
#include "daemon/text/narration/step_lists.h"
#include "rules/notation/notation.h"
#include "storage/query.h"

const struct game_event *last_game_event(struct host_result result)
{
    assert_true(result.events.count > 0);
    return result.events.items[result.events.count - 1].game;
}

struct loaded_game *newest_game(struct host *host)
{
    struct loaded_game *loaded = loaded_game_read(
        host, only_cell(db_query(host->db, "SELECT MAX(number) FROM game", NULL, 0)).integer);
    assert_non_null(loaded);
    return loaded;
}

struct actor *abroad(struct actor *actor)
{
    actor->venue = (struct venue){"console:abroad", "console:abroad", NULL};
    return actor;
}

struct actor *player_to_act(struct host *host)
{
    return lone_actor(host, newest_game(host)->game.to_act == SEAT_A ? "ada" : "bo");
}

void show_prompt(struct host *host)
{
    struct game_row *game = &newest_game(host)->game;
    host_prompt_shown(host, game, game->revision);
}

struct challenge challenge_to(const char *variant)
{
    return (struct challenge){
        .variant = variant_find(variant), .first = FIRST_A, .control = BLITZ, .is_rated = true};
}

void begin_game(struct host *host, struct challenge challenge)
{
    assert_done(host_challenge(host, lone_actor(host, "ada"), challenge));
    struct actor *bo = lone_actor(host, "bo");
    bo->invitation = newest_game(host)->game.code;
    assert_done(
        host_accept(host, newest_game(host), bo->invitation ? abroad(bo) : bo, (struct army_choice){0}));
    if (newest_game(host)->game.stage == GAME_SET_UP)
        assert_done(host_ready(host, newest_game(host), lone_actor(host, "bo")));
    show_prompt(host);
}

struct host_result play_step(struct host *host, const struct actor *actor, const char *step)
{
    struct turn_steps steps = {.count = 1};
    assert_true(step_parse(step, steps.items));
    return host_play_turn(host, newest_game(host), actor, &steps);
}

struct turn_steps any_turn(struct game_state state)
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

struct host_result propose_change(struct host *host, const char *change)
{
    struct proposal proposal = {.count = 1};
    assert_true(house_change_parse(change, proposal.changes));
    return host_propose_house_ability(host, newest_game(host), lone_actor(host, "ada"), &proposal);
}

struct challenge challenge_with_witches(void)
{
    struct challenge challenge = challenge_to("evolved");
    challenge.army = (struct army_choice){true, WITCHES};
    return challenge;
}

void begin_between_communities(struct host *host, struct challenge challenge)
{
    challenge.is_invitation = true;
    begin_game(host, challenge);
}
