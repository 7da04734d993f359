/* Judges one step route by route, to name the rule that it breaks. */
#include "rules/games/evolved_board.h"

static enum refusal_reason because_of(const struct game_state *state, int square, enum refusal_reason reason,
                                      struct refusal *refusal)
{
    refusal->other = state->evolved.pieces[square];
    refusal->other_square = (uint8_t)square;
    return reason;
}

/* Whether the route leads from one square to the other; if so, `between` is what it passes over. */
static bool route_joins(const struct route *route, enum colour colour, int from, int to, uint64_t *between)
{
    from = square_facing(colour, from);
    *between = squares_facing(colour, route_between(route, from));
    return squares_have(route->origins, from) && route_end(route, from) == square_facing(colour, to);
}

/* The first of `obstacles` that a piece would meet on a straight way; on a winding one, any of them. */
static int nearest(uint64_t obstacles, int from, int to)
{
    return from < to ? squares_first(obstacles) : 63 - __builtin_clzll(obstacles);
}

/* Judges the way alone, for the routes of one ability. */
static enum refusal_reason judge_way(const struct game_state *state, struct step step, enum route_use use,
                                     struct refusal *refusal)
{
    const struct army_kind *kind = evolved_kind_at(state, step.from);
    enum colour colour = game_colour(state);
    uint64_t enemies = state->position.colours[colour_other(colour)];
    bool at_leader = squares_have(state->evolved.leaders & enemies, step.to);
    enum refusal_reason reason = REFUSED_CANNOT_MOVE_SO;
    struct route_list list = routes_toward(&kind->routes[use], colour, step.from, step.to);
    for (size_t i = 0; i < list.count; i++) {
        const struct route *route = &list.routes[i];
        uint64_t between;
        if (!route_joins(route, colour, step.from, step.to, &between)) continue;
        uint64_t obstacles = between & evolved_obstacles(state, colour, kind->leap);
        if (obstacles)
            reason = because_of(state, nearest(obstacles, step.from, step.to), REFUSED_BLOCKED, refusal);
        else if (at_leader && route->length > LONGEST_LEAP_AT_LEADER && (between & enemies))
            reason = because_of(state, step.to, REFUSED_LEAP_AT_LEADER, refusal);
        else
            return REFUSED_NOTHING;
    }
    return reason;
}

/* Judges whether the piece may use that ability for this step at all. */
static enum refusal_reason judge_ability(const struct game_state *state, struct step step, enum route_use use)
{
    bool captures = state->evolved.pieces[step.to] != '\0';
    if (use == ROUTES_TAKE) return captures ? REFUSED_NOTHING : REFUSED_ONLY_CAPTURES;
    if (captures && !army_kind_captures_when_moving(evolved_kind_at(state, step.from)))
        return REFUSED_CANNOT_CAPTURE;
    if (use == ROUTES_HASTE && !squares_have(state->evolved.haste, step.from)) return REFUSED_HASTE_SPENT;
    if (use == ROUTES_COWARDICE && !evolved_in_danger(state, game_colour(state), square_bit(step.from)))
        return REFUSED_NOT_IN_DANGER;
    return REFUSED_NOTHING;
}

/* Judges the piece on the target square, which is the same whatever the route. */
static enum refusal_reason judge_target(const struct game_state *state, struct step step,
                                        struct refusal *refusal)
{
    if (!state->evolved.pieces[step.to]) return REFUSED_NOTHING;
    if (squares_have(state->position.colours[game_colour(state)], step.to))
        return because_of(state, step.to, REFUSED_OWN_PIECE_THERE, refusal);
    if (squares_have(state->evolved.defensive, step.from))
        return because_of(state, step.to, REFUSED_DEFENSIVE_MOVER, refusal);
    if (squares_have(state->evolved.defensive, step.to))
        return because_of(state, step.to, REFUSED_DEFENSIVE_VICTIM, refusal);
    return REFUSED_NOTHING;
}

static enum refusal_reason judge_landing(const struct game_state *state, struct step step,
                                         struct refusal *refusal)
{
    enum refusal_reason reason = REFUSED_CANNOT_MOVE_SO;
    for (enum route_use use = ROUTES_MOVE; use <= ROUTES_TAKE; use++) {
        struct refusal details = *refusal;
        enum refusal_reason way = judge_way(state, step, use, &details);
        if (way == REFUSED_CANNOT_MOVE_SO) continue;
        enum refusal_reason target = judge_target(state, step, refusal);
        if (target != REFUSED_NOTHING) return target;
        enum refusal_reason ability = judge_ability(state, step, use);
        if (ability == REFUSED_NOTHING && way == REFUSED_NOTHING) return REFUSED_NOTHING;
        /* An ability that the piece may use now is likelier to be the one that the player meant. */
        if (ability == REFUSED_NOTHING) {
            reason = way;
            *refusal = details;
        } else if (reason == REFUSED_CANNOT_MOVE_SO) {
            reason = ability;
        }
    }
    return reason;
}

static enum refusal_reason judge_line_of_fire(const struct game_state *state, struct step step,
                                              struct refusal *refusal)
{
    const struct route_list *list = &evolved_kind_at(state, step.from)->routes[ROUTES_RANGED];
    uint64_t occupied = position_occupied(&state->position) & ~square_bit(step.from);
    int obstacle = NO_SQUARE;
    for (size_t i = 0; i < list->count; i++) {
        uint64_t between;
        if (!route_joins(&list->routes[i], game_colour(state), step.to, step.shot, &between)) continue;
        if (!(between & occupied)) return REFUSED_NOTHING;
        obstacle = nearest(between & occupied, step.to, step.shot);
    }
    if (obstacle == NO_SQUARE) return because_of(state, step.shot, REFUSED_SHOT_OUT_OF_RANGE, refusal);
    return because_of(state, obstacle, REFUSED_SHOT_BLOCKED, refusal);
}

static enum refusal_reason judge_shot(const struct game_state *state, struct step step,
                                      struct refusal *refusal)
{
    if (step.shot == NO_SQUARE) return REFUSED_NOTHING;
    if (evolved_kind_at(state, step.from)->routes[ROUTES_RANGED].count == 0) return REFUSED_NO_RANGED_TAKE;
    if (state->evolved.pieces[step.to]) return REFUSED_SHOT_AFTER_CAPTURE;
    if (!squares_have(state->position.colours[colour_other(game_colour(state))], step.shot))
        return because_of(state, step.shot, REFUSED_SHOT_NO_ENEMY, refusal);
    if (squares_have(state->evolved.leaders, step.shot))
        return because_of(state, step.shot, REFUSED_SHOT_AT_LEADER, refusal);
    if (squares_have(state->evolved.defensive, step.shot))
        return because_of(state, step.shot, REFUSED_DEFENSIVE_VICTIM, refusal);
    return judge_line_of_fire(state, step, refusal);
}

static enum refusal_reason judge_promotion(const struct game_state *state, struct step step,
                                           struct refusal *refusal)
{
    enum colour colour = game_colour(state);
    if (!evolved_kind_at(state, step.from)->rookie || !is_far_rank(colour, step.to))
        return step.letter ? REFUSED_NOT_A_PROMOTION : REFUSED_NOTHING;
    if (!step.letter) return REFUSED_PROMOTION_MISSING;
    const struct army_kind *kind = evolved_kind_of(state, piece_of(colour, step.letter));
    if (kind && kind->letter == step.letter && evolved_may_become(state, step.from, kind))
        return REFUSED_NOTHING;
    refusal->other = piece_of(colour, step.letter);
    return kind && kind->defensive ? REFUSED_TOO_MANY_DEFENSIVE : REFUSED_PROMOTION_INVALID;
}

enum refusal_reason evolved_judge_step(const struct game_state *state, struct step step,
                                       struct refusal *refusal)
{
    if (step.type != STEP_MOVE) return REFUSED_WRONG_STEP_TYPE;
    if (!state->evolved.pieces[step.from]) return REFUSED_NO_PIECE;
    if (!squares_have(state->position.colours[game_colour(state)], step.from)) return REFUSED_NOT_YOURS;
    enum refusal_reason reason = judge_landing(state, step, refusal);
    if (reason == REFUSED_NOTHING) reason = judge_shot(state, step, refusal);
    if (reason == REFUSED_NOTHING) reason = judge_promotion(state, step, refusal);
    return reason;
}
