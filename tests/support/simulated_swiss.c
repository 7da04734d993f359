#include "tests/support/simulated_swiss.h"

#include <stdlib.h>

#include "common/memory.h"

int simulated_draw(uint64_t *random, int bound)
{
    *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int)((*random >> 33) % (uint64_t)bound);
}

static bool is_upset(struct simulated_swiss *swiss)
{
    return simulated_draw(&swiss->random, 100) < swiss->upsets;
}

static void plan_absences(struct simulated_swiss *swiss, int player)
{
    static const enum round_result byes[] = {ROUND_HALF_BYE, ROUND_HALF_BYE, ROUND_ZERO_BYE, ROUND_FULL_BYE};
    int rounds = swiss->table.planned_rounds;
    int arrives = is_upset(swiss) ? 1 + simulated_draw(&swiss->random, rounds) : 1;
    int leaves = is_upset(swiss) ? 1 + simulated_draw(&swiss->random, rounds) : rounds;
    for (int round = 1; round <= rounds; round++) {
        enum round_result result = ROUND_BLANK;
        if (round < arrives || round > leaves)
            result = ROUND_ZERO_BYE;
        else if (is_upset(swiss))
            result = byes[simulated_draw(&swiss->random, COUNT_OF(byes))];
        crosstable_enter(&swiss->table, player, round, (struct round_entry){.result = result});
    }
}

struct simulated_swiss simulated_swiss_make(int players, int rounds, int upsets, uint64_t seed)
{
    struct simulated_swiss swiss = {.table = crosstable_make(players),
                                    .boards = allocate((size_t)players, sizeof(struct board_pair)),
                                    .random = seed,
                                    .upsets = upsets};
    swiss.table.name = copy_string("Simulated");
    swiss.table.planned_rounds = rounds;
    swiss.table.initial_colour = seed % 2 == 0 ? SEAT_WHITE : SEAT_BLACK;
    for (int player = 1; player <= players; player++) {
        swiss.table.players[player].name = format_string("Player %d", player);
        swiss.table.players[player].rating = 2400 - 1000 * (player - 1) / players;
        plan_absences(&swiss, player);
    }
    return swiss;
}

void simulated_swiss_free(struct simulated_swiss *swiss)
{
    crosstable_free(&swiss->table);
    free(swiss->boards);
}

static void play_board(struct simulated_swiss *swiss, int round, struct board_pair pair)
{
    enum round_result white = ROUND_PAIRING_BYE;
    enum round_result black = ROUND_BLANK;
    if (pair.black != NOBODY) {
        int lead = swiss->table.players[pair.white].rating - swiss->table.players[pair.black].rating;
        int play = lead + simulated_draw(&swiss->random, 1601) - 800;
        white = play > 200 ? ROUND_WIN : play < -200 ? ROUND_LOSS : ROUND_DRAW;
        black = play > 200 ? ROUND_LOSS : play < -200 ? ROUND_WIN : ROUND_DRAW;
        if (is_upset(swiss)) {
            white = white == ROUND_WIN ? ROUND_FORFEIT_WIN : ROUND_FORFEIT_LOSS;
            black = black == ROUND_WIN ? ROUND_FORFEIT_WIN : ROUND_FORFEIT_LOSS;
        }
    }
    crosstable_enter_board(&swiss->table, round, pair, white, black);
}

void simulated_swiss_play(struct simulated_swiss *swiss)
{
    int round = ++swiss->table.rounds;
    for (int i = 0; i < swiss->board_count; i++)
        play_board(swiss, round, swiss->boards[i]);
}
