/* What the parts of the TRF reader share. */
#pragma once

#include "daemon/tournament/trf/trf.h"

enum { TRF_RESULT_KINDS = ROUND_ZERO_BYE + 1 };

struct trf_reader {
    struct crosstable *table;
    enum trf_purpose purpose;
    struct buffer *notices;
    struct problem *problem;
    int line;
    const char *noticed; /* the last warning */
    int *stated_scores;  /* by player */
    bool *is_absent;     /* by player: from the next round */
    int promised_players, promised_on_line;
    bool has_points_for[TRF_RESULT_KINDS];
    bool has_system_code, is_individual;
    /* The last line that says so, or 0. */
    int baku_on_line, accelerated_on_line, team_on_line;
    bool has_acceleration;
    int64_t accelerated_rounds; /* summed over the players */
};

/* Any line but a player's, once the players have been read. */
bool trf_read_header(struct trf_reader *r, const char *line);
/* Settles what depends on several lines. */
bool trf_finish_headers(struct trf_reader *r);

/* These take what follows the line's code, with its columns intact. */
bool trf_read_points(struct trf_reader *r, const char *value);
bool trf_read_named_points(struct trf_reader *r, const char *value);
bool trf_read_points_for(struct trf_reader *r, const char *value, enum round_result result);
/* Gives the results that no line has priced the points of those that they stand for. */
bool trf_finish_points(struct trf_reader *r);

bool trf_read_byes(struct trf_reader *r, const char *value);
bool trf_read_absences(struct trf_reader *r, const char *value);
bool trf_read_forbidden_in_rounds(struct trf_reader *r, const char *value);
bool trf_read_forbidden(struct trf_reader *r, const char *value);
bool trf_read_acceleration(struct trf_reader *r, const char *value);
bool trf_read_player_acceleration(struct trf_reader *r, const char *value);
