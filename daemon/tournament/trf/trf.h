/* TRF, FIDE's tournament report file. */
#pragma once

#include "common/buffer.h"
#include "common/problem.h"
#include "daemon/tournament/crosstable.h"

/* The most players with the most rounds take 21 MB. */
enum { TRF_LARGEST_FILE = 24 << 20, TRF_MOST_LINES = 100000, TRF_MOST_FORBIDDEN_PAIRS = 1000000 };

/* A line that cannot be followed refuses the file only if it bears on this. */
enum trf_purpose { TRF_FOR_PAIRING, TRF_FOR_STANDINGS };

/* Columns, counted in characters from 1. */
enum trf_column {
    TRF_RANK = 5,
    TRF_NAME = 15,
    TRF_NAME_WIDTH = 33,
    TRF_RATING = 49,
    TRF_POINTS = 81,
    TRF_FIRST_ROUND = 92,
    TRF_ROUND_WIDTH = 10,
    TRF_NUMBER_WIDTH = 4,
};

/*
 * Reads UTF-8 text with LF line ends into a table that the caller frees. A failure names the line, and leaves
 * nothing to free. Warnings are added to `notices`, one line each.
 */
bool trf_read(const char *text, enum trf_purpose purpose, struct crosstable *table, struct buffer *notices,
              struct problem *problem);

/* `places`, by player, fills the standing column. Games are marked as rated or not by `rated`. */
void trf_write(const struct crosstable *table, const int *places, bool rated, struct buffer *out);
