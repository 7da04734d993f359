/*
 * Extreme Chess: the lower die says how many pieces move, and the higher how many squares they travel in all.
 */
#include "rules/games/chess.h"
#include "rules/games/extreme_search.h"
#include "rules/judge.h"

enum { KNIGHT_FACE = 3 };

static int lower_die(const struct game_state *state)
{
    return state->dice[0] < state->dice[1] ? state->dice[0] : state->dice[1];
}

static int higher_die(const struct game_state *state)
{
    return state->dice[0] + state->dice[1] - lower_die(state);
}

static bool is_double(const struct game_state *state)
{
    return state->dice[0] == state->dice[1];
}

static bool knights_may_move(const struct game_state *state)
{
    return state->dice[0] == KNIGHT_FACE || state->dice[1] == KNIGHT_FACE;
}

static uint64_t movers_of(const struct game_state *state)
{
    uint64_t movers = state->position.colours[game_colour(state)] & ~state->moved;
    return knights_may_move(state) ? movers : movers & ~state->position.kinds[KNIGHT];
}

static struct turn_remainder errand_of(const struct game_state *state)
{
    const struct extreme_state *turn = &state->extreme;
    return (struct turn_remainder){
        .movers = movers_of(state),
        .pieces = turn->pieces - turn->pieces_moved,
        .totals = counts_subtract(1U << turn->squares, turn->totals),
    };
}

/* Apart from its caller, which would otherwise probe this large frame at every turn. */
__attribute__((noinline)) static bool some_path_is_open(const struct position *position)
{
    struct search search;
    search_begin(&search);
    struct turn_remainder remainder = {position->colours[position->to_move], 1, counts_up_to(LONGEST_TRAVEL)};
    return search_can_finish(&search, position, remainder);
}

/* Out of check, any FIDE move shows that some roll gives a step. Only without one are turning paths tried. */
static bool some_roll_gives_a_step(const struct game_state *state)
{
    return position_has_move(&state->position, game_colour(state)) || some_path_is_open(&state->position);
}

static void begin_turn(struct game_state *state, const struct trace *trace)
{
    state->extreme = (struct extreme_state){0};
    if (!position_checkers(&state->position, game_colour(state)) && !some_roll_gives_a_step(state))
        game_end(state, 0, ENDING_STALEMATE, trace);
}

/*
 * As much of the roll as the board can take: the most pieces, and then the most squares. No pieces if none.
 */
static struct extreme_state find_goal(const struct game_state *state)
{
    struct search search;
    search_begin(&search);
    for (int pieces = lower_die(state); pieces > 0; pieces--) {
        for (int squares = is_double(state) ? pieces : higher_die(state); squares >= pieces; squares--) {
            struct turn_remainder remainder = {movers_of(state), pieces, 1U << squares};
            if (search_can_finish(&search, &state->position, remainder))
                return (struct extreme_state){
                    .pieces = (uint8_t)pieces, .squares = (uint8_t)squares, .totals = 1};
        }
    }
    return (struct extreme_state){0};
}

static void take_roll(struct game_state *state, const struct trace *trace)
{
    state->extreme = find_goal(state);
    if (state->extreme.pieces) return;
    if (position_checkers(&state->position, game_colour(state)))
        game_end(state, game_opponent(state), ENDING_CHECKMATE, trace);
    else
        turn_pass(state, CAUSE_NO_STEP, trace);
}

static void list_steps(const struct game_state *state, struct step_sink *sink)
{
    struct search search;
    search_begin(&search);
    search_list_steps(&search, &state->position, errand_of(state), sink);
}

/* The ways in which a move can be counted, none of them above `longest` unless it castles. */
static unsigned counts_of(const struct position *position, struct step move, int longest)
{
    if (position_is_castling(position, move)) return 1U << castling_count(move);
    struct terrain terrain = terrain_of(position);
    struct travels travels;
    travels_find(&travels, &terrain, position_kind_at(position, move.from), move.from, longest);
    return travels_counts(&travels, square_bit(move.to));
}

static int distance_of(const struct position *position, struct step move)
{
    struct terrain terrain = terrain_of(position);
    return travels_distance(&terrain, position_kind_at(position, move.from), move.from, move.to);
}

static enum refusal_reason judge_path(const struct position *position, struct step move,
                                      struct refusal *refusal)
{
    enum kind kind = position_kind_at(position, move.from);
    if (kind != BISHOP && kind != QUEEN) return judge_way(position, move, refusal);
    bool changes_colour = squares_have(DARK_SQUARES, move.from) != squares_have(DARK_SQUARES, move.to);
    if (move.from == move.to || (kind == BISHOP && changes_colour)) return REFUSED_CANNOT_MOVE_SO;
    return distance_of(position, move) ? judge_landing(position, move, refusal) : REFUSED_BLOCKED;
}

static enum refusal_reason judge_choice(const struct game_state *state, struct step move,
                                        struct refusal *refusal)
{
    if (squares_have(movers_of(state), move.from)) return REFUSED_NOTHING;
    if (squares_have(state->moved, move.from)) return REFUSED_ALREADY_MOVED;
    refusal->needed = KNIGHT_FACE;
    return REFUSED_DICE;
}

static enum refusal_reason judge_castling_cost(struct turn_remainder remainder, struct step move,
                                               struct refusal *refusal)
{
    unsigned rests = remainder.totals >> castling_count(move);
    refusal->needed = castling_count(move);
    refusal->squares_left = counts_most(remainder.totals);
    bool fits = remainder.pieces == 2 ? rests & 1 : remainder.pieces > 2 && rests >> (remainder.pieces - 2);
    return fits ? REFUSED_NOTHING : REFUSED_CASTLING_COST;
}

/* Whether the squares of this move fit the roll, leaving aside what the other pieces can do. */
static enum refusal_reason judge_cost(const struct position *position, struct turn_remainder remainder,
                                      struct step move, unsigned counts, struct refusal *refusal)
{
    refusal->pieces_left = remainder.pieces;
    if (position_is_castling(position, move)) return judge_castling_cost(remainder, move, refusal);
    if (!counts) {
        refusal->needed = distance_of(position, move);
        refusal->squares_left = errand_longest(remainder);
        return REFUSED_TOO_FAR;
    }
    if (remainder.pieces > 1 || (counts & remainder.totals)) return REFUSED_NOTHING;
    refusal->needed = counts_most(counts);
    refusal->squares_left = counts_least(remainder.totals >> refusal->needed << refusal->needed);
    return REFUSED_TOO_SHORT;
}

static enum refusal_reason judge_travel(const struct game_state *state, struct step move,
                                        struct refusal *refusal)
{
    const struct position *position = &state->position;
    struct turn_remainder remainder = errand_of(state);
    unsigned counts = counts_of(position, move, errand_longest(remainder));
    enum refusal_reason reason = judge_cost(position, remainder, move, counts, refusal);
    if (reason) return reason;

    struct search search;
    search_begin(&search);
    if (search_can_finish_after(&search, position, remainder, step_move(move.from, move.to, '\0'), counts))
        return REFUSED_NOTHING;
    refusal->pieces_left = remainder.pieces - (position_is_castling(position, move) ? 2 : 1);
    refusal->squares_left = counts_most(remainder.totals) - counts_least(counts);
    return REFUSED_DEAD_END;
}

static enum refusal_reason judge_step(const struct game_state *state, struct step step,
                                      struct refusal *refusal)
{
    const struct position *position = &state->position;
    enum refusal_reason reason = judge_mover(position, game_colour(state), step);
    if (!reason) reason = judge_path(position, step, refusal);
    if (!reason) reason = judge_choice(state, step, refusal);
    if (!reason) reason = judge_safety(position, step, refusal);
    if (!reason) reason = judge_travel(state, step, refusal);
    return reason ? reason : judge_promotion(position, step, refusal);
}

static void make_step(struct game_state *state, struct step step, const struct trace *trace)
{
    struct extreme_state *turn = &state->extreme;
    int pieces_moved = turn->pieces_moved + (position_is_castling(&state->position, step) ? 2 : 1);
    if (pieces_moved >= turn->pieces) {
        chess_make_final_move(state, step, trace);
        turn_end(state, TURN_PLAYED, trace);
        return;
    }
    unsigned counts = counts_of(&state->position, step, errand_longest(errand_of(state)));
    unsigned affordable = counts_up_to(turn->squares - (turn->pieces - pieces_moved));
    turn->totals = (uint8_t)(counts_add(turn->totals, counts) & affordable);
    turn->pieces_moved = (uint8_t)pieces_moved;
    chess_make_final_move(state, step, trace);
}

/* Those of the remaining totals that the other pieces can really travel. */
static unsigned usable_totals(const struct game_state *state)
{
    struct turn_remainder remainder = errand_of(state);
    struct search search;
    search_begin(&search);
    unsigned usable = remainder.totals;
    for (unsigned rest = usable; rest && (usable & (usable - 1)); rest &= rest - 1) {
        remainder.totals = 1U << counts_least(rest);
        if (!search_can_finish(&search, &state->position, remainder)) usable &= ~remainder.totals;
    }
    return usable;
}

static void give_orders(const struct game_state *state, struct orders *orders)
{
    const struct extreme_state *turn = &state->extreme;
    unsigned totals = usable_totals(state);
    orders->type = ORDER_TRAVEL;
    orders->pieces = turn->pieces;
    orders->squares = turn->squares;
    orders->pieces_rolled = lower_die(state);
    orders->squares_rolled = higher_die(state);
    orders->cut_short = turn->pieces < lower_die(state) || turn->squares < higher_die(state);
    orders->one_square_each = is_double(state);
    orders->knights_may_move = knights_may_move(state);
    orders->pieces_left = turn->pieces - turn->pieces_moved;
    orders->squares_left_min = counts_least(totals);
    orders->squares_left_max = counts_most(totals);
}

enum { SAVED_LENGTH = 4 };

static size_t save(const struct game_state *state, uint8_t bytes[VARIANT_SAVE_MAX])
{
    bytes[0] = state->extreme.pieces;
    bytes[1] = state->extreme.squares;
    bytes[2] = state->extreme.pieces_moved;
    bytes[3] = state->extreme.totals;
    return SAVED_LENGTH;
}

static bool load(struct game_state *state, const uint8_t *bytes, size_t length)
{
    if (length != SAVED_LENGTH) return false;
    struct extreme_state turn = {bytes[0], bytes[1], bytes[2], bytes[3]};
    state->extreme = turn;
    if (state->needs != NEEDS_STEP) return true;
    return turn.pieces_moved < turn.pieces && turn.pieces <= lower_die(state) &&
           turn.squares <= higher_die(state) && turn.totals &&
           counts_most(turn.totals) + turn.pieces - turn.pieces_moved <= turn.squares;
}

static const struct variant_rules rules = {
    .begin_turn = begin_turn,
    .is_dead = chess_lacks_material,
    .take_roll = take_roll,
    .list_steps = list_steps,
    .judge_step = judge_step,
    .make_step = make_step,
    .give_orders = give_orders,
    .cannot_win = chess_is_bare,
    .save = save,
    .load = load,
};

const struct variant variant_extreme = {
    .name = "extreme",
    .title = "Extreme Chess",
    .dice = 2,
    .allows_draws = true,
    .takes_fen = true,
    .has_check = true,
    .several_steps = true,
    .evaluation = &evaluation_extreme,
    .rules = &rules,
};
