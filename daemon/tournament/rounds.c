#include "daemon/tournament/rounds.h"

#include "common/memory.h"
#include "common/strings.h"
#include "daemon/tournament/arbitration.h"
#include "daemon/tournament/calendar_options.h"

enum { NO_SHOWS_TO_WITHDRAW = 2 };

int rounds_to_one_winner(int players)
{
    int rounds = 0;
    while (1 << rounds < players)
        rounds++;
    return rounds;
}

int rounds_to_meet_all(int players)
{
    return players + players % 2 - 1;
}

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

struct round_counts rounds_of_one_cycle(int entrants)
{
    int rounds = rounds_to_meet_all(entrants);
    return (struct round_counts){rounds, rounds, rounds};
}

struct round_counts rounds_of_two_cycles(int entrants)
{
    int rounds = 2 * rounds_to_meet_all(entrants);
    return (struct round_counts){rounds, rounds, rounds};
}

int berger_round(const struct tournament_state *state, int players, int round)
{
    int cycle = rounds_to_meet_all(players);
    /* FIDE swaps the last two rounds of the first of two cycles. Otherwise some have one colour three times
     * running where the cycles meet. */
    if (state->version >= RECORD_VERSION_2 && state->rounds != cycle && cycle != 1)
        round = round == cycle ? round - 1 : round == cycle - 1 ? cycle : round;
    /* If the initial colour is Black, it starts at the second cycle, which has the colours reversed. */
    return state->initial_colour == SEAT_BLACK ? cycle + round : round;
}

bool rounds_are_left(const struct tournament_state *state)
{
    return state->rounds_paired < state->rounds;
}

/* The games that are still open in this round, or before it, count as draws for now. 0 if there is none. */
static int64_t last_adjourned_round(const struct tournament_state *state)
{
    const struct act *adjournment = act_before(state, ACT_ADJOURN, NULL);
    return adjournment ? adjournment->numbers[0] : 0;
}

bool round_is_finished(const struct tournament_state *state)
{
    int64_t adjourned = rounds_are_left(state) ? last_adjourned_round(state) : 0;
    for (int i = 0; i < state->fixture_count; i++)
        if (state->fixtures[i].result == FIXTURE_PENDING && state->fixtures[i].round > adjourned)
            return false;
    return true;
}

bool last_round_is_finished(const struct tournament_state *state)
{
    return !rounds_are_left(state) && state->format->is_due(state);
}

bool two_are_present(const struct tournament_state *state)
{
    return entrants_present(state) >= FEWEST_ENTRANTS;
}

static int if_absentee(const struct tournament_state *state, const struct fixture *fixture, int entrant)
{
    bool is_absentee = fixture_was_forfeited_by(fixture, entrant) && entrant_is_present(state, entrant) &&
                       entrant_no_shows(state, entrant) >= NO_SHOWS_TO_WITHDRAW;
    return is_absentee ? entrant : NOBODY;
}

struct sequel withdraw_absentees(const struct tournament_state *state, const struct fixture *fixture)
{
    if (!rounds_are_left(state)) return (struct sequel){0};
    return (struct sequel){.absentees = {if_absentee(state, fixture, fixture->white),
                                         if_absentee(state, fixture, fixture->black)}};
}

struct fixtures round_of_boards(const struct tournament_state *state, struct seeding seeding,
                                const struct board_pair *boards, int count)
{
    struct fixtures round = {arena_allocate(state->arena, (size_t)count, sizeof *round.items), count};
    for (int i = 0; i < count; i++)
        round.items[i] =
            (struct fixture){.round = state->rounds_paired + 1,
                             .board = i + 1,
                             .white = seeding.entrant_at[boards[i].white],
                             .black = seeding.entrant_at[boards[i].black],
                             .result = boards[i].black == NOBODY ? FIXTURE_BYE : FIXTURE_PENDING};
    return round;
}

static void enter_fixture(struct crosstable *table, struct seeding seeding, const struct fixture *fixture,
                          int round)
{
    static const enum round_result results[][2] = {
        [FIXTURE_PENDING] = {ROUND_PENDING, ROUND_PENDING},
        [FIXTURE_WHITE_WON] = {ROUND_WIN, ROUND_LOSS},
        [FIXTURE_BLACK_WON] = {ROUND_LOSS, ROUND_WIN},
        [FIXTURE_DRAWN] = {ROUND_DRAW, ROUND_DRAW},
        [FIXTURE_BLACK_FORFEITED] = {ROUND_FORFEIT_WIN, ROUND_FORFEIT_LOSS},
        [FIXTURE_WHITE_FORFEITED] = {ROUND_FORFEIT_LOSS, ROUND_FORFEIT_WIN},
        [FIXTURE_BOTH_FORFEITED] = {ROUND_FORFEIT_LOSS, ROUND_FORFEIT_LOSS},
        [FIXTURE_VOID] = {ROUND_FORFEIT_LOSS, ROUND_FORFEIT_LOSS},
        [FIXTURE_BYE] = {ROUND_PAIRING_BYE, ROUND_BLANK},
    };
    enum round_result white = results[fixture->result][0];
    if (fixture->result == FIXTURE_BYE && table->system == SYSTEM_ROUND_ROBIN) white = ROUND_ZERO_BYE;
    if (fixture->result == FIXTURE_BYE && table->system == SYSTEM_TEAMS) white = ROUND_FULL_BYE;
    struct board_pair pair = {seeding.rank_of[fixture->white], seeding.rank_of[fixture->black]};
    crosstable_enter_board(table, round, pair, white, results[fixture->result][1]);
}

/* Each game goes in the first column of its round in which its players are free. */
static void enter_fixtures(struct crosstable *table, const struct tournament_state *state,
                           struct seeding seeding)
{
    int64_t adjourned = last_adjourned_round(state);
    for (int i = 0, first_column = 0; i < state->fixture_count; i++) {
        const struct fixture *fixture = &state->fixtures[i];
        if (i == 0 || fixture->round != fixture[-1].round) first_column = table->rounds + 1;
        int column = first_column;
        while (crosstable_entry(table, seeding.rank_of[fixture->white], column).result != ROUND_BLANK)
            column++;
        struct fixture counted = *fixture;
        if (counted.result == FIXTURE_PENDING && counted.round <= adjourned) counted.result = FIXTURE_DRAWN;
        enter_fixture(table, seeding, &counted, column);
    }
}

struct crosstable crosstable_of_rounds(const struct tournament_state *state, struct seeding seeding,
                                       enum tournament_system system)
{
    struct crosstable table = crosstable_make(state->entrant_count);
    table.system = system;
    table.initial_colour = state->initial_colour;
    choose_scoring(state, &table);
    enter_fixtures(&table, state, seeding);
    table.planned_rounds = table.rounds + state->rounds - state->rounds_paired;
    for (int rank = 1; rank <= table.player_count; rank++) {
        const struct entrant *entrant = entrant_numbered(state, seeding.entrant_at[rank]);
        table.players[rank].name = copy_string(entrant->name);
        table.players[rank].team = copy_string(entrant->team);
        table.players[rank].rating = entrant->rating;
    }
    return table;
}
