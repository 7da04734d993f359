#include "daemon/tournament/formats/swiss/player.h"

#include <stdlib.h>

#include "common/memory.h"

/* The colour of the last game played before `*round`, which moves back to that game's round. */
static enum seat_colour earlier_colour(const struct crosstable *table, int player, int *round)
{
    while (--*round >= 1) {
        struct round_entry entry = crosstable_entry(table, player, *round);
        if (round_result_is_played(entry.result)) return entry.colour;
    }
    return SEAT_NONE;
}

static void find_preference(const struct crosstable *table, struct swiss_player *described)
{
    int round = table->rounds + 1;
    enum seat_colour last = earlier_colour(table, described->rank, &round);
    if (last == SEAT_NONE) return;
    int whites_over = last == SEAT_WHITE ? 1 : -1;
    enum seat_colour colour = earlier_colour(table, described->rank, &round);
    described->repeated = colour == last ? last : SEAT_NONE;
    for (; colour != SEAT_NONE; colour = earlier_colour(table, described->rank, &round))
        whites_over += colour == SEAT_WHITE ? 1 : -1;

    described->imbalance = abs(whites_over);
    bool by_count =
        described->imbalance >= 2 || (described->imbalance == 1 && described->repeated == SEAT_NONE);
    enum seat_colour rarer = whites_over > 0 ? SEAT_BLACK : SEAT_WHITE;
    described->wants = by_count ? rarer : seat_colour_other(last);
    if (described->imbalance >= 2 || described->repeated != SEAT_NONE)
        described->strength = WANTS_ABSOLUTELY;
    else
        described->strength = described->imbalance == 1 ? WANTS_STRONGLY : WANTS_MILDLY;
}

static int pairing_score(const struct crosstable *table, int player, int round)
{
    return crosstable_score(table, player, round - 1) + crosstable_acceleration(table, player, round);
}

static enum float_direction float_in(const struct crosstable *table, int player, int round)
{
    if (round < 1) return NO_FLOAT;
    struct round_entry entry = crosstable_entry(table, player, round);
    if (!round_result_is_played(entry.result))
        return table->points.halves[entry.result] > table->points.halves[ROUND_LOSS] ? DOWNFLOAT : NO_FLOAT;
    int lead = pairing_score(table, player, round) - pairing_score(table, entry.opponent, round);
    if (lead == 0) return NO_FLOAT;
    return lead > 0 ? DOWNFLOAT : UPFLOAT;
}

static struct swiss_player describe(const struct crosstable *table, int player, int pairing_number)
{
    struct swiss_player described = {.rank = player,
                                     .pairing_number = pairing_number,
                                     .score = pairing_score(table, player, table->rounds + 1),
                                     .may_have_bye = true};
    int win = table->points.halves[ROUND_WIN];
    described.topscorer =
        table->rounds + 1 >= table->planned_rounds && 2 * described.score > table->rounds * win;
    for (int round = 1; round <= table->rounds; round++) {
        enum round_result result = crosstable_entry(table, player, round).result;
        if (round_result_is_played(result)) continue;
        described.unplayed_rounds++;
        if (result == ROUND_PAIRING_BYE || table->points.halves[result] >= win)
            described.may_have_bye = false;
    }
    for (int ago = 0; ago < FLOAT_MEMORY; ago++)
        described.floats[ago] = float_in(table, player, table->rounds - ago);
    find_preference(table, &described);
    return described;
}

static bool was_ever_paired(const struct crosstable *table, int player)
{
    for (int round = 1; round <= table->rounds; round++) {
        struct round_entry entry = crosstable_entry(table, player, round);
        if (entry.opponent != NOBODY || entry.result == ROUND_PAIRING_BYE) return true;
    }
    return false;
}

static int by_pairing_order(const void *left, const void *right)
{
    const struct swiss_player *a = left;
    const struct swiss_player *b = right;
    return a->score != b->score ? b->score - a->score : a->rank - b->rank;
}

struct swiss_player *swiss_players_to_pair(const struct crosstable *table, int *count)
{
    struct swiss_player *list = allocate((size_t)table->player_count + 1, sizeof *list);
    int pairing_number = 0;
    *count = 0;
    for (int player = 1; player <= table->player_count; player++) {
        if (crosstable_entry(table, player, table->rounds + 1).result == ROUND_BLANK)
            list[(*count)++] = describe(table, player, ++pairing_number);
        else if (was_ever_paired(table, player))
            pairing_number++;
    }
    qsort(list, (size_t)*count, sizeof *list, by_pairing_order);
    return list;
}

/* The colour that `b` had when the two last differed, or none. */
static enum seat_colour alternated_colour(const struct crosstable *table, int a, int b)
{
    int round_a = table->rounds + 1;
    int round_b = round_a;
    for (;;) {
        enum seat_colour had_a = earlier_colour(table, a, &round_a);
        enum seat_colour had_b = earlier_colour(table, b, &round_b);
        if (had_a == SEAT_NONE || had_b == SEAT_NONE) return SEAT_NONE;
        if (had_a != had_b) return had_b;
    }
}

enum seat_colour colour_of_higher(const struct crosstable *table, const struct swiss_player *higher,
                                  const struct swiss_player *lower)
{
    if (higher->wants == SEAT_NONE && lower->wants == SEAT_NONE)
        return higher->pairing_number % 2 == 1 ? table->initial_colour
                                               : seat_colour_other(table->initial_colour);
    if (higher->wants != lower->wants)
        return higher->wants != SEAT_NONE ? higher->wants : seat_colour_other(lower->wants);

    int claim = (int)higher->strength - (int)lower->strength;
    if (claim == 0 && higher->strength == WANTS_ABSOLUTELY) claim = higher->imbalance - lower->imbalance;
    if (claim != 0) return claim > 0 ? higher->wants : seat_colour_other(lower->wants);

    enum seat_colour alternated = alternated_colour(table, higher->rank, lower->rank);
    return alternated != SEAT_NONE ? alternated : higher->wants;
}
