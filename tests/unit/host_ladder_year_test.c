/* A year of a 50-player ladder, against a model of its rules that shares no code with the host. After each
 * step the two must have the same order, and must agree on every challenge. LADDER_SEEDS plays more years. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/host/community/ladder.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/turns.h"
#include "daemon/host/games/vacations.h"
#include "daemon/host/people/blocks.h"
#include "tests/support/lone_game.h"

/* Times are hours since the ladder opened. */
enum { PLAYERS = 50, A_DAY = 24, A_WEEK = 7 * A_DAY, A_YEAR = 365 * A_DAY, STEP = 6 };

struct player {
    char handle[8];
    int keenness; /* the chance in a hundred of acting at a step */
    int idle, away_until, may_challenge, may_defend;
    int met[PLAYERS]; /* when they may meet each other player again */

    /* Their own challenge. */
    int64_t game;
    int defender, unanswered_for;
    bool is_accepted;
};

static struct {
    struct player players[PLAYERS];
    int order[PLAYERS], count, now;
    unsigned short random[3];
    struct {
        int challenges, refusals, wins, holds, declined, ignored, sunk, dropped, vacations, past_blocks, left;
    } seen;
} model;

static int roll(int sides)
{
    return (int)(nrand48(model.random) % sides);
}

static struct actor *as(struct host *host, int player)
{
    return lone_actor(host, model.players[player].handle);
}

static int player_of(const char *id)
{
    return (int)strtol(id + strlen("console:p"), NULL, 10);
}

static int place_of(int player)
{
    for (int place = 0; place < model.count; place++)
        if (model.order[place] == player) return place;
    return -1;
}

static bool is_away(int player)
{
    return model.players[player].away_until > model.now;
}

static int challenger_of(int player)
{
    for (int other = 0; other < PLAYERS; other++)
        if (model.players[other].game && model.players[other].defender == player) return other;
    return -1;
}

static void swap_with_next(int place)
{
    int upper = model.order[place];
    model.order[place] = model.order[place + 1];
    model.order[place + 1] = upper;
}

static void drop(int player)
{
    for (int place = place_of(player); place < model.count - 1; place++)
        swap_with_next(place);
    model.count--;
}

static bool may_challenge(int one, int other)
{
    const struct player *challenger = &model.players[one], *defender = &model.players[other];
    int from = place_of(one), to = place_of(other), between = 0;
    for (int place = to + 1; place < from; place++)
        between += !is_away(model.order[place]);
    return to >= 0 && to < from && between < 3 && !is_away(one) && !is_away(other) && !challenger->game &&
           challenger_of(other) < 0 && challenger_of(one) != other &&
           model.now >= challenger->may_challenge && model.now >= defender->may_defend &&
           model.now >= challenger->met[other];
}

enum fate { BEATEN, FORFEITED, HELD, WITHDRAWN };

static void settle(int one, enum fate ending)
{
    struct player *challenger = &model.players[one], *defender = &model.players[challenger->defender];
    bool climbs = ending == BEATEN || ending == FORFEITED;
    challenger->game = 0;
    challenger->may_challenge = model.now + (climbs ? 0 : A_DAY);
    defender->may_defend = model.now + (ending == WITHDRAWN ? 1 : 2 * A_DAY);
    challenger->met[challenger->defender] = defender->met[one] = model.now + A_WEEK;
    if (ending != WITHDRAWN) challenger->idle = 0;
    if (ending == BEATEN || ending == HELD) defender->idle = 0;
    while (climbs && place_of(one) > place_of(challenger->defender))
        swap_with_next(place_of(one) - 1);
}

static bool is_idle(int player, int days)
{
    const struct player *it = &model.players[player];
    return it->idle >= days * A_DAY && !is_away(player) && !it->game && challenger_of(player) < 0;
}

static void end_week(void)
{
    if (model.count > 1) model.players[model.order[0]].idle = 0;
    for (int player = 0; player < PLAYERS; player++) {
        if (place_of(player) < 0 || !is_idle(player, 90)) continue;
        drop(player);
        model.seen.dropped++;
    }
    for (int place = model.count - 2; place >= 0; place--) {
        if (!is_idle(model.order[place], 14) || is_idle(model.order[place + 1], 14)) continue;
        swap_with_next(place);
        model.seen.sunk++;
    }
}

/* Takes from the host only how each game ended, and shows each prompt as a channel would. */
static void absorb(struct host *host, struct host_events events)
{
    for (size_t i = 0; i < events.count; i++) {
        const struct game_event *event = events.items[i].game;
        if (!event || !event->loaded) continue;
        struct game_row game = event->loaded->game;
        int one = player_of(game.seats[SEAT_A].person.id);
        if (event->type == CHALLENGE_MADE || event->type == TURN_AWAITED)
            host_prompt_shown(host, &game, game.revision);
        if (event->type != GAME_ENDED || model.players[one].game != game.number) continue;
        assert_int_not_equal(game.winner, 0);
        bool has_won = seat_of_player(&game, game.winner) == SEAT_A;
        ++*(has_won ? &model.seen.wins : &model.seen.holds);
        settle(one, has_won ? BEATEN : HELD);
    }
}

static void must(struct host *host, struct host_result result)
{
    assert_false(host_refused(result));
    absorb(host, result.events);
}

static void pass_hours(struct host *host, int hours)
{
    for (int hour = 0; hour < hours; hour++, model.now++)
        for (int player = 0; player < PLAYERS; player++) {
            struct player *it = &model.players[player];
            it->idle += !is_away(player);
            it->unanswered_for += it->game && !it->is_accepted && !is_away(it->defender);
        }
    struct host_events events = lone_host_wait(host, hours * HOUR);
    /* One at a time, since the order of two results can matter. */
    for (size_t i = 0; i < events.count; i++) {
        const struct game_event *event = events.items[i].game;
        absorb(host, (struct host_events){&events.items[i], 1});
        if (!event || event->type != CHALLENGE_CLOSED) continue;
        int one = player_of(event->loaded->game.seats[SEAT_A].person.id);
        assert_int_equal(model.players[one].unanswered_for, 3 * A_DAY);
        settle(one, FORFEITED);
        model.seen.ignored++;
    }
    for (const struct player *it = model.players; it < model.players + PLAYERS; it++)
        assert_true(!it->game || it->is_accepted || it->unanswered_for < 3 * A_DAY);
}

static void join(struct host *host, int player)
{
    must(host, host_ladder_join(host, as(host, player)));
    model.order[model.count++] = player;
    model.players[player].idle = 0;
}

static void leave(struct host *host, int player)
{
    int challenger = challenger_of(player);
    if (challenger >= 0) settle(challenger, FORFEITED);
    if (model.players[player].game) settle(player, WITHDRAWN);
    must(host, host_ladder_leave(host, as(host, player)));
    drop(player);
    model.seen.left++;
}

static void try_challenge(struct host *host, int one)
{
    int place = place_of(one) + 1 - roll(7);
    if (place < 0 || place >= model.count) return;
    int other = model.order[place];
    const struct person *defender = &as(host, other)->person;
    struct host_result result = host_ladder_challenge(host, as(host, one), defender, (struct army_choice){0});
    assert_int_equal(!result.refusal.community, may_challenge(one, other));
    assert_null(result.refusal.game);
    model.seen.refusals += host_refused(result);
    /* A refusal of the person is the wait that their no-shows have earned. */
    if (host_refused(result)) return;
    struct player *it = &model.players[one];
    it->game = result.events.items[0].game->loaded->game.number;
    it->defender = other;
    it->unanswered_for = 0;
    it->is_accepted = false;
    model.seen.challenges++;
    model.seen.past_blocks += has_blocked(host, defender->id, as(host, one)->person.id);
    absorb(host, result.events);
}

/* `one` is the game's challenger, and `player` either side. */
static void attend_to_game(struct host *host, int one, int player)
{
    struct player *it = &model.players[one];
    struct loaded_game *loaded = loaded_game_read(host, it->game);
    if (!it->is_accepted && player == one) {
        if (roll(40) > 0) return;
        must(host, host_cancel_challenge(host, loaded, as(host, one)));
        settle(one, WITHDRAWN);
    } else if (!it->is_accepted && roll(10) == 0) {
        must(host,
             (roll(2) ? host_decline_challenge : host_cancel_challenge)(host, loaded, as(host, player)));
        settle(one, FORFEITED);
        model.seen.declined++;
    } else if (!it->is_accepted) {
        it->is_accepted = true;
        must(host, host_accept(host, loaded, as(host, player), (struct army_choice){0}));
    } else if (roll(6) == 0) {
        must(host, host_resign(host, loaded, as(host, player)));
    } else if (loaded->game.to_act == (player == one ? SEAT_A : SEAT_B) && loaded->state.turns < 6) {
        struct turn_steps turn = any_turn(loaded->state);
        must(host, host_play_turn(host, loaded, as(host, player), &turn));
    }
}

static void change_vacation(struct host *host, int player)
{
    int days = is_away(player) ? 0 : 1 + roll(12);
    struct host_result result = days ? host_take_vacation(host, as(host, player), days * DAY)
                                     : host_end_vacation(host, as(host, player));
    if (host_refused(result)) return; /* the allowance is spent */
    model.players[player].away_until = model.now + days * A_DAY;
    model.seen.vacations += days > 0;
}

static void act(struct host *host, int player)
{
    if (place_of(player) < 0) {
        if (roll(30) == 0) join(host, player);
        return;
    }
    int challenger = challenger_of(player);
    if (roll(is_away(player) ? 20 : 120) == 0) change_vacation(host, player);
    if (challenger >= 0 && !is_away(player)) attend_to_game(host, challenger, player);
    if (model.players[player].game && !is_away(player)) attend_to_game(host, player, player);
    if (roll(3) == 0) try_challenge(host, player);
    if (roll(600) == 0) leave(host, player);
}

static void compare(struct host *host)
{
    assert_int_equal(db_trouble(host->db), DB_FINE);
    struct rungs rungs = rungs_of(host->db, ladder_in_channel(host->db, LONE_CHANNEL));
    assert_int_equal(rungs.count, model.count);
    for (int place = 0; place < model.count; place++)
        assert_int_equal(player_of(rungs.items[place].person.id), model.order[place]);
    arena_free(host_arena(host));
}

static void play_year(struct host *host, unsigned short seed)
{
    memset(&model, 0, sizeof model);
    model.random[1] = seed;
    for (int player = 0; player < PLAYERS; player++) {
        snprintf(model.players[player].handle, sizeof model.players->handle, "p%u", (uint8_t)player);
        model.players[player].keenness = (const int[]){50, 0, 35, 5, 25}[player % 5];
        join(host, player);
    }
    for (int other = 1; other < PLAYERS; other++)
        must(host, host_block(host, as(host, 0), &as(host, other)->person));
    /* People act an hour after the week turns, so no deadline of theirs falls on that moment. */
    while (model.now < A_YEAR) {
        pass_hours(host, 1);
        for (int player = 0; player < PLAYERS; player++)
            if (roll(100) < model.players[player].keenness) act(host, player);
        pass_hours(host, STEP - 1);
        if (model.now % A_WEEK == 0) end_week();
        compare(host);
    }
    print_message(
        "seed %d: %d challenges (%d past a block), %d refused; %d won, %d held, %d declined, %d ignored; "
        "%d vacations, %d sinkings, %d dropped, %d left\n",
        seed, model.seen.challenges, model.seen.past_blocks, model.seen.refusals, model.seen.wins,
        model.seen.holds, model.seen.declined, model.seen.ignored, model.seen.vacations, model.seen.sunk,
        model.seen.dropped, model.seen.left);
    assert_true(model.seen.wins && model.seen.holds && model.seen.declined && model.seen.ignored &&
                model.seen.vacations && model.seen.sunk && model.seen.dropped && model.seen.left &&
                model.seen.past_blocks);
    /* Old games are let go: at most two weeks' are kept. */
    assert_true((int)ladder_games_of(host->db, ladder_in_channel(host->db, LONE_CHANNEL)).count <
                4 * PLAYERS);
}

static void the_host_agrees_with_the_model_for_a_year(void **state)
{
    const char *asked = getenv("LADDER_SEEDS");
    for (long seed = 1; seed <= (asked ? strtol(asked, NULL, 10) : 1); seed++) {
        assert_int_equal(lone_host_close(state) | lone_host_open(state), 0);
        play_year(*state, (unsigned short)seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_host_agrees_with_the_model_for_a_year)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
