/* An army's picture: its home ranks, a card for each kind, and a key to the marks. */
#include "daemon/render/lettering.h"
#include "daemon/render/pieces.h"
#include "daemon/render/roster.h"
#include "daemon/render/shapes.h"

enum { DIAGRAM = 232, CARD_EDGE = 9, CARD_HEAD = 68, GAP = 12 };
enum { CARD_WIDTH = DIAGRAM + 2 * CARD_EDGE, CARD_HEIGHT = CARD_HEAD + DIAGRAM + CARD_EDGE };
enum { HOME_HEIGHT = 2 * TILE_SIZE, KEY_CELL = 28, KEY_PITCH = KEY_CELL + 8, LEAST_RADIUS = 2 };

static void paint_home(struct canvas *canvas, const struct roster *roster)
{
    int left = (canvas->width - ARMY_FILES * TILE_SIZE) / 2;
    for (int row = 0; row < 2; row++) {
        for (int file = 0; file < ARMY_FILES; file++) {
            const struct roster_kind *kind = &roster->kinds[roster->home[row][file]];
            struct box box = {left + file * TILE_SIZE, HEADING_HEIGHT + row * TILE_SIZE, TILE_SIZE,
                              TILE_SIZE};
            canvas_fill(canvas, box, square_is_dark(square_at(file, 1 - row)) ? INK_DARK : INK_LIGHT);
            draw_piece(canvas, kind->letter, kind->look, box.x, box.y);
        }
    }
}

/* The outline that `quarter`, of up to three corners, makes when it is turned four ways about the centre. */
static void draw_rosette(struct canvas *canvas, struct point centre, const struct point *quarter,
                         size_t count, float size, enum ink ink)
{
    struct point corners[12];
    for (size_t i = 0; i < 4 * count; i++) {
        struct point unit = quarter[i % count];
        for (size_t turn = 0; turn < i / count; turn++)
            unit = (struct point){-unit.y, unit.x};
        corners[i] = (struct point){centre.x + unit.x * size, centre.y + unit.y * size};
    }
    canvas_polygon(canvas, corners, 4 * count, solid(ink));
}

static const enum ink access_inks[ACCESS_COUNT] = {
    [ACCESS_MOVE_OR_TAKE] = INK_OFFER, [ACCESS_MOVE] = INK_OFFER,       [ACCESS_TAKE] = INK_DANGER,
    [ACCESS_FIRST_MOVE] = INK_EFFECT,  [ACCESS_IN_DANGER] = INK_EFFECT, [ACCESS_SHOT] = INK_DANGER,
};

static void paint_access(struct canvas *canvas, struct box cell, enum access access)
{
    static const struct point cross[] = {{0.36F, 0}, {1, 0.64F}, {0.64F, 1}}, diamond[] = {{1, 0}};
    float size = (float)cell.width * (cell.width < 20 ? 0.36F : 0.29F);
    struct point centre = {(float)cell.x + (float)cell.width / 2, (float)cell.y + (float)cell.height / 2};
    struct point triangle[] = {{centre.x, centre.y - size * 1.1F},
                               {centre.x + size * 1.1F, centre.y + size * 0.9F},
                               {centre.x - size * 1.1F, centre.y + size * 0.9F}};
    enum ink ink = access_inks[access];
    switch (access) {
    case ACCESS_MOVE_OR_TAKE: draw_disc(canvas, centre, size, solid(ink)); break;
    case ACCESS_MOVE: canvas_ring(canvas, centre, size, size * 0.42F, solid(ink)); break;
    case ACCESS_TAKE: draw_rosette(canvas, centre, cross, COUNT_OF(cross), size, ink); break;
    case ACCESS_FIRST_MOVE: canvas_polygon(canvas, triangle, COUNT_OF(triangle), solid(ink)); break;
    case ACCESS_IN_DANGER: draw_rosette(canvas, centre, diamond, 1, size * 1.2F, ink); break;
    case ACCESS_SHOT: draw_corners(canvas, cell, cell.width / 3, cell.width < 20 ? 2 : 3, ink); break;
    default: break;
    }
}

static void paint_line_end(struct canvas *canvas, struct box cell, int length, enum access access)
{
    struct point centre = {(float)cell.x + (float)cell.width / 2, (float)cell.y + (float)cell.height / 2};
    draw_disc(canvas, centre, (float)cell.width * 0.46F, solid(access_inks[access]));
    draw_letter(canvas, (char)('0' + length), cell.width < KEY_CELL ? FACE_SMALL : FACE_STRONG, (int)centre.x,
                (int)centre.y, solid(INK_WHITE));
}

static void paint_subject(struct canvas *canvas, const struct roster_kind *kind, struct box cell)
{
    int x = cell.x + cell.width / 2, y = cell.y + cell.height / 2;
    if (cell.width >= TILE_SMALL_SIZE) {
        draw_small_piece(canvas, kind->letter, kind->look, x - TILE_SMALL_SIZE / 2, y - TILE_SMALL_SIZE / 2);
        return;
    }
    canvas_fill(canvas, cell, INK_BLACK);
    draw_letter(canvas, kind->letter, FACE_SMALL, x, y, solid(INK_WHITE));
}

/* A long line is given room to look long. */
static int diagram_radius(const struct roster_kind *kind)
{
    return roster_radius(kind, kind->reach.radius > LEAST_RADIUS ? LEAST_RADIUS + 1 : LEAST_RADIUS);
}

static void paint_diagram(struct canvas *canvas, const struct roster_kind *kind, int left, int top)
{
    int radius = diagram_radius(kind);
    int span = 2 * radius + 1, size = DIAGRAM / span, inset = (DIAGRAM - size * span) / 2;
    for (int ranks = -radius; ranks <= radius; ranks++) {
        for (int files = -radius; files <= radius; files++) {
            struct box cell = {left + inset + (radius + files) * size, top + inset + (radius - ranks) * size,
                               size, size};
            /* Light squares only, with a grid: small marks are lost on dark ones. */
            canvas_fill(canvas, cell, INK_DARK);
            canvas_fill(canvas, (struct box){cell.x + 1, cell.y + 1, size - 1, size - 1}, INK_LIGHT);
            cell = (struct box){cell.x + 1, cell.y + 1, size - 1, size - 1};
            int length = roster_line_beyond(kind, files, ranks, radius);
            if (length > 0)
                paint_line_end(canvas, cell, length, roster_access(kind, files, ranks));
            else
                paint_access(canvas, cell, roster_access(kind, files, ranks));
            if (roster_shoots(kind, files, ranks)) paint_access(canvas, cell, ACCESS_SHOT);
            if (files == 0 && ranks == 0) paint_subject(canvas, kind, cell);
        }
    }
}

static void paint_card(struct canvas *canvas, const struct roster_kind *kind, int x, int y)
{
    canvas_card(canvas, (struct box){x, y, CARD_WIDTH, CARD_HEIGHT}, 10, INK_PANEL);
    int left = x + CARD_EDGE + 3, right = x + CARD_WIDTH - CARD_EDGE - 3;
    draw_letter(canvas, kind->letter, FACE_STRONG, left + 8, y + 22, solid(INK_GOLD));
    struct lettering strong = {FACE_STRONG, INK_WHITE}, muted = {FACE_BODY, INK_MUTED};
    int name_end = right - draw_words_before(canvas, kind->price, muted, right, y + 22, DIAGRAM / 2) - 6;
    draw_words(canvas, kind->name, strong, left + 26, y + 22, name_end - left - 26);
    draw_words(canvas, kind->traits, muted, left, y + 49, right - left);
    paint_diagram(canvas, kind, x + CARD_EDGE, y + CARD_HEAD);
}

/* ACCESS_NONE stands for the number at the end of a line. */
static void paint_key(struct canvas *canvas, enum access access, int x, int y)
{
    struct box cell = {x + CARD_EDGE, y, KEY_CELL, KEY_CELL};
    canvas_fill(canvas, cell, INK_LIGHT);
    paint_access(canvas, cell, access);
    if (access == ACCESS_NONE) paint_line_end(canvas, cell, REACH_RADIUS, ACCESS_MOVE);
    draw_unworded(canvas, access_meaning(access), (struct lettering){FACE_BODY, INK_MUTED},
                  cell.x + KEY_PITCH, y + KEY_CELL / 2, CARD_WIDTH - KEY_PITCH);
}

void paint_roster(struct canvas *canvas, const struct roster *roster, const struct language *language)
{
    enum access used[ACCESS_COUNT];
    int used_count = 0;
    for (enum access access = ACCESS_NONE + 1; access < ACCESS_COUNT; access++)
        if (roster_uses(roster, access)) used[used_count++] = access;
    bool any_is_cut = false;
    for (int i = 0; i < roster->count; i++)
        any_is_cut |= diagram_radius(&roster->kinds[i]) < roster->kinds[i].reach.radius;
    if (any_is_cut) used[used_count++] = ACCESS_NONE;

    int columns = !roster_is_army(roster)                    ? 1
                  : roster->count <= 4                       ? 2
                  : roster->count <= 6 || roster->count == 9 ? 3
                                                             : 4;
    int cards_top = HEADING_HEIGHT + (roster_is_army(roster) ? HOME_HEIGHT + GAP + 4 : 0);
    int key_top = cards_top + (roster->count + columns - 1) / columns * (CARD_HEIGHT + GAP) + 4;
    int bottom = key_top + (used_count + columns - 1) / columns * KEY_PITCH;
    open_sheet(canvas, &roster->heading, columns * (CARD_WIDTH + GAP) - GAP, bottom - HEADING_HEIGHT - 8);
    canvas->language = language;
    if (roster_is_army(roster)) paint_home(canvas, roster);
    for (int i = 0; i < roster->count; i++)
        paint_card(canvas, &roster->kinds[i], SHEET_MARGIN + i % columns * (CARD_WIDTH + GAP),
                   cards_top + i / columns * (CARD_HEIGHT + GAP));
    for (int i = 0; i < used_count; i++)
        paint_key(canvas, used[i], SHEET_MARGIN + i % columns * (CARD_WIDTH + GAP),
                  key_top + i / columns * KEY_PITCH);
}
