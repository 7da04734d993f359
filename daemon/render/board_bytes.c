/* A scene as bytes:
 *
 *     u8 bottom colour, u8 who holds White, u8 over, u8 featured player
 *     64 FEN letters or zeros, from a1
 *     u8 count of looks that are not their letter's usual one; each is a FEN letter and a look's byte
 *     for each player: name, clock and last play as text, and two u8 dice
 *     effect and note as text
 *     u64 endangered, movable, selected, targets, shots
 *     u8 count of traces; each is u8 type (plus 16 for each bend), from, to and piece, and a u8 for each bend
 */
#include "common/utf8.h"
#include "daemon/render/board.h"
#include "daemon/render/pieces.h"
#include "daemon/render/subjects.h"

enum { PER_BEND = 16 };

static void pack_looks(struct buffer *out, const struct scene *scene)
{
    uint8_t pairs[2 * SCENE_LETTERS][2];
    uint8_t count = 0;
    for (int i = 0; i < 2 * SCENE_LETTERS; i++) {
        char letter = (char)('A' + i / 2), piece = piece_of(i % 2 ? BLACK : WHITE, letter);
        pairs[count][0] = (uint8_t)piece;
        pairs[count][1] = look_to_byte(scene_look(scene, piece));
        if (pairs[count][1] != look_to_byte(look_of_letter(letter))) count++;
    }
    pack_u8(out, count);
    buffer_add(out, pairs, count * sizeof *pairs);
}

static void pack_seat(struct buffer *out, const struct scene_seat *seat)
{
    pack_label(out, seat->name);
    pack_label(out, seat->clock);
    pack_label(out, seat->last_play);
    buffer_add(out, seat->dice, sizeof seat->dice);
}

void drawing_add_board(struct buffer *out, const struct scene *scene)
{
    pack_preamble(out, SUBJECT_BOARD, scene->theme);
    const uint8_t turn[] = {(uint8_t)scene->bottom, scene->white_player, scene->over, scene->featured_player};
    buffer_add(out, turn, sizeof turn);
    buffer_add(out, scene->pieces, sizeof scene->pieces);
    pack_looks(out, scene);
    pack_seat(out, &scene->seats[0]);
    pack_seat(out, &scene->seats[1]);
    pack_label(out, scene->effect);
    pack_label(out, scene->note);
    const uint64_t sets[] = {scene->endangered, scene->movable, scene->selected, scene->targets,
                             scene->shots};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        pack_u64(out, sets[i]);
    pack_u8(out, (uint8_t)scene->trace_count);
    for (size_t i = 0; i < scene->trace_count; i++) {
        const struct trace *trace = &scene->traces[i];
        const uint8_t fields[] = {(uint8_t)(trace->type + PER_BEND * trace->bends.count), trace->from,
                                  trace->to, (uint8_t)trace->piece};
        buffer_add(out, fields, sizeof fields);
        buffer_add(out, trace->bends.squares, trace->bends.count);
    }
}

static char unpack_piece(struct unpacker *in, bool may_be_none)
{
    char piece = (char)unpack_u8(in);
    bool is_letter = piece_letter(piece) >= 'A' && piece_letter(piece) <= 'Z';
    if (is_letter || (may_be_none && !piece)) return piece;
    in->damaged = true;
    return 'P';
}

static void unpack_looks(struct unpacker *in, struct scene *scene)
{
    for (int i = 0; i < SCENE_LETTERS; i++)
        scene->looks[WHITE][i] = scene->looks[BLACK][i] = look_of_letter((char)('A' + i));
    for (int left = unpack_u8(in); left > 0; left--) {
        char piece = unpack_piece(in, false);
        struct look *look = &scene->looks[piece_colour(piece)][piece_letter(piece) - 'A'];
        if (!look_from_byte(unpack_u8(in), look)) in->damaged = true;
    }
}

static void unpack_seat(struct unpacker *in, struct scene_seat *seat)
{
    utf8_copy(seat->name, sizeof seat->name, unpack_unworded(in));
    scene_copy_words(seat->clock, sizeof seat->clock, unpack_unworded(in));
    scene_copy_words(seat->last_play, sizeof seat->last_play, unpack_unworded(in));
    seat->dice[0] = unpack_below(in, 7);
    seat->dice[1] = unpack_below(in, 7);
}

static void unpack_traces(struct unpacker *in, struct scene *scene)
{
    scene->trace_count = unpack_below(in, SCENE_TRACES_MAX + 1);
    for (struct trace *trace = scene->traces; trace < scene->traces + scene->trace_count; trace++) {
        uint8_t first = unpack_below(in, PER_BEND * (MOST_BENDS + 1));
        if (first % PER_BEND >= TRACE_TYPES) in->damaged = true;
        trace->type = first % PER_BEND % TRACE_TYPES;
        trace->bends.count = first / PER_BEND;
        trace->from = unpack_below(in, SQUARE_COUNT);
        trace->to = unpack_below(in, SQUARE_COUNT);
        trace->piece = unpack_piece(in, false);
        for (size_t i = 0; i < trace->bends.count; i++)
            trace->bends.squares[i] = unpack_below(in, SQUARE_COUNT);
    }
}

static bool unpack(struct drawing_reader *reader, void *value)
{
    struct unpacker *in = &reader->in;
    struct scene *scene = value;
    scene->theme = reader->theme;
    scene->bottom = unpack_below(in, 2);
    scene->white_player = unpack_below(in, 3);
    scene->over = unpack_below(in, 2);
    scene->featured_player = unpack_below(in, 3);
    for (int square = 0; square < SQUARE_COUNT; square++)
        scene->pieces[square] = unpack_piece(in, true);
    unpack_looks(in, scene);
    unpack_seat(in, &scene->seats[0]);
    unpack_seat(in, &scene->seats[1]);
    scene_copy_words(scene->effect, sizeof scene->effect, unpack_unworded(in));
    scene_copy_words(scene->note, sizeof scene->note, unpack_unworded(in));
    uint64_t *sets[] = {&scene->endangered, &scene->movable, &scene->selected, &scene->targets,
                        &scene->shots};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        *sets[i] = unpack_u64(in);
    unpack_traces(in, scene);
    return scene->white_player != 0 && (scene->over || scene->featured_player != 0);
}

/* A set position can fill every square. It gets coarser edges rather than a larger file. */
static void paint(const void *value, struct drawing_reader *reader, struct picture *picture)
{
    const struct scene *scene = value;
    static const int edge_steps[] = {COVER_FULL, 3, 2, 1};
    for (size_t i = 0; i < COUNT_OF(edge_steps); i++) {
        struct canvas canvas;
        canvas_open(&canvas, SCENE_WIDTH, SCENE_HEIGHT, scene->theme);
        canvas.edge_steps = edge_steps[i];
        canvas.language = reader->language;
        paint_scene(&canvas, scene);
        finish_picture(&canvas, picture);
        if (picture->png.length <= BOARD_MOST_BYTES) return;
    }
}

static void describe(const void *value, struct buffer *alt)
{
    describe_scene(alt, value);
}

static void write(const void *value, enum text_style style, struct buffer *out)
{
    write_scene(out, value, style);
}

const struct subject board_subject = {"board.png", sizeof(struct scene), unpack, paint, describe, write};
