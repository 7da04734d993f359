#include "rules/games/chess.h"

static void note_move(const struct game_state *state, struct step move, const struct trace *trace)
{
    const struct position *position = &state->position;
    char piece = position_piece_at(position, move.from);
    enum colour colour = piece_colour(piece);
    int victim_square = position_victim_square(position, move);
    char victim = position_piece_at(position, victim_square);

    trace_note(trace, state, rule_event_travel(EVENT_MOVE, piece, move.from, move.to));
    if (victim) trace_note(trace, state, rule_event_with(EVENT_CAPTURE, victim, victim_square, piece));
    if (position_is_castling(position, move)) {
        struct castling castling = castling_of(colour, move.to > move.from);
        trace_note(
            trace, state,
            rule_event_travel(EVENT_CASTLE, piece_of(colour, 'R'), castling.rook_from, castling.rook_to));
    }
    if (move.letter)
        trace_note(trace, state,
                   rule_event_with(EVENT_PROMOTION, piece, move.to, piece_of(colour, move.letter)));
}

enum kind chess_make_move(struct game_state *state, struct step move, const struct trace *trace)
{
    if (trace->events) note_move(state, move, trace);
    bool by_pawn = squares_have(state->position.kinds[PAWN], move.from);
    uint64_t before = state->position.colours[position_colour_at(&state->position, move.from)];
    enum kind victim = position_move(&state->position, move);
    state->moved |= state->position.colours[position_colour_at(&state->position, move.to)] & ~before;
    state->turn_has_move = true;
    if (by_pawn || victim != KIND_COUNT) state->turn_has_progress = true;
    return victim;
}

void chess_make_final_move(struct game_state *state, struct step move, const struct trace *trace)
{
    chess_make_move(state, move, trace);
    if (state->turn_has_progress) trace_forget_positions(trace);
}

void chess_place(struct game_state *state, char piece, int square, enum rule_event_type type,
                 const struct trace *trace)
{
    position_put(&state->position, piece_colour(piece), kind_of_letter(piece_letter(piece)), square);
    trace_note(trace, state, rule_event_on(type, piece, square));
}

void chess_list_moves(const struct game_state *state, struct step_sink *sink)
{
    struct moves moves;
    moves_find(&moves, &state->position, game_colour(state), ALL_SQUARES);
    moves_list(&moves, sink);
}

void sink_add_placements(struct step_sink *sink, char letter, uint64_t squares)
{
    while (squares)
        sink_add(sink, step_place(letter, squares_pop(&squares)));
}

void chess_judge_mate(struct game_state *state, const struct trace *trace)
{
    enum colour colour = game_colour(state);
    if (position_has_move(&state->position, colour)) return;
    if (position_checkers(&state->position, colour))
        game_end(state, game_opponent(state), ENDING_CHECKMATE, trace);
    else
        game_end(state, 0, ENDING_STALEMATE, trace);
}

static bool on_one_colour(uint64_t squares)
{
    return !(squares & DARK_SQUARES) || !(squares & ~DARK_SQUARES);
}

bool chess_lacks_material(const struct position *position)
{
    const uint64_t *kinds = position->kinds;
    if (kinds[PAWN] | kinds[ROOK] | kinds[QUEEN]) return false;
    return squares_count(kinds[KNIGHT] | kinds[BISHOP]) <= 1 ||
           (!kinds[KNIGHT] && on_one_colour(kinds[BISHOP]));
}

bool chess_has_only_kings(const struct position *position)
{
    return position_occupied(position) == position->kinds[KING];
}

bool chess_is_bare(const struct game_state *state, enum colour colour)
{
    return position_is_bare(&state->position, colour);
}

/* A lone knight, or bishops of one colour, can mate only a king hemmed in by pieces that cannot help it. */
bool chess_cannot_mate(const struct game_state *state, enum colour colour)
{
    const uint64_t *kinds = state->position.kinds;
    uint64_t ours = state->position.colours[colour] & ~kinds[KING];
    uint64_t theirs = state->position.colours[colour_other(colour)] & ~kinds[KING];
    if (!ours) return true;
    if (!(ours & ~kinds[KNIGHT])) return squares_count(ours) == 1 && !(theirs & ~kinds[QUEEN]);
    return !(ours & ~kinds[BISHOP]) && on_one_colour(kinds[BISHOP]) && !(kinds[PAWN] | kinds[KNIGHT]);
}
