/*
 * Who met whom, and how it ended: all that pairing, tie-breaks and TRF need to know of a tournament.
 * Players are numbered by start rank from 1, rounds from 1, and scores are counted in half points.
 */
#pragma once

#include <stdint.h>

#include "daemon/tournament/scoring.h"

enum {
    NOBODY = 0,
    CROSSTABLE_MAX_PLAYERS = 9999, /* TRF has four columns for a start rank */
    CROSSTABLE_MAX_ROUNDS = 200,
};

/* The types of tournament that a TRF file and FIDE's tie-breaks tell apart. */
enum tournament_system { SYSTEM_SWISS, SYSTEM_ROUND_ROBIN, SYSTEM_KNOCKOUT, SYSTEM_TEAMS };

enum seat_colour { SEAT_NONE, SEAT_WHITE, SEAT_BLACK };

struct round_entry {
    int opponent;
    enum seat_colour colour;
    enum round_result result;
    bool is_unmarked; /* a file named no opponent and no result, which is taken for a zero-point bye */
};

struct crosstable_player {
    char *name; /* owned; may be NULL */
    char *team; /* the same */
    int rating;
    int line;                    /* of the file that it was read from */
    struct round_entry *entries; /* owned; use crosstable_entry and crosstable_enter */
    int entry_count;
    uint8_t *acceleration; /* owned; NULL for none. Use crosstable_acceleration and crosstable_accelerate */
};

/* Two who are not to be paired in those rounds. */
struct forbidden_pair {
    int a, b;
    int first_round, last_round;
};

struct crosstable {
    char *name; /* owned; may be NULL */
    enum tournament_system system;
    int planned_rounds; /* 0 if unknown */
    int rounds;         /* paired so far. Entries beyond them are byes asked for in advance */
    enum seat_colour initial_colour;
    int player_count;
    struct crosstable_player *players; /* [1] to [player_count] */
    struct point_system points;
    struct tie_breaks tie_breaks;
    struct forbidden_pair *forbidden; /* owned; use crosstable_forbid */
    int forbidden_count;
};

/* One board of a round. A bye has NOBODY for Black. */
struct board_pair {
    int white, black;
};

/* With the usual points and tie-breaks. */
struct crosstable crosstable_make(int player_count);
void crosstable_free(struct crosstable *table);

/* Blank where nothing was entered. */
struct round_entry crosstable_entry(const struct crosstable *table, int player, int round);
void crosstable_enter(struct crosstable *table, int player, int round, struct round_entry entry);
/* Enters both sides of a board, and counts the round as paired. `black` is ignored for a bye. */
void crosstable_enter_board(struct crosstable *table, int round, struct board_pair pair,
                            enum round_result white, enum round_result black);
/* The score after so many rounds. */
int crosstable_score(const struct crosstable *table, int player, int rounds);

void crosstable_forbid(struct crosstable *table, struct forbidden_pair pair);
/* The half points that are added to a player's score only to pair that round. */
int crosstable_acceleration(const struct crosstable *table, int player, int round);
void crosstable_accelerate(struct crosstable *table, int player, int round, int halves);
/* FIDE's Baku method, for the table's players, points and planned rounds. */
void crosstable_accelerate_baku(struct crosstable *table);

/* Whether it came from a real game. */
bool round_result_is_played(enum round_result result);
enum seat_colour seat_colour_other(enum seat_colour colour);
