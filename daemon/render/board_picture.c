/* The squares of a scene and all that is on them. Every mark has a shape of its own, as well as a colour. */
#include "daemon/render/board.h"
#include "daemon/render/lettering.h"
#include "daemon/render/pieces.h"
#include "daemon/render/shapes.h"

enum { HALF = TILE_SIZE / 2, BADGE_INSET = 13 };

static struct box square_box(const struct scene *scene, int square)
{
    return (struct box){BOARD_LEFT + scene_column(scene, square) * TILE_SIZE,
                        BOARD_TOP + scene_row(scene, square) * TILE_SIZE, TILE_SIZE, TILE_SIZE};
}

static struct point square_centre(const struct scene *scene, int square)
{
    struct box box = square_box(scene, square);
    return (struct point){(float)(box.x + HALF), (float)(box.y + HALF)};
}

static void stamp_square(struct canvas *canvas, struct box box, enum icon icon, enum ink ink)
{
    canvas_stamp(canvas, &tile_icons[icon], box.x + HALF, box.y + HALF, solid(ink));
}

/* An outlined tile, for a piece that may move. */
static void paint_plinth(struct canvas *canvas, struct box box)
{
    canvas_card(canvas, box_inset(box, 1), 10, INK_OFFER);
    canvas_card(canvas, box_inset(box, 4), 7, INK_READY);
}

static void paint_squares(struct canvas *canvas, const struct scene *scene)
{
    static const enum ink inks[2][2] = {{INK_LIGHT, INK_DARK}, {INK_LIGHT_PLAYED, INK_DARK_PLAYED}};
    uint64_t played = scene_played(scene);
    for (int square = 0; square < SQUARE_COUNT; square++) {
        struct box box = square_box(scene, square);
        canvas_fill(canvas, box, inks[squares_have(played, square)][square_is_dark(square)]);
        if (squares_have(scene->movable | scene->selected, square)) paint_plinth(canvas, box);
        if (squares_have(scene->endangered, square)) stamp_square(canvas, box, ICON_GLOW, INK_DANGER);
    }
}

static void paint_coordinates(struct canvas *canvas, const struct scene *scene)
{
    for (int i = 0; i < 8; i++) {
        int square = scene_square(scene, i, i), along = i * TILE_SIZE + HALF;
        draw_letter(canvas, (char)('1' + square_rank(square)), FACE_STRONG, BOARD_LEFT / 2, BOARD_TOP + along,
                    solid(INK_MUTED));
        draw_letter(canvas, (char)('a' + square_file(square)), FACE_STRONG, BOARD_LEFT + along,
                    BOARD_TOP + BOARD_SIDE + 12, solid(INK_MUTED));
    }
}

static void paint_arrow(struct canvas *canvas, const struct scene *scene, struct trace trace)
{
    static const struct {
        enum ink ink;
        float width;
        bool dotted;
    } styles[TRACE_TYPES] = {
        [TRACE_MOVE] = {INK_TRAIL, 8, false},     [TRACE_TELEPORT] = {INK_EFFECT, 8, true},
        [TRACE_UNDO] = {INK_EFFECT, 8, true},     [TRACE_SHOT] = {INK_DANGER, 5, true},
        [TRACE_PROPOSAL] = {INK_OFFER, 5, false}, [TRACE_LEADING_PROPOSAL] = {INK_OFFER, 11, false},
    };
    if (styles[trace.type].width == 0) return;
    struct arrow arrow = {
        .from = square_centre(scene, trace.from),
        .to = square_centre(scene, trace.to),
        .skip_end = HALF - 4,
        .width = styles[trace.type].width,
        .dotted = styles[trace.type].dotted,
    };
    struct paint paint = {styles[trace.type].ink, arrow.dotted ? 6 : 5};
    for (size_t i = 0; i < trace.bends.count; i++) {
        struct point bend = square_centre(scene, trace.bends.squares[i]);
        draw_line(canvas, arrow.from, bend, arrow.width, paint);
        /* It hides the joint, where the paint would be twice as thick. */
        draw_disc(canvas, bend, arrow.width * 0.9F, solid(paint.ink));
        arrow.from = bend;
    }
    draw_arrow(canvas, arrow, paint);
}

/* A whole army may march at once, so each piece gets a small chevron behind it in place of an arrow. */
static void paint_chevron(struct canvas *canvas, const struct scene *scene, struct trace trace)
{
    struct point from = square_centre(scene, trace.from), to = square_centre(scene, trace.to);
    float x = to.x, y = (from.y + to.y) / 2, back = from.y > to.y ? 1 : -1;
    struct point corners[] = {{x, y - 4 * back}, {x + 11, y + 5 * back},  {x + 11, y + 11 * back},
                              {x, y + 2 * back}, {x - 11, y + 11 * back}, {x - 11, y + 5 * back}};
    canvas_polygon(canvas, corners, COUNT_OF(corners), solid(INK_EFFECT));
}

static void paint_targets(struct canvas *canvas, const struct scene *scene)
{
    for (uint64_t left = scene->targets; left;) {
        int square = squares_pop(&left);
        if (scene->pieces[square])
            canvas_ring(canvas, square_centre(scene, square), HALF - 0.5F, 5.5F, solid(INK_OFFER));
        else
            draw_disc(canvas, square_centre(scene, square), 10, (struct paint){INK_OFFER, 6});
    }
}

static void paint_pieces(struct canvas *canvas, const struct scene *scene)
{
    for (int square = 0; square < SQUARE_COUNT; square++) {
        char piece = scene->pieces[square];
        struct box box = square_box(scene, square);
        if (piece) draw_piece(canvas, piece, scene_look(scene, piece), box.x, box.y);
    }
}

static void paint_effect_badge(struct canvas *canvas, struct box box, enum icon icon)
{
    int x = box.x + TILE_SIZE - BADGE_INSET, y = box.y + BADGE_INSET;
    draw_badge(canvas, x, y, INK_EFFECT);
    canvas_stamp(canvas, &tile_icons[icon], x, y, solid(INK_WHITE));
}

static void paint_lettered_badge(struct canvas *canvas, int x, int y, char letter)
{
    draw_badge(canvas, x, y, INK_DANGER);
    draw_letter(canvas, letter, FACE_STRONG, x, y, solid(INK_WHITE));
}

static void paint_loss(struct canvas *canvas, const struct scene *scene, struct trace trace)
{
    struct box box = square_box(scene, trace.to);
    if (scene->pieces[trace.to]) { /* another has taken its place */
        paint_lettered_badge(canvas, box.x + TILE_SIZE - BADGE_INSET, box.y + BADGE_INSET, 'X');
        return;
    }
    draw_ghost(canvas, trace.piece, scene_look(scene, trace.piece), box.x, box.y);
    stamp_square(canvas, box, trace.type == TRACE_SHOT ? ICON_SIGHTS : ICON_CROSS, INK_DANGER);
}

static void paint_sign(struct canvas *canvas, const struct scene *scene, struct trace trace)
{
    struct box box = square_box(scene, trace.to);
    switch ((enum trace_type)trace.type) {
    case TRACE_APPEAR: paint_effect_badge(canvas, box, ICON_PLUS); break;
    case TRACE_RETURN:
    case TRACE_UNDO: paint_effect_badge(canvas, box, ICON_RETURN); break;
    case TRACE_REMOVE:
    case TRACE_SHOT: paint_loss(canvas, scene, trace); break;
    case TRACE_MARCH: paint_chevron(canvas, scene, trace); break;
    default: break;
    }
}

static void paint_warnings(struct canvas *canvas, const struct scene *scene)
{
    for (uint64_t left = scene->shots; left;)
        stamp_square(canvas, square_box(scene, squares_pop(&left)), ICON_SIGHTS, INK_OFFER);
    for (uint64_t left = scene->endangered; left;) {
        struct box box = square_box(scene, squares_pop(&left));
        paint_lettered_badge(canvas, box.x + BADGE_INSET, box.y + BADGE_INSET, '!');
    }
}

void paint_scene(struct canvas *canvas, const struct scene *scene)
{
    paint_seat(canvas, scene, colour_other(scene->bottom), SEAT_FAR_TOP);
    paint_seat(canvas, scene, scene->bottom, SEAT_NEAR_TOP);
    paint_coordinates(canvas, scene);
    paint_squares(canvas, scene);
    for (size_t i = 0; i < scene->trace_count; i++)
        paint_arrow(canvas, scene, scene->traces[i]);
    paint_targets(canvas, scene);
    paint_pieces(canvas, scene);
    for (size_t i = 0; i < scene->trace_count; i++)
        paint_sign(canvas, scene, scene->traces[i]);
    paint_warnings(canvas, scene);
}
