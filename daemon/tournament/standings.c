#include "daemon/tournament/standings.h"

#include <stdint.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/strings.h"

/* Divisible by every number of meetings up to 16, so that the mean of those games is exact. */
#define MEAN_SCALE INT64_C(720720)

struct tie_breaks usual_tie_breaks(enum tournament_system system)
{
    static const struct tie_break usual[] = {{.kind = TIE_BREAK_BUCHHOLZ, .cut = 1},
                                             {.kind = TIE_BREAK_BUCHHOLZ},
                                             {.kind = TIE_BREAK_SONNEBORN_BERGER},
                                             {.kind = TIE_BREAK_ENCOUNTER},
                                             {.kind = TIE_BREAK_WINS}};
    struct tie_breaks list = {0};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (system != SYSTEM_ROUND_ROBIN || usual[i].kind != TIE_BREAK_BUCHHOLZ)
            list.items[list.count++] = usual[i];
    return list;
}

struct tie_breaks crosstable_tie_breaks(const struct crosstable *table)
{
    return table->tie_breaks.is_chosen ? table->tie_breaks : usual_tie_breaks(table->system);
}

static int compare_merit(const struct standing *a, const struct standing *b)
{
    if (a->score != b->score) return b->score - a->score;
    for (int i = 0; i < a->tie_break_count; i++) {
        enum tie_break_kind kind = a->tie_breaks[i].rule.kind;
        bool less_is_better = kind == TIE_BREAK_ENCOUNTER || kind == TIE_BREAK_START_RANK;
        int64_t lead = a->tie_breaks[i].hundredths - b->tie_breaks[i].hundredths;
        if (lead != 0) return (lead < 0) == less_is_better ? -1 : 1;
    }
    return 0;
}

static int by_standing(const void *left, const void *right)
{
    const struct standing *a = *(struct standing *const *)left;
    const struct standing *b = *(struct standing *const *)right;
    int order = compare_merit(a, b);
    return order != 0 ? order : a->player - b->player;
}

/* Rows are large, so pointers to them are sorted. They are often in order already. */
static void sort_standings(struct standing **order, int count)
{
    for (int i = 1; i < count; i++) {
        if (by_standing(&order[i - 1], &order[i]) < 0) continue;
        qsort(order, (size_t)count, sizeof(struct standing *), by_standing);
        return;
    }
}

/* How one of a tied group did against the others. */
struct rival {
    struct standing *row;
    int64_t total;
    int unmet;
};

struct encounters {
    const struct crosstable *table;
    struct tie_break rule;
    bool *tied; /* by player: in the group being judged */
};

static void total_encounters(const struct encounters *e, struct rival *rival, int others)
{
    int player = rival->row->player;
    *rival = (struct rival){.row = rival->row, .unmet = others};
    for (int round = 1; round <= e->table->rounds; round++) {
        struct round_entry entry = crosstable_entry(e->table, player, round);
        if (!tie_break_counts_game(e->table, e->rule, entry.result) || !e->tied[entry.opponent]) continue;
        int before = 0;
        int meetings = 1;
        for (int other = 1; other <= e->table->rounds; other++) {
            struct round_entry again = crosstable_entry(e->table, player, other);
            bool same = other != round && again.opponent == entry.opponent &&
                        tie_break_counts_game(e->table, e->rule, again.result);
            meetings += same;
            before += same && other < round;
        }
        rival->total += MEAN_SCALE * e->table->points.halves[entry.result] / meetings;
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
static int still_tied(const struct encounters *e, const struct rival *group, int size, bool all_met)
{
    for (int i = 1; i < size; i++) {
        if (all_met && group[i].total != group[0].total) return i;
        if (!all_met && group[i].total + MEAN_SCALE * e->table->points.halves[ROUND_WIN] * group[i].unmet >=
                            group[0].total)
            return size;
    }
    return all_met ? size : 1;
}

static void rank_by_encounter(const struct encounters *e, struct rival *group, int size, int first_place)
{
    bool all_met = sort_rivals(e, group, size);
    if (still_tied(e, group, size, all_met) == size) return;
    for (int start = 0, tied = 0; start < size; start += tied) {
        tied = still_tied(e, group + start, size - start, all_met);
        for (int i = start; i < start + tied; i++)
            group[i].row->tie_breaks[group[i].row->tie_break_count - 1].hundredths =
                (int64_t)(first_place + start) * HUNDREDTHS;
        rank_by_encounter(e, group + start, tied, first_place + start);
    }
}

/* Fills in the last tie-break of rows that are sorted by the earlier ones. */
static void apply_direct_encounter(const struct crosstable *table, struct tie_break rule,
                                   struct standing **order)
{
    int count = table->player_count;
    struct encounters e = {table, rule, allocate((size_t)count + 1, sizeof(bool))};
    struct rival *group = allocate((size_t)count + 1, sizeof *group);
    for (int start = 0, size = 0; start < count; start += size) {
        for (size = 0; start + size < count && compare_merit(order[start], order[start + size]) == 0; size++)
            group[size].row = order[start + size];
        rank_by_encounter(&e, group, size, 1);
    }
    free(group);
    free(e.tied);
}

static void add_tie_break(const struct crosstable *table, struct tie_break rule, struct standing *rows,
                          struct standing **order)
{
    int64_t *values = tie_break_values(table, rule);
    for (struct standing *row = rows; row < rows + table->player_count; row++)
        row->tie_breaks[row->tie_break_count++] = (struct tie_break_value){rule, values[row->player]};
    free(values);
    if (rule.kind != TIE_BREAK_ENCOUNTER) return;
    sort_standings(order, table->player_count);
    apply_direct_encounter(table, rule, order);
}

/* Moves each row to where `order` has it, which leaves `order` pointing at the rows in turn. */
static void put_in_order(struct standing *rows, struct standing **order, int count)
{
    for (int start = 0; start < count; start++) {
        if (order[start] == &rows[start]) continue;
        struct standing first = rows[start];
        for (struct standing *to = &rows[start], *from; (from = order[to - rows]) != to; to = from) {
            *to = from == &rows[start] ? first : *from;
            order[to - rows] = to;
        }
    }
}

struct standing *standings_compute(const struct crosstable *table)
{
    int count = table->player_count;
    struct standing *rows = allocate((size_t)count + 1, sizeof *rows);
    struct standing **order = allocate((size_t)count + 1, sizeof(struct standing *));
    for (int i = 0; i < count; i++) {
        order[i] = &rows[i];
        rows[i].player = i + 1;
        rows[i].score = crosstable_score(table, i + 1, table->rounds);
    }
    struct tie_breaks list = crosstable_tie_breaks(table);
    for (int i = 0; i < list.count; i++)
        add_tie_break(table, list.items[i], rows, order);
    sort_standings(order, count);
    put_in_order(rows, order, count);
    free(order);
    for (int i = 0; i < count; i++)
        rows[i].place = i > 0 && compare_merit(&rows[i - 1], &rows[i]) == 0 ? rows[i - 1].place : i + 1;
    return rows;
}
