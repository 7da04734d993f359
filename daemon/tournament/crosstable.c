#include "daemon/tournament/crosstable.h"

#include <stdlib.h>

#include "common/memory.h"

struct crosstable crosstable_make(int player_count)
{
    return (struct crosstable){.player_count = player_count,
                               .points = usual_point_system(),
                               .players =
                                   allocate((size_t)player_count + 1, sizeof(struct crosstable_player))};
}

void crosstable_free(struct crosstable *table)
{
    for (int player = 1; player <= table->player_count; player++) {
        free(table->players[player].name);
        free(table->players[player].team);
        free(table->players[player].entries);
        free(table->players[player].acceleration);
    }
    free(table->players);
    free(table->name);
    free(table->forbidden);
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
    crosstable_enter(table, pair.white, round,
                     (struct round_entry){.opponent = pair.black, .colour = colour, .result = white});
    if (pair.black != NOBODY)
        crosstable_enter(table, pair.black, round,
                         (struct round_entry){.opponent = pair.white, .colour = SEAT_BLACK, .result = black});
    if (round > table->rounds) table->rounds = round;
}

int crosstable_score(const struct crosstable *table, int player, int rounds)
{
    int score = 0;
    for (int round = 1; round <= rounds; round++)
        score += table->points.halves[crosstable_entry(table, player, round).result];
    return score;
}

void crosstable_forbid(struct crosstable *table, struct forbidden_pair pair)
{
    size_t count = (size_t)table->forbidden_count++;
    bool is_full = (count & (count - 1)) == 0; /* the room doubles at each power of two */
    if (is_full) table->forbidden = reallocate(table->forbidden, 2 * count + 1, sizeof pair);
    table->forbidden[count] = pair;
}

int crosstable_acceleration(const struct crosstable *table, int player, int round)
{
    const uint8_t *by_round = table->players[player].acceleration;
    return by_round != NULL && round <= CROSSTABLE_MAX_ROUNDS ? by_round[round - 1] : 0;
}

void crosstable_accelerate(struct crosstable *table, int player, int round, int halves)
{
    struct crosstable_player *row = &table->players[player];
    if (row->acceleration == NULL) row->acceleration = allocate(CROSSTABLE_MAX_ROUNDS, sizeof(uint8_t));
    row->acceleration[round - 1] = (uint8_t)halves;
}

/* The upper half, rounded up to an even number, gets a win for the first quarter of the rounds and a draw for
 * the second. */
void crosstable_accelerate_baku(struct crosstable *table)
{
    int players = 2 * ((table->player_count + 3) / 4), rounds = (table->planned_rounds + 1) / 2;
    for (int player = 1; player <= players && player <= table->player_count; player++)
        for (int round = 1; round <= rounds; round++)
            crosstable_accelerate(table, player, round,
                                  table->points.halves[round <= (rounds + 1) / 2 ? ROUND_WIN : ROUND_DRAW]);
}

bool round_result_is_played(enum round_result result)
{
    return result == ROUND_WIN || result == ROUND_DRAW || result == ROUND_LOSS;
}

enum seat_colour seat_colour_other(enum seat_colour colour)
{
    return colour == SEAT_WHITE ? SEAT_BLACK : SEAT_WHITE;
}
