/* Looks for a forced capture of the Leader in the first two moves, before anybody agrees to the game. */
#include "rules/games/evolved_board.h"

enum {
    MOVES_SEARCHED = 2,
    STEPS_SEARCHED = 4096, /* in one position */
    ROUTE_BUDGET = 16000000,
    GLANCE_BUDGET = 400000,
    SQUARES_TO_SHOOT_FROM = 32,
};

struct search {
    long routes_left;
    long listing_cost, attack_cost; /* the most routes that each can have to try */
    bool gave_up;
};

static void estimate_costs(struct search *search, const struct army *army)
{
    for (size_t i = 0; i < army->kind_count; i++) {
        const struct army_kind *kind = &army->kinds[i];
        long moves = 1;
        for (enum route_use use = ROUTES_MOVE; use <= ROUTES_TAKE; use++)
            moves += (long)kind->routes[use].count;
        long shots = (long)kind->routes[ROUTES_RANGED].count *
                     (moves < SQUARES_TO_SHOOT_FROM ? moves : SQUARES_TO_SHOOT_FROM);
        search->attack_cost += kind->placed * moves;
        search->listing_cost += kind->placed * (moves + shots);
    }
}

static bool afford(struct search *search, long cost)
{
    search->routes_left -= cost;
    if (search->routes_left < 0) search->gave_up = true;
    return !search->gave_up;
}

/* Returns 0 once the search has given up. */
static size_t list_steps(struct search *search, const struct game_state *state, struct step *steps)
{
    struct step_sink sink = {.steps = steps, .capacity = STEPS_SEARCHED};
    if (afford(search, search->listing_cost)) evolved_list_steps(state, &sink);
    if (sink.count > sink.capacity) search->gave_up = true;
    return search->gave_up ? 0 : sink.count;
}

static struct game_state after(const struct game_state *state, struct step step)
{
    struct game_state next = *state;
    evolved_move_pieces(&next, step);
    next.position.to_move = (uint8_t)colour_other(game_colour(state));
    return next;
}

static bool find_capture(const struct game_state *state, struct step *capture)
{
    enum colour colour = game_colour(state);
    uint64_t attackers = evolved_leader_attackers(state, colour);
    if (!attackers) return false;
    uint64_t leader = state->evolved.leaders & state->position.colours[colour_other(colour)];
    *capture = step_move(squares_first(attackers), squares_first(leader), '\0');
    return true;
}

static bool is_lost(struct search *search, const struct game_state *state, int moves);

/* Whether the player to act can force the capture with at most `moves` moves, and with which first. */
static bool is_won(struct search *search, const struct game_state *state, int moves, struct step *first)
{
    if (!afford(search, search->attack_cost)) return false;
    if (find_capture(state, first)) return true;
    if (moves == 1) return false;
    struct step steps[STEPS_SEARCHED];
    size_t count = list_steps(search, state, steps);
    for (size_t i = 0; i < count && !search->gave_up; i++) {
        struct game_state next = after(state, steps[i]);
        *first = steps[i];
        if (is_lost(search, &next, moves - 1)) return true;
    }
    return false;
}

/* Whether every step of the player to act lets the other force the capture. Stalemate is no loss. */
static bool is_lost(struct search *search, const struct game_state *state, int moves)
{
    struct step steps[STEPS_SEARCHED], unused;
    if (find_capture(state, &unused)) return false;
    size_t count = list_steps(search, state, steps);
    for (size_t i = 0; i < count; i++) {
        struct game_state next = after(state, steps[i]);
        if (!is_won(search, &next, moves, &unused)) return false;
    }
    return count > 0;
}

struct quick_win evolved_find_quick_win(const struct army *white, const struct army *black, bool is_glance)
{
    struct game_state state = {.armies = {white, black}};
    evolved_set_up(&state);
    struct search search = {.routes_left = is_glance ? GLANCE_BUDGET : ROUTE_BUDGET};
    estimate_costs(&search, white);
    estimate_costs(&search, black);
    /* At worst, a coward's attack on the Leader depends on every step of the other side. */
    if (is_glance && (white->has_cowardice || black->has_cowardice))
        search.attack_cost += search.listing_cost;
    for (int moves = 1; moves <= MOVES_SEARCHED; moves++) {
        struct step opening;
        if (is_won(&search, &state, moves, &opening))
            return (struct quick_win){QUICK_WIN_FORCED, WHITE, moves, opening};
        if (is_lost(&search, &state, moves))
            return (struct quick_win){.verdict = QUICK_WIN_FORCED, .winner = BLACK, .moves = moves};
    }
    return (struct quick_win){.verdict = search.gave_up ? QUICK_WIN_UNKNOWN : QUICK_WIN_NONE};
}
