#include "daemon/tournament/formats/round_robin.h"

#include "common/sentence.h"
#include "daemon/tournament/rounds.h"

/* Into 1 to `modulus`. */
static int reduce(int number, int modulus)
{
    return (number - 1 + modulus) % modulus + 1;
}

static struct board_pair seat(int first, int second, bool first_is_white)
{
    return first_is_white ? (struct board_pair){first, second} : (struct board_pair){second, first};
}

int berger_pair(int players, int round, struct board_pair *boards)
{
    int cycle = rounds_to_meet_all(players);
    int half = (cycle + 1) / 2;
    bool as_tabled = (round - 1) / cycle % 2 == 0;
    round = reduce(round, cycle);
    int pivot = reduce(1 + (round - 1) * half, cycle);

    int count = 0;
    if (players % 2 == 0) boards[count++] = seat(pivot, players, (round % 2 == 1) == as_tabled);
    for (int step = 1; step < half; step++)
        boards[count++] = seat(reduce(pivot + step, cycle), reduce(pivot - step, cycle), as_tabled);
    if (players % 2 == 1) boards[count++] = (struct board_pair){pivot, NOBODY};
    return count;
}

static struct round_counts one_cycle(int entrants)
{
    int rounds = rounds_to_meet_all(entrants);
    return (struct round_counts){rounds, rounds, rounds};
}

static struct round_counts two_cycles(int entrants)
{
    int rounds = 2 * rounds_to_meet_all(entrants);
    return (struct round_counts){rounds, rounds, rounds};
}

/* FIDE swaps the last two rounds of the first of two cycles. Otherwise some have one colour three times
 * running where the cycles meet. */
static int tabled_round(const struct tournament_state *state)
{
    int round = state->rounds_paired + 1, cycle = rounds_to_meet_all(state->entrant_count);
    if (state->version < RECORD_VERSION_2 || state->rounds == cycle || cycle == 1) return round;
    return round == cycle ? round - 1 : round == cycle - 1 ? cycle : round;
}

static bool next_round(const struct tournament_state *state, struct fixtures *round)
{
    int players = state->entrant_count;
    struct board_pair *boards = arena_allocate(state->arena, (size_t)players, sizeof *boards);
    /* If the initial colour is Black, it starts at the second cycle, which has the colours reversed. */
    int skipped = state->initial_colour == SEAT_BLACK ? rounds_to_meet_all(players) : 0;
    int count = berger_pair(players, skipped + tabled_round(state), boards);
    *round = round_of_boards(state, seeding_of(state), boards, count);
    return true;
}

static struct crosstable crosstable_of(const struct tournament_state *state, struct seeding seeding)
{
    return crosstable_of_rounds(state, seeding, SYSTEM_ROUND_ROBIN);
}

enum { MOST_PLAYING_TOGETHER = 20 };

#define ANY_ROUND_ROBIN                                                                                      \
    .most_entrants = 40, .bye = BYE_RESTS, .on_result = withdraw_absentees,                                  \
    .is_over = last_round_is_finished, .is_due = round_is_finished, .has_more_pairings = rounds_are_left,    \
    .has_players = two_are_present, .next_pairings = next_round, .standings = standings_by_points,           \
    .crosstable = crosstable_of

const struct tournament_format round_robin_format = {
    .code = 1,
    .name = "roundrobin",
    .aliases = "round robin",
    .title = TEMPLATE("round robin"),
    .rounds = one_cycle,
    .most_playing_together = MOST_PLAYING_TOGETHER,
    .doubled = &double_round_robin_format,
    ANY_ROUND_ROBIN,
};

const struct tournament_format double_round_robin_format = {
    .code = 2,
    .name = "double-roundrobin",
    .aliases = "double round robin",
    .title = TEMPLATE("double round robin"),
    .rounds = two_cycles,
    .most_playing_together = MOST_PLAYING_TOGETHER,
    .doubled = &double_round_robin_format,
    ANY_ROUND_ROBIN,
};

const struct tournament_format league_format = {
    .code = 12,
    .name = "league",
    .title = TEMPLATE("league"),
    .plays_by_appointment = true,
    .rounds = one_cycle,
    ANY_ROUND_ROBIN,
};
