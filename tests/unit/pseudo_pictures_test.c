/* Draws every sort of picture in the pseudo-language, and fails on plain English in its pixels, its alt text
 * or its text form. The linker sends each stamped shape through here, so the letters can be read back. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/utf8.h"
#include "common/wording.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/replay_frames.h"
#include "daemon/record/replayer.h"
#include "daemon/render/animation.h"
#include "daemon/render/canvas.h"
#include "daemon/render/captions.h"
#include "daemon/render/chart.h"
#include "daemon/render/drawing.h"
#include "tests/support/random_game.h"
#include "tests/support/unit.h"

static struct arena arena;
static struct language *pseudo;
static struct buffer stamped = {.arena = &arena};

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming): the
 * linker's names */
void __real_canvas_stamp(struct canvas *canvas, const struct mask *mask, int x, int y, struct paint paint);
void __wrap_canvas_stamp(struct canvas *canvas, const struct mask *mask, int x, int y, struct paint paint);

void __wrap_canvas_stamp(struct canvas *canvas, const struct mask *mask, int x, int y, struct paint paint)
{
    static int next_x, next_y;
    __real_canvas_stamp(canvas, mask, x, y, paint);
    for (const struct font *font = tile_fonts; font < tile_fonts + FACE_COUNT; font++) {
        size_t index = ((uintptr_t)mask - (uintptr_t)font->glyphs) / sizeof *font->glyphs;
        if (index >= font->count) continue;
        if (x != next_x || y != next_y) buffer_add_char(&stamped, '\n');
        utf8_add(&stamped, font->glyphs[index].code_point);
        next_x = x + font->glyphs[index].advance;
        next_y = y;
    }
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */

/* Two plain letters together are English, unless they are notation, as in "Ng1" or "xa8". */
static bool has_english(const char *text)
{
    for (const char *at = text; *at; at++)
        if (isalpha((unsigned char)at[0]) && isalpha((unsigned char)at[1]) &&
            !isdigit((unsigned char)at[2]) && !(at[2] && strncmp(at + 2, "…", strlen("…")) == 0))
            return true;
    return false;
}

static void expect_no_english(const char *text)
{
    if (has_english(text) || is_unworded(text) || strstr(text, "▯")) fail_msg("not all translated: %s", text);
}

static void check_drawing(struct buffer *drawing)
{
    struct picture picture;
    struct buffer lines = {.arena = &arena};
    buffer_truncate(&stamped, 0);
    assert_true(drawing_to_png(buffer_bytes(drawing), pseudo, &picture));
    assert_true(drawing_to_lines(buffer_bytes(drawing), pseudo, TEXT_LETTERS, &lines));
    assert_true(stamped.length > 0);
    expect_no_english(stamped.data);
    expect_no_english(picture.alt);
    expect_no_english(lines.data);
    picture_free(&picture);
    buffer_free(drawing);
}

static void check_scene(const struct scene *scene)
{
    struct buffer drawing = {0};
    drawing_add_board(&drawing, scene);
    check_drawing(&drawing);
}

static void check_position(const struct replayed *replayed, void *context)
{
    struct scene *scene = context;
    scene->trace_count = 0;
    scene_add_events(scene, replayed->events);
    if (game_needs(replayed->after) == NEEDS_ROLL) return;
    uint64_t movable = game_orders(replayed->after).movable;
    struct scene_options options = {.names = {"Ада"},
                                    .selected = replayed->after->turns % 5 ? 0 : movable & -movable};
    scene_update(scene, replayed->after, &options);
    check_scene(scene);
}

static void check_replay(const struct record *record)
{
    struct replay_frames frames;
    struct buffer gif = {0};
    assert_true(replay_frames_of(&frames, record, &(struct scene_options){0}, &(struct problem){0}));
    buffer_truncate(&stamped, 0);
    animate_scenes(frames.scenes, frames.count < 8 ? frames.count : 8, pseudo, &gif, NULL);
    expect_no_english(stamped.data);
    free(frames.scenes);
    buffer_free(&gif);
}

static void boards_and_replays_of_every_game(void **state)
{
    (void)state;
    for (size_t i = 0; i < variant_count(); i++) {
        struct random_game *game = random_game_play(variant_at(i), i, 40);
        struct problem problem;
        struct record record;
        struct replayer replayer;
        assert_true(record_read(buffer_bytes(&game->record), &record, &problem));
        replayer_begin(&replayer, &record);
        assert_true(replayer_run(&replayer, check_position, &(struct scene){0}, &problem));
        replayer_end(&replayer);
        check_replay(&record);
        record_free(&record);
        random_game_free(game);
    }
}

static void every_ending(void **state)
{
    (void)state;
    struct game_state game;
    assert_null(game_start(&game, variant_find("standard"), NULL, NULL));
    for (enum closing closing = CLOSED_BY_RULES + 1; closing < CLOSED_COUNT; closing++) {
        struct scene scene;
        struct scene_options options = {0};
        show_outcome(&options, game.variant,
                     (struct outcome){.winner = (int)closing % 3, .closing = closing});
        scene_build(&scene, &game, NULL, &options);
        assert_true(scene.over);
        check_scene(&scene);
    }
}

static void every_shipped_army(void **state)
{
    (void)state;
    for (size_t i = 0; i < SHIPPED_ARMIES; i++) {
        struct army *army = army_parse_shipped(army_shipped(i));
        /* Names are an army's own, in any language. */
        army->name = "Войско";
        for (size_t kind = 0; kind < army->kind_count; kind++)
            army->kinds[kind].name = "Ёж";
        struct buffer drawing = {0};
        drawing_add_army(&drawing, army, THEME_WOOD);
        check_drawing(&drawing);
        army_free(army);
    }
}

static void tables_and_brackets(void **state)
{
    (void)state;
    struct buffer drawing = {0};
    const char *cells[DRAWN_ROWS_MAX + 2] = {"Ада", UNWORDED("someone")};
    const char *const headings[] = {UNWORDED_IN("column", "Player")};
    drawing_add_table(&drawing,
                      &(struct drawn_table){.title = UNWORDED("The highest ratings"),
                                            .columns = 1,
                                            .rows = COUNT_OF(cells),
                                            .headings = headings,
                                            .cells = cells},
                      THEME_WOOD);
    check_drawing(&drawing);

    const struct drawn_match sorts[] = {{{"Ада"}, .winner = 1},
                                        {{"Ада", "Бо"}, {"1", "2"}, 2},
                                        {{"Ада", "Бо"}, .winner = 1},
                                        {.names = {"Ада"}}};
    struct drawn_match matches[(1 << DRAWN_ROUNDS_MAX) - 1];
    for (size_t i = 0; i < COUNT_OF(matches); i++)
        matches[i] = sorts[i % COUNT_OF(sorts)];
    drawing_add_bracket(&drawing, &(struct drawn_bracket){.rounds = DRAWN_ROUNDS_MAX, .matches = matches},
                        THEME_WOOD);
    check_drawing(&drawing);
}

static void graphs(void **state)
{
    (void)state;
    struct buffer drawing = {0};
    drawing_add_graph(&drawing,
                      &(struct drawn_graph){"Ада", UNWORDED("Rated games"), (const int[]){1500, 1662}, 2},
                      THEME_WOOD);
    check_drawing(&drawing);
}

static void review_charts(void **state)
{
    (void)state;
    struct buffer drawing = {0};
    const struct turn_review turns[] = {{.move = 1, .player = 1, .luck = 0.2, .chance = 0.7},
                                        {.move = 1, .player = 2, .error = 0.3}};
    drawing_add_chart(&drawing, "Ада", (const char *const[]){"Ада", "Бо"}, turns, COUNT_OF(turns),
                      THEME_WOOD);
    check_drawing(&drawing);
}

static void english_pixels_would_be_noticed(void **state)
{
    (void)state;
    struct buffer drawing = {.arena = &arena};
    struct picture picture;
    drawing_add_bracket(&drawing,
                        &(struct drawn_bracket){.rounds = 1, .matches = &(struct drawn_match){.winner = 0}},
                        THEME_WOOD);
    buffer_truncate(&stamped, 0);
    assert_true(drawing_to_png(buffer_bytes(&drawing), NULL, &picture));
    assert_non_null(strstr(stamped.data, "Final"));
    assert_true(has_english(stamped.data));
    picture_free(&picture);
}

static int load_pseudo_language(void **state)
{
    (void)state;
    const char *build = getenv("CHANCELLOR_BUILD");
    struct buffer file = {.arena = &arena};
    struct problem problem;
    if (file_read(arena_format(&arena, "%s/languages/pseudo.mo", build ? build : "build"), 1 << 24, &file,
                  &problem))
        pseudo = language_read("pseudo", buffer_bytes(&file), &problem);
    if (!pseudo) print_error("%s\n", problem.text);
    return !pseudo;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_and_replays_of_every_game),
        cmocka_unit_test(every_ending),
        cmocka_unit_test(every_shipped_army),
        cmocka_unit_test(tables_and_brackets),
        cmocka_unit_test(graphs),
        cmocka_unit_test(review_charts),
        cmocka_unit_test(english_pixels_would_be_noticed),
    };
    int failures = cmocka_run_group_tests(tests, load_pseudo_language, NULL);
    language_free(pseudo);
    arena_free(&arena);
    return failures;
}
