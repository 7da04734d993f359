#include "daemon/tournament/crosstable.h"

#include <stdlib.h>

#include "common/memory.h"

struct crosstable crosstable_make(int player_count)
{
    return (struct crosstable){.player_count = player_count,
                               .players =
                                   allocate((size_t)player_count + 1, sizeof(struct crosstable_player))};
}

void crosstable_free(struct crosstable *table)
{
    for (int player = 1; player <= table->player_count; player++) {
        free(table->players[player].name);
        free(table->players[player].entries);
    }
    free(table->players);
    free(table->name);
    *table = (struct crosstable){0};
}

struct round_entry crosstable_entry(const struct crosstable *table, int player, int round)
{
    const struct crosstable_player *row = &table->players[player];
    return round >= 1 && round <= row->entry_count ? row->entries[round - 1] : (struct round_entry){0};
}

void crosstable_enter(struct crosstable *table, int player, int round, struct round_entry entry)
{
    struct crosstable_player *row = &table->players[player];
    if (round > row->entry_count) row->entries = reallocate(row->entries, (size_t)round, sizeof entry);
    while (row->entry_count < round)
        row->entries[row->entry_count++] = (struct round_entry){0};
    row->entries[round - 1] = entry;
}

void crosstable_enter_board(struct crosstable *table, int round, struct board_pair pair,
                            enum round_result white, enum round_result black)
{
    enum seat_colour colour = pair.black == NOBODY ? SEAT_NONE : SEAT_WHITE;
    crosstable_enter(table, pair.white, round, (struct round_entry){pair.black, colour, white});
    if (pair.black != NOBODY)
        crosstable_enter(table, pair.black, round, (struct round_entry){pair.white, SEAT_BLACK, black});
    if (round > table->rounds) table->rounds = round;
}

int crosstable_score(const struct crosstable *table, int player, int rounds)
{
    int score = 0;
    for (int round = 1; round <= rounds; round++)
        score += round_result_score(crosstable_entry(table, player, round).result);
    return score;
}

int round_result_score(enum round_result result)
{
    switch (result) {
    case ROUND_WIN:
    case ROUND_FORFEIT_WIN:
    case ROUND_PAIRING_BYE:
    case ROUND_FULL_BYE: return HALVES_PER_WIN;
    case ROUND_DRAW:
    case ROUND_HALF_BYE: return 1;
    default: return 0;
    }
}

bool round_result_is_played(enum round_result result)
{
    return result == ROUND_WIN || result == ROUND_DRAW || result == ROUND_LOSS;
}

enum seat_colour seat_colour_other(enum seat_colour colour)
{
    return colour == SEAT_WHITE ? SEAT_BLACK : SEAT_WHITE;
}
