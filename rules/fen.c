#include "rules/fen.h"

#include <stdio.h>
#include <string.h>

#include "rules/board/position.h"
#include "rules/board/square_names.h"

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

static enum setup_fault read_placement(struct field field, struct position *position)
{
    int file = 0, rank = 7;
    for (size_t i = 0; i < field.length; i++) {
        char c = field.text[i];
        if (c == '/') {
            if (file != 8 || rank-- == 0) return SETUP_FEN_BOARD;
            file = 0;
        } else if (c >= '0' && c <= '9') {
            file += c - '0';
            if (c == '0' || file > 8) return SETUP_FEN_BOARD;
        } else if (!strchr("PNBRQKpnbrqk", c)) {
            return SETUP_FEN_LETTER;
        } else if (file == 8) {
            return SETUP_FEN_BOARD;
        } else {
            position_put(position, piece_colour(c), kind_of_letter(piece_letter(c)), square_at(file++, rank));
        }
    }
    return file == 8 && rank == 0 ? SETUP_OK : SETUP_FEN_BOARD;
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

static enum setup_fault start_fault(const struct position *position)
{
    enum colour waiting = colour_other(position->to_move);
    if (!position_has_kings(position)) return SETUP_KINGS;
    if (position->kinds[PAWN] & END_RANKS) return SETUP_PAWN_ON_END_RANK;
    if (!position_castling_fits(position)) return SETUP_CASTLING_PIECE_MOVED;
    if (!position_en_passant_fits(position)) return SETUP_EN_PASSANT_NO_PAWN;
    if (position->en_passant != NO_SQUARE) {
        uint64_t origin =
            shift_forward(position_en_passant_for(position, position->to_move), position->to_move);
        if (!(origin & ~position_occupied(position))) return SETUP_EN_PASSANT_WRONG_SIDE;
    }
    return position_checkers(position, waiting) ? SETUP_WAITING_SIDE_IN_CHECK : SETUP_OK;
}

enum setup_fault fen_read(const char *text, struct position *position, int *halfmoves)
{
    struct field fields[FIELD_COUNT + 1] = {0};
    int count = split_fields(text, fields), move_number;
    if (count < 4 || count > FIELD_COUNT) return SETUP_FEN_FIELDS;

    *position = (struct position){0};
    enum setup_fault fault = read_placement(fields[0], position);
    if (fault) return fault;
    if (field_is(fields[1], 'b') || field_is(fields[1], 'B'))
        position->to_move = BLACK;
    else if (!field_is(fields[1], 'w') && !field_is(fields[1], 'W'))
        return SETUP_FEN_SIDE;
    if (!read_castling(fields[2], position)) return SETUP_FEN_CASTLING;
    if (!read_en_passant(fields[3], position)) return SETUP_FEN_EN_PASSANT;
    if (!read_counter(fields[4], halfmoves) || !read_counter(fields[5], &move_number))
        return SETUP_FEN_COUNTERS;
    return start_fault(position);
}

int fen_move_number(const char *text)
{
    struct field fields[FIELD_COUNT + 1] = {0};
    int number;
    if (text) split_fields(text, fields);
    return read_counter(fields[5], &number) && number > 0 ? number : 1;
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

void fen_write_numbered(const struct game_state *state, const char *first_fen, char text[GAME_FEN_SIZE])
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
             (state->turns + white) / 2 + fen_move_number(first_fen));
}

void game_write_fen(const struct game_state *state, char text[GAME_FEN_SIZE])
{
    fen_write_numbered(state, NULL, text);
}
