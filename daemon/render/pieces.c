#include "daemon/render/pieces.h"

#include <pthread.h>
#include <string.h>

#include "daemon/render/lettering.h"
#include "daemon/render/shapes.h"

_Static_assert((int)FIGURE_PAWN == PAWN && (int)FIGURE_KING == KING && (int)FIGURE_BLANK == KIND_COUNT,
               "a look's kind is its figure");

enum { LOOK_KIND_BITS = 7, LOOK_LEADER = 8, LOOK_DEFENSIVE = 16 };
enum { BADGE_RADIUS = 12, BLANK_HEAD_Y = 27, GHOST_COVER = 3 };

struct look look_of_letter(char letter)
{
    return (struct look){.kind = (uint8_t)kind_of_letter(letter)};
}

struct look look_of_kind(const struct army_kind *kind)
{
    return (struct look){(uint8_t)kind_of_letter(army_kind_moves_like(kind)), kind->leader, kind->defensive};
}

uint8_t look_to_byte(struct look look)
{
    return (uint8_t)(look.kind | (look.leader ? LOOK_LEADER : 0) | (look.defensive ? LOOK_DEFENSIVE : 0));
}

bool look_from_byte(uint8_t byte, struct look *look)
{
    *look = (struct look){byte & LOOK_KIND_BITS, byte & LOOK_LEADER, byte & LOOK_DEFENSIVE};
    return look->kind <= KIND_COUNT && look_to_byte(*look) == byte;
}

bool look_is_usual(struct look look, char piece)
{
    return look.kind != KIND_COUNT && kind_letter(look.kind) == piece_letter(piece);
}

static void draw_figure(struct canvas *canvas, char piece, struct look look, struct box square, int cover)
{
    bool small = square.width == TILE_SMALL_SIZE;
    enum colour colour = piece_colour(piece);
    const struct figure_masks *masks = &tile_figures[small ? SCALE_SMALL : SCALE_BOARD][colour][look.kind];
    if (cover == COVER_FULL || colour == WHITE)
        canvas_stamp(canvas, &masks->body, square.x, square.y, (struct paint){INK_WHITE, cover});
    canvas_stamp(canvas, &masks->lines, square.x, square.y, (struct paint){INK_BLACK, cover});
    if (look.kind != KIND_COUNT) return;
    struct paint paint = colour == WHITE ? (struct paint){INK_BLACK, cover} : solid(INK_WHITE);
    draw_letter(canvas, piece_letter(piece), small ? FACE_SMALL : FACE_LETTER, square.x + square.width / 2,
                square.y + BLANK_HEAD_Y * square.height / TILE_SIZE, paint);
}

/* Most pieces stand on a bare square, so those tiles are painted once and then copied. */
static uint8_t ready_tiles[THEME_COUNT][2][KIND_COUNT][2][TILE_SIZE][TILE_SIZE];

static void paint_ready_tile(enum theme theme, enum colour colour, uint8_t kind, bool is_dark)
{
    struct box square = {0, 0, TILE_SIZE, TILE_SIZE};
    struct canvas tile;
    canvas_open(&tile, TILE_SIZE, TILE_SIZE, theme);
    canvas_fill(&tile, square, is_dark ? INK_DARK : INK_LIGHT);
    draw_figure(&tile, colour == WHITE ? 'P' : 'p', (struct look){.kind = kind}, square, COVER_FULL);
    for (int y = 0; y < TILE_SIZE; y++)
        memcpy(ready_tiles[theme][colour][kind][is_dark][y], canvas_row(&tile, y), TILE_SIZE);
    canvas_close(&tile);
}

static void paint_ready_tiles(void)
{
    for (enum theme theme = 0; theme < THEME_COUNT; theme++) {
        for (int kind = 0; kind < KIND_COUNT; kind++) {
            for (int i = 0; i < 4; i++)
                paint_ready_tile(theme, i & 1 ? BLACK : WHITE, (uint8_t)kind, i & 2);
        }
    }
}

static bool is_bare(const struct canvas *canvas, int x, int y, uint8_t ink)
{
    uint8_t marks[TILE_SIZE] = {0};
    for (int row = y; row < y + TILE_SIZE; row++) {
        const uint8_t *pixels = canvas_row(canvas, row) + x;
        for (int i = 0; i < TILE_SIZE; i++)
            marks[i] |= pixels[i] ^ ink;
    }
    return memcmp(marks, (uint8_t[TILE_SIZE]){0}, TILE_SIZE) == 0;
}

static bool copy_ready_tile(struct canvas *canvas, char piece, struct look look, int x, int y)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    bool fits = x >= 0 && y >= 0 && x + TILE_SIZE <= canvas->width && y + TILE_SIZE <= canvas->height;
    if (!fits || look.kind == KIND_COUNT || canvas->edge_steps != COVER_FULL) return false;
    bool is_dark = canvas_row(canvas, y)[x] == INK_DARK;
    if (!is_bare(canvas, x, y, is_dark ? INK_DARK : INK_LIGHT)) return false;
    pthread_once(&once, paint_ready_tiles);
    ptrdiff_t theme = canvas->palette - tile_palettes;
    enum colour colour = piece_colour(piece);
    for (int row = 0; row < TILE_SIZE; row++)
        memcpy(canvas_row(canvas, y + row) + x, ready_tiles[theme][colour][look.kind][is_dark][row],
               TILE_SIZE);
    return true;
}

void draw_badge(struct canvas *canvas, int x, int y, enum ink ink)
{
    struct point centre = {(float)x, (float)y};
    draw_disc(canvas, centre, BADGE_RADIUS + 1,
              solid(ink == INK_GOLD || ink == INK_WHITE ? INK_BLACK : INK_WHITE));
    draw_disc(canvas, centre, BADGE_RADIUS - 0.6F, solid(ink));
}

void draw_piece(struct canvas *canvas, char piece, struct look look, int x, int y)
{
    if (!copy_ready_tile(canvas, piece, look, x, y))
        draw_figure(canvas, piece, look, (struct box){x, y, TILE_SIZE, TILE_SIZE}, COVER_FULL);
    int left = x + BADGE_RADIUS + 1, right = x + TILE_SIZE - BADGE_RADIUS - 1;
    int low = y + TILE_SIZE - BADGE_RADIUS - 1;
    if (look.leader || look.defensive) {
        draw_badge(canvas, right, low, look.leader ? INK_GOLD : INK_OFFER);
        canvas_stamp(canvas, &tile_icons[look.leader ? ICON_CROWN : ICON_SHIELD], right, low,
                     solid(look.leader ? INK_BLACK : INK_WHITE));
    }
    /* Moves are typed with the letter, so a borrowed figure must not hide it. */
    if (look.kind != KIND_COUNT && !look_is_usual(look, piece)) {
        bool white = piece_colour(piece) == WHITE;
        draw_badge(canvas, left, low, white ? INK_WHITE : INK_BLACK);
        draw_letter(canvas, piece_letter(piece), FACE_SMALL, left, low, solid(white ? INK_BLACK : INK_WHITE));
    }
}

void draw_ghost(struct canvas *canvas, char piece, struct look look, int x, int y)
{
    draw_figure(canvas, piece, look, (struct box){x, y, TILE_SIZE, TILE_SIZE}, GHOST_COVER);
}

void draw_small_piece(struct canvas *canvas, char piece, struct look look, int x, int y)
{
    draw_figure(canvas, piece, look, (struct box){x, y, TILE_SMALL_SIZE, TILE_SMALL_SIZE}, COVER_FULL);
}

void write_piece(struct buffer *out, char piece, struct look look, enum text_style style)
{
    /* Without the variation selector after it, phones draw the black pawn as an emoji. */
    static const char *const figurines[2][KIND_COUNT] = {{"♙", "♘", "♗", "♖", "♕", "♔"},
                                                         {"♟\uFE0E", "♞", "♝", "♜", "♛", "♚"}};
    if (style == TEXT_LETTERS || !look_is_usual(look, piece))
        buffer_add_char(out, piece);
    else
        buffer_add_text(out, figurines[piece_colour(piece)][look.kind]);
}
