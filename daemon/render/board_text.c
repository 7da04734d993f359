/* A scene as fixed-width lines. In chat a square is two columns, which is about as wide as a line is high, so
 * the marks that go around a piece stand in the gaps between squares. */
#include <string.h>

#include "common/sentence.h"
#include "daemon/render/board.h"
#include "daemon/render/pieces.h"

struct brackets {
    char open, close;
};

/* A chosen piece's marks take the place of the last turn's, since text has room for one set only. */
static struct brackets brackets_of(const struct scene *scene, int square, uint64_t played)
{
    if (squares_have(scene->endangered, square)) return (struct brackets){'!', '!'};
    if (squares_have(scene->targets | scene->shots, square) && scene->pieces[square])
        return (struct brackets){'(', ')'};
    if (squares_have(scene->selected ? scene->selected : played, square)) return (struct brackets){'[', ']'};
    return (struct brackets){' ', ' '};
}

static char gap_between(char close, char open)
{
    if (close == '!' || open == '!') return '!';
    if (close != ' ' && open != ' ') return '|';
    return close != ' ' ? close : open;
}

static bool was_lost_on(const struct scene *scene, int square)
{
    for (const struct trace *trace = scene->traces; trace < scene->traces + scene->trace_count; trace++)
        if (trace->to == square && (trace->type == TRACE_REMOVE || trace->type == TRACE_SHOT)) return true;
    return false;
}

static const char *empty_square(const struct scene *scene, int square, enum text_style style)
{
    if (squares_have(scene->targets, square)) return "*";
    if (!scene->selected && was_lost_on(scene, square)) return style == TEXT_LETTERS ? "x" : "×";
    return style == TEXT_LETTERS ? "." : style == TEXT_UNICODE ? "·" : " ";
}

static void write_plain_row(struct buffer *out, const struct scene *scene, int row, enum text_style style)
{
    uint64_t played = scene_played(scene);
    char close = ' ';
    for (int column = 0; column < 8; column++) {
        int square = scene_square(scene, row, column);
        struct brackets brackets = brackets_of(scene, square, played);
        char piece = scene->pieces[square];
        buffer_add_char(out, gap_between(close, brackets.open));
        if (piece)
            write_piece(out, piece, scene_look(scene, piece), style);
        else
            buffer_add_text(out, empty_square(scene, square, style));
        close = brackets.close;
    }
    if (close != ' ') buffer_add_char(out, close);
}

/* Of the 256 terminal colours. White and black pieces must both show on every one. */
static int terminal_background(const struct scene *scene, int square, uint64_t played)
{
    static const int squares[THEME_COUNT][2][2] = {
        [THEME_WOOD] = {{180, 137}, {178, 136}},
        [THEME_SLATE] = {{110, 67}, {143, 101}},
        [THEME_CONTRAST] = {{247, 243}, {172, 130}},
    };
    const int red = 160, green = 71;
    if (squares_have(scene->endangered, square)) return red;
    if (squares_have(scene->movable | scene->selected, square))
        return square_is_dark(square) ? green - 6 : green;
    return squares[scene->theme][squares_have(played, square)][square_is_dark(square)];
}

static void write_terminal_row(struct buffer *out, const struct scene *scene, int row)
{
    const int white = 231, black = 16;
    uint64_t played = scene_played(scene);
    for (int column = 0; column < 8; column++) {
        int square = scene_square(scene, row, column);
        struct brackets brackets = brackets_of(scene, square, played);
        char piece = scene->pieces[square];
        buffer_format(out, "\033[48;5;%d;38;5;%dm%c", terminal_background(scene, square, played),
                      piece && piece_colour(piece) == WHITE ? white : black, brackets.open);
        if (!piece) {
            buffer_add_text(out, empty_square(scene, square, TEXT_TERMINAL));
        } else {
            /* Both sides get the solid figurines, which take a colour well. */
            struct look look = scene_look(scene, piece);
            bool figurine = look_is_usual(look, piece);
            write_piece(out, figurine ? piece_of(BLACK, piece) : piece, look, TEXT_TERMINAL);
        }
        buffer_add_char(out, brackets.close);
    }
    buffer_add_text(out, "\033[0m");
}

/* Text has no room for badges, so the letters that would wear one are listed. */
static void write_roles(struct buffer *out, const struct scene *scene, bool leaders, enum text_style style)
{
    struct buffer pieces = {.arena = out->arena};
    for (int i = 0; i < 2 * SCENE_LETTERS; i++) {
        char piece = piece_of(i < SCENE_LETTERS ? WHITE : BLACK, (char)('A' + i % SCENE_LETTERS));
        struct look look = scene_look(scene, piece);
        if (!(leaders ? look.leader : look.defensive) || !memchr(scene->pieces, piece, sizeof scene->pieces))
            continue;
        if (pieces.length > 0) buffer_add_char(&pieces, ' ');
        write_piece(&pieces, piece, look, style);
    }
    if (pieces.length == 0) return;
    say_line(out, leaders ? WORDS("Leaders: {pieces}", TEXT("pieces", pieces.data))
                          : WORDS("Defensive: {pieces}", TEXT("pieces", pieces.data)));
}

void write_scene(struct buffer *out, const struct scene *scene, enum text_style style)
{
    bool terminal = style == TEXT_TERMINAL;
    for (int row = 0; row < 8; row++) {
        buffer_add_char(out, (char)('1' + square_rank(scene_square(scene, row, 0))));
        if (terminal) buffer_add_char(out, ' ');
        if (terminal)
            write_terminal_row(out, scene, row);
        else
            write_plain_row(out, scene, row, style);
        buffer_add_char(out, '\n');
    }
    buffer_add_char(out, ' ');
    for (int column = 0; column < 8; column++) {
        buffer_add_text(out, terminal ? "  " : " ");
        buffer_add_char(out, (char)('a' + square_file(scene_square(scene, 0, column))));
    }
    write_roles(out, scene, true, style);
    write_roles(out, scene, false, style);
}
