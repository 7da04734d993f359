#include "rules/notation/fen.h"

#include <stdio.h>
#include <string.h>

#include "rules/board/position.h"
#include "rules/notation/notation.h"

enum { FIELD_COUNT = 6, COUNTER_MAX = 9999 };

static const char castling_letters[] = "KQkq";

struct field {
    const char *text;
    size_t length;
};

static bool field_is(struct field field, char letter)
{
    return field.length == 1 && field.text[0] == letter;
}

static const char *skip_spaces(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n");
        if (strncmp(text, "\u00a0", 2) == 0)
            text += 2;
        else if (strncmp(text, "\ufeff", 3) == 0)
            text += 3;
        else
            return text;
    }
}

/* Returns how many fields there are, counting no further than one too many. */
static int split_fields(const char *text, struct field fields[FIELD_COUNT + 1])
{
    int count = 0;
    for (text = skip_spaces(text); *text && count <= FIELD_COUNT; text = skip_spaces(text)) {
        const char *start = text;
        while (*text && skip_spaces(text) == text)
            text++;
        fields[count++] = (struct field){start, (size_t)(text - start)};
    }
    return count;
}

static const char *read_placement(struct field field, struct position *position)
{
    static const char bad_shape[] = "the board must be eight ranks of eight squares, separated by slashes";
    int file = 0, rank = 7;
    for (size_t i = 0; i < field.length; i++) {
        char c = field.text[i];
        if (c == '/') {
            if (file != 8 || rank-- == 0) return bad_shape;
            file = 0;
        } else if (c >= '0' && c <= '9') {
            file += c - '0';
            if (c == '0' || file > 8) return bad_shape;
        } else if (!strchr("PNBRQKpnbrqk", c)) {
            return "the board holds a letter that is not one of P, N, B, R, Q and K";
        } else if (file == 8) {
            return bad_shape;
        } else {
            position_put(position, piece_colour(c), kind_of_letter(piece_letter(c)), square_at(file++, rank));
        }
    }
    return file == 8 && rank == 0 ? NULL : bad_shape;
}

/* A phone may turn a lone hyphen into a longer dash. */
static bool is_dash(struct field field)
{
    return field_is(field, '-') ||
           (field.length == 3 && (!memcmp(field.text, "\u2013", 3) || !memcmp(field.text, "\u2014", 3)));
}

static bool read_castling(struct field field, struct position *position)
{
    if (is_dash(field)) return true;
    for (size_t i = 0; i < field.length; i++) {
        const char *letter = strchr(castling_letters, field.text[i]);
        if (!letter || (position->castling & (1 << (letter - castling_letters)))) return false;
        position->castling |= (uint8_t)(1 << (letter - castling_letters));
    }
    return true;
}

static bool read_en_passant(struct field field, struct position *position)
{
    position->en_passant = (uint8_t)(field.length == 2 ? square_parse(field.text) : NO_SQUARE);
    return position->en_passant != NO_SQUARE || is_dash(field);
}

static bool read_counter(struct field field, int *counter)
{
    *counter = 0;
    for (size_t i = 0; i < field.length; i++) {
        if (field.text[i] < '0' || field.text[i] > '9') return false;
        *counter = *counter * 10 + field.text[i] - '0';
        if (*counter > COUNTER_MAX) *counter = COUNTER_MAX;
    }
    return true;
}

static const char *start_fault(const struct position *position)
{
    enum colour waiting = colour_other(position->to_move);
    if (!position_has_kings(position)) return "each side must have exactly one king";
    const char *fault = position_fault(position);
    if (fault) return fault;
    if (position->en_passant != NO_SQUARE) {
        uint64_t origin =
            shift_forward(position_en_passant_for(position, position->to_move), position->to_move);
        if (!(origin & ~position_occupied(position)))
            return "the en passant square is not one that the side not to move has just skipped";
    }
    return position_checkers(position, waiting) ? "the side that is not to move is in check" : NULL;
}

const char *fen_read(const char *text, struct position *position, int *halfmoves)
{
    struct field fields[FIELD_COUNT + 1] = {0};
    int count = split_fields(text, fields), move_number;
    if (count < 4 || count > FIELD_COUNT)
        return "a FEN is the board, w or b, castling rights or -, an en passant square or -, and two numbers";

    *position = (struct position){0};
    const char *fault = read_placement(fields[0], position);
    if (fault) return fault;
    if (field_is(fields[1], 'b') || field_is(fields[1], 'B'))
        position->to_move = BLACK;
    else if (!field_is(fields[1], 'w') && !field_is(fields[1], 'W'))
        return "the side to move must be w or b";
    if (!read_castling(fields[2], position))
        return "the castling rights must be - or some of KQkq, each at most once";
    if (!read_en_passant(fields[3], position)) return "the en passant field must be - or a square";
    if (!read_counter(fields[4], halfmoves) || !read_counter(fields[5], &move_number))
        return "the halfmove count and the move number must be whole numbers";
    return start_fault(position);
}

void game_write_board(const struct game_state *state, char text[GAME_FEN_SIZE])
{
    char *end = text;
    for (int rank = 7; rank >= 0; rank--) {
        for (int file = 0; file < 8; file++) {
            char piece = game_piece_at(state, square_at(file, rank));
            if (piece)
                *end++ = piece;
            else if (file > 0 && end[-1] <= '8')
                end[-1]++;
            else
                *end++ = '1';
        }
        *end++ = rank ? '/' : '\0';
    }
}

void game_write_fen(const struct game_state *state, char text[GAME_FEN_SIZE])
{
    const struct position *position = &state->position;
    char rights[5] = "-";
    for (int i = 0, length = 0; i < 4; i++)
        if (position->castling & (1 << i)) rights[length++] = castling_letters[i];
    bool white = position->to_move == WHITE, open = position_en_passant_captors(position, position->to_move);

    game_write_board(state, text);
    size_t length = strlen(text);
    snprintf(text + length, GAME_FEN_SIZE - length, " %c %s %.2s %d %d", white ? 'w' : 'b', rights,
             open ? square_text(position->en_passant).text : "-", state->quiet,
             (state->turns + white) / 2 + 1);
}
