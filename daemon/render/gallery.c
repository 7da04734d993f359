#include "daemon/render/gallery.h"

#include <string.h>

#include "daemon/render/board.h"
#include "daemon/render/lettering.h"
#include "daemon/render/png.h"

/* Two columns keep each board legible on a phone. */
enum { COLUMNS = 2, LABEL_HEIGHT = 40, CELL_HEIGHT = LABEL_HEIGHT + SCENE_HEIGHT };

static void paint_board(struct canvas *gallery, const struct scene *scene, int left, int top)
{
    struct canvas board;
    canvas_open(&board, SCENE_WIDTH, SCENE_HEIGHT, scene->theme);
    board.language = gallery->language;
    paint_scene(&board, scene);
    for (int y = 0; y < SCENE_HEIGHT; y++)
        memcpy(canvas_row(gallery, top + y) + left, canvas_row(&board, y), SCENE_WIDTH);
    canvas_close(&board);
}

struct gallery_size gallery_to_png(const struct gallery_board *boards, size_t count,
                                   const struct language *language, struct buffer *png)
{
    struct gallery_size size = {COLUMNS * SCENE_WIDTH, (int)((count + COLUMNS - 1) / COLUMNS) * CELL_HEIGHT};
    struct scene scene = {0};
    drawing_to_scene(boards[0].drawing, &scene);
    enum theme theme = scene.theme;
    struct canvas gallery;
    canvas_open(&gallery, size.width, size.height, theme);
    gallery.language = language;
    for (size_t i = 0; i < count; i++) {
        if (!drawing_to_scene(boards[i].drawing, &scene)) continue;
        int left = (int)(i % COLUMNS) * SCENE_WIDTH, top = (int)(i / COLUMNS) * CELL_HEIGHT;
        scene.theme = theme;
        paint_board(&gallery, &scene, left, top + LABEL_HEIGHT);
        draw_words(&gallery, boards[i].label, (struct lettering){FACE_TITLE, INK_WHITE}, left + BOARD_LEFT,
                   top + LABEL_HEIGHT * 2 / 3, BOARD_SIDE);
    }
    canvas_to_png(&gallery, png);
    canvas_close(&gallery);
    return size;
}
