/* A drawing is a board, an army, a table, a bracket or a graph as compact, versioned bytes, which a queued
 * reply can hold. It is turned into a picture or into text, in some language, when it is sent. Every call is
 * safe on any thread. */
#pragma once

#include "common/language.h"
#include "daemon/render/scene.h"

/* Each drawing_add_ function adds one whole drawing to `out`. Its strings are plain or unworded text, and may
 * be NULL. */

void drawing_add_board(struct buffer *out, const struct scene *scene);

/* The army's home ranks, and how each of its kinds moves. */
void drawing_add_army(struct buffer *out, const struct army *army, enum theme theme);
void drawing_add_kind(struct buffer *out, const struct army *army, const struct army_kind *kind,
                      enum theme theme);

enum { DRAWN_COLUMNS_MAX = 10, DRAWN_ROWS_MAX = 50, WRITTEN_ROWS_MAX = 32, DRAWN_ROUNDS_MAX = 5 };

/* Only the first DRAWN_ROWS_MAX rows are shown (as text, WRITTEN_ROWS_MAX), with a count of the rest. */
struct drawn_table {
    const char *title, *subtitle;
    size_t columns, rows;        /* at most DRAWN_COLUMNS_MAX columns */
    const char *const *headings; /* one a column */
    const char *const *cells;    /* row by row */
    size_t name_column;          /* is set to the left, and cut if need be; the others are set to the right */
    size_t score_column;         /* stands out */
    size_t winners;              /* how many rows at the top are crowned */
};

void drawing_add_table(struct buffer *out, const struct drawn_table *table, enum theme theme);

struct drawn_match {
    const char *names[2];  /* NULL for a bye, or a place that is not yet filled */
    const char *scores[2]; /* or a remark, such as "forfeit", on one side alone */
    int winner;            /* 1, 2, or 0 while there is none */
};

/* Only the last DRAWN_ROUNDS_MAX rounds are shown. */
struct drawn_bracket {
    const char *title, *subtitle;
    size_t rounds; /* at least 1 */
    /* 2^rounds - 1 of them: the first round from the top down, then the second, and so on to the final. */
    const struct drawn_match *matches;
};

void drawing_add_bracket(struct buffer *out, const struct drawn_bracket *bracket, enum theme theme);

enum { DRAWN_VALUES_MAX = 101 };

/* Only the last DRAWN_VALUES_MAX values are shown. */
struct drawn_graph {
    const char *title, *subtitle;
    const int *values; /* from left to right, at even steps; one below 0 is drawn as 0 */
    size_t count;      /* at least 2 */
};

void drawing_add_graph(struct buffer *out, const struct drawn_graph *graph, enum theme theme);

/* The calls below return false, and change nothing, if the bytes are damaged or from a newer version. */

enum { PICTURE_ALT_MAX = 1000 }; /* bytes */

struct picture {
    struct buffer png;
    int width, height;
    const char *file_name; /* constant: "board.png" */
    char alt[PICTURE_ALT_MAX + 1];
};

/* `picture` need not be initialised. After success, release it with picture_free(). */
bool drawing_to_png(struct bytes drawing, const struct language *language, struct picture *picture);
void picture_free(struct picture *picture);

enum text_style {
    TEXT_UNICODE,
    TEXT_LETTERS,  /* ASCII, but for people's own words */
    TEXT_TERMINAL, /* Unicode, with ANSI colours */
};

/* Adds lines for a fixed-width block, with no final line feed. A board is the board alone: no names or dice.
 */
bool drawing_to_lines(struct bytes drawing, const struct language *language, enum text_style style,
                      struct buffer *out);

/* Reads a board back. Also false for any other sort of drawing. */
bool drawing_to_scene(struct bytes drawing, struct scene *scene);
