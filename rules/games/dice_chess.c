/* Dice Chess and its classic form: two dice name the kinds of piece that may make the turn's one move. */
#include "rules/games/chess.h"
#include "rules/legality.h"

/* Everything in which the two games differ. */
struct dice_rules {
    enum kind faces[6];
    bool double_frees;    /* a double allows any move */
    bool check_may_stand; /* a player passes even in check, and the king can then be captured */
};

static const struct dice_rules published = {.faces = {KING, ROOK, BISHOP, KNIGHT, PAWN, QUEEN}};

static const struct dice_rules classic = {
    .faces = {PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING},
    .double_frees = true,
    .check_may_stand = true,
};

static const struct dice_rules *dice_rules_of(const struct game_state *state)
{
    return state->variant->rules == &rules_dice_classic ? &classic : &published;
}

static enum kind kind_rolled(const struct game_state *state, int die)
{
    return dice_rules_of(state)->faces[state->dice[die] - 1];
}

static int face_of(const struct game_state *state, enum kind kind)
{
    int face = 1;
    while (dice_rules_of(state)->faces[face - 1] != kind)
        face++;
    return face;
}

static uint64_t pieces_rolled(const struct game_state *state)
{
    return state->position.kinds[kind_rolled(state, 0)] | state->position.kinds[kind_rolled(state, 1)];
}

/* The pieces that attack a king left in check. They may take it even when pinned. */
static uint64_t king_captors(const struct game_state *state)
{
    if (!dice_rules_of(state)->check_may_stand) return 0;
    return position_checkers(&state->position, colour_other(game_colour(state)));
}

static void find_moves(struct moves *moves, const struct game_state *state, uint64_t movers)
{
    const struct position *position = &state->position;
    moves_find(moves, position, game_colour(state), movers);
    if (movers & position->kinds[ROOK]) moves->castlings = position_castlings(position, game_colour(state));
}

/* Why any piece may move, or CAUSE_NONE if the dice bind. */
static enum rule_cause why_any_piece_may_move(const struct game_state *state)
{
    const struct dice_rules *dice_rules = dice_rules_of(state);
    if (dice_rules->double_frees && state->dice[0] == state->dice[1]) return CAUSE_DOUBLE;
    if (dice_rules->check_may_stand || !position_checkers(&state->position, game_colour(state)))
        return CAUSE_NONE;
    struct moves answers;
    find_moves(&answers, state, pieces_rolled(state));
    return moves_any(&answers) ? CAUSE_NONE : CAUSE_IN_CHECK;
}

static uint64_t pieces_allowed(const struct game_state *state)
{
    return why_any_piece_may_move(state) ? ALL_SQUARES : pieces_rolled(state);
}

static void begin_turn(struct game_state *state, const struct trace *trace)
{
    if (!king_captors(state)) chess_judge_mate(state, trace);
}

static void take_roll(struct game_state *state, const struct trace *trace)
{
    uint64_t movers = pieces_allowed(state);
    struct moves moves;
    find_moves(&moves, state, movers);
    if (!moves_any(&moves) && !(king_captors(state) & movers)) turn_pass(state, CAUSE_NO_MOVE_OF_KIND, trace);
}

static void list_steps(const struct game_state *state, struct step_sink *sink)
{
    const struct position *position = &state->position;
    uint64_t movers = pieces_allowed(state);
    for (uint64_t captors = king_captors(state) & movers; captors;) {
        int from = squares_pop(&captors);
        sink_add_moves(sink, from, position_pieces(position, colour_other(game_colour(state)), KING),
                       squares_have(position->kinds[PAWN], from));
    }
    struct moves moves;
    find_moves(&moves, state, movers);
    moves_list(&moves, sink);
}

static enum refusal_reason judge_dice(const struct game_state *state, struct step move,
                                      struct refusal *refusal)
{
    const struct position *position = &state->position;
    bool castles = position_is_castling(position, move);
    if (pieces_allowed(state) & (square_bit(move.from) | (castles ? position->kinds[ROOK] : 0)))
        return REFUSED_NOTHING;
    refusal->needed = face_of(state, position_kind_at(position, move.from));
    if (!castles) return REFUSED_DICE;
    refusal->second_needed = face_of(state, ROOK);
    return REFUSED_CASTLING_DICE;
}

static enum refusal_reason judge_step(const struct game_state *state, struct step step,
                                      struct refusal *refusal)
{
    const struct position *position = &state->position;
    enum refusal_reason reason = judge_mover(position, game_colour(state), step);
    if (reason) return reason;
    reason = judge_way(position, step, refusal);
    bool takes_king = reason == REFUSED_KING_CAPTURE && dice_rules_of(state)->check_may_stand;
    if (!reason || takes_king) reason = judge_dice(state, step, refusal);
    if (!reason && !takes_king) reason = judge_safety(position, step, refusal);
    return reason ? reason : judge_promotion(position, step, refusal);
}

static void make_step(struct game_state *state, struct step step, const struct trace *trace)
{
    bool takes_king = squares_have(state->position.kinds[KING], step.to);
    chess_make_final_move(state, step, trace);
    if (takes_king)
        game_end(state, game_player(state), ENDING_KING_CAPTURED, trace);
    else
        turn_end(state, TURN_PLAYED, trace);
}

static void give_orders(const struct game_state *state, struct orders *orders)
{
    orders->cause = why_any_piece_may_move(state);
    orders->type = orders->cause ? ORDER_MOVE : ORDER_MOVE_KINDS;
    orders->letters[0] = kind_letter(kind_rolled(state, 0));
    if (state->dice[0] != state->dice[1]) orders->letters[1] = kind_letter(kind_rolled(state, 1));
}

const struct variant_rules rules_dice = {
    .begin_turn = begin_turn,
    .is_dead = chess_lacks_material,
    .take_roll = take_roll,
    .list_steps = list_steps,
    .judge_step = judge_step,
    .make_step = make_step,
    .give_orders = give_orders,
    .cannot_win = chess_cannot_mate,
};

const struct variant_rules rules_dice_classic = {
    .begin_turn = begin_turn,
    .is_dead = chess_has_only_kings,
    .take_roll = take_roll,
    .list_steps = list_steps,
    .judge_step = judge_step,
    .make_step = make_step,
    .give_orders = give_orders,
    .cannot_win = chess_is_bare,
};
