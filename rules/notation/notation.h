/* Steps as text: the referee's strict form, SAN, and whatever people type. */
#pragma once

#include "rules/board/square_names.h"
#include "rules/game.h"

/* The referee's form, which records use too: e2e4, e7e8q, N@f3, xe2, e2e4xd5. Also prints house changes. */
struct short_text step_text(struct step step);

/* Reads exactly the referee's form and nothing else. It does not say whether the step is legal. */
bool step_parse(const char *text, struct step *step);

/* Reads exactly a house change: e2e4, xe2, N@f3 for White or n@f6 for Black. */
bool house_change_parse(const char *text, struct step *change);

/* SAN for a step that is legal in `state`, with + or # where the game has check. step_read reads it back. */
struct short_text step_san(const struct game_state *state, struct step step);

/* Where the pieces of that colour and capital stand. */
uint64_t pieces_lettered(const struct game_state *state, enum colour colour, char letter);

enum reading_type {
    READ_END,       /* only spaces and separators were left */
    READ_STEP,      /* `step` is legal */
    READ_AMBIGUOUS, /* ask which of `candidates` */
    READ_PROMOTION, /* ask which kind: `candidates` differ only in that */
    READ_REFUSED,   /* `refusal` is that of the likeliest meaning */
    READ_NOT_A_STEP,
    READ_OFFER,  /* `step` is legal, but only by another language's letter: ask whether it was meant */
    READ_NO_FIT, /* no legal step makes the capture that was described */
};

enum { READING_CANDIDATES_MAX = 32 };

struct reading {
    enum reading_type type;
    struct step step;
    struct refusal refusal;
    size_t candidate_count;
    struct step candidates[READING_CANDIDATES_MAX];
    const char *text; /* the part of the message that was read; not terminated */
    size_t length;
};

static inline bool reading_asks(const struct reading *reading)
{
    return reading->type == READ_AMBIGUOUS || reading->type == READ_PROMOTION || reading->type == READ_OFFER;
}

/*
 * Reads the next step of a typed message against `state`, and moves *cursor past it. To read a whole turn,
 * make each step and call again until READ_END. Exact English notation for a legal step is that step.
 * Anything else is read in each letter case and language, and is a question if that gives several steps. An
 * army's letters are taken as written first, and then in the other case. It copes with `e2 e4`, `12. Nf3`,
 * `exd6 e.p.`, figurines, commas, and a bare square where the orders ask for a placement, teleport or
 * removal.
 */
struct reading step_read(const struct game_state *state, const char **cursor);
/* The same for a writer who uses other piece letters. Theirs are read first, and an English one that means
 * something else to them is only offered. The referee's form is the same in every language. */
struct alphabets;
struct reading step_read_in(const struct game_state *state, const char **cursor,
                            const struct alphabets *alphabets);

/* The same for a step that the caller has taken apart. The reading has no `text`. */
struct pattern;
struct reading patterns_read(const struct game_state *state, const struct pattern *patterns, size_t count);

/* Whether nothing but spaces and separators is left at `cursor`. */
bool steps_at_end(const char *cursor);

/*
 * Whether a message has the look of one or more steps and nothing else, in any position. `any_letter` admits
 * the letters of home-made armies (variant->has_own_pieces) besides the six usual ones.
 */
bool text_is_steps(const char *text, bool any_letter);
bool text_is_steps_in(const char *text, bool any_letter, const struct alphabets *alphabets);
/* Whether it is only `ooo`, `00` or the like, which people also say when they do not mean to castle. */
bool text_is_unhyphenated_castling(const char *text);
