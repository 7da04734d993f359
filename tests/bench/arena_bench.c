/* An arena of 1,000 on a host with no front end, for 45 minutes of simulated time. Games last 2 to 8 minutes.
 * It measures the waits between games, and the processor time of pairing and of results, early and late. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/strings.h"
#include "daemon/host/games/offers.h"
#include "daemon/tournament/scorecards.h"
#include "tests/support/lone_tournament.h"

enum { PLAYERS = 1000, SECONDS = 45 * 60, SHORTEST_GAME = 120, LONGEST_GAME = 480 };
enum { WAIT_GOAL_SECONDS = 5, PAIRING_GOAL_MS = 50 };

struct samples {
    double values[2 * MOST_TIMED_PAIRINGS];
    size_t count;
};

static struct samples waits, results, batches;
static int game_ends[MOST_TIMED_PAIRINGS + 1], free_since[PLAYERS + 1];
static int64_t games;
static uint32_t seed = 1;

static int below(int limit)
{
    seed = seed * 1664525 + 1013904223;
    return (int)(seed >> 8) % limit;
}

static double processor_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void add_sample(struct samples *samples, double value)
{
    samples->values[samples->count++] = value;
}

static int by_size(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Of the samples from the fifth `first` up to the fifth `last`, which it sorts. */
static double percentile(struct samples *samples, size_t first, size_t last, size_t percent)
{
    double *values = samples->values + samples->count * first / 5;
    size_t count = samples->count * last / 5 - samples->count * first / 5;
    qsort(values, count, sizeof *values, by_size);
    return values[(count - 1) * percent / 100];
}

static int *free_since_of(const struct game_seat *seat)
{
    int64_t number = 0;
    assert_true(read_integer(seat->person.name + 1, 1, PLAYERS, &number));
    return &free_since[number];
}

static void begin_games(struct host *host, struct host_events events, int second)
{
    for (const struct host_event *event = events.items; event < events.items + events.count; event++) {
        for (size_t i = 0; event->tournament && i < event->tournament->games.count; i++) {
            const struct game_row *game = &event->tournament->games.items[i].loaded->game;
            for (const struct game_seat *seat = game->seats; seat < game->seats + 2; seat++) {
                if (*free_since_of(seat)) add_sample(&waits, second - *free_since_of(seat));
                assert_false(host_refused(host_ready(host, loaded_game_read(host, game->number),
                                                     lone_actor(host, seat->person.name))));
            }
            game_ends[games = game->number] = second + SHORTEST_GAME + below(LONGEST_GAME - SHORTEST_GAME);
        }
    }
}

static void end_game(struct host *host, int64_t number, int second)
{
    struct loaded_game *loaded = loaded_game_read(host, number);
    const struct game_seat *seats = loaded->game.seats;
    *free_since_of(&seats[SEAT_A]) = *free_since_of(&seats[SEAT_B]) = second;
    double began = processor_ms();
    assert_false(host_refused(host_resign(host, loaded, lone_actor(host, seats[below(2)].person.name))));
    add_sample(&results, processor_ms() - began);
}

static void play_through(struct host *host)
{
    for (int second = 1; second < SECONDS; second++) {
        int64_t before = games;
        double began = processor_ms();
        struct host_events events = lone_host_wait(host, SECOND);
        double spent = processor_ms() - began;
        begin_games(host, events, second);
        if (games > before && second > 1) add_sample(&batches, spent);
        for (int64_t number = 1; number <= games; number++)
            if (game_ends[number] == second) end_game(host, number, second);
        arena_free(host_arena(host));
    }
}

static int widest_colour_gap(const struct tournament_state *state)
{
    struct scorecard *cards = scorecards_of(state);
    int widest = 0;
    for (int i = 1; i <= state->entrant_count; i++)
        if (abs(cards[i].colour_balance) > widest) widest = abs(cards[i].colour_balance);
    free(cards);
    return widest;
}

int main(void)
{
    void *lone = NULL;
    if (lone_host_open(&lone) != 0) return 1;
    struct host *host = lone;
    struct tournament_terms terms = usual_terms("arena");
    option_set_number(host_arena(host), &terms.options, DURATION_OPTION, SECONDS * SECOND);
    open_with(host, terms, PLAYERS);
    double began = processor_ms();
    struct host_result started = start(host, 0);
    double starting = processor_ms() - began;
    begin_games(host, started.events, 0);
    play_through(host);
    began = processor_ms();
    assert_done(leave(host, "p1"));
    double leaving = processor_ms() - began;
    assert_done(join(host, "p1"));
    printf("In the last second, pausing: %.1f ms; returning: %.1f ms\n", leaving,
           processor_ms() - began - leaving);
    lone_host_wait(host, SECOND);

    printf("%d games; widest gap between a player's Whites and Blacks: %d\n", (int)games,
           widest_colour_gap(&newest(host)->state));
    double young = percentile(&results, 0, 1, 50), old = percentile(&results, 4, 5, 50);
    printf("A result, median of the first and last fifth: %.2f ms, %.2f ms (goal: under twice)\n", young,
           old);
    printf("Pairing a batch and setting up its games, the same: %.1f ms, %.1f ms\n",
           percentile(&batches, 0, 1, 50), percentile(&batches, 4, 5, 50));
    double slowest = percentile(&batches, 0, 5, 100), wait = percentile(&waits, 0, 5, 50);
    printf("The slowest batch: %.1f ms; the start, pairing all: %.1f ms (goal %d ms)\n", slowest, starting,
           PAIRING_GOAL_MS);
    printf("Wait between games: median %.0f s (goal under %d s), longest %.0f s\n", wait, WAIT_GOAL_SECONDS,
           percentile(&waits, 0, 5, 100));
    began = processor_ms();
    verified_record(host);
    printf("Verifying its record: %.0f ms\n", processor_ms() - began);
    lone_host_close(&lone);
    return old < 2 * young && wait < WAIT_GOAL_SECONDS && slowest < PAIRING_GOAL_MS &&
                   starting < PAIRING_GOAL_MS
               ? 0
               : 1;
}
