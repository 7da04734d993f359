#include "daemon/miner/survey.h"

#include <math.h>

enum {
    MOST_SOLUTIONS = 3,
    LEAST_TURNS_PER_SOLUTION = 7,     /* so that a guess seldom works */
    LEAST_CHANCE = CERTAIN / 7,       /* that is worth playing for */
    LEAST_LEAD = CERTAIN / 20,        /* of the best chance over the next */
    LEAST_DANGER = CERTAIN * 11 / 36, /* one face of two dice */
};

struct survey {
    struct puzzle *puzzle;
    int64_t *nodes_left;
    int best, second_best;
    uint64_t solutions[MOST_SOLUTIONS + 1]; /* the positions that the best turns leave */
    size_t solution_count;
    int turns, best_turns, checks; /* the same steps in another order count again */
    struct game_state after_solution, after_mistake;
};

static bool gives_check(const struct game_state *after)
{
    return game_royal_attackers(after, game_colour(after)) != 0;
}

static void note_best(struct survey *survey, const struct turn_steps *turn, const struct game_state *after)
{
    if (survey->best_turns++ == 0 || turn->count < survey->puzzle->solution.count) {
        survey->puzzle->solution = *turn;
        survey->after_solution = *after;
    }
    uint64_t key = game_position_key(after);
    for (size_t i = 0; i < survey->solution_count; i++)
        if (survey->solutions[i] == key) return;
    if (survey->solution_count <= MOST_SOLUTIONS) survey->solutions[survey->solution_count++] = key;
}

/* -1 if judging it would take too long. */
static int merit_of(const struct puzzle *puzzle, const struct game_state *after, int low, int64_t *nodes_left)
{
    struct proof proof = puzzle_proof(puzzle, PUZZLE_TRY_NODES);
    int merit = puzzle_merit(puzzle, &proof, after, low, CERTAIN);
    *nodes_left -= PUZZLE_TRY_NODES - proof.nodes_left;
    return proof_gave_up(&proof) || *nodes_left < 0 ? -1 : merit;
}

static bool note_turn(void *context, const struct turn_steps *turn, const struct game_state *after)
{
    struct survey *survey = context;
    int of_no_interest = CERTAIN - 1;
    if (survey->puzzle->goal == GOAL_CHANCE)
        of_no_interest = (survey->best > LEAST_CHANCE ? survey->best : LEAST_CHANCE) - LEAST_LEAD;
    int merit = merit_of(survey->puzzle, after, of_no_interest, survey->nodes_left);
    if (merit < 0) return false;
    survey->turns++;
    survey->checks += gives_check(after);
    if (merit <= of_no_interest) {
        survey->after_mistake = *after;
        return true;
    }
    if (merit > survey->best) {
        survey->second_best = survey->best;
        survey->best = merit;
        survey->solution_count = 0;
        survey->best_turns = 0;
    }
    if (merit == survey->best)
        note_best(survey, turn, after);
    else if (merit > survey->second_best)
        survey->second_best = merit;
    return survey->best < CERTAIN || survey->solution_count <= MOST_SOLUTIONS;
}

/* Whether that player is sure to win within so many more turns. A search that gives up says `if_unknown`. */
static bool is_won(const struct game_state *state, int player, int turns, bool if_unknown,
                   int64_t *nodes_left)
{
    struct proof proof = {player, state->turns + turns, .nodes_left = *nodes_left};
    bool wins = proof_chance(&proof, state, CERTAIN - 1, CERTAIN) >= CERTAIN;
    *nodes_left = proof.nodes_left;
    return proof_gave_up(&proof) ? if_unknown : wins;
}

/* A defence must meet a real threat, and do more than put it off. */
static bool is_true_defence(const struct survey *survey)
{
    const struct puzzle *puzzle = survey->puzzle;
    const struct game_state *after = &survey->after_solution;
    if (game_needs(after) == NEEDS_NOTHING || gives_check(after)) return false;
    int merit = merit_of(puzzle, &survey->after_mistake, CERTAIN - LEAST_DANGER - 1, survey->nodes_left);
    if (merit < 0 || merit > CERTAIN - LEAST_DANGER) return false;
    return after->variant->dice ||
           !is_won(after, game_player(after), 2 * puzzle->turns + 1, true, survey->nodes_left);
}

static bool is_worth_setting(const struct survey *survey)
{
    if (survey->solution_count == 0 || survey->solution_count > MOST_SOLUTIONS ||
        survey->turns < LEAST_TURNS_PER_SOLUTION * survey->best_turns)
        return false;
    switch (survey->puzzle->goal) {
    case GOAL_WIN: return true;
    case GOAL_SAVE: return is_true_defence(survey);
    case GOAL_CHANCE:
        return survey->best >= LEAST_CHANCE && survey->best < CERTAIN &&
               survey->best - survey->second_best >= LEAST_LEAD;
    }
    return false;
}

static int pieces_in(const struct game_state *state)
{
    return squares_count(position_occupied(&state->position));
}

/* Whether a piece that the solution moved can be taken at once, were any roll to come. */
static bool offers_a_piece(const struct survey *survey)
{
    const struct game_state *after = &survey->after_solution;
    const struct turn_steps *solution = &survey->puzzle->solution;
    struct possible_roll rolls[DIFFERENT_ROLLS_MAX];
    bool rolls_first = game_needs(after) == NEEDS_ROLL;
    size_t count = rolls_first ? possible_rolls(after->variant, rolls) : 1;
    for (size_t roll = 0; roll < count; roll++) {
        struct game_state state = rolls_first ? state_after_roll(after, rolls[roll]) : *after;
        struct orders orders = game_orders(&state);
        if (state.turns == after->turns &&
            squares_have(orders.targets, solution->items[solution->count - 1].to))
            return true;
    }
    return false;
}

/* An estimate, from what makes a turn hard to see: depth, many others to choose from, and being unlike the
 * captures and checks that people try first. */
static int difficulty(const struct survey *survey)
{
    const struct puzzle *puzzle = survey->puzzle;
    /* Without check, what would be mate takes a turn more. */
    int depth = puzzle->turns - (puzzle->state.variant->has_check ? 1 : 2);
    bool is_combination = depth > 0 && puzzle->goal != GOAL_SAVE;
    double rating =
        450 + 70 * log2((double)survey->turns / survey->best_turns) + 8 * pieces_in(&puzzle->state);
    rating += (puzzle->goal == GOAL_WIN ? 330 : 150) * depth + 110 * (double)(puzzle->solution.count - 1);
    if (puzzle->goal != GOAL_WIN) rating += 150;
    if (pieces_in(&survey->after_solution) >= pieces_in(&puzzle->state)) rating += 60;
    if (puzzle->goal != GOAL_SAVE) rating += 40 * log2(1 + survey->checks);
    if (is_combination && !gives_check(&survey->after_solution)) rating += 220;
    if (is_combination && offers_a_piece(survey)) rating += 180;
    return 50 * (int)lround(rating / 50);
}

bool survey_puzzle(struct puzzle *puzzle, int64_t *nodes_left)
{
    const struct game_state *state = &puzzle->state;
    int turns_to_quicker_win = puzzle->goal == GOAL_SAVE ? 2 * puzzle->turns - 1 : 2 * puzzle->turns - 3;
    if (turns_to_quicker_win > 0 && is_won(state, game_player(state), turns_to_quicker_win, true, nodes_left))
        return false;

    struct survey survey = {.puzzle = puzzle, .nodes_left = nodes_left};
    struct proof listing = puzzle_proof(puzzle, PUZZLE_TRY_NODES);
    bool is_whole = proof_visit_turns(&listing, state, note_turn, &survey);
    *nodes_left -= PUZZLE_TRY_NODES - listing.nodes_left;
    if (!is_whole || !is_worth_setting(&survey)) return false;
    puzzle->rating = difficulty(&survey);
    return true;
}
