/* The strip on each side of the board: who sits there, their clock and dice, and what they did or must do. */
#include "common/wording.h"
#include "daemon/render/board.h"
#include "daemon/render/lettering.h"
#include "daemon/render/pieces.h"
#include "daemon/render/shapes.h"
#include "daemon/text/chess_words.h"

enum { PADDING = 7, DIE_SIZE = SEAT_HEIGHT - 2 * PADDING, GAP = 10, FIRST_LINE = 19, SECOND_LINE = 43 };

struct seat_inks {
    enum ink card, name, note, die, pip;
};

static const struct seat_inks waiting = {INK_PANEL, INK_WHITE, INK_MUTED, INK_MUTED, INK_PANEL};
static const struct seat_inks acting = {INK_WHITE, INK_BLACK, INK_BLACK, INK_BLACK, INK_WHITE};
static const struct seat_inks winning = {INK_GOLD, INK_BLACK, INK_BLACK, INK_BLACK, INK_WHITE};

static void paint_die(struct canvas *canvas, int face, int x, int y, const struct seat_inks *inks)
{
    /* Three rows of three places, as octal digits. */
    static const unsigned pips[] = {0, 0020, 0104, 0124, 0505, 0525, 0555};
    const float pitch = 12.5F, middle = DIE_SIZE / 2.0F;
    canvas_card(canvas, (struct box){x, y, DIE_SIZE, DIE_SIZE}, 9, inks->die);
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            if (!(pips[face] >> ((row + 1) * 3 + column + 1) & 1)) continue;
            struct point centre = {(float)x + middle + pitch * (float)column,
                                   (float)y + middle + pitch * (float)row};
            draw_disc(canvas, centre, face == 1 ? 6.5F : 4.8F, solid(inks->pip));
        }
    }
}

/* Returns the left edge of what it drew. */
static int paint_dice(struct canvas *canvas, const uint8_t dice[2], int top, const struct seat_inks *inks)
{
    int edge = BOARD_LEFT + BOARD_SIDE;
    for (int i = 1; i >= 0; i--) {
        if (!dice[i]) continue;
        edge -= DIE_SIZE + PADDING;
        paint_die(canvas, dice[i], edge, top + PADDING, inks);
    }
    return edge;
}

static void paint_colour(struct canvas *canvas, enum colour colour, int top)
{
    enum { SIZE = 40, INSET = (SIZE - TILE_SMALL_SIZE) / 2 };
    int x = BOARD_LEFT + GAP, y = top + (SEAT_HEIGHT - SIZE) / 2;
    canvas_card(canvas, (struct box){x, y, SIZE, SIZE}, 7, colour == WHITE ? INK_DARK : INK_LIGHT);
    draw_small_piece(canvas, piece_of(colour, 'K'), look_of_letter('K'), x + INSET, y + INSET);
}

static const char *second_line(struct arena *arena, const struct scene *scene, int player)
{
    if (scene->featured_player != player && (scene->featured_player != 0 || !scene->over))
        return scene->seats[player - 1].last_play;
    if (*scene->effect && !scene->over) return arena_format(arena, "%s. %s", scene->effect, scene->note);
    return scene->note;
}

void paint_seat(struct canvas *canvas, const struct scene *scene, enum colour colour, int top)
{
    int player = scene_player(scene, colour);
    const struct scene_seat *seat = &scene->seats[player - 1];
    const struct seat_inks *inks = scene->featured_player != player ? &waiting
                                   : scene->over                    ? &winning
                                                                    : &acting;
    canvas_card(canvas, (struct box){BOARD_LEFT, top, BOARD_SIDE, SEAT_HEIGHT}, 10, inks->card);
    paint_colour(canvas, colour, top);
    int left = BOARD_LEFT + 40 + 2 * GAP, right = paint_dice(canvas, seat->dice, top, inks) - GAP;

    struct arena arena = {0};
    const struct language *language = canvas->language;
    const char *line = plain_words(&arena, language, second_line(&arena, scene, player));
    draw_words(canvas, line, (struct lettering){FACE_BODY, inks->note}, left, top + SECOND_LINE,
               right - left);

    int middle = top + (*line ? FIRST_LINE : SEAT_HEIGHT / 2);
    struct lettering strong = {FACE_STRONG, inks->name};
    right -= draw_words_before(canvas, plain_words(&arena, language, seat->clock), strong, right, middle,
                               (right - left) / 3) +
             GAP;
    const char *tag =
        inks == &acting
            ? arena_format(&arena, " %s", worded(&arena, language, WORDS_IN("after a name", "to play")))
            : "";
    const char *name = worded(&arena, language, WORDS("{name}", TEXT("name", seat->name)));
    if (!words_are_drawable(name)) name = plain_words(&arena, language, colour_words(colour));
    left += draw_words(canvas, name, strong, left, middle, right - left - words_width(tag, FACE_BODY));
    draw_words(canvas, tag, (struct lettering){FACE_BODY, inks->note}, left, middle, right - left);
    arena_free(&arena);
}
