/* A game's record: writing it a line at a time, and reading it back. docs/contributors/record.md has the
 * format. The host stores a record without its closing signature, which each export makes afresh. */
#pragma once

#include "common/seat.h"
#include "daemon/dice/lines.h"
#include "daemon/dice/roll.h"
#include "rules/army/error.h"
#include "rules/game.h"

/* How a game ended, if not by its rules. The numbers may be stored: add new ones at the end. */
enum closing {
    CLOSED_BY_RULES,
    CLOSED_RESIGNATION,
    CLOSED_TIME,
    CLOSED_AGREEMENT,
    CLOSED_CLAIM,
    CLOSED_FORFEIT,
    CLOSED_ADJUDICATION,
    CLOSED_ABORTED,
    CLOSED_DEAD_POSITION,
    CLOSED_COUNT,
};

struct outcome {
    int winner; /* player 1 or 2, or 0 for nobody */
    enum closing closing;
    enum ending ending; /* with CLOSED_BY_RULES */
};

/* The reason as the record writes it, such as "resignation" or "checkmate", and back. */
const char *outcome_reason(struct outcome outcome);
bool outcome_find(const char *reason, int winner, struct outcome *outcome);

struct record_header {
    int64_t game;
    const struct variant *variant;
    const char *fen; /* NULL for the usual first position */
    enum first_seat first;
    struct link commitment; /* if record_needs_chain() */
};

/* Whether the game has dice or a lot, and so a commitment and a seed. */
bool record_needs_chain(const struct record_header *header);
/* The seat that a lot makes player 1. */
enum seat record_lot_seat(const struct roll *lot);

/* Writing. Each call appends to `out`, and takes people, messages and text unescaped. */

/* For a new game; `out` must be empty. Returns the header's signature, to be posted with the challenge. */
struct signature_text record_write_header(struct buffer *out, const struct key_generation *keys,
                                          const struct record_header *header);
void record_write_seat(struct buffer *out, enum seat seat, const char *person);
/* Writes nothing for the standard army. */
void record_write_army(struct buffer *out, enum seat seat, const struct army *army);
/* Writes nothing if `text` is NULL or empty. */
void record_write_note(struct buffer *out, const char *key, const char *text);
/* A note of it, from Unix milliseconds. */
void record_write_date(struct buffer *out, int64_t date);
/* A fresh chain, after a restore. Returns the signature to be posted with it, which the record does not hold.
 */
struct signature_text record_write_commit(struct buffer *out, const struct key_generation *keys, int64_t game,
                                          const struct link *commitment);
void record_write_seed(struct buffer *out, const char *message);
void record_write_lot(struct buffer *out, const struct roll *lot);
void record_write_roll(struct buffer *out, const struct roll *roll);
/* `message` is NULL for the computer. */
void record_write_turn(struct buffer *out, const char *message, const struct step *steps, size_t count);
/* A turn is a `turn` line, or a house ability that spent one. */
void record_write_takeback(struct buffer *out, int turns);
void record_write_house(struct buffer *out, int player, bool spend, const struct step *changes, size_t count);
void record_write_result(struct buffer *out, struct outcome outcome);
/* For an export: `out` holds the whole record, and `keys` is the generation that signed its header. */
void record_write_closing(struct buffer *out, const struct key_generation *keys);

/* Reading. */

enum { RECORD_MOST_STEPS = 128 }; /* on one line */

struct turn_steps {
    struct step items[RECORD_MOST_STEPS];
    size_t count;
};

enum play_kind { PLAY_ROLL, PLAY_TURN, PLAY_TAKEBACK, PLAY_HOUSE };

struct play {
    enum play_kind kind;
    unsigned line;
    bool undone;              /* by a later takeback */
    bool spends_turn;         /* every PLAY_TURN, and a PLAY_HOUSE that says so */
    int player;               /* PLAY_HOUSE */
    int turns;                /* PLAY_TAKEBACK */
    struct roll roll;         /* PLAY_ROLL */
    const char *message;      /* PLAY_TURN: as the record spells it; NULL for the computer */
    const struct step *steps; /* PLAY_TURN and PLAY_HOUSE */
    size_t step_count;
};

/* A `commit` line after the header. */
struct fresh_commitment {
    unsigned line;
    struct link link;
};

struct note {
    const char *key, *text;
};

/* Where a line may be missing, its pointer is NULL or its line number 0. */
struct record {
    struct record_header header;
    int edition; /* of the rulings */
    uint8_t host_key[PUBLIC_KEY_BYTES];
    struct signature header_signature, closing_signature; /* these point into the text */

    const char *people[2];  /* by seat, unescaped */
    struct army *armies[2]; /* by seat, in a game of armies; the standard army where the record has none */
    struct army_error army_error; /* if reading stopped at a refused army, why; the problem does not say */
    const char *seed;             /* as the record spells it */
    unsigned seed_line;
    struct roll lot;
    unsigned lot_line;
    enum seat first_seat; /* player 1 */

    struct play *plays;
    size_t play_count;
    struct fresh_commitment *commitments;
    size_t commitment_count;
    struct outcome outcome;
    unsigned result_line;
    struct note *notes;
    size_t note_count;
    struct arena arena;
};

/* Checks spelling and the order of lines, but no signature, roll or step; the closing signature may be
 * missing. On failure the record holds what came before the bad line. Either way, call record_free(). */
bool record_read(struct bytes text, struct record *record, struct problem *problem);
void record_free(struct record *record);

enum seat record_seat_of(const struct record *record, int player);
/* The text of the last note with this key, or NULL. */
const char *record_note(const struct record *record, const char *key);
/* Whether the record has all that play needs: both seats, and the seed and lot if the header asks for them.
 */
bool record_is_seated(const struct record *record);
