/* Each game's own words, as data. A game with no row still plays, in plain words. */
#pragma once

#include "daemon/text/narration/narration.h"

/* When a voice may add a remark. A message carries at most one. */
enum cue { CUE_START, CUE_CHECK, CUE_CAPTURE, CUE_PASS, CUE_DOUBLE, CUE_WIN, CUE_DRAW, CUE_COUNT };

enum { REMARKS = 3 };

struct face_words {
    const char *kind;   /* the piece that it names */
    const char *name;   /* its published name */
    const char *remark; /* when there is nothing better to remark on */
    const char *unmet;  /* why it ended the game */
    const char *idle;   /* why it changed nothing, where the rules give no cause */
};

struct voice {
    const char *variant;
    const char *summary; /* plain */
    const char *rules;   /* in styled_add()'s marks */
    const char *tip;     /* for each player's first turn */
    struct face_words faces[6];
    const char *remarks[CUE_COUNT][REMARKS];
};

const struct voice *voice_of(const struct variant *variant);
/* Empty words for face 0. */
const struct face_words *face_words_of(const struct variant *variant, int face);

/* NULL if the voice has nothing to say. Remarks take turns, so the same game always reads the same. */
const char *remark_for(const struct game_state *state, enum cue cue);
/* Adds a space and the remark, which may be NULL. */
void add_remark(struct buffer *out, const char *remark);
