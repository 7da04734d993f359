/* The referee's notation, both ways, and printing SAN. */
#include "rules/notation/notation.h"

#include <string.h>

#include "rules/board/position.h"
#include "rules/variant_rules.h"

static char *write_square(char *end, int square)
{
    return stpcpy(end, square_text(square).text);
}

static char *write_shot(char *end, struct step move)
{
    if (move.shot == NO_SQUARE) return end;
    *end++ = 'x';
    return write_square(end, move.shot);
}

/* The referee's form is in lower case only. */
static int read_square(const char *text)
{
    return text[0] >= 'a' ? square_parse(text) : NO_SQUARE;
}

struct short_text step_text(struct step step)
{
    struct short_text written = {0};
    char *end = written.text;
    if (step.type == STEP_PLACE) {
        *end++ = step.letter;
        *end++ = '@';
    } else if (step.type == STEP_REMOVE) {
        *end++ = 'x';
    } else {
        end = write_square(end, step.from);
    }
    end = write_square(end, step.to);
    if (step.type == STEP_MOVE && step.letter) *end++ = piece_of(BLACK, step.letter);
    write_shot(end, step);
    return written;
}

static bool is_kind_letter(char letter)
{
    return letter >= 'A' && letter <= 'Z' && letter != 'X';
}

/* The square that is all of `text`, or NO_SQUARE. */
static int read_last_square(const char *text)
{
    int square = read_square(text);
    return square != NO_SQUARE && !text[2] ? square : NO_SQUARE;
}

static bool parse_move(const char *text, struct step *step)
{
    if (read_square(text) == NO_SQUARE || read_square(text + 2) == NO_SQUARE) return false;
    *step = step_move(read_square(text), read_square(text + 2), '\0');
    text += 4;
    if (*text >= 'a' && is_kind_letter(piece_letter(*text))) step->letter = piece_letter(*text++);
    if (*text != 'x') return !*text;
    step->shot = (uint8_t)read_last_square(text + 1);
    return step->shot != NO_SQUARE;
}

bool step_parse(const char *text, struct step *step)
{
    if (text[0] == 'x')
        *step = step_remove(read_last_square(text + 1));
    else if (is_kind_letter(text[0]) && text[1] == '@')
        *step = step_place(text[0], read_last_square(text + 2));
    else
        return parse_move(text, step);
    return step->to != NO_SQUARE;
}

bool house_change_parse(const char *text, struct step *change)
{
    if (text[0] >= 'a' && is_kind_letter(piece_letter(text[0])) && text[1] == '@') {
        *change = step_place(text[0], read_last_square(text + 2));
        return change->to != NO_SQUARE;
    }
    return step_parse(text, change) &&
           (change->type != STEP_MOVE || (!change->letter && change->shot == NO_SQUARE));
}

/* The other pieces of the same kind that could make the same step. */
static uint64_t find_rivals(const struct game_state *state, struct step move)
{
    char piece = game_piece_at(state, move.from);
    uint64_t rivals = 0;
    for (uint64_t rest = state->position.colours[piece_colour(piece)] & ~square_bit(move.from); rest;) {
        struct step rival = step_move(squares_pop(&rest), move.to, move.letter);
        if (game_piece_at(state, rival.from) == piece && game_allows_step(state, rival))
            rivals |= square_bit(rival.from);
    }
    return rivals;
}

/* The piece's letter, and as much of its square as tells it from its rivals. */
static char *write_mover(char *end, const struct game_state *state, struct step move, bool captures)
{
    char letter = piece_letter(game_piece_at(state, move.from));
    struct short_text from = square_text(move.from);
    uint64_t rivals = find_rivals(state, move);
    bool shares_file = rivals & (FILE_A << square_file(move.from));
    bool shares_rank = rivals & rank_squares(square_rank(move.from));
    bool changes_file = square_file(move.from) != square_file(move.to);

    /* A home-made P need not move as a pawn, and then it is written like any other piece. */
    if (letter == 'P' && captures == changes_file && !shares_file) {
        if (captures) *end++ = from.text[0];
        return end;
    }
    *end++ = letter;
    if (rivals && (!shares_file || shares_rank)) *end++ = from.text[0];
    if (shares_file) *end++ = from.text[1];
    return end;
}

static char *write_move(char *end, const struct game_state *state, struct step move)
{
    const struct position *position = &state->position;
    if (position_is_castling(position, move)) return stpcpy(end, move.to > move.from ? "O-O" : "O-O-O");

    bool captures = game_piece_at(state, position_victim_square(position, move));
    if (move.shot == NO_SQUARE) {
        end = write_mover(end, state, move, captures);
    } else {
        /* Ne4xd5 would read as a capture from e4, so a shot is written in full: Nc3-e4xd5. */
        *end = piece_letter(game_piece_at(state, move.from));
        end = write_square(end + (*end != 'P'), move.from);
        *end++ = '-';
    }
    if (captures) *end++ = 'x';
    end = write_square(end, move.to);
    if (move.letter) {
        *end++ = '=';
        *end++ = move.letter;
    }
    return write_shot(end, move);
}

static char check_sign(const struct game_state *state, struct step step)
{
    enum colour mover =
        step.type == STEP_MOVE ? position_colour_at(&state->position, step.from) : game_colour(state);
    struct game_state after = *state;
    game_step_unchecked(&after, step, NULL, NULL);
    uint64_t checkers = position_checkers(&after.position, colour_other(mover));
    if (!checkers) return '\0';
    bool mates =
        after.ending == ENDING_CHECKMATE || after.ending == ENDING_SACRIFICE || after.ending == ENDING_MERCY;
    if (mates) return '#';
    /* A check may stand from an earlier step of the turn, or from before a pass. */
    return checkers & ~position_checkers(&state->position, colour_other(mover)) ? '+' : '\0';
}

struct short_text step_san(const struct game_state *state, struct step step)
{
    struct short_text san = {0};
    if (step.type == STEP_MOVE)
        write_move(san.text, state, step);
    else
        san = step_text(step);
    if (state->variant->has_check) san.text[strlen(san.text)] = check_sign(state, step);
    return san;
}
