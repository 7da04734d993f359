/* Where each piece can go, what it can shoot, and so which steps are legal. */
#include "rules/games/evolved_board.h"

/* Where the open routes from `from` end. Only those longer than `longer_than` are shut by obstacles. */
static uint64_t route_ends(const struct route_list *list, enum colour colour, int from, uint64_t obstacles,
                           int longer_than)
{
    from = square_facing(colour, from);
    obstacles = squares_facing(colour, obstacles);
    uint64_t ends = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct route *route = &list->routes[i];
        /* No branches here: which routes are open is too irregular to predict. */
        uint64_t open = (uint64_t)((route_between(route, from) & obstacles) == 0) |
                        (uint64_t)(route->length <= longer_than);
        ends |= (route->origins >> from & open) << route_end(route, from);
    }
    return squares_facing(colour, ends);
}

/* Where one ability's routes bring the piece, whoever stands there, unless it is a Leader out of its reach.
 */
static uint64_t ability_ends(const struct game_state *state, int from, const struct army_kind *kind,
                             enum route_use use)
{
    const struct route_list *list = &kind->routes[use];
    if (list->count == 0) return 0;
    enum colour colour = piece_colour(state->evolved.pieces[from]);
    uint64_t ends = route_ends(list, colour, from, evolved_obstacles(state, colour, kind->leap), 0);
    uint64_t enemies = state->position.colours[colour_other(colour)];
    uint64_t leader = enemies & state->evolved.leaders;
    if (kind->leap == LEAP_ALL && (ends & leader))
        ends &= ~leader | route_ends(list, colour, from, enemies, LONGEST_LEAP_AT_LEADER);
    return ends;
}

static uint64_t capturable_by(const struct game_state *state, enum colour colour)
{
    return state->position.colours[colour_other(colour)] & ~state->evolved.defensive;
}

/* The empty squares that a piece can move to, and the enemies that it can land on. */
static uint64_t landings(const struct game_state *state, int from, bool in_danger)
{
    const struct army_kind *kind = evolved_kind_at(state, from);
    uint64_t moves = ability_ends(state, from, kind, ROUTES_MOVE);
    if (squares_have(state->evolved.haste, from)) moves |= ability_ends(state, from, kind, ROUTES_HASTE);
    if (in_danger) moves |= ability_ends(state, from, kind, ROUTES_COWARDICE);
    uint64_t captures = ability_ends(state, from, kind, ROUTES_TAKE);
    if (army_kind_captures_when_moving(kind)) captures |= moves;
    enum colour colour = piece_colour(state->evolved.pieces[from]);
    return (moves & ~position_occupied(&state->position)) | (captures & capturable_by(state, colour));
}

/* The enemies that a piece can shoot once it has gone from `from` to `to`. */
static uint64_t shots(const struct game_state *state, const struct army_kind *kind, int from, int to)
{
    uint64_t occupied = position_occupied(&state->position);
    if (kind->routes[ROUTES_RANGED].count == 0 || squares_have(occupied, to)) return 0;
    enum colour colour = piece_colour(state->evolved.pieces[from]);
    uint64_t ends = route_ends(&kind->routes[ROUTES_RANGED], colour, to, occupied & ~square_bit(from), 0);
    return ends & capturable_by(state, colour) & ~state->evolved.leaders;
}

uint64_t evolved_in_danger(const struct game_state *state, enum colour colour)
{
    uint64_t reached = 0;
    for (uint64_t enemies = state->position.colours[colour_other(colour)]; enemies;) {
        int from = squares_pop(&enemies);
        const struct army_kind *kind = evolved_kind_at(state, from);
        uint64_t targets = landings(state, from, false);
        reached |= targets;
        while (targets && kind->routes[ROUTES_RANGED].count > 0)
            reached |= shots(state, kind, from, squares_pop(&targets));
    }
    return reached & state->position.colours[colour];
}

/* Like evolved_in_danger, but skips the work for an army without Cowardice. */
static uint64_t cowards_in_danger(const struct game_state *state, enum colour colour)
{
    return state->armies[colour]->has_cowardice ? evolved_in_danger(state, colour) : 0;
}

uint64_t evolved_leader_attackers(const struct game_state *state, enum colour colour)
{
    uint64_t leader = state->evolved.leaders & state->position.colours[colour_other(colour)];
    uint64_t attackers = 0;
    for (uint64_t pieces = state->position.colours[colour]; pieces;) {
        int from = squares_pop(&pieces);
        /* Finding out what is in danger costs the most, so it comes last. */
        if ((landings(state, from, true) & leader) &&
            ((landings(state, from, false) & leader) || squares_have(evolved_in_danger(state, colour), from)))
            attackers |= square_bit(from);
    }
    return attackers;
}

bool evolved_has_step(const struct game_state *state)
{
    enum colour colour = game_colour(state);
    for (uint64_t pieces = state->position.colours[colour]; pieces;)
        if (landings(state, squares_pop(&pieces), false)) return true;
    for (uint64_t cowards = cowards_in_danger(state, colour); cowards;)
        if (landings(state, squares_pop(&cowards), true)) return true;
    return false;
}

bool evolved_may_become(const struct game_state *state, int rookie_square, const struct army_kind *kind)
{
    if (kind->leader) return false;
    return !kind->defensive || squares_have(state->evolved.defensive, rookie_square) ||
           evolved_defensive_count(state, game_colour(state)) < ARMY_MAX_DEFENSIVE;
}

static void add_with_shots(struct step_sink *sink, struct step step, uint64_t victims)
{
    sink_add(sink, step);
    while (victims) {
        step.shot = (uint8_t)squares_pop(&victims);
        sink_add(sink, step);
    }
}

static void add_promotions(const struct game_state *state, struct step_sink *sink, int from, int to,
                           uint64_t victims)
{
    const struct army *army = state->armies[game_colour(state)];
    for (size_t i = 0; i < army->kind_count; i++)
        if (evolved_may_become(state, from, &army->kinds[i]))
            add_with_shots(sink, step_move(from, to, army->kinds[i].letter), victims);
}

void evolved_list_steps(const struct game_state *state, struct step_sink *sink)
{
    enum colour colour = game_colour(state);
    uint64_t in_danger = cowards_in_danger(state, colour);
    for (uint64_t pieces = state->position.colours[colour]; pieces;) {
        int from = squares_pop(&pieces);
        const struct army_kind *kind = evolved_kind_at(state, from);
        for (uint64_t targets = landings(state, from, squares_have(in_danger, from)); targets;) {
            int to = squares_pop(&targets);
            uint64_t victims = shots(state, kind, from, to);
            if (kind->rookie && is_far_rank(colour, to))
                add_promotions(state, sink, from, to, victims);
            else
                add_with_shots(sink, step_move(from, to, '\0'), victims);
        }
    }
}
