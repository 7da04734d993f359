/* Chaosweaver Chess: one die casts an effect on the board, and then the roller makes a standard move. */
#include "rules/games/chess.h"
#include "rules/legality.h"

#include <string.h>

enum face { MARCH = 1, RESONANCE, INVERSION, REWIND, MIRROR, WILL_OF_THE_GODS };

enum phase { PHASE_MOVE, PHASE_PLACE, PHASE_TELEPORT, PHASE_HANDED_BACK, PHASE_COUNT };

enum { REWINDS_TO_DRAW = 3 };

static enum setup_fault start(struct game_state *state)
{
    state->chaos.last_from = NO_SQUARE;
    return SETUP_OK;
}

static void begin_turn(struct game_state *state, const struct trace *trace)
{
    if (!position_checkers(&state->position, game_colour(state))) return;
    state->needs = NEEDS_STEP;
    chess_judge_mate(state, trace);
}

static void end_without_move(struct game_state *state, const struct trace *trace)
{
    trace_note(trace, state, rule_event_plain(EVENT_CUT_BY_CHECK, CAUSE_NONE, 0));
    state->position.en_passant = NO_SQUARE;
    state->chaos.last_from = NO_SQUARE;
    turn_end(state, TURN_PLAYED, trace);
}

/* Decides what is left of the turn once the effect has happened. */
static void settle_effect(struct game_state *state, const struct trace *trace)
{
    struct position *position = &state->position;
    if (position_en_passant_for(position, game_colour(state)) & position_occupied(position))
        position->en_passant = NO_SQUARE;
    state->chaos.phase = PHASE_MOVE;

    bool gives_check = position_checkers(position, colour_other(game_colour(state)));
    if (gives_check && !position_checkers(position, game_colour(state))) {
        end_without_move(state, trace);
        return;
    }
    trace_note_checks(state, trace);
    if (gives_check)
        game_end(state, 0, ENDING_MUTUAL_CHECK, trace);
    else
        chess_judge_mate(state, trace);
}

static void do_nothing(struct game_state *state, enum rule_cause cause, const struct trace *trace)
{
    trace_note(trace, state, rule_event_plain(EVENT_NOTHING, cause, state->dice[0]));
    settle_effect(state, trace);
}

static void march_piece(struct game_state *state, enum colour colour, int from, const struct trace *trace)
{
    struct position *position = &state->position;
    uint64_t ahead = shift_forward(square_bit(from), colour) & ~position_occupied(position);
    if (!ahead) return;
    int to = squares_first(ahead);
    enum kind kind = position_lift(position, from);
    char piece = piece_of(colour, kind_letter(kind));
    trace_note(trace, state, rule_event_travel(EVENT_MARCH, piece, from, to));
    if (kind == PAWN && (ahead & END_RANKS)) {
        kind = QUEEN;
        trace_note(trace, state, rule_event_with(EVENT_PROMOTION, piece, to, piece_of(colour, 'Q')));
    }
    position_put(position, colour, kind, to);
}

static void march_side(struct game_state *state, enum colour colour, const struct trace *trace)
{
    uint64_t marchers = state->position.colours[colour] & ~state->position.kinds[KING];
    for (int rank = 6; rank >= 0; rank--)
        for (uint64_t rest = marchers & rank_squares(own_rank(colour, rank)); rest;)
            march_piece(state, colour, squares_pop(&rest), trace);
}

static void cast_march(struct game_state *state, const struct trace *trace)
{
    march_side(state, game_colour(state), trace);
    march_side(state, colour_other(game_colour(state)), trace);
    state->position.en_passant = NO_SQUARE;
    settle_effect(state, trace);
}

/* Why the last move gives no piece to copy, or CAUSE_NONE. */
static enum rule_cause nothing_to_copy(const struct game_state *state)
{
    if (state->chaos.last_from == NO_SQUARE) return CAUSE_NO_LAST_MOVE;
    return state->chaos.last_kind == KING ? CAUSE_LAST_MOVE_BY_KING : CAUSE_NONE;
}

static char copied_piece(const struct game_state *state)
{
    return piece_of(game_colour(state), kind_letter(state->chaos.last_kind));
}

static uint64_t own_half(const struct game_state *state)
{
    return game_colour(state) == WHITE ? UINT64_C(0xffffffff) : ~UINT64_C(0xffffffff);
}

static uint64_t resonant_squares(const struct game_state *state)
{
    uint64_t squares = own_half(state) & ~position_occupied(&state->position);
    return state->chaos.last_kind == PAWN ? squares & ~END_RANKS : squares;
}

static void cast_resonance(struct game_state *state, const struct trace *trace)
{
    if (nothing_to_copy(state))
        do_nothing(state, nothing_to_copy(state), trace);
    else if (!resonant_squares(state))
        do_nothing(state, CAUSE_NO_FREE_SQUARE, trace);
    else
        state->chaos.phase = PHASE_PLACE;
}

static void cast_inversion(struct game_state *state, const struct trace *trace)
{
    state->white_player = (uint8_t)(3 - state->white_player);
    state->position.to_move = (uint8_t)colour_other(game_colour(state));
    state->position.en_passant = NO_SQUARE;
    trace_note(trace, state, rule_event_plain(EVENT_SWAP, CAUSE_NONE, state->white_player));
    settle_effect(state, trace);
}

static void move_back(struct game_state *state, enum kind kind, int from, int to, const struct trace *trace)
{
    enum colour colour = colour_other(game_colour(state));
    position_lift(&state->position, from);
    position_put(&state->position, colour, kind, to);
    trace_note(trace, state, rule_event_travel(EVENT_UNDO, piece_of(colour, kind_letter(kind)), from, to));
}

static void undo_last_move(struct game_state *state, const struct trace *trace)
{
    struct position *position = &state->position;
    struct chaos_state *chaos = &state->chaos;
    struct step move = step_move(chaos->last_from, chaos->last_to, '\0');

    move_back(state, chaos->last_kind, move.to, move.from, trace);
    position->en_passant = chaos->last_en_passant;
    if (position_is_castling(position, move)) {
        struct castling castling = castling_of(colour_other(game_colour(state)), move.to > move.from);
        move_back(state, ROOK, castling.rook_to, castling.rook_from, trace);
    }
    if (chaos->last_victim != KIND_COUNT)
        chess_place(state, piece_of(game_colour(state), kind_letter(chaos->last_victim)),
                    position_victim_square(position, move), EVENT_RETURN, trace);
    position->castling = chaos->last_castling;
    chaos->last_from = NO_SQUARE;
}

static void hand_back(struct game_state *state, const struct trace *trace)
{
    struct chaos_state *chaos = &state->chaos;
    struct position check = state->position;
    check.to_move = (uint8_t)colour_other(game_colour(state));
    uint64_t key = position_key(&check);
    chaos->rewinds = (uint8_t)(key == chaos->rewound_key ? chaos->rewinds + 1 : 1);
    chaos->rewound_key = key;

    if (chaos->rewinds >= REWINDS_TO_DRAW) {
        trace_note_checks(state, trace);
        game_end(state, 0, ENDING_REWIND, trace);
        return;
    }
    trace_note(trace, state, rule_event_plain(EVENT_HAND_BACK, CAUSE_NONE, chaos->rewinds));
    chaos->phase = PHASE_HANDED_BACK;
    turn_end(state, TURN_UNCOUNTED, trace);
}

static void cast_rewind(struct game_state *state, const struct trace *trace)
{
    if (state->chaos.last_from == NO_SQUARE) {
        do_nothing(state, CAUSE_NO_LAST_MOVE, trace);
        return;
    }
    undo_last_move(state, trace);
    if (position_checkers(&state->position, colour_other(game_colour(state)))) {
        hand_back(state, trace);
        return;
    }
    state->chaos.rewinds = 0;
    state->position.en_passant = NO_SQUARE;
    settle_effect(state, trace);
}

static void cast_mirror(struct game_state *state, const struct trace *trace)
{
    const struct chaos_state *chaos = &state->chaos;
    if (nothing_to_copy(state)) {
        do_nothing(state, nothing_to_copy(state), trace);
        return;
    }
    position_put(&state->position, game_colour(state), chaos->last_kind, chaos->last_from);
    trace_note(trace, state,
               rule_event_travel(EVENT_MIRROR, copied_piece(state), chaos->last_to, chaos->last_from));
    settle_effect(state, trace);
}

static uint64_t refuges(const struct game_state *state)
{
    return ~position_occupied(&state->position) & ~position_dangers(&state->position, game_colour(state));
}

static void cast_will_of_the_gods(struct game_state *state, const struct trace *trace)
{
    if (refuges(state))
        state->chaos.phase = PHASE_TELEPORT;
    else
        game_end(state, game_opponent(state), ENDING_NO_REFUGE, trace);
}

static void take_roll(struct game_state *state, const struct trace *trace)
{
    static void (*const effects[])(struct game_state *, const struct trace *) = {
        [MARCH] = cast_march,   [RESONANCE] = cast_resonance, [INVERSION] = cast_inversion,
        [REWIND] = cast_rewind, [MIRROR] = cast_mirror,       [WILL_OF_THE_GODS] = cast_will_of_the_gods,
    };
    if (state->dice[0] != REWIND) state->chaos.rewinds = 0;
    effects[state->dice[0]](state, trace);
}

static void list_steps(const struct game_state *state, struct step_sink *sink)
{
    if (state->chaos.phase == PHASE_PLACE)
        sink_add_placements(sink, kind_letter(state->chaos.last_kind), resonant_squares(state));
    else if (state->chaos.phase == PHASE_TELEPORT)
        sink_add_placements(sink, 'K', refuges(state));
    else
        chess_list_moves(state, sink);
}

static enum refusal_reason judge_resonance(const struct game_state *state, struct step step,
                                           struct refusal *refusal)
{
    enum refusal_reason reason = judge_placement(&state->position, copied_piece(state), step, refusal);
    if (reason || squares_have(resonant_squares(state), step.to)) return reason;
    return squares_have(own_half(state), step.to) ? REFUSED_PAWN_ON_BACK_RANK : REFUSED_WRONG_HALF;
}

static enum refusal_reason judge_teleport(const struct game_state *state, struct step step,
                                          struct refusal *refusal)
{
    const struct position *position = &state->position;
    enum colour colour = game_colour(state);
    enum refusal_reason reason = judge_placement(position, piece_of(colour, 'K'), step, refusal);
    if (reason) return reason;
    uint64_t occupied = position_occupied(position) ^ position_pieces(position, colour, KING);
    uint64_t attackers = position_attackers(position, step.to, colour_other(colour), occupied);
    return attackers ? refuse_for(REFUSED_INTO_CHECK, position, attackers, refusal) : REFUSED_NOTHING;
}

static enum refusal_reason judge_step(const struct game_state *state, struct step step,
                                      struct refusal *refusal)
{
    if (state->chaos.phase == PHASE_PLACE) return judge_resonance(state, step, refusal);
    if (state->chaos.phase == PHASE_TELEPORT) return judge_teleport(state, step, refusal);
    return judge_chess_move(&state->position, game_colour(state), step, refusal);
}

static void make_move(struct game_state *state, struct step move, const struct trace *trace)
{
    struct chaos_state *chaos = &state->chaos;
    chaos->phase = PHASE_MOVE;
    chaos->last_from = move.from;
    chaos->last_to = move.to;
    chaos->last_kind = (uint8_t)position_kind_at(&state->position, move.from);
    chaos->last_castling = state->position.castling;
    chaos->last_en_passant = state->position.en_passant;
    /* Effects bring back pieces and pawns, so no position is ever left behind for good. */
    chaos->last_victim = (uint8_t)chess_make_move(state, move, trace);
    turn_end(state, TURN_PLAYED, trace);
}

static void teleport(struct game_state *state, int to, const struct trace *trace)
{
    enum colour colour = game_colour(state);
    int from = position_king(&state->position, colour);
    position_lift(&state->position, from);
    position_put(&state->position, colour, KING, to);
    trace_note(trace, state, rule_event_travel(EVENT_TELEPORT, piece_of(colour, 'K'), from, to));
}

static void make_step(struct game_state *state, struct step step, const struct trace *trace)
{
    if (step.type == STEP_MOVE) {
        make_move(state, step, trace);
        return;
    }
    if (state->chaos.phase == PHASE_TELEPORT)
        teleport(state, step.to, trace);
    else
        chess_place(state, copied_piece(state), step.to, EVENT_PLACE, trace);
    settle_effect(state, trace);
}

static void give_orders(const struct game_state *state, struct orders *orders)
{
    switch (state->chaos.phase) {
    case PHASE_PLACE:
        orders->type = ORDER_PLACE;
        orders->piece = copied_piece(state);
        orders->move_follows = true;
        break;
    case PHASE_TELEPORT:
        orders->type = ORDER_TELEPORT;
        orders->piece = piece_of(orders->colour, 'K');
        orders->move_follows = true;
        break;
    case PHASE_HANDED_BACK: orders->cause = CAUSE_HANDED_BACK; break;
    default: orders->cause = state->dice[0] ? CAUSE_AFTER_EFFECT : CAUSE_IN_CHECK;
    }
}

enum { SAVED_FIELDS = 8, SAVED_LENGTH = SAVED_FIELDS + 8 };

static size_t save(const struct game_state *state, uint8_t bytes[VARIANT_SAVE_MAX])
{
    const struct chaos_state *chaos = &state->chaos;
    const uint8_t fields[SAVED_FIELDS] = {chaos->phase,         chaos->rewinds,        chaos->last_from,
                                          chaos->last_to,       chaos->last_kind,      chaos->last_victim,
                                          chaos->last_castling, chaos->last_en_passant};
    memcpy(bytes, fields, SAVED_FIELDS);
    word_store(bytes + SAVED_FIELDS, chaos->rewound_key);
    return SAVED_LENGTH;
}

static bool last_move_is_well_formed(const struct chaos_state *chaos)
{
    return chaos->last_from < SQUARE_COUNT && chaos->last_to < SQUARE_COUNT &&
           chaos->last_kind < KIND_COUNT && chaos->last_victim <= KIND_COUNT && chaos->last_victim != KING &&
           chaos->last_en_passant <= NO_SQUARE;
}

/* The last move is believed if undoing it gives a sound board, on which making it gives this one. */
static bool last_move_fits(const struct game_state *state)
{
    const struct chaos_state *chaos = &state->chaos;
    const struct position *now = &state->position;
    struct game_state before = *state;
    undo_last_move(&before, &(struct trace){0});
    if (!position_is_sound(&before.position) || !position_has_kings(&before.position)) return false;

    struct step move = step_move(chaos->last_from, chaos->last_to, '\0');
    if (chaos->last_kind == PAWN && squares_have(END_RANKS, move.to))
        move.letter = piece_letter(position_piece_at(now, move.to));
    if (judge_chess_move(&before.position, colour_other(game_colour(state)), move, &(struct refusal){0}))
        return false;
    position_move(&before.position, move);
    return memcmp(before.position.colours, now->colours, sizeof now->colours) == 0 &&
           memcmp(before.position.kinds, now->kinds, sizeof now->kinds) == 0;
}

static bool load(struct game_state *state, const uint8_t *bytes, size_t length)
{
    if (length != SAVED_LENGTH) return false;
    struct chaos_state *chaos = &state->chaos;
    *chaos = (struct chaos_state){
        .phase = bytes[0],
        .rewinds = bytes[1],
        .last_from = bytes[2],
        .last_to = bytes[3],
        .last_kind = bytes[4],
        .last_victim = bytes[5],
        .last_castling = bytes[6],
        .last_en_passant = bytes[7],
        .rewound_key = word_load(bytes + SAVED_FIELDS),
    };
    if (chaos->phase >= PHASE_COUNT || chaos->rewinds > REWINDS_TO_DRAW ||
        (chaos->phase == PHASE_PLACE && nothing_to_copy(state)) ||
        (state->needs == NEEDS_ROLL && chaos->phase != PHASE_MOVE))
        return false;
    if (chaos->last_from == NO_SQUARE) return true;
    /* After the roll, an effect may have moved the piece on, and nothing will undo the move any more. */
    return last_move_is_well_formed(chaos) && (state->needs != NEEDS_ROLL || last_move_fits(state));
}

const struct variant_rules rules_chaos = {
    .start = start,
    .begin_turn = begin_turn,
    .may_skip_roll = true,
    .is_dead = chess_has_only_kings,
    .take_roll = take_roll,
    .list_steps = list_steps,
    .judge_step = judge_step,
    .make_step = make_step,
    .give_orders = give_orders,
    .save = save,
    .load = load,
};
