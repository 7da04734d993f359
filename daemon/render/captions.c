#include "daemon/render/captions.h"

#include <stdio.h>
#include <string.h>

#include "common/language.h"
#include "daemon/text/chess_words.h"
#include "rules/notation/notation.h"

static const char *letter_words(char piece)
{
    return kind_words(kind_of_letter(piece_letter(piece)));
}

/* Unworded text cannot be cut, so what does not fit is left out. */
PRINTF_LIKE(2, 3) static void append(char *note, const char *format, ...)
{
    size_t length = strlen(note), room = SCENE_NOTE_SIZE - length;
    va_list arguments;
    va_start(arguments, format);
    if ((size_t)vsnprintf(note + length, room, format, arguments) >= room) note[length] = '\0';
    va_end(arguments);
}

static void append_part(char *last_play, const struct sentence *deed)
{
    struct buffer text = {0};
    sentence_add(&text, deed);
    append(last_play, "%s%s", *last_play ? ", " : "", text.data);
    buffer_free(&text);
}

static const char *letter_in_move(struct arena *arena, char piece)
{
    const char letter[] = {piece_letter(piece), '\0'};
    if (!strpbrk(letter, ENGLISH_PIECE_LETTERS)) return arena_string(arena, letter);
    struct buffer words = {.arena = arena};
    add_moves(&words, letter);
    return words.data;
}

void caption_keep_army_letters(char *last_play)
{
    struct arena arena = {0};
    for (const char *letter = ENGLISH_PIECE_LETTERS; *letter; letter++) {
        const char *words = letter_in_move(&arena, *letter);
        for (char *at; (at = strstr(last_play, words));) {
            *at = *letter;
            memmove(at + 1, at + strlen(words), strlen(at + strlen(words)) + 1);
        }
    }
    arena_free(&arena);
}

static void append_move(char *last_play, const struct rule_event *move, const char *letter)
{
    if (piece_letter(move->piece) != 'P') append(last_play, "%s", letter);
    append(last_play, "%s–%s", square_text(move->from).text, square_text(move->to).text);
}

static char *last_part(char *last_play)
{
    char *space = strrchr(last_play, ' ');
    return space ? space + 1 : last_play;
}

static void turn_into_capture(char *last_play)
{
    char *dash = strstr(last_part(last_play), "–");
    if (!dash) return;
    *dash = 'x';
    memmove(dash + 1, dash + strlen("–"), strlen(dash + strlen("–")) + 1);
}

void caption_play(char *last_play, const struct rule_event *event)
{
    const char *comma = *last_play ? ", " : "";
    struct arena arena = {0};
    const char *letter = letter_in_move(&arena, event->piece);
    struct short_text to = square_text(event->to % SQUARE_COUNT);
    switch (event->type) {
    case EVENT_MOVE:
        append(last_play, "%s", comma);
        append_move(last_play, event, letter);
        break;
    case EVENT_CAPTURE: turn_into_capture(last_play); break;
    case EVENT_CASTLE:
        *last_part(last_play) = '\0';
        append(last_play, event->from > event->to ? "O-O" : "O-O-O");
        break;
    case EVENT_PROMOTION:
        /* A march promotes too, before any move. */
        if (*last_play) append(last_play, "=%s", letter_in_move(&arena, event->other));
        break;
    case EVENT_PLACE:
    case EVENT_TELEPORT: append(last_play, "%s%s@%s", comma, letter, to.text); break;
    case EVENT_RETURN:
        append_part(last_play, WORDS_IN("caption", "{letter} back on {square}", STYLED("letter", letter),
                                        TEXT("square", to.text)));
        break;
    case EVENT_REMOVE:
        append_part(last_play, WORDS_IN("caption", "{letter} off {square}", STYLED("letter", letter),
                                        TEXT("square", to.text)));
        break;
    case EVENT_SHOT:
        append_part(last_play, WORDS_IN("caption", "shot {square}", TEXT("square", to.text)));
        break;
    case EVENT_PASS:
        append_part(last_play, *last_play ? WORDS_IN("caption, after a move", "passed")
                                          : WORDS_IN("caption", "Had to pass"));
        break;
    case EVENT_CUT_BY_CHECK:
        append_part(last_play, *last_play ? WORDS_IN("caption, after a move", "the roll gave check")
                                          : WORDS_IN("caption", "The roll gave check"));
        break;
    case EVENT_HAND_BACK:
        append_part(last_play, *last_play ? WORDS_IN("caption, after a move", "the check is back")
                                          : WORDS_IN("caption", "The check is back"));
        break;
    default: break;
    }
    arena_free(&arena);
}

const char *caption_effect(const struct rule_event *event)
{
    switch (event->type) {
    case EVENT_MARCH: return UNWORDED_IN("caption", "The pieces marched");
    case EVENT_UNDO: return UNWORDED_IN("caption", "Last move undone");
    case EVENT_MIRROR: return UNWORDED_IN("caption", "A phantom appeared");
    case EVENT_SWAP: return UNWORDED_IN("caption", "Colours swapped");
    case EVENT_NOTHING: return UNWORDED_IN("caption", "No effect");
    default: return NULL;
    }
}

static void add_kinds(struct buffer *out, const char *letters)
{
    const char *first = letter_words(letters[0]);
    if (letters[1] && letters[1] != letters[0])
        say(out, WORDS_IN("caption", "Move a {first} or a {second}", STYLED("first", first),
                          STYLED("second", letter_words(letters[1]))));
    else
        say(out, WORDS_IN("caption", "Move a {piece}", STYLED("piece", first)));
}

static void add_travel(struct buffer *out, const struct orders *orders)
{
    int pieces = orders->pieces_left, least = orders->squares_left_min, most = orders->squares_left_max;
    const struct sentence *distance =
        least == most
            ? PLURAL("{count} square", "{count} squares", most)
            : PLURAL("{least}–{count} square", "{least}–{count} squares", most, NUMBER("least", least));
    bool has_begun = pieces < orders->pieces;
    if (orders->king_must_step)
        say(out, WORDS_IN("caption", "Your king still has to step"));
    else if (pieces > 1 && most == pieces)
        say(out, has_begun
                     ? PLURAL("Move {count} more piece, 1 square", "Move {count} more pieces, 1 square each",
                              pieces)
                     : PLURAL("Move {count} piece, 1 square", "Move {count} pieces, 1 square each", pieces));
    else if (has_begun)
        say(out, PLURAL("Move {count} more piece, {distance}", "Move {count} more pieces, {distance}", pieces,
                        PHRASE("distance", distance)));
    else
        say(out, PLURAL("Move {count} piece, {distance}", "Move {count} pieces, {distance} in all", pieces,
                        PHRASE("distance", distance)));
}

static void add_free_move(struct buffer *out, const struct game_state *state)
{
    if (game_endangered(state) & state->position.colours[game_colour(state)])
        say(out, state->variant->royal == ROYAL_LEADER ? WORDS_IN("caption", "Your Leader is in danger")
                                                       : WORDS_IN("caption", "You are in check"));
    else if (state->dice[0])
        say(out, WORDS_IN("caption", "Make any move"));
}

static void add_series(struct buffer *out, const struct orders *orders)
{
    const char *side = colour_words(orders->colour);
    if (orders->moved)
        say(out, PLURAL("Move {count} more of {side}'s pieces", "Move {count} more of {side}'s pieces",
                        orders->pieces_left, STYLED("side", side)));
    else
        say(out, PLURAL("Move {count} of {side}'s pieces", "Move {count} of {side}'s pieces",
                        orders->pieces_left, STYLED("side", side)));
}

static void add_placement(struct buffer *out, const struct orders *orders)
{
    const char *piece =
        coloured_piece_words(out->arena, piece_colour(orders->piece), letter_words(orders->piece));
    say(out, orders->move_follows ? WORDS_IN("caption", "Place a {piece}, then move", STYLED("piece", piece))
                                  : WORDS_IN("caption", "Place a {piece}", STYLED("piece", piece)));
}

void caption_orders(char *note, const struct game_state *state, const struct orders *orders)
{
    struct arena arena = {0};
    struct buffer out = {.arena = &arena};
    switch (orders->type) {
    case ORDER_NONE: break;
    case ORDER_MOVE: add_free_move(&out, state); break;
    case ORDER_MOVE_KINDS: add_kinds(&out, orders->letters); break;
    case ORDER_TRAVEL: add_travel(&out, orders); break;
    case ORDER_SERIES: add_series(&out, orders); break;
    case ORDER_PLACE: add_placement(&out, orders); break;
    case ORDER_TELEPORT:
        say(&out, orders->move_follows ? WORDS_IN("caption", "Teleport your king, then move")
                                       : WORDS_IN("caption", "Teleport your king"));
        break;
    case ORDER_REMOVE:
        say(&out, orders->move_follows ? WORDS_IN("caption", "Remove a piece of yours, then move")
                                       : WORDS_IN("caption", "Remove a piece of yours"));
        break;
    case ORDER_SCATTER: say(&out, WORDS_IN("caption", "Clear the squares by your king")); break;
    }
    scene_copy_words(note, SCENE_NOTE_SIZE, buffer_text(&out));
    arena_free(&arena);
}

static const char *const endings[ENDING_COUNT] = {
    [ENDING_NONE] = "",
    [ENDING_CHECKMATE] = UNWORDED_IN("how a game ended", "checkmate"),
    [ENDING_STALEMATE] = UNWORDED_IN("how a game ended", "stalemate"),
    [ENDING_MATERIAL] = UNWORDED_IN("how a game ended", "too few pieces"),
    [ENDING_REPETITION] = UNWORDED_IN("how a game ended", "repetition"),
    [ENDING_QUIET] = UNWORDED_IN("how a game ended", "too long with no progress"),
    [ENDING_LENGTH] = UNWORDED_IN("how a game ended", "the limit of turns"),
    [ENDING_KING_CAPTURED] = UNWORDED_IN("how a game ended", "king captured"),
    [ENDING_MUTUAL_CHECK] = UNWORDED_IN("how a game ended", "both kings in check"),
    [ENDING_REWIND] = UNWORDED_IN("how a game ended", "the third Rewind"),
    [ENDING_NO_REFUGE] = UNWORDED_IN("how a game ended", "no refuge for the king"),
    [ENDING_SACRIFICE] = UNWORDED_IN("how a game ended", "Sacrifice Accomplished"),
    [ENDING_MERCY] = UNWORDED_IN("how a game ended", "The Libertine's Mercy"),
    [ENDING_NAKEDNESS] = UNWORDED_IN("how a game ended", "Nakedness"),
    [ENDING_SWEET_STALEMATE] = UNWORDED_IN("how a game ended", "Sweet Stalemate"),
    [ENDING_IMPOSSIBILITY] = UNWORDED_IN("how a game ended", "Victory Through Impossibility"),
    [ENDING_LEADER_CAPTURED] = UNWORDED_IN("how a game ended", "Leader captured"),
};

const char *caption_reason(enum ending ending)
{
    return endings[ending];
}

void caption_ending(char *note, const struct game_state *state, const struct scene_options *options)
{
    struct game_result result = game_result(state);
    bool won = options->ending ? options->winner != 0 : result.winner != 0;
    bool drawn = state->variant->allows_draws && !(options->ending && options->is_void);
    const char *how = options->ending ? options->ending : endings[result.reason];
    struct buffer out = {0};
    say(&out, won     ? WORDS_IN("caption", "Won: {how}", STYLED("how", how))
              : drawn ? WORDS_IN("caption", "Draw: {how}", STYLED("how", how))
                      : WORDS_IN("caption", "No result: {how}", STYLED("how", how)));
    scene_copy_words(note, SCENE_NOTE_SIZE, out.data);
    buffer_free(&out);
}

void show_outcome(struct scene_options *options, const struct variant *variant, struct outcome outcome)
{
    static const char *const words[CLOSED_COUNT] = {
        [CLOSED_RESIGNATION] = UNWORDED_IN("how a game ended", "resignation"),
        [CLOSED_TIME] = UNWORDED_IN("how a game ended", "out of time"),
        [CLOSED_AGREEMENT] = UNWORDED_IN("how a game ended", "agreement"),
        [CLOSED_CLAIM] = UNWORDED_IN("how a game ended", "claimed"),
        [CLOSED_FORFEIT] = UNWORDED_IN("how a game ended", "forfeit"),
        [CLOSED_ADJUDICATION] = UNWORDED_IN("how a game ended", "adjudication"),
        [CLOSED_ABORTED] = UNWORDED_IN("how a game ended", "aborted"),
        [CLOSED_DEAD_POSITION] = UNWORDED_IN("how a game ended", "dead position"),
    };
    enum closing closing = outcome.closing;
    options->ending = words[closing];
    options->winner = outcome.winner;
    options->is_void = closing == CLOSED_ABORTED || closing == CLOSED_FORFEIT || !variant->allows_draws;
}
