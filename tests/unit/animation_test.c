/* Plays animations back with giflib, and compares each frame with the board's own picture. */
#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/render/animation.h"
#include "daemon/render/board.h"
#include "tests/support/decoded_picture.h"
#include "tests/support/shown_game.h"
#include "tests/support/unit.h"

enum { TURNS = 100 };

static size_t film_game(const char *variant, unsigned seed, struct scene *scenes, size_t most)
{
    struct scene_options options = {
        .names = {"ada", "bo"}, .orientation = FACING_WHITE, .theme = THEME_SLATE};
    struct shown_game game;
    shown_game_start(&game, variant_find(variant), seed, &options);
    size_t count = 0;
    do {
        scenes[count++] = game.scene;
    } while (count < most && shown_game_advance(&game, &options));
    shown_game_free(&game);
    return count;
}

static int take_bytes(GifFileType *file, GifByteType *out, int wanted)
{
    struct bytes *rest = file->UserData;
    size_t length = (size_t)wanted < rest->length ? (size_t)wanted : rest->length;
    memcpy(out, rest->data, length);
    *rest = (struct bytes){rest->data + length, rest->length - length};
    return (int)length;
}

/* Returns the frame's delay. */
static int show_frame(GifFileType *file, int index, struct decoded_picture *screen)
{
    GraphicsControlBlock control;
    assert_int_equal(DGifSavedExtensionToGCB(file, index, &control), GIF_OK);
    const SavedImage *frame = &file->SavedImages[index];
    GifImageDesc place = frame->ImageDesc;
    for (int i = 0; i < place.Width * place.Height; i++) {
        int at = (place.Top + i / place.Width) * screen->width + place.Left + i % place.Width;
        if (frame->RasterBits[i] != control.TransparentColor)
            memcpy(screen->rgb + 3 * at, &file->SColorMap->Colors[frame->RasterBits[i]], 3);
    }
    return control.DelayTime;
}

static void assert_shows_board(const struct decoded_picture *screen, const struct scene *scene)
{
    struct canvas still;
    canvas_open(&still, SCENE_WIDTH, SCENE_HEIGHT, scene->theme);
    still.edge_steps = FRAME_EDGE_STEPS;
    paint_scene(&still, scene);
    for (int y = BOARD_TOP; y < BOARD_TOP + BOARD_SIDE; y++)
        for (int x = 0; x < SCENE_WIDTH; x++)
            if (memcmp(screen->rgb + 3 * (y * SCENE_WIDTH + x),
                       still.palette->colours[canvas_row(&still, y)[x]], 3) != 0)
                fail_msg("the pixel at %d, %d is wrong", x, y);
    canvas_close(&still);
}

static void each_frame_shows_its_board(void **unused)
{
    (void)unused;
    struct scene scenes[16];
    size_t count = film_game("chaos", 1, scenes, COUNT_OF(scenes) - 1);
    scenes[count] = scenes[count - 1]; /* a frame in which nothing changes */
    count++;
    struct buffer gif = {0};
    animate_scenes(scenes, count, NULL, &gif, NULL);
    struct bytes rest = buffer_bytes(&gif);
    GifFileType *file = DGifOpen(&rest, take_bytes, NULL);
    assert_int_equal(DGifSlurp(file), GIF_OK);
    assert_int_equal(file->ImageCount, count);

    struct decoded_picture screen = {.width = file->SWidth, .height = file->SHeight};
    screen.rgb = allocate((size_t)screen.width * (size_t)screen.height, 3);
    for (int i = 0; i < file->ImageCount; i++) {
        int delay = show_frame(file, i, &screen);
        assert_true(i + 1 < file->ImageCount ? delay >= 50 && delay < 300 : delay >= 300);
        scenes[i].movable = scenes[i].targets = 0;
        assert_shows_board(&screen, &scenes[i]);
    }
    decoded_free(&screen);
    DGifCloseFile(file, NULL);
    buffer_free(&gif);
}

static void a_hundred_turns_of_the_busiest_game_take_under_a_megabyte(void **unused)
{
    (void)unused;
    static struct scene scenes[TURNS + 1];
    unsigned seed = 1;
    while (film_game("extreme", seed, scenes, TURNS + 1) <= TURNS)
        seed++;
    struct buffer gif = {0};
    animate_scenes(scenes, TURNS + 1, NULL, &gif, NULL);
    assert_in_range(gif.length, 1, 999999);
    buffer_free(&gif);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_shows_its_board),
        cmocka_unit_test(a_hundred_turns_of_the_busiest_game_take_under_a_megabyte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
