#include "daemon/tournament/standings.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

#include "common/memory.h"

/* Divisible by every number of meetings up to 16, so that the mean of those games is exact. */
#define MEAN_SCALE INT64_C(720720)

static bool is_given_up(enum round_result result)
{
    return result == ROUND_HALF_BYE || result == ROUND_ZERO_BYE || result == ROUND_BLANK ||
           result == ROUND_FORFEIT_LOSS;
}

static bool is_forfeit(enum round_result result)
{
    return result == ROUND_FORFEIT_WIN || result == ROUND_FORFEIT_LOSS;
}

static bool counts_as_game(const struct crosstable *table, enum round_result result)
{
    return round_result_is_played(result) || (table->system == SYSTEM_ROUND_ROBIN && is_forfeit(result));
}

/* The score as opponents' tie-breaks see it: byes after which a player never came back count as draws. */
static int adjusted_score(const struct crosstable *table, int player)
{
    int score = crosstable_score(table, player, table->rounds);
    for (int round = table->rounds; round >= 1 && table->system != SYSTEM_ROUND_ROBIN; round--) {
        enum round_result result = crosstable_entry(table, player, round).result;
        if (!is_given_up(result)) break;
        score += result == ROUND_ZERO_BYE || result == ROUND_BLANK;
    }
    return score;
}

/* The strength of the opposition in one round. An unplayed round counts as an opponent on the player's own
 * score, up to a limit. */
static int round_value(const struct crosstable *table, const int *adjusted, int own_score,
                       struct round_entry entry)
{
    if (counts_as_game(table, entry.result)) return adjusted[entry.opponent];
    if (table->system == SYSTEM_ROUND_ROBIN) return 0;
    int most = is_forfeit(entry.result) ? adjusted[entry.opponent] : table->rounds;
    return own_score < most ? own_score : most;
}

static struct standing measure(const struct crosstable *table, const int *adjusted, int player)
{
    struct standing row = {.player = player, .score = crosstable_score(table, player, table->rounds)};
    int least = INT_MAX;
    int least_given_up = INT_MAX;
    for (int round = 1; round <= table->rounds; round++) {
        struct round_entry entry = crosstable_entry(table, player, round);
        if (entry.result == ROUND_PENDING) continue;
        int value = round_value(table, adjusted, row.score, entry);
        row.buchholz += value;
        row.sonneborn_berger += value * round_result_score(entry.result);
        row.wins += round_result_score(entry.result) == HALVES_PER_WIN;
        if (value < least) least = value;
        if (value < least_given_up && is_given_up(entry.result)) least_given_up = value;
    }
    if (table->system == SYSTEM_ROUND_ROBIN)
        row.buchholz = 0;
    else if (least != INT_MAX)
        row.buchholz_cut = row.buchholz - (least_given_up != INT_MAX ? least_given_up : least);
    return row;
}

static int compare_before_encounter(const struct standing *a, const struct standing *b)
{
    if (a->score != b->score) return b->score - a->score;
    if (a->buchholz_cut != b->buchholz_cut) return b->buchholz_cut - a->buchholz_cut;
    if (a->buchholz != b->buchholz) return b->buchholz - a->buchholz;
    return b->sonneborn_berger - a->sonneborn_berger;
}

static int compare_merit(const struct standing *a, const struct standing *b)
{
    int order = compare_before_encounter(a, b);
    if (order != 0) return order;
    return a->encounter != b->encounter ? a->encounter - b->encounter : b->wins - a->wins;
}

static int by_standing(const void *left, const void *right)
{
    const struct standing *a = left;
    const struct standing *b = right;
    int order = compare_merit(a, b);
    return order != 0 ? order : a->player - b->player;
}

/* How one of a tied group did against the others. */
struct rival {
    struct standing *row;
    int64_t total;
    int unmet;
};

struct encounters {
    const struct crosstable *table;
    bool *tied; /* by player: in the group being judged */
};

static void total_encounters(const struct encounters *e, struct rival *rival, int others)
{
    int player = rival->row->player;
    *rival = (struct rival){.row = rival->row, .unmet = others};
    for (int round = 1; round <= e->table->rounds; round++) {
        struct round_entry entry = crosstable_entry(e->table, player, round);
        if (!counts_as_game(e->table, entry.result) || !e->tied[entry.opponent]) continue;
        int before = 0;
        int meetings = 1;
        for (int other = 1; other <= e->table->rounds; other++) {
            struct round_entry again = crosstable_entry(e->table, player, other);
            bool same =
                other != round && again.opponent == entry.opponent && counts_as_game(e->table, again.result);
            meetings += same;
            before += same && other < round;
        }
        rival->total += MEAN_SCALE * round_result_score(entry.result) / meetings;
        rival->unmet -= before == 0;
    }
}

static int by_total(const void *left, const void *right)
{
    const struct rival *a = left;
    const struct rival *b = right;
    return (a->total < b->total) - (a->total > b->total);
}

/* Sorts the group by its own games, and returns whether all of them have met. */
static bool sort_rivals(const struct encounters *e, struct rival *group, int size)
{
    bool all_met = true;
    for (int i = 0; i < size; i++)
        e->tied[group[i].row->player] = true;
    for (int i = 0; i < size; i++) {
        total_encounters(e, &group[i], size - 1);
        all_met = all_met && group[i].unmet == 0;
    }
    for (int i = 0; i < size; i++)
        e->tied[group[i].row->player] = false;
    qsort(group, (size_t)size, sizeof *group, by_total);
    return all_met;
}

/* How many at the head of a sorted group stay tied with each other. */
static int still_tied(const struct rival *group, int size, bool all_met)
{
    for (int i = 1; i < size; i++) {
        if (all_met && group[i].total != group[0].total) return i;
        if (!all_met && group[i].total + MEAN_SCALE * HALVES_PER_WIN * group[i].unmet >= group[0].total)
            return size;
    }
    return all_met ? size : 1;
}

static void rank_by_encounter(const struct encounters *e, struct rival *group, int size, int first_place)
{
    bool all_met = sort_rivals(e, group, size);
    if (still_tied(group, size, all_met) == size) return;
    for (int start = 0, tied = 0; start < size; start += tied) {
        tied = still_tied(group + start, size - start, all_met);
        for (int i = start; i < start + tied; i++)
            group[i].row->encounter = first_place + start;
        rank_by_encounter(e, group + start, tied, first_place + start);
    }
}

static void apply_direct_encounter(const struct crosstable *table, struct standing *rows)
{
    int count = table->player_count;
    struct encounters e = {table, allocate((size_t)count + 1, sizeof(bool))};
    struct rival *group = allocate((size_t)count + 1, sizeof *group);
    for (int start = 0, size = 0; start < count; start += size) {
        for (size = 0;
             start + size < count && compare_before_encounter(&rows[start], &rows[start + size]) == 0; size++)
            group[size].row = &rows[start + size];
        rank_by_encounter(&e, group, size, 1);
    }
    free(group);
    free(e.tied);
}

struct standing *standings_compute(const struct crosstable *table)
{
    size_t count = (size_t)table->player_count;
    int *adjusted = allocate(count + 1, sizeof *adjusted);
    struct standing *rows = allocate(count + 1, sizeof *rows);
    for (int player = 1; player <= table->player_count; player++)
        adjusted[player] = adjusted_score(table, player);
    for (int player = 1; player <= table->player_count; player++)
        rows[player - 1] = measure(table, adjusted, player);
    free(adjusted);

    qsort(rows, count, sizeof *rows, by_standing);
    apply_direct_encounter(table, rows);
    qsort(rows, count, sizeof *rows, by_standing);
    for (int i = 0; i < table->player_count; i++)
        rows[i].place = i > 0 && compare_merit(&rows[i - 1], &rows[i]) == 0 ? rows[i - 1].place : i + 1;
    return rows;
}
