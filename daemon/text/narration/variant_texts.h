/* Each game's own words, as data. A game with no row still plays, in plain words. The strings
 * are templates with no slots, but where they are marked as unworded. */
#pragma once

#include "daemon/text/narration/narration.h"

/* When a game may add a remark. A message carries at most one. */
enum cue { CUE_START, CUE_CHECK, CUE_CAPTURE, CUE_PASS, CUE_DOUBLE, CUE_WIN, CUE_DRAW, CUE_COUNT };

enum { REMARKS = 3 };

struct face_words {
    const char *kind;   /* unworded: the piece that it names */
    const char *name;   /* its published name */
    const char *remark; /* when there is nothing better to remark on */
    const char *unmet;  /* why it ended the game */
    const char *idle;   /* why it changed nothing, where the rules give no cause */
};

struct variant_texts {
    const char *variant;
    const char *title; /* unworded */
    const char *summary;
    const char *rules;
    const char *tip; /* for each player's first turn */
    struct face_words faces[6];
    const char *remarks[CUE_COUNT][REMARKS];
};

const struct variant_texts *texts_of(const struct variant *variant);
/* Empty words for face 0. */
const struct face_words *face_words_of(const struct variant *variant, int face);

/* A template, or NULL if there is no remark. Remarks take turns, so the same game always reads the same. */
const char *remark_for(const struct game_state *state, enum cue cue);
/* Adds the remark, which may be NULL. */
void add_remark(struct buffer *out, const char *remark);
