#include "rules/board/moves.h"

/* What the safety of the king demands of the other pieces. */
struct king_constraints {
    uint64_t answers;       /* where a move must end to answer every check */
    uint64_t straight_pins; /* the lines of the pins, each with its pinner */
    uint64_t diagonal_pins;
};

/* Follows the lines from the king to enemy `sliders`. Returns those that are pins, and notes the checks. */
static inline uint64_t trace_lines(const struct position *position, enum colour colour, int king,
                                   uint64_t sliders, uint64_t *answers)
{
    uint64_t pins = 0;
    while (sliders) {
        int slider = squares_pop(&sliders);
        uint64_t between = squares_between(king, slider), blockers = between & position_occupied(position);
        if (!blockers)
            *answers &= between | square_bit(slider);
        else if (!(blockers & (blockers - 1)) && (blockers & position->colours[colour]))
            pins |= between | square_bit(slider);
    }
    return pins;
}

static inline struct king_constraints find_constraints(const struct position *position, enum colour colour,
                                                       int king)
{
    const uint64_t *kinds = position->kinds;
    uint64_t enemies = position->colours[colour_other(colour)];
    uint64_t close = enemies & ((knight_attacks(king) & kinds[KNIGHT]) |
                                (pawn_attacks(square_bit(king), colour) & kinds[PAWN]));
    struct king_constraints constraints = {.answers = ALL_SQUARES};
    if (close) constraints.answers = close & (close - 1) ? 0 : close;

    uint64_t straight = attack_tables.straight[king] & enemies & (kinds[ROOK] | kinds[QUEEN]);
    uint64_t diagonal =
        (attack_tables.rising[king] | attack_tables.falling[king]) & enemies & (kinds[BISHOP] | kinds[QUEEN]);
    constraints.straight_pins = trace_lines(position, colour, king, straight, &constraints.answers);
    constraints.diagonal_pins = trace_lines(position, colour, king, diagonal, &constraints.answers);
    return constraints;
}

uint64_t position_dangers(const struct position *position, enum colour colour)
{
    enum colour them = colour_other(colour);
    uint64_t occupied = position_occupied(position) ^ position_pieces(position, colour, KING);
    uint64_t queens = position_pieces(position, them, QUEEN);
    uint64_t dangers = pawn_attacks(position_pieces(position, them, PAWN), them);
    for (uint64_t rest = position_pieces(position, them, KING); rest;)
        dangers |= king_attacks(squares_pop(&rest));
    for (uint64_t rest = position_pieces(position, them, KNIGHT); rest;)
        dangers |= knight_attacks(squares_pop(&rest));
    for (uint64_t rest = position_pieces(position, them, BISHOP) | queens; rest;)
        dangers |= bishop_attacks(squares_pop(&rest), occupied);
    for (uint64_t rest = position_pieces(position, them, ROOK) | queens; rest;)
        dangers |= rook_attacks(squares_pop(&rest), occupied);
    return dangers;
}

static inline uint64_t castling_target(const struct position *position, struct castling castling,
                                       uint64_t dangers)
{
    uint64_t walk =
        square_bit(castling.king_from) | square_bit(castling.rook_to) | square_bit(castling.king_to);
    if (!(position->castling & castling.right) || (walk & dangers) ||
        (squares_between(castling.king_from, castling.rook_from) & position_occupied(position)))
        return 0;
    return square_bit(castling.king_to);
}

static inline uint64_t find_castlings(const struct position *position, enum colour colour, uint64_t dangers)
{
    return castling_target(position, castling_of(colour, true), dangers) |
           castling_target(position, castling_of(colour, false), dangers);
}

uint64_t position_castlings(const struct position *position, enum colour colour)
{
    /* Looking for attacks is the slow part, so it comes last. */
    if (!find_castlings(position, colour, 0)) return 0;
    return find_castlings(position, colour, position_dangers(position, colour));
}

static inline void find_pawn_moves(struct moves *moves, const struct position *position, uint64_t pawns,
                                   struct king_constraints constraints)
{
    enum colour colour = moves->colour;
    uint64_t empty = ~position_occupied(position);
    uint64_t victims = position->colours[colour_other(colour)] & ~position->kinds[KING] & constraints.answers;
    uint64_t unpinned =
        shift_forward(pawns & ~(constraints.straight_pins | constraints.diagonal_pins), colour);
    uint64_t on_straight = shift_forward(pawns & constraints.straight_pins, colour);
    uint64_t on_diagonal = shift_forward(pawns & constraints.diagonal_pins, colour);

    uint64_t pushes = (unpinned | (on_straight & constraints.straight_pins)) & empty;
    moves->pushes = pushes & constraints.answers;
    moves->double_steps =
        shift_forward(pushes & rank_squares(own_rank(colour, 2)), colour) & empty & constraints.answers;
    moves->west_captures =
        (shift_west(unpinned) | (shift_west(on_diagonal) & constraints.diagonal_pins)) & victims;
    moves->east_captures =
        (shift_east(unpinned) | (shift_east(on_diagonal) & constraints.diagonal_pins)) & victims;
    moves->en_passant = position->en_passant;
    moves->en_passant_captors =
        position->en_passant == NO_SQUARE ? 0 : position_en_passant_captors(position, colour) & pawns;
}

/* Writes the entry either way, which spares a branch that is hard to predict. */
static inline void note_targets(struct moves *moves, int from, uint64_t targets)
{
    moves->from[moves->count] = (uint8_t)from;
    moves->targets[moves->count] = targets;
    moves->count += targets != 0;
}

static inline void find_piece_moves(struct moves *moves, const struct position *position, uint64_t movers,
                                    struct king_constraints constraints)
{
    const uint64_t *kinds = position->kinds;
    uint64_t occupied = position_occupied(position),
             pins = constraints.straight_pins | constraints.diagonal_pins;
    uint64_t allowed = constraints.answers & ~position->colours[moves->colour] & ~kinds[KING];
    uint64_t unpinned = movers & ~pins;

    for (uint64_t rest = unpinned & kinds[KNIGHT]; rest;) {
        int from = squares_pop(&rest);
        note_targets(moves, from, knight_attacks(from) & allowed);
    }
    for (uint64_t rest = unpinned & kinds[BISHOP]; rest;) {
        int from = squares_pop(&rest);
        note_targets(moves, from, bishop_attacks(from, occupied) & allowed);
    }
    for (uint64_t rest = unpinned & kinds[ROOK]; rest;) {
        int from = squares_pop(&rest);
        note_targets(moves, from, rook_attacks(from, occupied) & allowed);
    }
    for (uint64_t rest = unpinned & kinds[QUEEN]; rest;) {
        int from = squares_pop(&rest);
        note_targets(moves, from, (bishop_attacks(from, occupied) | rook_attacks(from, occupied)) & allowed);
    }
    for (uint64_t rest = movers & constraints.diagonal_pins & (kinds[BISHOP] | kinds[QUEEN]); rest;) {
        int from = squares_pop(&rest);
        note_targets(moves, from, bishop_attacks(from, occupied) & allowed & constraints.diagonal_pins);
    }
    for (uint64_t rest = movers & constraints.straight_pins & (kinds[ROOK] | kinds[QUEEN]); rest;) {
        int from = squares_pop(&rest);
        note_targets(moves, from, rook_attacks(from, occupied) & allowed & constraints.straight_pins);
    }
}

static inline void find_king_moves(struct moves *moves, const struct position *position, uint64_t movers)
{
    uint64_t steps = king_attacks(moves->king) & ~position->colours[moves->colour];
    moves->king_steps = moves->castlings = 0;
    if (!steps || !squares_have(movers, moves->king)) return;
    uint64_t dangers = position_dangers(position, moves->colour);
    moves->king_steps = steps & ~dangers & ~position->kinds[KING];
    if (position->castling) moves->castlings = find_castlings(position, moves->colour, dangers);
}

void moves_find(struct moves *moves, const struct position *position, enum colour colour, uint64_t movers)
{
    movers &= position->colours[colour];
    moves->colour = colour;
    moves->king = position_king(position, colour);
    moves->count = 0;
    struct king_constraints constraints = find_constraints(position, colour, moves->king);
    find_pawn_moves(moves, position, movers & position->kinds[PAWN], constraints);
    find_piece_moves(moves, position, movers, constraints);
    find_king_moves(moves, position, movers);
}

bool moves_any(const struct moves *moves)
{
    return moves->count ||
           (moves->pushes | moves->double_steps | moves->west_captures | moves->east_captures |
            moves->en_passant_captors | moves->king_steps | moves->castlings);
}

bool position_has_move(const struct position *position, enum colour colour)
{
    struct moves moves;
    moves_find(&moves, position, colour, position->kinds[PAWN] | position->kinds[KNIGHT]);
    if (!moves_any(&moves)) moves_find(&moves, position, colour, ALL_SQUARES);
    return moves_any(&moves);
}

static inline void add_pawn_move(struct step_sink *sink, int from, int to)
{
    if (!squares_have(END_RANKS, to)) {
        sink_add(sink, step_move(from, to, '\0'));
        return;
    }
    for (enum kind kind = QUEEN; kind > PAWN; kind--)
        sink_add(sink, step_move(from, to, kind_letter(kind)));
}

void sink_add_moves(struct step_sink *sink, int from, uint64_t targets, bool by_pawn)
{
    while (targets && by_pawn)
        add_pawn_move(sink, from, squares_pop(&targets));
    while (targets)
        sink_add(sink, step_move(from, squares_pop(&targets), '\0'));
}

static inline void add_pawn_moves(struct step_sink *sink, uint64_t targets, int distance)
{
    while (targets) {
        int to = squares_pop(&targets);
        add_pawn_move(sink, to - distance, to);
    }
}

void moves_list(const struct moves *moves, struct step_sink *sink)
{
    int forward = moves->colour == WHITE ? 8 : -8;
    /* A local copy can stay in registers, since its address never escapes. */
    struct step_sink local = *sink;
    add_pawn_moves(&local, moves->west_captures, forward - 1);
    add_pawn_moves(&local, moves->east_captures, forward + 1);
    add_pawn_moves(&local, moves->pushes, forward);
    add_pawn_moves(&local, moves->double_steps, 2 * forward);
    for (uint64_t rest = moves->en_passant_captors; rest;)
        sink_add(&local, step_move(squares_pop(&rest), moves->en_passant, '\0'));
    for (int i = 0; i < moves->count; i++)
        sink_add_moves(&local, moves->from[i], moves->targets[i], false);
    sink_add_moves(&local, moves->king, moves->king_steps | moves->castlings, false);
    *sink = local;
}

static int count_moves(const struct moves *moves)
{
    int count = squares_count(moves->pushes | moves->double_steps) + squares_count(moves->west_captures) +
                squares_count(moves->east_captures) + squares_count(moves->king_steps | moves->castlings);
    if (moves->en_passant_captors) count += squares_count(moves->en_passant_captors);
    if ((moves->pushes | moves->west_captures | moves->east_captures) & END_RANKS)
        count +=
            3 * (squares_count(moves->pushes & END_RANKS) + squares_count(moves->west_captures & END_RANKS) +
                 squares_count(moves->east_captures & END_RANKS));
    for (int i = 0; i < moves->count; i++)
        count += squares_count(moves->targets[i]);
    return count;
}

/* Nearly all of perft's time is spent here, so what it calls is compiled into it, once for each colour. */
__attribute__((flatten, noinline)) static uint64_t count_last_moves(const struct position *position,
                                                                    enum colour colour)
{
    struct moves moves;
    if (colour == WHITE)
        moves_find(&moves, position, WHITE, ALL_SQUARES);
    else
        moves_find(&moves, position, BLACK, ALL_SQUARES);
    return (uint64_t)count_moves(&moves);
}

static uint64_t count_sequences(const struct position *position, enum colour colour, int depth)
{
    struct moves moves;
    struct step steps[MOVES_MAX];
    struct step_sink sink = {steps, MOVES_MAX, 0};
    moves_find(&moves, position, colour, ALL_SQUARES);
    moves_list(&moves, &sink);
    if (depth == 1) return sink.count;

    uint64_t total = 0;
    enum colour next = colour_other(colour);
    for (size_t i = 0; i < sink.count; i++) {
        struct position after = *position;
        position_move(&after, steps[i]);
        total += depth == 2 ? count_last_moves(&after, next) : count_sequences(&after, next, depth - 1);
    }
    return total;
}

uint64_t position_perft(const struct position *position, int depth)
{
    return depth <= 0 ? 1 : count_sequences(position, position->to_move, depth);
}
