/* One player line of a TRF file, read without regard to the others. */
#pragma once

#include "daemon/tournament/trf/trf.h"

enum { POINTS_NOT_GIVEN = -1 };

struct trf_player {
    int rank;
    int score; /* as the line states it */
    int rating;
    char name[TRF_NAME_WIDTH * 4 + 1];
    struct round_entry entries[CROSSTABLE_MAX_ROUNDS];
    int entry_count;
};

bool trf_read_player(const char *line, struct trf_player *player, struct problem *problem);
