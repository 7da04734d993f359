/* How a piece looks, in pictures and in text. */
#pragma once

#include "daemon/render/canvas.h"
#include "daemon/render/drawing.h"
#include "rules/army/army.h"

struct look look_of_letter(char letter);
struct look look_of_kind(const struct army_kind *kind);

/* A look as one byte: the kind, plus 8 for a Leader and 16 for a Defensive piece. */
uint8_t look_to_byte(struct look look);
bool look_from_byte(uint8_t byte, struct look *look);

/* Whether the figure alone tells the piece's letter. */
bool look_is_usual(struct look look, char piece);

/* In the square whose top left corner is at (x, y). */
void draw_piece(struct canvas *canvas, char piece, struct look look, int x, int y);
/* The same, faded, for a piece that has gone. */
void draw_ghost(struct canvas *canvas, char piece, struct look look, int x, int y);
/* The figure alone, in a square of TILE_SMALL_SIZE. */
void draw_small_piece(struct canvas *canvas, char piece, struct look look, int x, int y);

/* A disc with a rim, for a sign or a letter to go on. */
void draw_badge(struct canvas *canvas, int x, int y, enum ink ink);

/* Adds the piece, one column wide. */
void write_piece(struct buffer *out, char piece, struct look look, enum text_style style);
