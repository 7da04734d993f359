#include "daemon/tournament/places.h"

#include <stdlib.h>

#include "daemon/tournament/rounds.h"

/* What the fixtures show of one entrant. */
struct attendance {
    bool has_turned_up, has_forfeited, is_in_last_round;
};

static void note_attendance(const struct tournament_state *state, const struct fixture *fixture, int entrant,
                            struct attendance *attendance)
{
    bool has_forfeited = fixture_was_forfeited_by(fixture, entrant);
    bool was_free = fixture->result == FIXTURE_BYE || (fixture_is_forfeit(fixture) && fixture->game == 0);
    attendance->has_turned_up |= !has_forfeited && (!was_free || rounds_are_left(state));
    attendance->has_forfeited |= has_forfeited;
    attendance->is_in_last_round |= fixture->round == state->rounds;
}

const struct attendance *attendance_of(const struct tournament_state *state)
{
    struct attendance *all = arena_allocate(state->arena, (size_t)state->entrant_count + 1, sizeof *all);
    for (int i = 0; i < state->fixture_count; i++) {
        const struct fixture *it = &state->fixtures[i];
        note_attendance(state, it, it->white, &all[it->white]);
        note_attendance(state, it, it->black, &all[it->black]);
    }
    return all;
}

bool entrant_never_played(const struct tournament_state *state, const struct attendance *all, int entrant)
{
    return state->version >= RECORD_VERSION_2 && !all[entrant].has_turned_up;
}

/* Someone who leaves with every game played or under way has finished, and has not dropped out. */
static bool has_dropped_out(const struct tournament_state *state, const struct attendance *all, int entrant)
{
    enum presence presence = entrant_numbered(state, entrant)->presence;
    if (presence != LEFT) return presence != PRESENT;
    return all[entrant].has_forfeited || !all[entrant].is_in_last_round;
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
static bool is_annulled(const struct tournament_state *state, const struct crosstable *table, int rank)
{
    if (state->version < RECORD_VERSION_2 || table->system != SYSTEM_ROUND_ROBIN) return false;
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
    const struct attendance *attendance = attendance_of(state);
    bool *annulled = arena_allocate(state->arena, (size_t)count + 1, sizeof *annulled);
    for (int rank = 1; rank <= count; rank++)
        annulled[rank] =
            has_dropped_out(state, attendance, seeding.entrant_at[rank]) && is_annulled(state, &table, rank);
    for (int rank = 1; rank <= count; rank++)
        if (annulled[rank]) strike_from_opponents(&table, rank);
    struct standing *computed = standings_compute(&table);
    for (struct standing *row = computed; row < computed + count; row++) {
        row->is_annulled = annulled[row->player];
        row->player = seeding.entrant_at[row->player];
        row->has_dropped_out = has_dropped_out(state, attendance, row->player) ||
                               entrant_never_played(state, attendance, row->player);
    }
    struct standing *rows = unplaced_last(state, computed);
    while (winners < count && !rows[winners].has_dropped_out && rows[winners].place == 1 &&
           rows[winners].score > 0)
        winners++;
    free(computed);
    crosstable_free(&table);
    return (struct standings){rows, winners};
}
