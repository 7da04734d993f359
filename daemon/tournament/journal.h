/* A tournament's signed record. docs/organisers/tournament-record.md has the format. Each call appends to
 * `out`. */
#pragma once

#include "daemon/record/record.h"
#include "daemon/tournament/event.h"

#define JOURNAL_OPENING "chancellor tournament "

struct journal_header {
    int64_t number;
    const char *name;
    enum tournament_format format;
    const char *variant;
    struct link commitment;
};

/* `out` must be empty. Returns the header's signature, to be posted with the commitment. */
struct signature_text journal_write_header(struct buffer *out, const struct key_generation *keys,
                                           const struct journal_header *header);
void journal_write_entrant(struct buffer *out, const struct entrant *entrant);
/* After the first entrants: the seed, the first lot and the number of rounds. */
void journal_write_start(struct buffer *out, const char *seed, const struct roll *lot, int rounds);
/* A withdrawal or a return, as the entrant now is. */
void journal_write_presence(struct buffer *out, const struct entrant *entrant);
void journal_write_round(struct buffer *out, int round);
/* Comes before the pairing that replays `drawn`. */
void journal_write_replay(struct buffer *out, const struct fixture *drawn);
void journal_write_pair(struct buffer *out, const struct event *event, const struct fixture *fixture);
void journal_write_result(struct buffer *out, const struct fixture *fixture);
void journal_write_correction(struct buffer *out, const struct fixture *fixture, const char *moderator);
void journal_write_tie(struct buffer *out, const struct fixture *fixture, const struct roll *lot);
void journal_write_end(struct buffer *out, enum tournament_stage stage);

/* The record's words, by enum. NULL for a value that no line has. */
extern const char *const journal_results[FIXTURE_BYE + 1];
extern const char *const journal_presences[REMOVED + 1];
extern const char *const journal_ends[STAGE_CANCELLED + 1];

/* As verify_game(). It also pairs every round again. */
bool verify_tournament(struct bytes text, const uint8_t *key, struct buffer *report, struct problem *problem);
