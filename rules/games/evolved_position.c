#include "rules/army_position.h"
#include "rules/games/evolved_board.h"

static bool read_board(const char *board, char pieces[SQUARE_COUNT])
{
    int file = 0, rank = 7;
    for (; *board; board++) {
        if (*board == '/') {
            if (file != 8 || rank-- == 0) return false;
            file = 0;
        } else if (*board >= '1' && *board <= '8') {
            file += *board - '0';
        } else if (file < 8) {
            pieces[square_at(file++, rank)] = *board;
        } else {
            return false;
        }
    }
    return file == 8 && rank == 0;
}

static bool is_whole_side(const struct game_state *state, enum colour colour)
{
    return squares_count(state->evolved.leaders & state->position.colours[colour]) == 1 &&
           evolved_defensive_count(state, colour) <= ARMY_MAX_DEFENSIVE;
}

bool army_position_set(struct game_state *state, const char *board, enum colour to_move)
{
    char pieces[SQUARE_COUNT] = {0};
    if (!read_board(board, pieces)) return false;
    for (int square = 0; square < SQUARE_COUNT; square++) {
        char piece = pieces[square];
        if (piece == state->evolved.pieces[square]) continue;
        if (piece && !evolved_kind_of(state, piece)) return false;
        evolved_lift(state, square);
        if (piece) evolved_put(state, square, piece);
    }
    if (!is_whole_side(state, WHITE) || !is_whole_side(state, BLACK)) return false;
    state->position.to_move = (uint8_t)to_move;
    turn_begin(state, TURN_PLAYED, &(struct trace){0});
    return true;
}
