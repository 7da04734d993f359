#include "daemon/render/animation.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include "common/log.h"
#include "daemon/render/board.h"

/* In hundredths of a second. */
enum { FRAME_DELAY = 100, EXTRA_STEP_DELAY = 25, LONGEST_DELAY = 220, FINAL_DELAY = 500 };

/* Writing to memory fails only when memory runs out, which is fatal throughout the program. */
static void must(bool succeeded)
{
    if (succeeded) return;
    log_error("Cannot write a GIF: out of memory");
    abort();
}

static int add_bytes(GifFileType *file, const GifByteType *bytes, int length)
{
    buffer_add(file->UserData, bytes, (size_t)length);
    return length;
}

static GifFileType *begin_gif(struct buffer *gif, enum theme theme)
{
    GifFileType *file = EGifOpen(gif, add_bytes, NULL);
    ColorMapObject *colours =
        GifMakeMapObject(PALETTE_SIZE, (const GifColorType *)tile_palettes[theme].colours);
    must(file && colours);
    EGifSetGifVersion(file, true);
    must(EGifPutScreenDesc(file, SCENE_WIDTH, SCENE_HEIGHT, 8, INK_FRAME, colours));
    GifFreeMapObject(colours);

    static const uint8_t loop_for_ever[] = {1, 0, 0};
    must(EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
         EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
         EGifPutExtensionBlock(file, sizeof loop_for_ever, loop_for_ever) && EGifPutExtensionTrailer(file));
    return file;
}

static void paint_frame(struct canvas *canvas, struct scene scene, enum theme theme,
                        const struct language *language)
{
    if (!scene.over) {
        scene.featured_player = 0;
        scene.note[0] = scene.effect[0] = '\0';
        scene.movable = scene.selected = scene.targets = scene.shots = 0;
    }
    canvas_open(canvas, SCENE_WIDTH, SCENE_HEIGHT, theme);
    canvas->edge_steps = FRAME_EDGE_STEPS;
    canvas->language = language;
    paint_scene(canvas, &scene);
}

static bool same_row(const struct canvas *a, const struct canvas *b, int y)
{
    return memcmp(canvas_row(a, y), canvas_row(b, y), SCENE_WIDTH) == 0;
}

/* A short gap between changes is painted again, since a speckled row packs worse than a plain one. */
static void find_changes(GifPixelType *row, const uint8_t *now, const uint8_t *before)
{
    enum { SHORTEST_GAP = 24 };
    memcpy(row, now, SCENE_WIDTH);
    for (int x = 0, start = 0; x <= SCENE_WIDTH; x++) {
        if (x < SCENE_WIDTH && now[x] == before[x]) continue;
        if (x - start >= SHORTEST_GAP) memset(row + start, PALETTE_SPARE, (size_t)(x - start));
        start = x + 1;
    }
}

/* A frame holds only the rows that differ from those shown, and in them only the pixels that do. */
static void add_frame(GifFileType *file, const struct canvas *frame, const struct canvas *shown, int delay)
{
    int top = 0, bottom = SCENE_HEIGHT;
    while (top + 1 < bottom && same_row(frame, shown, top))
        top++;
    while (top + 1 < bottom && same_row(frame, shown, bottom - 1))
        bottom--;

    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = delay, .TransparentColor = PALETTE_SPARE};
    GifByteType extension[4];
    must(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension),
                          extension));
    must(EGifPutImageDesc(file, 0, top, SCENE_WIDTH, bottom - top, false, NULL));
    for (int y = top; y < bottom; y++) {
        GifPixelType row[SCENE_WIDTH];
        find_changes(row, canvas_row(frame, y), canvas_row(shown, y));
        must(EGifPutLine(file, row, SCENE_WIDTH));
    }
}

static int delay_of(const struct scene *scene)
{
    int delay = FRAME_DELAY + EXTRA_STEP_DELAY * (scene->trace_count > 1 ? (int)scene->trace_count - 1 : 0);
    return delay < LONGEST_DELAY ? delay : LONGEST_DELAY;
}

void animate_scenes(const struct scene *scenes, size_t count, const struct language *language,
                    struct buffer *gif, const atomic_bool *abandoned)
{
    enum theme theme = scenes[0].theme;
    GifFileType *file = begin_gif(gif, theme);
    struct canvas shown;
    canvas_open(&shown, SCENE_WIDTH, SCENE_HEIGHT, theme);
    memset(shown.rows, PALETTE_SPARE, canvas_stride(&shown) * SCENE_HEIGHT);
    for (size_t i = 0; i < count && !(abandoned && *abandoned); i++) {
        struct canvas frame;
        paint_frame(&frame, scenes[i], theme, language);
        add_frame(file, &frame, &shown, i + 1 < count ? delay_of(&scenes[i]) : FINAL_DELAY);
        canvas_close(&shown);
        shown = frame;
    }
    canvas_close(&shown);
    must(EGifCloseFile(file, NULL));
}
