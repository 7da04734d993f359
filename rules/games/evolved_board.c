/* Keeps the letters on the board and the sets of squares in agreement. */
#include "rules/games/evolved_board.h"

void evolved_put(struct game_state *state, int square, char piece)
{
    const struct army_kind *kind = evolved_kind_of(state, piece);
    state->evolved.pieces[square] = piece;
    state->position.colours[piece_colour(piece)] |= square_bit(square);
    if (kind->leader) state->evolved.leaders |= square_bit(square);
    if (kind->defensive) state->evolved.defensive |= square_bit(square);
}

char evolved_lift(struct game_state *state, int square)
{
    char piece = state->evolved.pieces[square];
    uint64_t others = ~square_bit(square);
    state->evolved.pieces[square] = '\0';
    state->position.colours[WHITE] &= others;
    state->position.colours[BLACK] &= others;
    state->evolved.leaders &= others;
    state->evolved.defensive &= others;
    state->evolved.haste &= others;
    return piece;
}

static void deploy(struct game_state *state, enum colour colour, int rank, const uint8_t kinds[ARMY_FILES])
{
    for (int file = 0; file < ARMY_FILES; file++) {
        const struct army_kind *kind = &state->armies[colour]->kinds[kinds[file]];
        int square = square_facing(colour, square_at(file, rank));
        evolved_put(state, square, piece_of(colour, kind->letter));
        if (kind->has_haste) state->evolved.haste |= square_bit(square);
    }
}

void evolved_set_up(struct game_state *state)
{
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        deploy(state, colour, 0, state->armies[colour]->back);
        deploy(state, colour, 1, state->armies[colour]->front);
    }
}

void evolved_move_pieces(struct game_state *state, struct step step)
{
    char piece = evolved_lift(state, step.from);
    evolved_lift(state, step.to);
    if (step.letter) piece = piece_of(piece_colour(piece), step.letter);
    evolved_put(state, step.to, piece);
    if (step.shot != NO_SQUARE) evolved_lift(state, step.shot);
}
