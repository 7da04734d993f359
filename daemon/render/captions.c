#include "daemon/render/captions.h"

#include <stdio.h>
#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "rules/notation/notation.h"

const char *caption_colour(enum colour colour)
{
    return colour == WHITE ? "White" : "Black";
}

const char *caption_kind(enum kind kind)
{
    static const char *const names[] = {"pawn", "knight", "bishop", "rook", "queen", "king", "piece"};
    return names[kind];
}

static const char *letter_name(char piece)
{
    return caption_kind(kind_of_letter(piece_letter(piece)));
}

PRINTF_LIKE(2, 3) static void append(char *note, const char *format, ...)
{
    char words[2 * SCENE_NOTE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    size_t length = strlen(note);
    utf8_copy(note + length, SCENE_NOTE_SIZE - length, words);
}

static void append_move(char *deeds, const struct rule_event *move)
{
    if (piece_letter(move->piece) != 'P') append(deeds, "%c", piece_letter(move->piece));
    append(deeds, "%s–%s", square_text(move->from).text, square_text(move->to).text);
}

static char *last_deed(char *deeds)
{
    char *space = strrchr(deeds, ' ');
    return space ? space + 1 : deeds;
}

static void turn_into_capture(char *deeds)
{
    char *dash = strstr(last_deed(deeds), "–");
    if (!dash) return;
    *dash = 'x';
    memmove(dash + 1, dash + strlen("–"), strlen(dash + strlen("–")) + 1);
}

void caption_deed(char *deeds, const struct rule_event *event)
{
    const char *comma = *deeds ? ", " : "";
    char letter = piece_letter(event->piece);
    switch (event->type) {
    case EVENT_MOVE:
        append(deeds, "%s", comma);
        append_move(deeds, event);
        break;
    case EVENT_CAPTURE: turn_into_capture(deeds); break;
    case EVENT_CASTLE:
        *last_deed(deeds) = '\0';
        append(deeds, event->from > event->to ? "O-O" : "O-O-O");
        break;
    case EVENT_PROMOTION:
        /* A march promotes too, before any move. */
        if (*deeds) append(deeds, "=%c", piece_letter(event->other));
        break;
    case EVENT_PLACE:
    case EVENT_TELEPORT: append(deeds, "%s%c@%s", comma, letter, square_text(event->to).text); break;
    case EVENT_RETURN: append(deeds, "%s%c back on %s", comma, letter, square_text(event->to).text); break;
    case EVENT_REMOVE: append(deeds, "%s%c off %s", comma, letter, square_text(event->to).text); break;
    case EVENT_SHOT: append(deeds, "%sshot %s", comma, square_text(event->to).text); break;
    case EVENT_PASS: append(deeds, "%s%s", comma, *deeds ? "passed" : "Had to pass"); break;
    case EVENT_CUT_BY_CHECK: append(deeds, "%s%s roll gave check", comma, *deeds ? "the" : "The"); break;
    case EVENT_HAND_BACK: append(deeds, "%s%s check is back", comma, *deeds ? "the" : "The"); break;
    default: break;
    }
}

const char *caption_effect(const struct rule_event *event)
{
    switch (event->type) {
    case EVENT_MARCH: return "The pieces marched";
    case EVENT_UNDO: return "Last move undone";
    case EVENT_MIRROR: return "A phantom appeared";
    case EVENT_SWAP: return "Colours swapped";
    case EVENT_NOTHING: return "No effect";
    default: return NULL;
    }
}

static void append_kinds(char *note, const char *letters)
{
    append(note, "Move a %s", letter_name(letters[0]));
    if (letters[1] && letters[1] != letters[0]) append(note, " or a %s", letter_name(letters[1]));
}

static void append_travel(char *note, const struct orders *orders)
{
    int pieces = orders->pieces_left, least = orders->squares_left_min, most = orders->squares_left_max;
    append(note, "Move %d %spiece%s, ", pieces, pieces < orders->pieces ? "more " : "", plural(pieces));
    if (pieces > 1 && most == pieces) {
        append(note, "1 square each");
        return;
    }
    append(note, "%d", least);
    if (most != least) append(note, "–%d", most);
    append(note, " square%s%s", plural(most), pieces > 1 && pieces == orders->pieces ? " in all" : "");
}

static void append_free_move(char *note, const struct game_state *state)
{
    if (game_endangered(state) & state->position.colours[game_colour(state)])
        append(note, state->variant->uses_armies ? "Your Leader is in danger" : "You are in check");
    else if (state->dice[0])
        append(note, "Make any move");
}

void caption_orders(char *note, const struct game_state *state, const struct orders *orders)
{
    *note = '\0';
    switch (orders->type) {
    case ORDER_NONE: break;
    case ORDER_MOVE: append_free_move(note, state); break;
    case ORDER_MOVE_KINDS: append_kinds(note, orders->letters); break;
    case ORDER_TRAVEL: append_travel(note, orders); break;
    case ORDER_SERIES:
        append(note, "Move %d %sof %s's pieces", orders->pieces_left, orders->moved ? "more " : "",
               caption_colour(orders->colour));
        break;
    case ORDER_PLACE:
        append(note, "Place a %s %s", piece_colour(orders->piece) == WHITE ? "white" : "black",
               letter_name(orders->piece));
        break;
    case ORDER_TELEPORT: append(note, "Teleport your king"); break;
    case ORDER_REMOVE: append(note, "Remove a piece of yours"); break;
    case ORDER_SCATTER: append(note, "Clear the squares by your king"); break;
    }
    if (orders->move_follows) append(note, ", then move");
}

static const char *const endings[ENDING_COUNT] = {
    [ENDING_NONE] = "",
    [ENDING_CHECKMATE] = "checkmate",
    [ENDING_STALEMATE] = "stalemate",
    [ENDING_MATERIAL] = "too few pieces",
    [ENDING_REPETITION] = "repetition",
    [ENDING_QUIET] = "too long with no progress",
    [ENDING_LENGTH] = "the limit of turns",
    [ENDING_KING_CAPTURED] = "king captured",
    [ENDING_MUTUAL_CHECK] = "both kings in check",
    [ENDING_REWIND] = "the third Rewind",
    [ENDING_NO_REFUGE] = "no refuge for the king",
    [ENDING_SACRIFICE] = "Sacrifice Accomplished",
    [ENDING_MERCY] = "The Libertine's Mercy",
    [ENDING_NAKEDNESS] = "Nakedness",
    [ENDING_SWEET_STALEMATE] = "Sweet Stalemate",
    [ENDING_IMPOSSIBILITY] = "Victory Through Impossibility",
    [ENDING_LEADER_CAPTURED] = "Leader captured",
};

void caption_ending(char *note, const struct game_state *state, const struct scene_options *options)
{
    struct game_result result = game_result(state);
    bool won = options->ending ? options->winner != 0 : result.winner != 0;
    bool drawn = state->variant->allows_draws && !(options->ending && options->is_void);
    const char *verdict = won ? "Won" : drawn ? "Draw" : "No result";
    *note = '\0';
    append(note, "%s: %s", verdict, options->ending ? options->ending : endings[result.reason]);
}
