/* The rule for clocks, in virtual time: the host and a real network clock, among honest players, flooders,
 * players on other servers, and outages. The simulation keeps its own account of what each turn should cost.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "daemon/engine/clock/network_clock.h"
#include "daemon/host/games/challenges.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/turns.h"
#include "daemon/text/narration/step_lists.h"
#include "tests/support/lone_host.h"
#include "tests/support/unit.h"

/* The manual's figures, and not the host's own constants. */
#define GRACE (10 * SECOND)
#define MOST_LAG (2 * SECOND)
#define PROBE_GAP (5 * SECOND)

#define TICK 100
#define SPAN (90 * MINUTE)
#define CONTROL ((struct time_control){.time = 2 * MINUTE, .increment = 2 * SECOND})

enum { TABLES = 10 };
enum habit { HONEST, FLOODS, SILENCES, LAGS, LIES_ABOUT_LAG, HABITS };

/* These times are `uptime`, which leaves outages out. */
struct table_in_play {
    int64_t number, revision;
    int64_t shown_at, clock_starts, sent_at, arrives_at;
    int64_t time_left, claimed_lag;
    int64_t outages_before; /* how many had ended a probe's gap before the turn began */
    bool is_shared;
};

static struct simulation {
    struct host *host;
    unsigned seed;
    struct network_clock clock;
    int64_t steady, uptime;
    int64_t outage_ends, outages, last_recovery;
    struct table_in_play tables[TABLES];
    int turns, exact_turns, flags, referrals;
} world;

static int64_t random_span(int64_t least, int64_t most)
{
    return least + rand_r(&world.seed) % ((most - least) / TICK + 1) * TICK;
}

static int64_t read_clock(void *context, const char *network)
{
    (void)context, (void)network;
    return network_clock_read(&world.clock, world.steady);
}

static struct actor *player(const struct table_in_play *table, enum seat seat)
{
    struct actor *actor =
        lone_actor(world.host, arena_format(host_arena(world.host), "p%td-%d", table - world.tables, seat));
    if (seat == SEAT_B && !table->is_shared)
        actor->venue = (struct venue){"console:abroad", "console:abroad", NULL};
    return actor;
}

static enum habit habit_of(const struct table_in_play *table, enum seat seat)
{
    return (enum habit)((table - world.tables + 2 * (ptrdiff_t)seat) % HABITS);
}

static void plan_turn(struct table_in_play *table, const struct game_row *game)
{
    enum habit habit = habit_of(table, game->to_act);
    int64_t delay = habit == FLOODS     ? random_span(SECOND, 100 * SECOND)
                    : habit == SILENCES ? DAY
                                        : random_span(TICK, 3 * SECOND);
    int64_t lag = habit == LAGS ? random_span(0, 2 * MOST_LAG) : 0;
    table->revision = game->revision;
    table->time_left = game->seats[game->to_act].time_left;
    table->shown_at = world.uptime + delay;
    table->clock_starts = world.uptime + (delay < GRACE ? delay : GRACE);
    /* Whoever holds up their own prompt has read the opponent's move, and thinks meanwhile. */
    table->sent_at = (delay < GRACE ? table->shown_at : world.uptime) + random_span(TICK, 40 * SECOND);
    table->arrives_at = table->sent_at + lag;
    table->claimed_lag = habit == LIES_ABOUT_LAG ? HOUR : lag;
    table->outages_before = world.outages - (world.uptime - world.last_recovery <= PROBE_GAP);
}

static void begin_game(struct table_in_play *table)
{
    struct host *host = world.host;
    table->is_shared = rand_r(&world.seed) % 2;
    struct challenge challenge = {
        .variant = variant_find("standard"), .first = FIRST_A, .control = CONTROL, .is_invitation = true};
    const struct game_row *made =
        &host_challenge(host, player(table, SEAT_A), challenge).events.items[0].game->loaded->game;
    struct actor *guest = player(table, SEAT_B);
    guest->invitation = made->code;
    table->number = made->number;
    struct loaded_game *loaded = loaded_game_read(host, table->number);
    assert_false(host_refused(host_accept(host, loaded, guest, (struct army_choice){0})));
    plan_turn(table, &loaded->game);
}

/* What the rule says that the turn costs, if it stops at that moment. */
static int64_t due_cost(const struct table_in_play *table, int64_t stops)
{
    return stops > table->clock_starts ? stops - table->clock_starts : 0;
}

static int64_t forgiven_lag(const struct table_in_play *table)
{
    return table->claimed_lag < MOST_LAG ? table->claimed_lag : MOST_LAG;
}

/* An outage is given back from the last probe before it. */
static int64_t most_given_back(const struct table_in_play *table)
{
    return (world.outages - table->outages_before) * PROBE_GAP;
}

static void check_flag(struct table_in_play *table, const struct game_row *game)
{
    bool was_shown = table->shown_at <= world.uptime;
    int64_t stops = table->arrives_at - forgiven_lag(table);
    assert_true(due_cost(table, stops > world.uptime ? world.uptime : stops) >= table->time_left);
    assert_int_equal(game->wait == WAIT_FOR_MODERATOR, table->is_shared && !was_shown);
    assert_int_equal(game->winner,
                     game->wait == WAIT_FOR_MODERATOR ? 0 : player_of_seat(game, other_seat(game->to_act)));
    ++*(game->winner ? &world.flags : &world.referrals);
    begin_game(table);
}

static void play_turn(struct table_in_play *table)
{
    struct loaded_game *loaded = loaded_game_read(world.host, table->number);
    enum seat seat = loaded->game.to_act;
    struct steps legal = legal_steps(&loaded->state);
    struct turn_steps turn = {{legal.items[(size_t)rand_r(&world.seed) % legal.count]}, 1};
    free(legal.items);
    struct actor *actor = player(table, seat);
    actor->lag = table->claimed_lag;
    if (habit_of(table, seat) >= LAGS) actor->written = world.host->date;
    if (host_refused(host_play_turn(world.host, loaded, actor, &turn))) {
        check_flag(table, &loaded->game);
        return;
    }
    int64_t charged = table->time_left + CONTROL.increment - loaded->game.seats[seat].time_left;
    int64_t due = due_cost(table, table->arrives_at - forgiven_lag(table));
    if (charged > due || charged < due - most_given_back(table) || charged > table->time_left)
        fail_msg("habit %d was charged %" PRId64 " ms for %" PRId64, habit_of(table, seat), charged, due);
    world.turns++;
    world.exact_turns += charged == due;
    if (game_is_open(&loaded->game))
        plan_turn(table, &loaded->game);
    else
        begin_game(table);
}

static void ring_timers(void)
{
    struct db *db = world.host->db;
    for (struct timer timer; timer_claim(db, "console", world.clock.reading, &timer);) {
        timer_cancel(db, timer.kind, timer.subject);
        struct host_events events = host_deadline_due(world.host, &timer).events;
        for (struct table_in_play *it = world.tables; it < world.tables + TABLES; it++)
            if (events.count > 0 && it->number == timer.subject)
                check_flag(it, &events.items[0].game->loaded->game);
    }
}

/* The engine's part: it asks the network to catch up, and only a success moves the clock on. */
static void probe(bool is_up)
{
    world.clock.first_due = timer_next_due(world.host->db, "console", world.clock.reading);
    if (world.clock.is_running && network_clock_ask_at(&world.clock) > world.steady) return;
    world.clock.asked_at = world.steady;
    if (!is_up) {
        world.clock.is_running = false;
        return;
    }
    network_clock_catch_up(&world.clock, world.steady);
    ring_timers();
}

static void tick(void)
{
    world.steady += TICK;
    world.host->date += TICK;
    if (world.steady < world.outage_ends) {
        probe(false);
        return;
    }
    world.uptime += TICK;
    for (struct table_in_play *it = world.tables; it < world.tables + TABLES; it++) {
        if (it->shown_at == world.uptime)
            host_prompt_shown(world.host, &loaded_game_read(world.host, it->number)->game, it->revision);
        if (it->arrives_at == world.uptime) play_turn(it);
        assert_true(due_cost(it, world.uptime) <=
                    it->time_left + MOST_LAG + SECOND + most_given_back(it) + TICK);
    }
    probe(true);
    /* Nothing tells of an outage but the next probe. */
    if (rand_r(&world.seed) % (3 * MINUTE / TICK) == 0) {
        world.outage_ends = world.steady + random_span(PROBE_GAP + SECOND, 3 * MINUTE);
        world.outages++;
        world.last_recovery = world.uptime;
    }
}

static void simulate(struct host *host, unsigned seed)
{
    world = (struct simulation){.host = host, .seed = seed, .steady = HOUR, .last_recovery = -HOUR};
    host->read_clock = read_clock;
    network_clock_catch_up(&world.clock, world.steady);
    for (struct table_in_play *it = world.tables; it < world.tables + TABLES; it++)
        begin_game(it);
    for (; world.uptime < SPAN; arena_free(host_arena(host)))
        tick();
    print_message("seed %u: %d turns, %d of them charged exactly; %d flags, %d referrals, %" PRId64
                  " outages\n",
                  seed, world.turns, world.exact_turns, world.flags, world.referrals, world.outages);
    assert_true(world.exact_turns > world.turns / 2 && world.flags > 10 && world.referrals > 0 &&
                world.outages > 10);
}

static void each_player_is_charged_their_own_thinking_time(void **state)
{
    static unsigned seed;
    simulate(*state, ++seed);
}

int main(void)
{
    const struct CMUnitTest test = cmocka_unit_test_setup_teardown(
        each_player_is_charged_their_own_thinking_time, lone_host_open, lone_host_close);
    const struct CMUnitTest tests[] = {test, test, test};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
