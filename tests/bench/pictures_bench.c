/* What a board and an animation cost in each game, and what libpng's own compression would cost. */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "daemon/render/animation.h"
#include "daemon/render/board.h"
#include "daemon/render/png.h"
#include "tests/support/shown_game.h"

enum { BOARDS = 1000, FILM_TURNS = 100, FILM_MOST_BYTES = 1000000 };

static struct scene scenes[BOARDS];

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Openings have the most pieces and make the largest pictures, so no game goes on for long. */
static void play_games(const struct variant *variant)
{
    struct scene_options options = {
        .names = {"ada", "bo"}, .clocks = {"9:58", "7:12"}, .orientation = FACING_WHITE};
    for (unsigned count = 0, seed = 1; count < BOARDS; seed++) {
        struct shown_game game;
        shown_game_start(&game, variant, seed, &options);
        for (int turn = 0; turn < FILM_TURNS && count < BOARDS && shown_game_advance(&game, &options); turn++)
            scenes[count++] = game.scene;
        shown_game_free(&game);
    }
}

static bool measure_game(const struct variant *variant)
{
    play_games(variant);
    size_t total = 0, largest = 0;
    double start = cpu_ms();
    for (size_t i = 0; i < BOARDS; i++) {
        struct buffer drawing = {0};
        struct picture picture;
        drawing_add_board(&drawing, &scenes[i]);
        if (!drawing_to_png(buffer_bytes(&drawing), NULL, &picture)) return false;
        total += picture.png.length;
        largest = picture.png.length > largest ? picture.png.length : largest;
        picture_free(&picture);
        buffer_free(&drawing);
    }
    double drawn = cpu_ms();
    struct buffer gif = {0};
    animate_scenes(scenes, FILM_TURNS + 1, NULL, &gif, NULL);
    printf("%-13s %8.2f %8.1f %8.1f %10.0f %8.0f\n", variant->name, (drawn - start) / BOARDS,
           (double)total / BOARDS / 1e3, (double)largest / 1e3, cpu_ms() - drawn, (double)gif.length / 1e3);
    bool small_enough = largest <= BOARD_MOST_BYTES && gif.length < FILM_MOST_BYTES;
    buffer_free(&gif);
    return small_enough;
}

static void add_bytes(png_structp png, png_bytep bytes, size_t length)
{
    buffer_add(png_get_io_ptr(png), bytes, length);
}

static void pack_with_zlib(const struct canvas *canvas, struct buffer *out)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, add_bytes, NULL);
    png_set_IHDR(png, info, SCENE_WIDTH, SCENE_HEIGHT, 8, PNG_COLOR_TYPE_PALETTE, 0, 0, 0);
    png_set_PLTE(png, info, (png_const_colorp)canvas->palette->colours, PALETTE_SIZE);
    png_set_compression_level(png, 3);
    png_write_info(png, info);
    for (int y = 0; y < SCENE_HEIGHT; y++)
        png_write_row(png, canvas_row(canvas, y));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

static void measure_packing(const char *name, void (*pack)(const struct canvas *, struct buffer *))
{
    double spent = 0;
    size_t total = 0;
    for (size_t i = 0; i < BOARDS; i++) {
        struct canvas canvas;
        struct buffer png = {0};
        canvas_open(&canvas, SCENE_WIDTH, SCENE_HEIGHT, THEME_WOOD);
        paint_scene(&canvas, &scenes[i]);
        double start = cpu_ms();
        pack(&canvas, &png);
        spent += cpu_ms() - start;
        total += png.length;
        buffer_free(&png);
        canvas_close(&canvas);
    }
    printf("%-22s %.2f ms, %.1f KB\n", name, spent / BOARDS, (double)total / BOARDS / 1e3);
}

int main(void)
{
    bool small_enough = true;
    printf("%-13s %8s %8s %8s %10s %8s\n", "game", "board ms", "mean KB", "most KB", "replay ms", "KB");
    for (size_t i = 0; i < variant_count(); i++)
        small_enough &= measure_game(variant_at(i));

    printf("\nCompressing the same boards of dice chess:\n");
    play_games(variant_find("dice"));
    measure_packing("chancellor", canvas_to_png);
    measure_packing("libpng, zlib level 3", pack_with_zlib);
    if (!small_enough) printf("A board or a replay is over its size.\n");
    return small_enough ? EXIT_SUCCESS : EXIT_FAILURE;
}
