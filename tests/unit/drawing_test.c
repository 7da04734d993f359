/* Drawings as bytes and as text, and the pictures that are not boards. */
#include <stdlib.h>
#include <string.h>

#include "common/wording.h"
#include "daemon/render/chart.h"
#include "rules/notation/notation.h"
#include "tests/support/armies.h"
#include "tests/support/decoded_picture.h"
#include "tests/support/shown_game.h"
#include "tests/support/staged_scene.h"
#include "tests/support/unit.h"

static struct arena arena;

static int free_arena(void **unused)
{
    (void)unused;
    arena_free(&arena);
    return 0;
}

static struct bytes board_of(struct scene scene)
{
    struct buffer out = {.arena = &arena};
    drawing_add_board(&out, &scene);
    return buffer_bytes(&out);
}

static struct bytes checked_board(void)
{
    struct game_setup setup = {.fen = "4k3/p7/8/8/8/8/P7/3RK3 w - - 0 1"};
    return board_of(staged_scene("standard", &setup, "d1d8", NULL));
}

static const char *const headings[] = {"#", "Player", "Pts"};

static struct bytes sample_table(void)
{
    static const char *const cells[] = {
        "1", "ada", "2½", "2", "李小龍", "1", "3", "a name that runs on and on", "0"};
    struct buffer out = {.arena = &arena};
    drawing_add_table(&out, &(struct drawn_table){"Open", "Final standings", 3, 3, headings, cells, 1, 2, 1},
                      THEME_WOOD);
    return buffer_bytes(&out);
}

static struct bytes sample_bracket(void)
{
    static const struct drawn_match matches[] = {
        {{"ada", NULL}, {NULL, NULL}, 1}, {{"bo", "cy"}, {"½", "1½"}, 2}, {{"ada", "cy"}, {NULL, NULL}, 0}};
    struct buffer out = {.arena = &arena};
    drawing_add_bracket(&out, &(struct drawn_bracket){"Cup", NULL, 2, matches}, THEME_SLATE);
    return buffer_bytes(&out);
}

static struct bytes graph_of(const int *values, size_t count)
{
    struct buffer out = {.arena = &arena};
    drawing_add_graph(&out, &(struct drawn_graph){"ada", NULL, values, count}, THEME_WOOD);
    return buffer_bytes(&out);
}

static struct bytes sample_graph(void)
{
    return graph_of((const int[]){1500, 1530, 1470, 1540}, 4);
}

static struct bytes roster_of(const char *text)
{
    struct army *army = army_of(text);
    struct buffer out = {.arena = &arena};
    drawing_add_army(&out, army, THEME_CONTRAST);
    army_free(army);
    return buffer_bytes(&out);
}

static struct bytes sample_army(void)
{
    return roster_of(
        "army Two\n"
        "piece A Archer: move forward 1; haste forward exactly 2; ranged only diagonal-forward 1\n"
        "piece L Lord: move sideways 1; take forward 1; cowardice backward 1; leader\n"
        "front AAAAAAAA\nback AAAALAAA\n");
}

static void a_text_board_faces_the_player_and_marks_the_move_and_check(void **unused)
{
    (void)unused;
    assert_drawing_text(checked_board(), TEXT_LETTERS,
                        "1 . . . K[.]. . .\n"
                        "2 . . . . . . . P\n"
                        "3 . . . . . . . .\n"
                        "4 . . . . . . . .\n"
                        "5 . . . . . . . .\n"
                        "6 . . . . . . . .\n"
                        "7 . . . . . . . p\n"
                        "8 . . .!k!R]. . .\n"
                        "  h g f e d c b a");
}

static void a_unicode_board_keeps_the_black_pawn_from_turning_emoji(void **unused)
{
    (void)unused;
    struct game_setup setup = {.fen = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"};
    struct scene_options options = {.selected = square_bit(square_parse("e4"))};
    assert_drawing_text(board_of(staged_scene("standard", &setup, "", &options)), TEXT_UNICODE,
                        "8 · · · · ♚ · · ·\n"
                        "7 · · · · · · · ·\n"
                        "6 · · · · · · · ·\n"
                        "5 · · ·(\u265F\uFE0E)* · · ·\n"
                        "4 · · · ·[♙]· · ·\n"
                        "3 · · · · · · · ·\n"
                        "2 · · · · · · · ·\n"
                        "1 · · · · ♔ · · ·\n"
                        "  a b c d e f g h");
}

static void a_terminal_board_ends_its_colours_on_every_line(void **unused)
{
    (void)unused;
    struct buffer text = {.arena = &arena};
    assert_true(drawing_to_lines(checked_board(), NULL, TEXT_TERMINAL, &text));
    int lines = 0;
    for (const char *end = text.data; (end = strchr(end, '\n')); end++, lines++)
        assert_memory_equal(end - 4, "\033[0m", 4);
    assert_int_equal(lines, 8);
    assert_non_null(strstr(text.data, "38;5;16m!♚!"));
    assert_non_null(strstr(text.data, "38;5;231m[♜]"));
}

static void captions_tell_what_was_done_and_what_is_asked(void **unused)
{
    (void)unused;
    const struct {
        const char *variant, *fen, *events, *last_play, *effect, *note;
    } cases[] = {
        {"standard", "r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1", "b7a8q", "b7xa8=Q", "", "You are in check"},
        {"standard", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "e1c1", "O-O-O", "", ""},
        {"standard", "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "f1f7", "Qf1–f7", "", "Draw: stalemate"},
        {"dice", NULL, "12", "Had to pass", "", ""},
        {"dice", NULL, "55", "", "", "Move a pawn"},
        {"dice-classic", NULL, "55", "", "", "Make any move"},
        {"extreme", NULL, "24", "", "", "Move 2 pieces, 4 squares in all"},
        {"extreme", NULL, "24 e2e4", "e2–e4", "", "Move 1 more piece, 2 squares"},
        {"chaos", NULL, "3", "", "Colours swapped", "Make any move"},
        {"chaos", NULL, "6", "", "", "Teleport your king, then move"},
        {"chaos", NULL, "5 g1f3 2", "Ng1–f3", "", "Place a black knight, then move"},
        {"chaos", NULL, "5 g1f3 4", "Ng1–f3", "Last move undone", "Make any move"},
        {"sade", NULL, "2", "", "", "Move 2 of Black's pieces"},
        {"sade", NULL, "4 xb1 e2e4", "N off b1, e2–e4", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game_setup setup = {.fen = cases[i].fen};
        struct scene scene = staged_scene(cases[i].variant, &setup, cases[i].events, NULL);
        assert_string_equal(plain_words(&arena, NULL, scene.seats[0].last_play), cases[i].last_play);
        assert_string_equal(plain_words(&arena, NULL, scene.effect), cases[i].effect);
        assert_string_equal(plain_words(&arena, NULL, scene.note), cases[i].note);
    }
}

static void a_board_survives_its_bytes(void **unused)
{
    (void)unused;
    struct scene_options options = {
        .names = {"ada", "Борис"}, .clocks = {"9:58", "2d"}, .theme = THEME_SLATE};
    for (unsigned i = 0; i < variant_count(); i++) {
        struct shown_game game;
        shown_game_start(&game, variant_at(i), i, &options);
        for (int turn = 0; turn < 200 && shown_game_advance(&game, &options); turn++) {
            struct bytes before = board_of(game.scene);
            struct scene read;
            assert_true(drawing_to_scene(before, &read));
            assert_memory_equal(read.pieces, game.scene.pieces, sizeof read.pieces);
            assert_memory_equal(read.looks, game.scene.looks, sizeof read.looks);
            struct bytes after = board_of(read);
            assert_int_equal(after.length, before.length);
            assert_memory_equal(after.data, before.data, before.length);
        }
        shown_game_free(&game);
    }
    assert_false(drawing_to_scene(sample_table(), &(struct scene){0}));
}

/* A reply queued by one release may be sent by the next. */
static void version_one_is_still_read(void **unused)
{
    (void)unused;
    /* clang-format off */
    static const char stored[] = "\1\0\2" "\0\1\0\2"
        "\0\0\0\0K\0\0\0" "\0\0\0\0\0\0\0\0" "\0\0\0\0\0\0\0\0" "\0\0\0\0Z\0\0\0"
        "\0\0\0\0\0\0\0\0" "\0\0\0\0\0\0\0\0" "\0\0\0\0\0\0\0\0" "\0\0\0\0k\0\0\0"
        "\1Z\16"
        "\4\0\0\0ada\0" "\1\0\0\0\0" "\1\0\0\0\0" "\0\0"
        "\3\0\0\0bo\0" "\1\0\0\0\0" "\1\0\0\0\0" "\3\4"
        "\1\0\0\0\0" "\1\0\0\0\0"
        "\0\0\0\0\0\0\0\20" "\0\0\0\0\0\0\0\0" "\0\0\0\0\0\0\0\0" "\0\0\0\0\0\0\0\0" "\0\0\0\0\0\0\0\0"
        "\1" "\0\14\34Z";
    /* clang-format on */
    assert_drawing_text((struct bytes){(const uint8_t *)stored, sizeof stored - 1}, TEXT_LETTERS,
                        "8 . . . .!k!. . .\n"
                        "7 . . . . . . . .\n"
                        "6 . . . . . . . .\n"
                        "5 . . . . . . . .\n"
                        "4 . . . .[Z]. . .\n"
                        "3 . . . . . . . .\n"
                        "2 . . . .[.]. . .\n"
                        "1 . . . . K . . .\n"
                        "  a b c d e f g h\n"
                        "Leaders: Z");
}

static void a_table_lines_up(void **unused)
{
    (void)unused;
    assert_drawing_text(sample_table(), TEXT_UNICODE,
                        "Open\nFinal standings\n"
                        "# Player           Pts\n"
                        "1 ada               2½\n"
                        "2 李小龍             1\n"
                        "3 a name that run…   0");
    struct decoded_picture picture = decode_drawing(sample_table());
    assert_non_null(strstr(picture.alt, "1, ada, 2½. 2, 李小龍, 1."));
    decoded_free(&picture);
}

static void the_largest_table_and_bracket_are_cut_to_size(void **unused)
{
    (void)unused;
    enum { ROWS = 1000, COLUMNS = DRAWN_COLUMNS_MAX, ROUNDS = 10 };
    char *wide = arena_format(&arena, "%0500d", 0);
    const char **cells = arena_allocate(&arena, ROWS * COLUMNS, sizeof *cells);
    for (int i = 0; i < ROWS * COLUMNS; i++)
        cells[i] = wide;
    struct buffer table = {.arena = &arena}, bracket = {.arena = &arena}, text = {.arena = &arena};
    drawing_add_table(&table, &(struct drawn_table){wide, wide, COLUMNS, ROWS, cells, cells, 1, 2, 1},
                      THEME_WOOD);
    struct drawn_match *matches = arena_allocate(&arena, 1 << ROUNDS, sizeof *matches);
    matches[(1 << ROUNDS) - 2] = (struct drawn_match){{"ada", wide}, {"1", "0"}, 1};
    drawing_add_bracket(&bracket, &(struct drawn_bracket){wide, wide, ROUNDS, matches}, THEME_WOOD);

    const struct bytes drawings[] = {buffer_bytes(&table), buffer_bytes(&bracket)};
    for (size_t i = 0; i < COUNT_OF(drawings); i++) {
        struct decoded_picture picture = decode_drawing(drawings[i]);
        assert_true(picture.width <= 2048 && picture.height <= 2200);
        decoded_free(&picture);
        assert_true(drawing_to_lines(drawings[i], NULL, TEXT_UNICODE, &text));
    }
    assert_non_null(strstr(text.data, "\nand 968 more"));
    assert_non_null(strstr(text.data, "Final\n  ada beat 000"));
}

static void a_bracket_lists_its_rounds(void **unused)
{
    (void)unused;
    assert_drawing_text(sample_bracket(), TEXT_UNICODE,
                        "Cup\nSemi-finals\n  ada had a bye\n  cy beat bo 1½-½\nFinal\n  ada v cy");
}

static void a_graph_fits_any_values(void **unused)
{
    (void)unused;
    assert_drawing_text(sample_graph(), TEXT_LETTERS,
                        "ada\n1540 |   *\n1530 | *\n1520 |\n1510 |\n1500 |*\n1490 |\n1480 |\n1470 |  *");
    assert_drawing_text(graph_of((const int[]){1500, 1500}, 2), TEXT_LETTERS, "ada\n1500 |**");
    int wild[3 * DRAWN_VALUES_MAX];
    for (size_t i = 0; i < COUNT_OF(wild); i++)
        wild[i] = i % 2 ? 100000 : -5;
    struct picture picture;
    assert_true(drawing_to_png(graph_of(wild, COUNT_OF(wild)), NULL, &picture));
    assert_string_equal(
        picture.alt,
        "ada. A graph that begins at 0 and ends at 0. Its lowest point is 0, and its highest is 65535.");
    picture_free(&picture);
    assert_false(drawing_to_png(graph_of(wild, 1), NULL, &picture));
}

static void an_army_shows_how_each_kind_moves(void **unused)
{
    (void)unused;
    assert_drawing_text(sample_army(), TEXT_UNICODE,
                        "Two\n64 points\n A A A A A A A A\n A A A A L A A A\n\n"
                        "A Archer\n . . ^ . .\n . + o + .\n . . A . .\n\n"
                        "L Lord: Leader\n . x .\n * L *\n . ! .\n\n"
                        "* moves or captures\no only moves\nx only captures\n^ on its first move\n"
                        "! when in danger\n+ shoots, after moving");
    for (size_t i = 0; i < SHIPPED_ARMIES; i++) {
        struct decoded_picture picture = decode_drawing(roster_of(army_shipped(i)->text));
        assert_non_null(strstr(picture.alt, army_shipped(i)->name));
        decoded_free(&picture);
    }
}

static void a_long_line_is_cut_short_unless_that_would_hide_something(void **unused)
{
    (void)unused;
    assert_drawing_text(roster_of("army Far\npiece A Ram: move forward 7, sideways 2\n"
                                  "piece L Lord: move forward 6; ranged forward exactly 3; leader\n"
                                  "piece H Hopper: move forward exactly 3\nfront AAAAAAAH\nback AAAALAAA"),
                        TEXT_LETTERS,
                        "Far\n169 points\n A A A A A A A H\n A A A A L A A A\n\n"
                        "A Ram\n . . 7 . .\n . . * . .\n * * A * *\n\n"
                        "L Lord: Leader\n . . . . 6 . . . .\n . . . .+* . . . .\n . . . . * . . . .\n"
                        " . . . . * . . . .\n . . . . L . . . .\n\n"
                        "H Hopper\n . . . * . . .\n . . . . . . .\n . . . . . . .\n . . . H . . .\n\n"
                        "* moves or captures\n+ shoots, after moving\n7 goes on that far");
}

static void damaged_bytes_are_refused_or_drawn_safely(void **unused)
{
    (void)unused;
    const struct bytes samples[] = {checked_board(), sample_army(), sample_table(), sample_bracket(),
                                    sample_graph()};
    unsigned short random[3] = {1, 2, 3};
    struct buffer text = {0};
    for (const struct bytes *sample = samples; sample < samples + COUNT_OF(samples); sample++) {
        for (size_t length = 0; length < sample->length; length++)
            assert_false(drawing_to_lines((struct bytes){sample->data, length}, NULL, TEXT_UNICODE, &text));
        for (size_t at = 0; at < sample->length; at++) {
            uint8_t *copy = copy_bytes(sample->data, sample->length);
            copy[at] ^= (uint8_t)(1 << nrand48(random) % 8);
            struct bytes damaged = {copy, sample->length};
            struct picture picture;
            bool accepted = drawing_to_png(damaged, NULL, &picture);
            if (accepted) picture_free(&picture);
            assert_int_equal(drawing_to_lines(damaged, NULL, (enum text_style)(at % 3), &text), accepted);
            assert_false(at == 0 && accepted);
            free(copy);
        }
    }
    buffer_free(&text);
}

/* In the chart of a long game whose first player blunders three times, `gap` turns apart. */
static int red_pixels(int gap)
{
    enum { TURNS = 200 };
    struct turn_review *turns = arena_allocate(&arena, TURNS, sizeof *turns);
    for (int i = 0; i < TURNS; i++)
        turns[i] = (struct turn_review){.move = i / 2 + 1, .player = 1 + i % 2, .chance = 0.5};
    for (int i = 0; i < 3; i++) {
        turns[20 + i * gap].chance = 0;
        turns[20 + i * gap].error = 0.5;
    }
    struct buffer drawing = {.arena = &arena};
    drawing_add_chart(&drawing, "Review", (const char *const[]){"ada", "bo"}, turns, TURNS, THEME_WOOD);
    struct decoded_picture picture = decode_drawing(buffer_bytes(&drawing));
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count += picture.rgb[3 * i] > 180 && picture.rgb[3 * i + 1] < 80;
    decoded_free(&picture);
    return count;
}

static void a_chart_shows_all_three_moments_of_a_run(void **unused)
{
    (void)unused;
    int apart = red_pixels(60);
    assert_true(apart > 900);
    assert_true(red_pixels(2) > apart * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_board_faces_the_player_and_marks_the_move_and_check),
        cmocka_unit_test(a_unicode_board_keeps_the_black_pawn_from_turning_emoji),
        cmocka_unit_test(a_terminal_board_ends_its_colours_on_every_line),
        cmocka_unit_test(captions_tell_what_was_done_and_what_is_asked),
        cmocka_unit_test(a_board_survives_its_bytes),
        cmocka_unit_test(version_one_is_still_read),
        cmocka_unit_test(a_table_lines_up),
        cmocka_unit_test(the_largest_table_and_bracket_are_cut_to_size),
        cmocka_unit_test(a_bracket_lists_its_rounds),
        cmocka_unit_test(a_graph_fits_any_values),
        cmocka_unit_test(a_chart_shows_all_three_moments_of_a_run),
        cmocka_unit_test(an_army_shows_how_each_kind_moves),
        cmocka_unit_test(a_long_line_is_cut_short_unless_that_would_hide_something),
        cmocka_unit_test(damaged_bytes_are_refused_or_drawn_safely),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
