/* What the Dutch system needs to know of a player in the round being paired, and its rules for colours. */
#pragma once

#include "daemon/tournament/crosstable.h"

enum colour_strength { WANTS_NOTHING, WANTS_MILDLY, WANTS_STRONGLY, WANTS_ABSOLUTELY };
enum float_direction { NO_FLOAT, DOWNFLOAT, UPFLOAT };
enum { FLOAT_MEMORY = 2 };

struct contender {
    int rank; /* start rank */
    int pairing_number;
    int score;
    int unplayed_rounds;
    bool topscorer;
    bool may_have_bye;
    enum seat_colour wants;
    enum colour_strength strength;
    int imbalance;                             /* between Whites and Blacks, without its sign */
    enum seat_colour repeated;                 /* the colour of the last two games, if they had the same */
    enum float_direction floats[FLOAT_MEMORY]; /* last round, then the one before */
};

/* Those to be paired in the next round, by falling score and then start rank. The caller frees the array. */
struct contender *contenders_list(const struct crosstable *table, int *count);

static inline bool contenders_clash(const struct contender *a, const struct contender *b)
{
    return a->wants == b->wants && a->wants != SEAT_NONE;
}

/* The colour that the higher of two opponents gets. */
enum seat_colour contender_colour(const struct crosstable *table, const struct contender *higher,
                                  const struct contender *lower);
