/* The three forms of a scene. */
#pragma once

#include "daemon/render/canvas.h"
#include "daemon/render/drawing.h"

/* The picture: a seat, the squares with their coordinates, and the other seat. */
enum {
    BOARD_SIDE = 8 * TILE_SIZE,
    BOARD_LEFT = 26,
    SEAT_HEIGHT = 62,
    SEAT_FAR_TOP = 12,
    BOARD_TOP = SEAT_FAR_TOP + SEAT_HEIGHT + 8,
    SEAT_NEAR_TOP = BOARD_TOP + BOARD_SIDE + 26,
    SCENE_WIDTH = BOARD_SIDE + 2 * BOARD_LEFT,
    SCENE_HEIGHT = SEAT_NEAR_TOP + SEAT_HEIGHT + SEAT_FAR_TOP,
};

enum { BOARD_MOST_BYTES = 30000 };

/* On a fresh canvas of SCENE_WIDTH by SCENE_HEIGHT. */
void paint_scene(struct canvas *canvas, const struct scene *scene);
void paint_seat(struct canvas *canvas, const struct scene *scene, enum colour colour, int top);

/* These add unworded text, to a buffer in an arena. */
void describe_scene(struct buffer *alt, const struct scene *scene);
void write_scene(struct buffer *out, const struct scene *scene, enum text_style style);
