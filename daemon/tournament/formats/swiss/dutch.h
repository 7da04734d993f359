/* Swiss pairing by the FIDE Dutch system: Handbook C.04.3, in the text in force from 1 February 2026. */
#pragma once

#include "daemon/tournament/crosstable.h"

/*
 * Pairs round `table->rounds + 1`, leaving out whoever already has an entry for it. The table needs its
 * planned rounds and initial colour. `boards` needs room for (player_count + 1) / 2, and is filled in board
 * order, with the bye last. Returns false if no pairing is legal. Pure, so safe on any thread.
 */
bool dutch_pair(const struct crosstable *table, struct board_pair *boards, int *board_count);
