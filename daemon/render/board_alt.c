/* A scene in words, for people who cannot see its picture. What matters most comes first, in case it is cut.
 */
#include <string.h>

#include "daemon/render/board.h"
#include "daemon/render/pieces.h"
#include "daemon/render/subjects.h"
#include "daemon/text/chess_words.h"
#include "rules/notation/notation.h"

static const char *square_names(struct arena *arena, uint64_t squares)
{
    struct buffer names = {.arena = arena};
    while (squares)
        buffer_format(&names, "%s%s", names.length > 0 ? " " : "", square_text(squares_pop(&squares)).text);
    return buffer_text(&names);
}

static void say_of_squares(struct buffer *alt, const char *template, uint64_t squares)
{
    if (squares) say(alt, WORDS_FROM(template, TEXT("squares", square_names(alt->arena, squares))));
}

static const char *player_words(struct arena *arena, const struct scene *scene, int player)
{
    const char *name = scene->seats[player - 1].name,
               *side = colour_words(player == scene->white_player ? WHITE : BLACK);
    return *name ? unworded(arena, WORDS("{side} ({name})", STYLED("side", side), TEXT("name", name))) : side;
}

/* Picks a template by how many dice the seat shows. */
static void say_of_player(struct buffer *alt, const char *const templates[3], const struct scene *scene,
                          int player, bool shows_dice)
{
    const struct scene_seat *seat = &scene->seats[player - 1];
    int dice = shows_dice ? (seat->dice[0] > 0) + (seat->dice[1] > 0) : 0;
    say(alt, WORDS_FROM(templates[dice], STYLED("player", player_words(alt->arena, scene, player)),
                        NUMBER("first", seat->dice[0]), NUMBER("second", seat->dice[1]),
                        STYLED("moves", seat->last_play)));
}

static void add_turn(struct buffer *alt, const struct scene *scene)
{
    static const char *const to_play[] = {
        TEMPLATE("{player} to play."),
        TEMPLATE("{player} to play, rolled {first}."),
        TEMPLATE("{player} to play, rolled {first} and {second}."),
    };
    if (scene->over) {
        say(alt, WORDS("Chess board, game over."));
        if (scene->featured_player)
            describe_label(alt, player_words(alt->arena, scene, scene->featured_player));
    } else {
        say(alt, WORDS("Chess board."));
        say_of_player(alt, to_play, scene, scene->featured_player, true);
        describe_label(alt, scene->effect);
    }
    describe_label(alt, scene->note);
}

static void add_last_play(struct buffer *alt, const struct scene *scene, int player)
{
    static const char *const last[] = {
        TEMPLATE("Last by {player}: {moves}."),
        TEMPLATE("Last by {player}, rolled {first}: {moves}."),
        TEMPLATE("Last by {player}, rolled {first} and {second}: {moves}."),
    };
    if (*scene->seats[player - 1].last_play)
        say_of_player(alt, last, scene, player, scene->over || player != scene->featured_player);
}

static uint64_t squares_with(const struct scene *scene, char piece)
{
    uint64_t squares = 0;
    for (int square = 0; square < SQUARE_COUNT; square++)
        if (scene->pieces[square] == piece) squares |= square_bit(square);
    return squares;
}

static void list_kind(struct buffer *kinds, const struct scene *scene, char piece)
{
    struct look look = scene_look(scene, piece);
    uint64_t squares = squares_with(scene, piece);
    const char *names = square_names(kinds->arena, squares);
    const char *kind = squares_count(squares) == 1 ? kind_words(look.kind) : plural_kind_words(look.kind);
    bool is_usual = look_is_usual(look, piece);
    if (!is_usual) kind = arena_format(kinds->arena, "%c", piece_letter(piece));
    if (look.defensive) kind = unworded(kinds->arena, WORDS("Defensive {piece}", STYLED("piece", kind)));
    if (look.leader) kind = unworded(kinds->arena, WORDS("Leader {piece}", STYLED("piece", kind)));
    list_add(kinds, is_usual ? WORDS_IN("where pieces stand", "{pieces} {squares}", STYLED("pieces", kind),
                                        TEXT("squares", names))
                             : WORDS_IN("where pieces stand", "{letter} on {squares}", STYLED("letter", kind),
                                        TEXT("squares", names)));
}

static void add_side(struct buffer *alt, const struct scene *scene, enum colour colour)
{
    struct buffer kinds = {.arena = alt->arena};
    for (const char *letter = "KQRBNACDEFGHIJLMOSTUVWXYZP"; *letter; letter++) {
        char piece = piece_of(colour, *letter);
        if (memchr(scene->pieces, piece, sizeof scene->pieces)) list_kind(&kinds, scene, piece);
    }
    say(alt, WORDS("{side}: {pieces}.", STYLED("side", colour_words(colour)), SERIES("pieces", &kinds)));
}

void describe_scene(struct buffer *alt, const struct scene *scene)
{
    add_turn(alt, scene);
    say_of_squares(alt, TEMPLATE("Under attack: {squares}."), scene->endangered);
    add_side(alt, scene, WHITE);
    add_side(alt, scene, BLACK);
    add_last_play(alt, scene, 1);
    add_last_play(alt, scene, 2);
    say_of_squares(alt, TEMPLATE("Pieces to choose from: {squares}."), scene->movable);
    say_of_squares(alt, TEMPLATE("Chosen: {squares}."), scene->selected);
    say_of_squares(alt, TEMPLATE("It can go to {squares}."), scene->targets);
    say_of_squares(alt, TEMPLATE("It can shoot at {squares}."), scene->shots);
}
