#include "daemon/tournament/places.h"

#include <stdlib.h>

#include "daemon/tournament/rounds.h"

bool entrant_never_played(const struct tournament_state *state, int entrant)
{
    if (state->version < RECORD_VERSION_2) return false;
    for (int i = 0; i < state->fixture_count; i++) {
        const struct fixture *fixture = &state->fixtures[i];
        if (!fixture_has(fixture, entrant) || fixture_was_forfeited_by(fixture, entrant)) continue;
        bool was_free = fixture->result == FIXTURE_BYE || (fixture_is_forfeit(fixture) && fixture->game == 0);
        if (!was_free || rounds_are_left(state)) return false;
    }
    return true;
}

/* Someone who leaves with every game played or under way has finished, and has not dropped out. */
static bool has_dropped_out(const struct tournament_state *state, int entrant)
{
    enum presence presence = entrant_numbered(state, entrant)->presence;
    if (presence != LEFT) return presence != PRESENT;
    bool is_in_last_round = false;
    for (int i = 0; i < state->fixture_count; i++) {
        const struct fixture *fixture = &state->fixtures[i];
        if (fixture_was_forfeited_by(fixture, entrant)) return true;
        is_in_last_round |= fixture_has(fixture, entrant) && fixture->round == state->rounds;
    }
    return !is_in_last_round;
}

/* Copies the rows that have dropped out, or those that have not, after the `count` that `to` holds. Their
 * places are renumbered to leave no gaps. Returns the new count. */
static int add_rows(struct standing *to, int count, const struct standing *rows, int total, bool dropped_out)
{
    for (int i = 0, last_place = 0; i < total; i++) {
        if (rows[i].has_dropped_out != dropped_out) continue;
        to[count] = rows[i];
        to[count].place = rows[i].place == last_place ? to[count - 1].place : count + 1;
        last_place = rows[i].place;
        count++;
    }
    return count;
}

struct standing *unplaced_last(const struct tournament_state *state, const struct standing *rows)
{
    int count = state->entrant_count;
    struct standing *sorted = arena_allocate(state->arena, (size_t)count, sizeof *sorted);
    add_rows(sorted, add_rows(sorted, 0, rows, count, false), rows, count, true);
    return sorted;
}

/* FIDE's competition rules, 6.6: in a round robin, the results of one who leaves with under half their games
 * played do not count for the others. */
static bool is_annulled(const struct tournament_state *state, const struct crosstable *table, int rank,
                        int entrant)
{
    if (state->version < RECORD_VERSION_2 || table->system != SYSTEM_ROUND_ROBIN ||
        !has_dropped_out(state, entrant))
        return false;
    int cycles = state->rounds / rounds_to_meet_all(state->entrant_count), played = 0;
    for (int round = 1; round <= table->rounds; round++) {
        enum round_result result = crosstable_entry(table, rank, round).result;
        played += round_result_is_played(result) || result == ROUND_PENDING;
    }
    return 2 * played < cycles * (state->entrant_count - 1);
}

/* The player's own row keeps its results. */
static void strike_from_opponents(struct crosstable *table, int rank)
{
    for (int round = 1; round <= table->rounds; round++) {
        int opponent = crosstable_entry(table, rank, round).opponent;
        if (opponent != NOBODY) crosstable_enter(table, opponent, round, (struct round_entry){0});
    }
}

struct standings standings_by_points(const struct tournament_state *state)
{
    int count = state->entrant_count, winners = 0;
    struct seeding seeding = seeding_of(state);
    struct crosstable table = state->format->crosstable(state, seeding);
    bool *annulled = arena_allocate(state->arena, (size_t)count + 1, sizeof *annulled);
    for (int rank = 1; rank <= count; rank++)
        annulled[rank] = is_annulled(state, &table, rank, seeding.entrant_at[rank]);
    for (int rank = 1; rank <= count; rank++)
        if (annulled[rank]) strike_from_opponents(&table, rank);
    struct standing *computed = standings_compute(&table);
    for (struct standing *row = computed; row < computed + count; row++) {
        row->is_annulled = annulled[row->player];
        row->player = seeding.entrant_at[row->player];
        row->has_dropped_out =
            has_dropped_out(state, row->player) || entrant_never_played(state, row->player);
    }
    struct standing *rows = unplaced_last(state, computed);
    while (winners < count && !rows[winners].has_dropped_out && rows[winners].place == 1 &&
           rows[winners].score > 0)
        winners++;
    free(computed);
    crosstable_free(&table);
    return (struct standings){rows, winners};
}
