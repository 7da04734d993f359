/* The Marquis de Sade Chess: the die gives the orders, and a player wins by being mated or stripped bare. */
#include "rules/games/chess.h"
#include "rules/legality.h"

enum face { REMOVAL = 4, RESTORATION, SOLITUDE };

enum phase {
    PHASE_MOVE,         /* one move with one's own pieces */
    PHASE_THEIR_SERIES, /* 1 to 3 */
    PHASE_OWN_SERIES,
    PHASE_REMOVE,  /* 4 */
    PHASE_RESTORE, /* 5 */
    PHASE_SCATTER, /* 6 */
    PHASE_COUNT,
};

/* What a legal chess move is in this game. */
enum verdict { FORBIDDEN_CHECK, PLAYS_ON, MATES, STRIPS };

/* The moves still to be made in a turn. */
struct task {
    enum colour colour;
    uint64_t movers;  /* the pieces that may make the next one */
    uint64_t targets; /* where it may end */
    int moves;        /* each by a different piece */
};

static enum verdict verdict_after_move(const struct position *after, enum colour mover)
{
    enum colour other = colour_other(mover);
    if (position_checkers(after, other)) return position_has_move(after, other) ? FORBIDDEN_CHECK : MATES;
    return position_is_bare(after, other) ? STRIPS : PLAYS_ON;
}

static bool can_do(const struct position *position, struct task task);

/* Whether a legal chess move is allowed, and leaves a way to finish the task. */
static bool fulfils(const struct position *position, struct task task, struct step move)
{
    if (!squares_have(task.targets, move.to)) return false;
    struct position after = *position;
    position_move(&after, move);
    enum verdict verdict = verdict_after_move(&after, task.colour);
    if (verdict != PLAYS_ON || task.moves == 1) return verdict != FORBIDDEN_CHECK;
    /* Pieces that moved, the rook of a castling too, have left the squares of the movers. */
    task.movers &= after.colours[task.colour];
    task.moves--;
    return can_do(&after, task);
}

static size_t list_chess_moves(const struct position *position, enum colour colour, uint64_t movers,
                               struct step steps[MOVES_MAX])
{
    struct moves moves;
    struct step_sink sink = {steps, MOVES_MAX, 0};
    moves_find(&moves, position, colour, movers);
    moves_list(&moves, &sink);
    return sink.count;
}

static bool can_do(const struct position *position, struct task task)
{
    /* The first piece usually serves, so the others' moves are not worked out until they are needed. */
    for (uint64_t rest = task.movers; rest;) {
        struct step steps[MOVES_MAX];
        uint64_t batch = rest & position->kinds[PAWN] ? rest & position->kinds[PAWN] : rest;
        size_t count = list_chess_moves(position, task.colour, batch, steps);
        for (size_t i = 0; i < count; i++)
            if (fulfils(position, task, steps[i])) return true;
        rest &= ~batch;
    }
    return false;
}

static struct task task_in(const struct game_state *state, enum phase phase)
{
    const struct position *position = &state->position;
    enum colour colour = phase == PHASE_THEIR_SERIES ? colour_other(game_colour(state)) : game_colour(state);
    struct task task = {colour, position->colours[colour], ALL_SQUARES, 1};
    if (phase == PHASE_THEIR_SERIES) task.movers &= ~position->kinds[KING];
    if (phase == PHASE_THEIR_SERIES || phase == PHASE_OWN_SERIES) {
        task.movers &= ~state->moved;
        task.moves = state->sade.moves_left;
    }
    if (phase == PHASE_SCATTER) {
        uint64_t beside = king_attacks(position_king(position, colour));
        task.movers &= beside;
        task.targets = ~beside;
    }
    return task;
}

static bool can_play(const struct game_state *state, enum phase phase)
{
    return can_do(&state->position, task_in(state, phase));
}

/* The pieces that would attack either king once this square is empty. */
static uint64_t exposed_by(const struct position *position, int square)
{
    struct position after = *position;
    position_lift(&after, square);
    if (position_is_bare(&after, position->to_move)) return 0;
    return position_checkers(&after, WHITE) | position_checkers(&after, BLACK);
}

static uint64_t removable(const struct game_state *state)
{
    const struct position *position = &state->position;
    uint64_t pieces = position->colours[game_colour(state)] & ~position->kinds[KING];
    for (uint64_t rest = pieces; rest;) {
        int square = squares_pop(&rest);
        if (exposed_by(position, square)) pieces &= ~square_bit(square);
    }
    return pieces;
}

/* The opponent's best captured kind; PAWN if there is none that may return. */
static enum kind best_captured_kind(const struct game_state *state)
{
    enum kind kind = QUEEN;
    while (kind > PAWN && !state->sade.captured[colour_other(game_colour(state))][kind])
        kind--;
    return kind;
}

static char returning_piece(const struct game_state *state)
{
    return piece_of(colour_other(game_colour(state)), kind_letter(best_captured_kind(state)));
}

static uint64_t restoration_squares(const struct game_state *state)
{
    uint64_t occupied = position_occupied(&state->position);
    int king = position_king(&state->position, game_colour(state));
    return ~occupied & ~piece_attacks(best_captured_kind(state), king, occupied);
}

static enum setup_fault start(struct game_state *state)
{
    if (position_checkers(&state->position, game_colour(state))) return SETUP_MOVER_IN_CHECK;
    return SETUP_OK;
}

/* The endings that need no move: as a turn begins, and after a removal. */
static void judge_position(struct game_state *state, const struct trace *trace)
{
    if (position_is_bare(&state->position, game_colour(state)))
        game_end(state, game_player(state), ENDING_NAKEDNESS, trace);
    else if (position_is_bare(&state->position, colour_other(game_colour(state))))
        game_end(state, game_opponent(state), ENDING_NAKEDNESS, trace);
    else if (!can_play(state, PHASE_MOVE))
        game_end(state, game_player(state), ENDING_SWEET_STALEMATE, trace);
}

/* The phase that the roll leads to, or PHASE_COUNT if what it orders cannot be done. */
static enum phase phase_for_roll(const struct game_state *state)
{
    switch (state->dice[0]) {
    case REMOVAL: return removable(state) ? PHASE_REMOVE : PHASE_COUNT;
    case RESTORATION: return restoration_squares(state) ? PHASE_RESTORE : PHASE_COUNT;
    case SOLITUDE: return can_play(state, PHASE_SCATTER) ? PHASE_SCATTER : PHASE_MOVE;
    default:
        if (can_play(state, PHASE_THEIR_SERIES)) return PHASE_THEIR_SERIES;
        return can_play(state, PHASE_OWN_SERIES) ? PHASE_OWN_SERIES : PHASE_COUNT;
    }
}

static void take_roll(struct game_state *state, const struct trace *trace)
{
    if (state->dice[0] == RESTORATION && best_captured_kind(state) == PAWN) {
        turn_pass(state, CAUSE_NOTHING_TO_RETURN, trace);
        return;
    }
    state->sade.moves_left = state->dice[0] < REMOVAL ? state->dice[0] : 0;
    enum phase phase = phase_for_roll(state);
    if (phase == PHASE_COUNT)
        game_end(state, game_opponent(state), ENDING_IMPOSSIBILITY, trace);
    else
        state->sade.phase = (uint8_t)phase;
}

static void list_moves(const struct game_state *state, struct step_sink *sink)
{
    struct task task = task_in(state, state->sade.phase);
    struct step steps[MOVES_MAX];
    size_t count = list_chess_moves(&state->position, task.colour, task.movers, steps);
    for (size_t i = 0; i < count; i++)
        if (fulfils(&state->position, task, steps[i])) sink_add(sink, steps[i]);
}

static void list_steps(const struct game_state *state, struct step_sink *sink)
{
    if (state->sade.phase == PHASE_REMOVE) {
        for (uint64_t rest = removable(state); rest;)
            sink_add(sink, step_remove(squares_pop(&rest)));
    } else if (state->sade.phase == PHASE_RESTORE) {
        sink_add_placements(sink, kind_letter(best_captured_kind(state)), restoration_squares(state));
    } else {
        list_moves(state, sink);
    }
}

static enum refusal_reason judge_removal(const struct game_state *state, struct step step,
                                         struct refusal *refusal)
{
    if (step.type != STEP_REMOVE) return REFUSED_WRONG_STEP_TYPE;
    if (!refusal->piece) return REFUSED_NO_PIECE;
    if (piece_colour(refusal->piece) != game_colour(state)) return REFUSED_NOT_YOURS;
    if (piece_letter(refusal->piece) == 'K') return REFUSED_REMOVE_KING;
    uint64_t attackers = exposed_by(&state->position, step.to);
    return attackers ? refuse_for(REFUSED_REMOVAL_EXPOSES, &state->position, attackers, refusal)
                     : REFUSED_NOTHING;
}

static enum refusal_reason judge_restoration(const struct game_state *state, struct step step,
                                             struct refusal *refusal)
{
    enum refusal_reason reason = judge_placement(&state->position, returning_piece(state), step, refusal);
    if (reason || squares_have(restoration_squares(state), step.to)) return reason;
    refusal->other = refusal->piece;
    refusal->other_square = step.to;
    return REFUSED_GIVES_CHECK;
}

static enum refusal_reason judge_choice(const struct game_state *state, struct task task, struct step move)
{
    if (squares_have(task.movers, move.from))
        return squares_have(task.targets, move.to) ? REFUSED_NOTHING : REFUSED_STAYS_BESIDE_KING;
    if (state->sade.phase == PHASE_SCATTER) return REFUSED_NOT_BESIDE_KING;
    return squares_have(state->moved, move.from) ? REFUSED_ALREADY_MOVED : REFUSED_OPPONENTS_KING;
}

/* For a legal chess move that does not serve the task. */
static enum refusal_reason explain_failure(const struct position *position, struct task task,
                                           struct step move, struct refusal *refusal)
{
    struct position after = *position;
    position_move(&after, move);
    uint64_t checkers = position_checkers(&after, colour_other(task.colour));
    if (checkers) return refuse_for(REFUSED_GIVES_CHECK, &after, checkers, refusal);
    refusal->pieces_left = task.moves - 1;
    return REFUSED_DEAD_END;
}

static enum refusal_reason judge_unnamed_promotion(const struct position *position, struct task task,
                                                   struct step move, struct refusal *refusal)
{
    for (enum kind kind = KNIGHT; kind < KING; kind++) {
        move.letter = kind_letter(kind);
        if (fulfils(position, task, move)) return REFUSED_PROMOTION_MISSING;
    }
    return explain_failure(position, task, move, refusal);
}

static enum refusal_reason judge_move(const struct game_state *state, struct step step,
                                      struct refusal *refusal)
{
    const struct position *position = &state->position;
    struct task task = task_in(state, state->sade.phase);
    enum refusal_reason reason = judge_mover(position, task.colour, step);
    if (reason) return reason;
    reason = judge_chess_move(position, task.colour, step, refusal);
    if (reason != REFUSED_CANNOT_MOVE_SO && judge_choice(state, task, step))
        return judge_choice(state, task, step);
    if (reason == REFUSED_PROMOTION_MISSING) return judge_unnamed_promotion(position, task, step, refusal);
    if (reason || fulfils(position, task, step)) return reason;
    return explain_failure(position, task, step, refusal);
}

static enum refusal_reason judge_step(const struct game_state *state, struct step step,
                                      struct refusal *refusal)
{
    if (state->sade.phase == PHASE_REMOVE) return judge_removal(state, step, refusal);
    if (state->sade.phase == PHASE_RESTORE) return judge_restoration(state, step, refusal);
    return judge_move(state, step, refusal);
}

static void remove_piece(struct game_state *state, int square, const struct trace *trace)
{
    trace_note(trace, state,
               rule_event_on(EVENT_REMOVE, position_piece_at(&state->position, square), square));
    position_lift(&state->position, square);
    state->position.en_passant = NO_SQUARE;
    state->sade.phase = PHASE_MOVE;
    judge_position(state, trace);
}

static void restore_piece(struct game_state *state, int square, const struct trace *trace)
{
    chess_place(state, returning_piece(state), square, EVENT_RETURN, trace);
    state->sade.captured[colour_other(game_colour(state))][best_captured_kind(state)]--;
    state->position.en_passant = NO_SQUARE;
    turn_end(state, TURN_PLAYED, trace);
}

static bool turn_goes_on(struct game_state *state)
{
    if (state->sade.phase == PHASE_SCATTER) return can_play(state, PHASE_SCATTER);
    return state->sade.phase != PHASE_MOVE && --state->sade.moves_left > 0;
}

static void make_move(struct game_state *state, struct step move, const struct trace *trace)
{
    enum colour mover = position_colour_at(&state->position, move.from), other_side = colour_other(mover);
    enum kind victim = chess_make_move(state, move, trace);
    if (victim != KIND_COUNT) state->sade.captured[other_side][victim]++;

    int winner = game_player_of(state, other_side);
    if (position_checkers(&state->position, other_side)) {
        trace_note_checks(state, trace);
        game_end(state, winner, other_side == game_colour(state) ? ENDING_SACRIFICE : ENDING_MERCY, trace);
    } else if (position_is_bare(&state->position, other_side)) {
        game_end(state, winner, ENDING_NAKEDNESS, trace);
    } else if (!turn_goes_on(state)) {
        turn_end(state, TURN_PLAYED, trace);
    }
}

static void make_step(struct game_state *state, struct step step, const struct trace *trace)
{
    if (step.type == STEP_REMOVE)
        remove_piece(state, step.to, trace);
    else if (step.type == STEP_PLACE)
        restore_piece(state, step.to, trace);
    else
        make_move(state, step, trace);
}

static enum rule_cause cause_of_one_move(const struct game_state *state)
{
    if (state->dice[0] == REMOVAL) return CAUSE_AFTER_EFFECT;
    return task_in(state, PHASE_SCATTER).movers ? CAUSE_NONE_CAN_LEAVE : CAUSE_NOTHING_BESIDE_KING;
}

static void give_orders(const struct game_state *state, struct orders *orders)
{
    enum phase phase = state->sade.phase;
    switch (phase) {
    case PHASE_MOVE: orders->cause = cause_of_one_move(state); break;
    case PHASE_REMOVE:
        orders->type = ORDER_REMOVE;
        orders->move_follows = true;
        break;
    case PHASE_RESTORE:
        orders->type = ORDER_PLACE;
        orders->piece = returning_piece(state);
        orders->colour = piece_colour(orders->piece);
        break;
    case PHASE_SCATTER:
        orders->type = ORDER_SCATTER;
        orders->pieces_left = squares_count(task_in(state, phase).movers);
        orders->pieces = orders->pieces_left + state->steps_made;
        break;
    default:
        orders->type = ORDER_SERIES;
        orders->cause = phase == PHASE_OWN_SERIES ? CAUSE_OPPONENT_CANNOT_MOVE : CAUSE_NONE;
        orders->colour = task_in(state, phase).colour;
        orders->pieces = orders->pieces_rolled = state->dice[0];
        orders->pieces_left = state->sade.moves_left;
    }
}

enum { SAVED_LENGTH = 2 + 2 * (KING - KNIGHT) };

static size_t save(const struct game_state *state, uint8_t bytes[VARIANT_SAVE_MAX])
{
    *bytes++ = state->sade.phase;
    *bytes++ = state->sade.moves_left;
    for (enum colour colour = WHITE; colour <= BLACK; colour++)
        for (enum kind kind = KNIGHT; kind < KING; kind++)
            *bytes++ = state->sade.captured[colour][kind];
    return SAVED_LENGTH;
}

static bool load(struct game_state *state, const uint8_t *bytes, size_t length)
{
    struct sade_state *sade = &state->sade;
    if (length != SAVED_LENGTH) return false;
    sade->phase = *bytes++;
    sade->moves_left = *bytes++;
    for (enum colour colour = WHITE; colour <= BLACK; colour++)
        for (enum kind kind = KNIGHT; kind < KING; kind++)
            sade->captured[colour][kind] = *bytes++;

    if (sade->phase >= PHASE_COUNT || sade->moves_left >= REMOVAL) return false;
    if (state->needs != NEEDS_STEP) return true;
    if (sade->phase == PHASE_THEIR_SERIES || sade->phase == PHASE_OWN_SERIES) return sade->moves_left > 0;
    return sade->phase != PHASE_RESTORE || best_captured_kind(state) != PAWN;
}

const struct variant_rules rules_sade = {
    .start = start,
    .begin_turn = judge_position,
    .take_roll = take_roll,
    .list_steps = list_steps,
    .judge_step = judge_step,
    .make_step = make_step,
    .give_orders = give_orders,
    .save = save,
    .load = load,
};
