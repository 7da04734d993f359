/* A tournament's signed record. docs/organisers/tournament-record.md has the format. Each call appends to
 * `out`. */
#pragma once

#include "daemon/record/record.h"
#include "daemon/tournament/format.h"

#define TOURNAMENT_RECORD_OPENING "chancellor tournament "

struct tournament_header {
    int64_t number;
    const char *name;
    const struct tournament_format *format;
    const char *variant;
    struct link commitment;
    struct tournament_options options;
};

/* Begins a record of the newest version. `out` must be empty. Returns the header's signature, to be posted
 * with the commitment. */
struct signature_text tournament_write_header(struct buffer *out, const struct key_generation *keys,
                                              const struct tournament_header *header);
void tournament_write_entrant(struct buffer *out, const struct entrant *entrant);
/* After the first entrants: the seed, the first lot and the number of rounds. */
void tournament_write_start(struct buffer *out, const char *seed, const struct roll *lot, int rounds);
/* A withdrawal or a return, as the entrant now is. */
void tournament_write_presence(struct buffer *out, const struct entrant *entrant);
void tournament_write_round(struct buffer *out, int round);
/* Comes before the pairing that replays `drawn`. */
void tournament_write_replay(struct buffer *out, const struct fixture *drawn);
void tournament_write_pair(struct buffer *out, const struct tournament_state *state,
                           const struct fixture *fixture);
void tournament_write_result(struct buffer *out, const struct fixture *fixture);
void tournament_write_correction(struct buffer *out, const struct fixture *fixture, const char *moderator);
/* `message` is NULL in version 1. */
void tournament_write_tie(struct buffer *out, const struct fixture *fixture, const char *message,
                          const struct roll *lot);
/* A fresh chain's commitment. Returns a signature to post with it. */
struct signature_text tournament_write_commit(struct buffer *out, const struct key_generation *keys,
                                              int64_t tournament, const struct link *commitment);
/* One that act_do() has allowed. */
void tournament_write_act(struct buffer *out, const struct act *act);
void tournament_write_end(struct buffer *out, enum tournament_stage stage);

/* Copies whole lines, less the reasons that the person gave for their acts. */
void tournament_write_without_reasons(struct buffer *out, const char *lines, const char *person);

/* The record's words, by enum. NULL for a value that no line has. */
extern const char *const recorded_results[FIXTURE_BYE + 1];
extern const char *const recorded_presences[REMOVED + 1];
extern const char *const recorded_ends[STAGE_CANCELLED + 1];
