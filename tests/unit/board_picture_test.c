/* Decodes boards and looks at them. Places are written out here, not taken from the code that draws. */
#include <stdlib.h>
#include <string.h>

#include "rules/notation/notation.h"
#include "tests/support/armies.h"
#include "tests/support/decoded_picture.h"
#include "tests/support/shown_game.h"
#include "tests/support/staged_scene.h"
#include "tests/support/unit.h"

enum { LEFT = 26, TOP = 82, SIDE = 64, FAR_SEAT = 12, NEAR_SEAT = 620, SEAT_HEIGHT = 62, DIE = 48 };
enum { MOST_BYTES = 30000 };
enum {
    PLAYED_LIGHT = 0xf0dc7e,
    PLAYED_DARK = 0xd2b24c,
    READY = 0xa9d68c,
    DANGER = 0xdc2620,
    EFFECT = 0x6a3cc0
};
enum { WHITE_INK = 0xfffdf8, GOLD = 0xffc83d, OFFER = 0x1d7340 };

static const struct scene_options from_white = {.orientation = FACING_WHITE};

struct corner {
    int x, y;
};

static struct corner corner_of(int square, enum colour bottom)
{
    int file = square % 8, rank = square / 8;
    return bottom == WHITE ? (struct corner){LEFT + file * SIDE, TOP + (7 - rank) * SIDE}
                           : (struct corner){LEFT + (7 - file) * SIDE, TOP + rank * SIDE};
}

/* A square's nearly white and nearly black pixels, row by row: what a piece leaves on any background. */
struct imprint {
    uint64_t white[SIDE], black[SIDE];
};

static struct imprint imprint_at(const struct decoded_picture *picture, struct corner corner)
{
    struct imprint imprint = {0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            uint32_t pixel = decoded_pixel(picture, corner.x + x, corner.y + y);
            imprint.white[y] |= (uint64_t)((pixel & 0xf0f0f0) == 0xf0f0f0) << x;
            imprint.black[y] |= (uint64_t)((pixel & 0xc0c0c0) == 0) << x;
        }
    }
    return imprint;
}

static int imprint_distance(const struct imprint *a, const struct imprint *b)
{
    int distance = 0;
    for (int y = 0; y < SIDE; y++)
        distance += squares_count(a->white[y] ^ b->white[y]) + squares_count(a->black[y] ^ b->black[y]);
    return distance;
}

/* Every piece and an empty square, learnt from one picture of the first position. */
static const char known_pieces[] = ".KQRBNPkqrbnp";
static struct imprint known[sizeof known_pieces - 1];

static int learn_pieces(void **unused)
{
    (void)unused;
    const char *homes = "d4e1d1a1c1b1a2e8d8a8c8b8a7";
    struct scene scene = staged_scene("standard", NULL, "", NULL);
    struct decoded_picture picture = decode_scene(&scene);
    for (size_t i = 0; i < COUNT_OF(known); i++)
        known[i] = imprint_at(&picture, corner_of(square_parse(homes + 2 * i), WHITE));
    decoded_free(&picture);
    return 0;
}

static char piece_seen(const struct decoded_picture *picture, int square, enum colour bottom)
{
    struct imprint seen = imprint_at(picture, corner_of(square, bottom));
    size_t best = 0;
    for (size_t i = 1; i < COUNT_OF(known); i++)
        if (imprint_distance(&seen, &known[i]) < imprint_distance(&seen, &known[best])) best = i;
    return known_pieces[best];
}

static const struct imprint *known_as(char piece)
{
    return &known[strchr(known_pieces, piece) - known_pieces];
}

static int height_of(char piece)
{
    int rows = 0;
    for (int y = 0; y < SIDE; y++)
        rows += known_as(piece)->black[y] != 0;
    return rows;
}

static int whiteness(char piece)
{
    int pixels = 0;
    for (int y = 0; y < SIDE; y++)
        pixels += squares_count(known_as(piece)->white[y]);
    return pixels;
}

static int lopsidedness(char piece)
{
    int pixels = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            pixels +=
                squares_have(known_as(piece)->black[y], x) != squares_have(known_as(piece)->black[y], 63 - x);
    return pixels;
}

static void the_learnt_pieces_look_their_part(void **unused)
{
    (void)unused;
    for (const char *piece = "KQRBNP"; *piece; piece++)
        assert_true(whiteness(*piece) > 2 * whiteness(piece_of(BLACK, *piece)));
    for (const char *piece = "qrb"; *piece; piece++) {
        assert_in_range(height_of(*piece), height_of('p') + 1, height_of('k'));
        assert_true(lopsidedness('n') > 2 * lopsidedness(*piece));
    }
}

static void assert_pieces_seen(const struct game_state *state, const struct decoded_picture *picture,
                               enum colour bottom)
{
    for (int square = 0; square < SQUARE_COUNT; square++) {
        char piece = game_piece_at(state, square), seen = piece_seen(picture, square, bottom);
        if (seen != (piece ? piece : '.')) fail_msg("%s shows %c", square_text(square).text, seen);
    }
}

static void every_game_shows_its_pieces_from_both_sides(void **unused)
{
    (void)unused;
    for (unsigned i = 0; i < variant_count(); i++) {
        struct shown_game game;
        shown_game_start(&game, variant_at(i), i, NULL);
        for (int turn = 1; turn <= 48 && shown_game_advance(&game, NULL); turn++) {
            if (turn % 8 != 0) continue;
            enum colour bottom = turn % 16 ? WHITE : BLACK;
            struct scene_options options = {.names = {"ada", "bo"},
                                            .orientation = bottom == WHITE ? FACING_WHITE : FACING_BLACK,
                                            .theme = turn % 3 ? THEME_WOOD : THEME_SLATE};
            scene_update(&game.scene, &game.state, &options);
            struct decoded_picture picture = decode_scene(&game.scene);
            assert_in_range(picture.file_size, 1, MOST_BYTES);
            if (!variant_at(i)->uses_armies) assert_pieces_seen(&game.state, &picture, bottom);
            decoded_free(&picture);
        }
        shown_game_free(&game);
    }
}

static void a_full_board_keeps_within_its_size(void **unused)
{
    (void)unused;
    struct game_state state;
    const char *fen = "kbnrqrnb/bnBNqrbn/RBNrQbnq/qnbRNBQr/NRqBnrbQ/rQNbRqBn/BNRQBNnb/KBNRQbrq w - - 0 1";
    assert_null(game_start(&state, variant_find("standard"), &(struct game_setup){.fen = fen}, NULL));
    struct scene scene;
    scene_build(&scene, &state, NULL, NULL);
    struct decoded_picture picture = decode_scene(&scene);
    assert_in_range(picture.file_size, 1, MOST_BYTES);
    assert_pieces_seen(&state, &picture, WHITE);
    decoded_free(&picture);
}

/* The squares with at least `least` pixels of the colour, as "a1 h8". */
static void assert_coloured(const struct scene *scene, uint32_t colour, int least, const char *expected)
{
    struct decoded_picture picture = decode_scene(scene);
    struct buffer squares = {0};
    for (int square = 0; square < SQUARE_COUNT; square++) {
        struct corner corner = corner_of(square, scene->bottom);
        int count = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            count += decoded_pixel(&picture, corner.x + i % SIDE, corner.y + i / SIDE) == colour;
        if (count >= least)
            buffer_format(&squares, "%s%s", squares.length ? " " : "", square_text(square).text);
    }
    assert_string_equal(buffer_text(&squares), expected);
    buffer_free(&squares);
    decoded_free(&picture);
}

static void the_last_turn_and_the_pieces_that_may_move_are_marked(void **unused)
{
    (void)unused;
    struct scene scene = staged_scene("extreme", NULL, "23 e2e4 a2a3", NULL);
    assert_int_equal(scene.bottom, BLACK);
    assert_coloured(&scene, PLAYED_LIGHT, 500, "a2 e2 e4");
    assert_coloured(&scene, PLAYED_DARK, 500, "a3");
    scene = staged_scene("dice", NULL, "55 e2e4 34", NULL);
    assert_coloured(&scene, READY, 500, "b8 g8");
}

static void check_is_marked(void **unused)
{
    (void)unused;
    struct scene scene = staged_scene("standard", NULL, "e2e4 f7f6 d1h5", NULL);
    assert_coloured(&scene, DANGER, 100, "e8");
}

static void a_chosen_piece_shows_its_targets(void **unused)
{
    (void)unused;
    struct scene_options options = {.selected = square_bit(square_parse("e4"))};
    struct scene scene = staged_scene("standard", NULL, "e2e4 d7d5", &options);
    assert_coloured(&scene, READY, 500, "e4");
    assert_coloured(&scene, OFFER, 300, "e4 d5");
    assert_int_equal(scene.targets, square_bit(square_parse("d5")) | square_bit(square_parse("e5")));
}

static void effects_are_marked(void **unused)
{
    (void)unused;
    struct scene mirrored = staged_scene("chaos", NULL, "5 g1f3 5", &from_white);
    assert_coloured(&mirrored, EFFECT, 100, "g1");
    struct game_setup setup = {.fen = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"};
    struct scene rewound = staged_scene("chaos", &setup, "5 e4d5 4", &from_white);
    assert_coloured(&rewound, EFFECT, 100, "e4 d5");
    struct scene marched = staged_scene(
        "chaos", &(struct game_setup){.fen = "4k3/7p/8/8/8/8/P7/4K3 w - - 0 1"}, "1", &from_white);
    assert_coloured(&marched, EFFECT, 40, "a2 h7");
    struct scene removed = staged_scene("sade", NULL, "4 xb1", &from_white);
    assert_coloured(&removed, DANGER, 100, "b1");
}

static void home_made_pieces_are_told_apart(void **unused)
{
    (void)unused;
    struct army *army = army_of("army Test\n"
                                "piece A Archer: move forward 1; ranged forward exactly 4\n"
                                "piece T Tower: move cardinal 7\n"
                                "piece W Wall: move all 1; defensive\n"
                                "piece L Lord: move all 2; leader\n"
                                "front AAAAAAAA\nback TWAALAAT\n");
    struct game_setup setup = {.armies = {army, army}};
    struct scene scene = staged_scene("evolved", &setup, "a2a3xa7", &from_white);
    assert_coloured(&scene, GOLD, 100, "e1 e8");
    assert_coloured(&scene, OFFER, 100, "b1 b8");
    assert_coloured(&scene, DANGER, 300, "a7");
    struct decoded_picture picture = decode_scene(&scene);
    assert_int_equal(piece_seen(&picture, square_parse("h1"), WHITE), 'R');
    assert_int_equal(piece_seen(&picture, square_parse("h8"), WHITE), 'r');
    assert_non_null(strstr(picture.alt, "Leader L on e1"));
    decoded_free(&picture);
    army_free(army);
}

static void every_letter_has_its_own_face(void **unused)
{
    (void)unused;
    struct scene scene = staged_scene("standard", NULL, "", NULL);
    for (int i = 0; i < 2 * SCENE_LETTERS; i++) {
        scene.pieces[i] = piece_of(i % 2 ? BLACK : WHITE, (char)('A' + i / 2));
        scene.looks[i % 2][i / 2].kind = KIND_COUNT;
    }
    struct decoded_picture picture = decode_scene(&scene);
    struct imprint imprints[2 * SCENE_LETTERS];
    for (int i = 0; i < 2 * SCENE_LETTERS; i++) {
        imprints[i] = imprint_at(&picture, corner_of(i, WHITE));
        for (int j = 0; j < i; j++)
            assert_true(imprint_distance(&imprints[i], &imprints[j]) > 30);
    }
    decoded_free(&picture);
}

static int pips_at(const struct decoded_picture *picture, int left)
{
    int pips = 0;
    for (int i = 0; i < 9; i++)
        pips += decoded_pixel(picture, left + 12 + i % 3 * 12, NEAR_SEAT + 7 + 12 + i / 3 * 12) == WHITE_INK;
    return pips;
}

static void dice_show_their_pips(void **unused)
{
    (void)unused;
    const char *rolls[] = {"16", "25", "34"};
    for (int i = 0; i < 3; i++) {
        struct scene scene = staged_scene("extreme", NULL, rolls[i], NULL);
        struct decoded_picture picture = decode_scene(&scene);
        assert_int_equal(pips_at(&picture, LEFT + 8 * SIDE - 2 * (DIE + 7)), i + 1);
        assert_int_equal(pips_at(&picture, LEFT + 8 * SIDE - (DIE + 7)), 6 - i);
        decoded_free(&picture);
    }
}

static void assert_seat(const struct scene *scene, int top, uint32_t colour)
{
    struct decoded_picture picture = decode_scene(scene);
    int other = top == NEAR_SEAT ? FAR_SEAT : NEAR_SEAT;
    assert_int_equal(decoded_pixel(&picture, LEFT + 4, top + SEAT_HEIGHT / 2), colour);
    assert_int_not_equal(decoded_pixel(&picture, LEFT + 4, other + SEAT_HEIGHT / 2), colour);
    decoded_free(&picture);
}

static void the_player_to_act_and_the_winner_stand_out(void **unused)
{
    (void)unused;
    struct scene scene = staged_scene("standard", NULL, "e2e4", &from_white);
    assert_seat(&scene, FAR_SEAT, WHITE_INK);
    scene = staged_scene("standard", NULL, "f2f3 e7e5 g2g4 d8h4", &from_white);
    assert_seat(&scene, FAR_SEAT, GOLD);
    scene =
        staged_scene("standard", NULL, "e2e4", &(struct scene_options){.ending = "resignation", .winner = 1});
    assert_seat(&scene, NEAR_SEAT, GOLD);
}

static bool names_look_alike(const char *first, const char *second)
{
    struct scene a = staged_scene("dice", NULL, "45", &(struct scene_options){.names = {first}});
    struct scene b = staged_scene("dice", NULL, "45", &(struct scene_options){.names = {second}});
    struct decoded_picture one = decode_scene(&a), other = decode_scene(&b);
    /* No name, however long, reaches the dice or the board. */
    assert_false(decoded_differ(&one, &other, 0, 0, one.width, NEAR_SEAT));
    assert_false(decoded_differ(&one, &other, 428, NEAR_SEAT, one.width - 428, SEAT_HEIGHT));
    bool alike = !decoded_differ(&one, &other, 0, 0, one.width, one.height);
    decoded_free(&one);
    decoded_free(&other);
    return alike;
}

static void names_in_any_script_are_drawn_or_give_way(void **unused)
{
    (void)unused;
    assert_false(names_look_alike("Борис", "Бораг"));
    assert_false(names_look_alike("Ελένη", "Ελένα"));
    assert_false(names_look_alike("Nguyễn", "Nguyên"));
    assert_false(
        names_look_alike("ada", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"));
    assert_false(names_look_alike("李小龍", "White"));
    assert_false(names_look_alike("李小龍", "王小明"));
    assert_true(names_look_alike("🎲", "White"));
    assert_true(names_look_alike("ada🎲", "ada"));
    assert_true(names_look_alike("𝓪𝓭𝓪", "ada"));
    assert_true(names_look_alike("a\nb", "a b"));
}

static void themes_differ(void **unused)
{
    (void)unused;
    uint32_t darks[THEME_COUNT];
    for (enum theme theme = 0; theme < THEME_COUNT; theme++) {
        struct scene_options options = {0};
        assert_true(theme_find(theme_name(theme), &options.theme));
        assert_non_null(strstr(THEME_NAMES, theme_name(theme)));
        struct scene scene = staged_scene("standard", NULL, "", &options);
        struct decoded_picture picture = decode_scene(&scene);
        struct corner a1 = corner_of(0, WHITE);
        darks[theme] = decoded_pixel(&picture, a1.x, a1.y);
        assert_true(darks[theme] < decoded_pixel(&picture, a1.x + SIDE, a1.y));
        for (enum theme earlier = 0; earlier < theme; earlier++)
            assert_int_not_equal(darks[earlier], darks[theme]);
        decoded_free(&picture);
    }
}

static void alt_text_states_the_roll_and_the_position(void **unused)
{
    (void)unused;
    struct game_setup setup = {.fen = "4k3/8/2n5/8/8/8/PP6/4K2R w K - 0 1"};
    struct scene scene =
        staged_scene("dice", &setup, "15 e1g1 46", &(struct scene_options){.names = {"ada", "bo"}});
    struct decoded_picture picture = decode_scene(&scene);
    assert_string_equal(picture.alt,
                        "Chess board. Black (bo) to play, rolled 4 and 6. Move a knight or a queen. "
                        "White: king g1, rook f1, pawns a2 b2. Black: king e8, knight c6. "
                        "Last by White (ada), rolled 1 and 5: O-O. Pieces to choose from: c6.");
    decoded_free(&picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_learnt_pieces_look_their_part),
        cmocka_unit_test(every_game_shows_its_pieces_from_both_sides),
        cmocka_unit_test(a_full_board_keeps_within_its_size),
        cmocka_unit_test(the_last_turn_and_the_pieces_that_may_move_are_marked),
        cmocka_unit_test(check_is_marked),
        cmocka_unit_test(a_chosen_piece_shows_its_targets),
        cmocka_unit_test(effects_are_marked),
        cmocka_unit_test(home_made_pieces_are_told_apart),
        cmocka_unit_test(every_letter_has_its_own_face),
        cmocka_unit_test(dice_show_their_pips),
        cmocka_unit_test(the_player_to_act_and_the_winner_stand_out),
        cmocka_unit_test(names_in_any_script_are_drawn_or_give_way),
        cmocka_unit_test(themes_differ),
        cmocka_unit_test(alt_text_states_the_roll_and_the_position),
    };
    return cmocka_run_group_tests(tests, learn_pieces, NULL);
}
