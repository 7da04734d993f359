#include "daemon/tournament/tie_breaks.h"

#include <stdlib.h>

#include "common/memory.h"

enum { PER_HALF = HUNDREDTHS / 2, PER_QUARTER = HUNDREDTHS / 4 };

struct measure {
    const struct crosstable *table;
    struct tie_break rule;
    int64_t *basis; /* by player: what they are worth as an opponent */
};

typedef int64_t player_measure(const struct measure *m, int player);

static bool is_given_up(enum round_result result)
{
    return result == ROUND_HALF_BYE || result == ROUND_ZERO_BYE || result == ROUND_BLANK ||
           result == ROUND_FORFEIT_LOSS;
}

static bool is_forfeit(enum round_result result)
{
    return result == ROUND_FORFEIT_WIN || result == ROUND_FORFEIT_LOSS;
}

bool tie_break_counts_game(const struct crosstable *table, struct tie_break rule, enum round_result result)
{
    return round_result_is_played(result) ||
           (is_forfeit(result) && (rule.counts_forfeits || table->system == SYSTEM_ROUND_ROBIN));
}

static int64_t score(const struct measure *m, int player)
{
    return crosstable_score(m->table, player, m->table->rounds);
}

/* The score as opponents' tie-breaks see it: byes after which a player never came back count as draws. */
static int64_t adjusted_score(const struct measure *m, int player)
{
    const int *halves = m->table->points.halves;
    int64_t total = score(m, player);
    for (int round = m->table->rounds; round >= 1 && m->table->system != SYSTEM_ROUND_ROBIN; round--) {
        enum round_result result = crosstable_entry(m->table, player, round).result;
        if (!is_given_up(result)) break;
        if (!is_forfeit(result)) total += halves[ROUND_DRAW] - halves[result];
    }
    return total;
}

/* What one round adds to a sum from which the weakest or strongest opponents may be cut. */
struct term {
    int64_t strength, value;
    bool is_given_up;
};

struct terms {
    struct term items[CROSSTABLE_MAX_ROUNDS];
    int count;
};

static int by_strength(const void *left, const void *right)
{
    const struct term *a = left;
    const struct term *b = right;
    int64_t lead = a->strength != b->strength ? a->strength - b->strength : a->value - b->value;
    return (lead > 0) - (lead < 0);
}

/* A round that was given up goes first, unless the weakest opponent added more. */
static void cut_lowest(struct terms *terms)
{
    int cut = 0;
    while (cut < terms->count && !terms->items[cut].is_given_up)
        cut++;
    if (cut == terms->count || terms->items[0].value > terms->items[cut].value) cut = 0;
    for (terms->count--; cut < terms->count; cut++)
        terms->items[cut] = terms->items[cut + 1];
}

static int64_t sum_after_cuts(struct terms *terms, struct tie_break rule)
{
    if (rule.cut > 0) qsort(terms->items, (size_t)terms->count, sizeof *terms->items, by_strength);
    for (int i = 0; i < rule.cut && terms->count > 0; i++)
        cut_lowest(terms);
    for (int i = 0; rule.is_median && i < rule.cut && terms->count > 0; i++)
        terms->count--;
    int64_t sum = 0;
    for (int i = 0; i < terms->count; i++)
        sum += terms->items[i].value;
    return sum;
}

/* Buchholz and Sonneborn-Berger. An unplayed round counts as an opponent on the player's own score, up to a
 * limit. */
static int64_t opposition(const struct measure *m, int player)
{
    const struct crosstable *table = m->table;
    int64_t own = score(m, player), all_drawn = (int64_t)table->rounds * table->points.halves[ROUND_DRAW];
    struct terms terms;
    terms.count = 0;
    for (int round = 1; round <= table->rounds; round++) {
        struct round_entry entry = crosstable_entry(table, player, round);
        bool is_game = tie_break_counts_game(table, m->rule, entry.result);
        if (entry.result == ROUND_PENDING || (!is_game && table->system == SYSTEM_ROUND_ROBIN)) continue;
        int64_t strength = entry.opponent != NOBODY ? m->basis[entry.opponent] : all_drawn;
        if (!is_game && own < strength) strength = own;
        int weight = m->rule.kind == TIE_BREAK_SONNEBORN_BERGER
                         ? table->points.halves[entry.result] * PER_QUARTER
                         : PER_HALF;
        terms.items[terms.count++] =
            (struct term){strength, strength * weight, !is_game && is_given_up(entry.result)};
    }
    return sum_after_cuts(&terms, m->rule);
}

static int64_t rounded_ratio(int64_t total, int64_t count)
{
    return count > 0 ? (2 * total + count) / (2 * count) : 0;
}

/* Of the opponents who were really played, to the nearest `unit`. */
static int64_t mean_of_opponents(const struct measure *m, int player, int unit)
{
    struct terms terms;
    terms.count = 0;
    for (int round = 1; round <= m->table->rounds; round++) {
        struct round_entry entry = crosstable_entry(m->table, player, round);
        int64_t worth = m->basis[entry.opponent];
        if (round_result_is_played(entry.result))
            terms.items[terms.count++] = (struct term){worth, worth, false};
    }
    int64_t sum = sum_after_cuts(&terms, m->rule);
    return rounded_ratio(sum, (int64_t)terms.count * unit) * unit;
}

static int64_t mean_buchholz(const struct measure *m, int player)
{
    return mean_of_opponents(m, player, 1);
}

static int64_t mean_rating(const struct measure *m, int player)
{
    return mean_of_opponents(m, player, HUNDREDTHS);
}

static int64_t rating(const struct measure *m, int player)
{
    return (int64_t)m->table->players[player].rating * HUNDREDTHS;
}

static int64_t performance(const struct measure *m, int player)
{
    /* FIDE's rating differences for scores of 50 to 100 per cent. */
    static const int64_t differences[] = {0,   7,   14,  21,  29,  36,  43,  50,  57,  65,  72,  80,  87,
                                          95,  102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184, 193,
                                          202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336,
                                          351, 366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800};
    int64_t games = 0, halves = 0;
    for (int round = 1; round <= m->table->rounds; round++) {
        enum round_result result = crosstable_entry(m->table, player, round).result;
        if (!round_result_is_played(result)) continue;
        games++;
        halves += usual_point_system().halves[result];
    }
    if (games == 0) return 0;
    int64_t lead = rounded_ratio(halves * PER_HALF, games) - PER_HALF;
    return mean_rating(m, player) + HUNDREDTHS * (lead < 0 ? -differences[-lead] : differences[lead]);
}

static bool is_counted(const struct measure *m, struct round_entry entry)
{
    const int *halves = m->table->points.halves;
    switch (m->rule.kind) {
    case TIE_BREAK_WINS: return halves[entry.result] == halves[ROUND_WIN];
    case TIE_BREAK_GAMES_WON: return entry.result == ROUND_WIN;
    case TIE_BREAK_BLACK_GAMES: return entry.colour == SEAT_BLACK && round_result_is_played(entry.result);
    case TIE_BREAK_BLACK_WINS: return entry.colour == SEAT_BLACK && entry.result == ROUND_WIN;
    case TIE_BREAK_ROUNDS_ELECTED: return !is_given_up(entry.result);
    default: return false;
    }
}

static int64_t count_rounds(const struct measure *m, int player)
{
    int64_t count = 0;
    for (int round = 1; round <= m->table->rounds; round++)
        count += is_counted(m, crosstable_entry(m->table, player, round));
    return count * HUNDREDTHS;
}

static int64_t progressive(const struct measure *m, int player)
{
    int64_t sum = 0, so_far = 0;
    for (int round = 1; round <= m->table->rounds; round++) {
        so_far += m->table->points.halves[crosstable_entry(m->table, player, round).result];
        if (round > m->rule.cut) sum += so_far;
    }
    return sum * PER_HALF;
}

/* The points taken from those who have at least half of the most that anyone could. */
static int64_t koya(const struct measure *m, int player)
{
    const struct crosstable *table = m->table;
    bool has_rests = table->system == SYSTEM_ROUND_ROBIN && table->player_count % 2 == 1;
    int64_t games = table->rounds - (has_rests ? table->rounds / table->player_count : 0), sum = 0;
    for (int round = 1; round <= table->rounds; round++) {
        struct round_entry entry = crosstable_entry(table, player, round);
        if (entry.opponent != NOBODY &&
            2 * m->basis[entry.opponent] >= games * table->points.halves[ROUND_WIN])
            sum += table->points.halves[entry.result];
    }
    return sum * PER_HALF;
}

static int64_t start_rank(const struct measure *m, int player)
{
    (void)m;
    return (int64_t)player * HUNDREDTHS;
}

/* Each step's values are the basis of the next. */
static player_measure *const steps[][3] = {
    [TIE_BREAK_BUCHHOLZ] = {adjusted_score, opposition},
    [TIE_BREAK_AVERAGE_BUCHHOLZ] = {adjusted_score, opposition, mean_buchholz},
    [TIE_BREAK_SONNEBORN_BERGER] = {adjusted_score, opposition},
    [TIE_BREAK_WINS] = {count_rounds},
    [TIE_BREAK_GAMES_WON] = {count_rounds},
    [TIE_BREAK_BLACK_GAMES] = {count_rounds},
    [TIE_BREAK_BLACK_WINS] = {count_rounds},
    [TIE_BREAK_PROGRESSIVE] = {progressive},
    [TIE_BREAK_KOYA] = {score, koya},
    [TIE_BREAK_ROUNDS_ELECTED] = {count_rounds},
    [TIE_BREAK_OPPONENTS_RATING] = {rating, mean_rating},
    [TIE_BREAK_PERFORMANCE] = {rating, performance},
    [TIE_BREAK_OPPONENTS_PERFORMANCE] = {rating, performance, mean_rating},
    [TIE_BREAK_RATING] = {rating},
    [TIE_BREAK_START_RANK] = {start_rank},
};

static bool all_are_rated(const struct crosstable *table)
{
    for (int player = 1; player <= table->player_count; player++)
        if (table->players[player].rating == 0) return false;
    return true;
}

int64_t *tie_break_values(const struct crosstable *table, struct tie_break rule)
{
    size_t size = (size_t)table->player_count + 1;
    struct measure m = {table, rule, allocate(size, sizeof(int64_t))};
    player_measure *const *step = steps[rule.kind];
    /* FIDE drops the tie-breaks that use ratings if anyone has none. */
    if (step[0] == rating && !all_are_rated(table)) return m.basis;
    for (size_t i = 0; i < COUNT_OF(steps[0]) && step[i] != NULL; i++) {
        int64_t *values = allocate(size, sizeof *values);
        for (int player = 1; player <= table->player_count; player++)
            values[player] = step[i](&m, player);
        free(m.basis);
        m.basis = values;
    }
    return m.basis;
}
