/*
 * Extreme Chess: the lower die says how many pieces move, and the higher how many squares they travel in all.
 *
 * A turn must reach the most that any turn can. From edition 2, one in which the king steps need only reach
 * the most that such turns can. So a turn may have two goals, until the king steps or the turn ends.
 */
#include <string.h>

#include "rules/games/chess.h"
#include "rules/games/extreme_search.h"
#include "rules/legality.h"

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

/* What is left to do for one of the turn's goals. It has no totals if the steps so far have overshot. */
static struct turn_remainder remainder_of(const struct game_state *state, bool with_king)
{
    const struct extreme_state *turn = &state->extreme;
    struct extreme_goal goal = with_king ? turn->king_goal : turn->goal;
    int pieces = goal.pieces - turn->pieces_moved;
    if (pieces <= 0) return (struct turn_remainder){0};
    return (struct turn_remainder){
        .movers = movers_of(state),
        .pieces = pieces,
        .totals = counts_subtract(1U << goal.squares, turn->totals) & ~0U << pieces,
        .needs_king = with_king,
    };
}

static bool some_path_is_open(const struct position *position)
{
    struct turn_search search = {0};
    struct turn_remainder remainder = {position->colours[position->to_move], 1, counts_up_to(LONGEST_TRAVEL),
                                       false};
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
static struct extreme_goal find_goal(struct turn_search *search, const struct game_state *state,
                                     bool with_king)
{
    for (int pieces = lower_die(state); pieces > 0; pieces--) {
        for (int squares = is_double(state) ? pieces : higher_die(state); squares >= pieces; squares--) {
            struct turn_remainder remainder = {movers_of(state), pieces, 1U << squares, with_king};
            if (search_can_finish(search, &state->position, remainder))
                return (struct extreme_goal){(uint8_t)pieces, (uint8_t)squares};
        }
    }
    return (struct extreme_goal){0};
}

static void take_roll(struct game_state *state, const struct trace *trace)
{
    struct turn_search search = {0};
    struct extreme_goal goal = find_goal(&search, state, false);
    if (!goal.pieces) {
        if (position_checkers(&state->position, game_colour(state)))
            game_end(state, game_opponent(state), ENDING_CHECKMATE, trace);
        else
            turn_pass(state, CAUSE_NO_STEP, trace);
        return;
    }
    state->extreme = (struct extreme_state){.goal = goal, .totals = 1};
    if (state->edition < EDITION_EXTREME_KING) return;
    struct extreme_goal king_goal = find_goal(&search, state, true);
    if (king_goal.pieces != goal.pieces || king_goal.squares != goal.squares)
        state->extreme.king_goal = king_goal;
}

static void list_steps(const struct game_state *state, struct step_sink *sink)
{
    const struct position *position = &state->position;
    struct turn_remainder usual = remainder_of(state, false), with_king = remainder_of(state, true);
    struct turn_search search = {0};
    for (uint64_t rest = movers_of(state); rest;) {
        int from = squares_pop(&rest);
        uint64_t targets = usual.totals ? search_targets(&search, position, usual, from) : 0;
        if (with_king.totals) targets |= search_targets(&search, position, with_king, from);
        sink_add_moves(sink, from, targets, squares_have(position->kinds[PAWN], from));
    }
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
        refusal->squares_left = remainder_longest(remainder);
        return REFUSED_TOO_FAR;
    }
    if (remainder.pieces > 1 || (counts & remainder.totals)) return REFUSED_NOTHING;
    refusal->needed = counts_most(counts);
    refusal->squares_left = counts_least(remainder.totals >> refusal->needed << refusal->needed);
    return REFUSED_TOO_SHORT;
}

static enum refusal_reason judge_for_goal(struct turn_search *search, const struct position *position,
                                          struct turn_remainder remainder, struct step move,
                                          struct refusal *refusal)
{
    bool castles = position_is_castling(position, move);
    bool is_last_but_not_king = remainder.pieces == 1 && !squares_have(position->kinds[KING], move.from);
    if (remainder.needs_king && is_last_but_not_king) return REFUSED_KING_MUST_STEP;
    unsigned counts = counts_of(position, move, remainder_longest(remainder));
    enum refusal_reason reason = judge_cost(position, remainder, move, counts, refusal);
    if (reason) return reason;

    if (search_can_finish_after(search, position, remainder, step_move(move.from, move.to, '\0'), counts))
        return REFUSED_NOTHING;
    refusal->pieces_left = remainder.pieces - (castles ? 2 : 1);
    refusal->squares_left = counts_most(remainder.totals) - counts_least(counts);
    return REFUSED_DEAD_END;
}

static bool is_king_step(const struct position *position, struct step move)
{
    return squares_have(position->kinds[KING], move.from) && !position_is_castling(position, move);
}

/* A step may serve either goal. If it serves neither, the refusal is for the one that it was meant for. */
static enum refusal_reason judge_travel(const struct game_state *state, struct step move,
                                        struct refusal *refusal)
{
    const struct position *position = &state->position;
    struct turn_remainder usual = remainder_of(state, false), with_king = remainder_of(state, true);
    struct turn_search search = {0};
    if (!search_can_finish(&search, position, with_king) && usual.totals)
        return judge_for_goal(&search, position, usual, move, refusal);
    if (is_king_step(position, move) || !search_can_finish(&search, position, usual))
        return judge_for_goal(&search, position, with_king, move, refusal);
    struct refusal unused;
    if (!judge_for_goal(&search, position, with_king, move, &unused)) return REFUSED_NOTHING;
    return judge_for_goal(&search, position, usual, move, refusal);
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
    const struct position *position = &state->position;
    struct extreme_state *turn = &state->extreme;
    if (squares_have(position->kinds[KING], step.from)) {
        if (turn->king_goal.pieces && is_king_step(position, step)) turn->goal = turn->king_goal;
        turn->king_goal = (struct extreme_goal){0};
    }
    turn->pieces_moved = (uint8_t)(turn->pieces_moved + (position_is_castling(position, step) ? 2 : 1));
    bool is_last = turn->pieces_moved >= turn->goal.pieces;
    struct rule_events *events = trace->events;
    unsigned counts = !is_last || events ? counts_of(position, step, higher_die(state)) : 0;
    if (!is_last)
        turn->totals = (uint8_t)(counts_add(turn->totals, counts) & counts_up_to(higher_die(state)));
    uint64_t open = ~position_occupied(position);
    size_t index = events ? events->count : 0;
    chess_make_final_move(state, step, trace);
    if (events && index < events->count) {
        struct rule_event *move = &events->items[index];
        move->number = (uint8_t)counts;
        move->second_number = is_last ? turn->goal.squares : 0;
        move->open = open;
    }
    if (is_last) turn_end(state, TURN_PLAYED, trace);
}

/* What is left for a goal, counting only totals that the pieces can really travel. No pieces if it is lost.
 */
static struct travel_left travel_left_of(struct turn_search *search, const struct game_state *state,
                                         bool with_king)
{
    struct turn_remainder remainder = remainder_of(state, with_king);
    unsigned usable = 0;
    for (unsigned rest = remainder.totals; rest; rest &= rest - 1) {
        remainder.totals = 1U << counts_least(rest);
        if (search_can_finish(search, &state->position, remainder)) usable |= remainder.totals;
    }
    if (!usable) return (struct travel_left){0};
    return (struct travel_left){remainder.pieces, counts_least(usable), counts_most(usable)};
}

static void give_orders(const struct game_state *state, struct orders *orders)
{
    struct turn_search search = {0};
    struct travel_left usual = travel_left_of(&search, state, false),
                       with_king = travel_left_of(&search, state, true);
    orders->king_must_step = !usual.pieces;
    if (usual.pieces) orders->with_king = with_king;
    struct travel_left left = usual.pieces ? usual : with_king;
    struct extreme_goal goal = usual.pieces ? state->extreme.goal : state->extreme.king_goal;
    orders->type = ORDER_TRAVEL;
    orders->pieces = goal.pieces;
    orders->squares = goal.squares;
    orders->pieces_rolled = lower_die(state);
    orders->squares_rolled = higher_die(state);
    orders->cut_short = goal.pieces < lower_die(state) || goal.squares < higher_die(state);
    orders->one_square_each = is_double(state);
    orders->knights_may_move = knights_may_move(state);
    orders->pieces_left = left.pieces;
    orders->squares_left_min = left.squares_min;
    orders->squares_left_max = left.squares_max;
}

/* The first edition has no king's goal, and saves without the last two bytes. */
static size_t saved_length(const struct game_state *state)
{
    return state->edition < EDITION_EXTREME_KING ? 4 : 6;
}

static size_t save(const struct game_state *state, uint8_t bytes[VARIANT_SAVE_MAX])
{
    const struct extreme_state *turn = &state->extreme;
    const uint8_t fields[] = {turn->goal.pieces, turn->goal.squares,     turn->pieces_moved,
                              turn->totals,      turn->king_goal.pieces, turn->king_goal.squares};
    memcpy(bytes, fields, sizeof fields);
    return saved_length(state);
}

static bool goal_fits_roll(const struct game_state *state, struct extreme_goal goal)
{
    return goal.pieces <= lower_die(state) && goal.squares <= higher_die(state);
}

static bool load(struct game_state *state, const uint8_t *bytes, size_t length)
{
    if (length != saved_length(state)) return false;
    struct extreme_state *turn = &state->extreme;
    *turn =
        (struct extreme_state){.goal = {bytes[0], bytes[1]}, .pieces_moved = bytes[2], .totals = bytes[3]};
    if (length > 4) turn->king_goal = (struct extreme_goal){bytes[4], bytes[5]};
    if (state->needs != NEEDS_STEP) return true;
    if (!goal_fits_roll(state, turn->goal) || !goal_fits_roll(state, turn->king_goal)) return false;
    return remainder_of(state, false).totals || remainder_of(state, true).totals;
}

const struct variant_rules rules_extreme = {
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
