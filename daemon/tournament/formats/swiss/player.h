/* What the Dutch system needs to know of a player in the round being paired, and its rules for colours. */
#pragma once

#include "daemon/tournament/crosstable.h"

enum colour_strength { WANTS_NOTHING, WANTS_MILDLY, WANTS_STRONGLY, WANTS_ABSOLUTELY };
enum float_direction { NO_FLOAT, DOWNFLOAT, UPFLOAT };
enum { FLOAT_MEMORY = 2 };

struct swiss_player {
    int rank; /* start rank */
    int pairing_number;
    int score; /* with any acceleration */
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
struct swiss_player *swiss_players_to_pair(const struct crosstable *table, int *count);

static inline bool want_same_colour(const struct swiss_player *a, const struct swiss_player *b)
{
    return a->wants == b->wants && a->wants != SEAT_NONE;
}

/* The colour that the higher of two opponents gets. */
enum seat_colour colour_of_higher(const struct crosstable *table, const struct swiss_player *higher,
                                  const struct swiss_player *lower);
