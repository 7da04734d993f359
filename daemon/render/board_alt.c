/* A scene in words, for people who cannot see its picture. What matters most comes first, in case it is cut.
 */
#include <string.h>

#include "common/strings.h"
#include "daemon/render/board.h"
#include "daemon/render/captions.h"
#include "daemon/render/pieces.h"
#include "rules/notation/notation.h"

static void add_squares(struct buffer *alt, uint64_t squares)
{
    while (squares)
        buffer_format(alt, " %s", square_text(squares_pop(&squares)).text);
}

static void add_sentence_of_squares(struct buffer *alt, const char *opening, uint64_t squares)
{
    if (!squares) return;
    buffer_format(alt, " %s", opening);
    add_squares(alt, squares);
    buffer_add_char(alt, '.');
}

static void add_player(struct buffer *alt, const struct scene *scene, int player)
{
    const struct scene_seat *seat = &scene->seats[player - 1];
    buffer_add_text(alt, caption_colour(player == scene->white_player ? WHITE : BLACK));
    if (*seat->name) buffer_format(alt, " (%s)", seat->name);
}

static void add_roll(struct buffer *alt, const struct scene_seat *seat)
{
    if (seat->dice[0]) buffer_format(alt, ", rolled %d", seat->dice[0]);
    if (seat->dice[1]) buffer_format(alt, " and %d", seat->dice[1]);
}

static void add_turn(struct buffer *alt, const struct scene *scene)
{
    buffer_add_text(alt, scene->over ? "Chess board, game over. " : "Chess board. ");
    if (scene->foremost) add_player(alt, scene, scene->foremost);
    if (scene->over) {
        buffer_format(alt, "%s%s.", scene->foremost ? ". " : "", scene->note);
        return;
    }
    buffer_add_text(alt, " to play");
    add_roll(alt, &scene->seats[scene->foremost - 1]);
    buffer_add_char(alt, '.');
    if (*scene->effect) buffer_format(alt, " %s.", scene->effect);
    if (*scene->note) buffer_format(alt, " %s.", scene->note);
}

static void add_deeds(struct buffer *alt, const struct scene *scene, int player)
{
    const struct scene_seat *seat = &scene->seats[player - 1];
    if (!*seat->deeds) return;
    buffer_add_text(alt, " Last by ");
    add_player(alt, scene, player);
    if (scene->over || player != scene->foremost) add_roll(alt, seat);
    buffer_format(alt, ": %s.", seat->deeds);
}

static uint64_t squares_with(const struct scene *scene, char piece)
{
    uint64_t squares = 0;
    for (int square = 0; square < SQUARE_COUNT; square++)
        if (scene->pieces[square] == piece) squares |= square_bit(square);
    return squares;
}

static void add_kind(struct buffer *alt, const struct scene *scene, char piece, uint64_t squares)
{
    struct look look = scene_look(scene, piece);
    if (look.leader) buffer_add_text(alt, "Leader ");
    if (look.defensive) buffer_add_text(alt, "Defensive ");
    if (look_is_usual(look, piece))
        buffer_format(alt, "%s%s", caption_kind(look.kind), plural(squares_count(squares)));
    else
        buffer_format(alt, "%c on", piece_letter(piece));
    add_squares(alt, squares);
}

static void add_side(struct buffer *alt, const struct scene *scene, enum colour colour)
{
    const char *separator = ": ";
    buffer_format(alt, " %s", caption_colour(colour));
    for (const char *letter = "KQRBNACDEFGHIJLMOSTUVWXYZP"; *letter; letter++) {
        char piece = piece_of(colour, *letter);
        if (!memchr(scene->pieces, piece, sizeof scene->pieces)) continue;
        buffer_add_text(alt, separator);
        add_kind(alt, scene, piece, squares_with(scene, piece));
        separator = ", ";
    }
    buffer_add_char(alt, '.');
}

void describe_scene(struct buffer *alt, const struct scene *scene)
{
    add_turn(alt, scene);
    add_sentence_of_squares(alt, "Under attack:", scene->endangered);
    add_side(alt, scene, WHITE);
    add_side(alt, scene, BLACK);
    add_deeds(alt, scene, 1);
    add_deeds(alt, scene, 2);
    add_sentence_of_squares(alt, "Pieces to choose from:", scene->movable);
    add_sentence_of_squares(alt, "Chosen:", scene->selected);
    add_sentence_of_squares(alt, "It can go to", scene->targets);
    add_sentence_of_squares(alt, "It can shoot at", scene->shots);
}
