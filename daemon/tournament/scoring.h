/* What a tournament chooses about its scoring: the points for each result, and its tie-breaks. */
#pragma once

#include "common/buffer.h"
#include "common/problem.h"

enum { HALVES_PER_WIN = 2, MOST_HALVES_FOR_RESULT = 199, MOST_TIE_BREAKS = 10 };

enum round_result {
    ROUND_BLANK,   /* nothing entered: an absence, once the round is past */
    ROUND_PENDING, /* paired, and not over */
    ROUND_WIN,
    ROUND_DRAW,
    ROUND_LOSS,
    ROUND_FORFEIT_WIN,
    ROUND_FORFEIT_LOSS,
    ROUND_PAIRING_BYE,
    ROUND_FULL_BYE,
    ROUND_HALF_BYE,
    ROUND_ZERO_BYE,
};

struct point_system {
    int halves[ROUND_ZERO_BYE + 1]; /* by result */
};

/* From half points. A forfeit win and a bye are worth the result that they stand for, and an absence 0. */
struct point_system point_system_of(int win, int draw, int loss);
struct point_system usual_point_system(void);
/* A win, a draw and a loss, such as 3-1-0 or 1-½-0. A win must be worth most, and a loss least. */
bool point_system_read(const char *text, struct point_system *points);
/* 4, 4.0, 4.5, 4,5, 4.50 or 4½. False for anything finer than a half. */
bool read_half_points(const char *text, int *halves);

/* Of FIDE Handbook C.07. */
enum tie_break_kind {
    TIE_BREAK_BUCHHOLZ,
    TIE_BREAK_AVERAGE_BUCHHOLZ,
    TIE_BREAK_SONNEBORN_BERGER,
    TIE_BREAK_ENCOUNTER,
    TIE_BREAK_WINS,
    TIE_BREAK_GAMES_WON,
    TIE_BREAK_BLACK_GAMES,
    TIE_BREAK_BLACK_WINS,
    TIE_BREAK_PROGRESSIVE,
    TIE_BREAK_KOYA,
    TIE_BREAK_ROUNDS_ELECTED,
    TIE_BREAK_OPPONENTS_RATING,
    TIE_BREAK_PERFORMANCE,
    TIE_BREAK_OPPONENTS_PERFORMANCE,
    TIE_BREAK_RATING,
    TIE_BREAK_START_RANK,
};

struct tie_break {
    enum tie_break_kind kind;
    int cut;              /* so many of the lowest rounds are left out */
    bool is_median;       /* and as many of the highest */
    bool counts_forfeits; /* as games */
};

struct tie_breaks {
    bool is_chosen; /* if not, the usual ones for the system apply */
    int count;
    struct tie_break items[MOST_TIE_BREAKS];
};

struct tie_break_code {
    char text[16];
};

/* FIDE's codes or plain names, with commas or spaces between: "BH/C1, SB, wins". PTS may lead the list. */
bool tie_breaks_read(const char *text, struct tie_breaks *list, struct problem *problem);
/* As codes, with commas between and PTS first. */
void tie_breaks_write(const struct tie_breaks *list, struct buffer *out);
/* Such as BH/C1. */
struct tie_break_code tie_break_code(struct tie_break rule);
/* A template of the catalogue, without the cut. */
const char *tie_break_title(enum tie_break_kind kind);
/* How many decimals its values need. */
int tie_break_decimals(enum tie_break_kind kind);
