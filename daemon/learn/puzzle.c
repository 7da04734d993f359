#include "daemon/learn/puzzle.h"

#include <string.h>

#include "common/strings.h"

/* Room for finding a reply as well, and a bound on what a line written by hand can cost. */
enum { JUDGING_NODES = 8 * PUZZLE_TRY_NODES };

static const char *const goal_names[] = {[GOAL_WIN] = "win", [GOAL_CHANCE] = "chance", [GOAL_SAVE] = "save"};

static bool read_goal(const char *word, struct puzzle *puzzle)
{
    for (size_t goal = 0; goal < COUNT_OF(goal_names); goal++) {
        const char *digits = after_prefix(word, goal_names[goal]);
        int64_t turns;
        if (!digits || !read_integer(digits, 1, PUZZLE_TURNS_MAX, &turns)) continue;
        puzzle->goal = (enum puzzle_goal)goal;
        puzzle->turns = (int)turns;
        return true;
    }
    return false;
}

/* Ends the text at the separator, and returns what follows it. NULL gives NULL, as does a missing separator.
 */
static char *cut_at(char *text, char separator)
{
    char *found = text ? strchr(text, separator) : NULL;
    if (!found) return NULL;
    *found = '\0';
    return found + 1;
}

bool puzzle_read(struct arena *arena, const struct variant *variant, const char *line, struct puzzle *puzzle)
{
    char *rating_text = arena_string(arena, line), *goal = cut_at(rating_text, ' ');
    char *position = cut_at(goal, ' '), *solution = cut_at(position, '=');
    int64_t rating;
    if (!solution || !read_integer(rating_text, 1, PUZZLE_RATING_MAX, &rating) || !read_goal(goal, puzzle) ||
        !set_position_read(arena, variant, position, &puzzle->state, NULL) ||
        !turn_steps_read(solution, &puzzle->solution))
        return false;
    puzzle->rating = (int)rating;
    puzzle->position = trim_spaces(position);
    return turn_steps_finish_turn(&puzzle->state, &puzzle->solution);
}

const char *puzzle_line(struct arena *arena, const struct puzzle *puzzle)
{
    struct buffer line = {.arena = arena};
    buffer_format(&line, "%d %s%d %s =", puzzle->rating, goal_names[puzzle->goal], puzzle->turns,
                  puzzle->position);
    turn_steps_write(&line, &puzzle->solution);
    return buffer_text(&line);
}

struct proof puzzle_proof(const struct puzzle *puzzle, int64_t nodes)
{
    const struct game_state *state = &puzzle->state;
    if (puzzle->goal == GOAL_SAVE)
        return (struct proof){game_opponent(state), state->turns + 2 * puzzle->turns, .nodes_left = nodes};
    return (struct proof){game_player(state), state->turns + 2 * puzzle->turns - 1, .nodes_left = nodes};
}

int puzzle_merit(const struct puzzle *puzzle, struct proof *proof, const struct game_state *after, int low,
                 int high)
{
    if (puzzle->goal != GOAL_SAVE) return proof_chance(proof, after, low, high);
    return CERTAIN - proof_chance(proof, after, CERTAIN - high, CERTAIN - low);
}

/* 0 if it takes too long to tell. */
static int merit_of_solution(const struct puzzle *puzzle)
{
    struct proof proof = puzzle_proof(puzzle, JUDGING_NODES);
    struct game_state after = puzzle->state;
    turn_steps_play(&after, &puzzle->solution, NULL);
    int merit = puzzle_merit(puzzle, &proof, &after, puzzle->goal == GOAL_CHANCE ? 0 : CERTAIN - 1, CERTAIN);
    return proof_gave_up(&proof) ? 0 : merit;
}

int puzzle_target(const struct puzzle *puzzle)
{
    return puzzle->goal == GOAL_CHANCE ? merit_of_solution(puzzle) : CERTAIN;
}

bool puzzle_is_sound(const struct puzzle *puzzle)
{
    return merit_of_solution(puzzle) >= (puzzle->goal == GOAL_CHANCE ? 1 : CERTAIN);
}

/* A search for the first turn whose merit does, or does not, reach the target. */
struct turn_search {
    const struct puzzle *puzzle;
    struct proof proof;
    int target;
    bool should_reach;
    struct turn_steps found;
};

static bool reaches_target(struct turn_search *search, const struct game_state *after)
{
    return puzzle_merit(search->puzzle, &search->proof, after, search->target - 1, search->target) >=
           search->target;
}

static bool keep_looking(void *context, const struct turn_steps *turn, const struct game_state *after)
{
    struct turn_search *search = context;
    if (reaches_target(search, after) != search->should_reach) return true;
    search->found = *turn;
    return false;
}

static bool find_turn(struct turn_search *search, const struct game_state *state)
{
    return !proof_visit_turns(&search->proof, state, keep_looking, search) && !proof_gave_up(&search->proof);
}

/* The rolls that could come, beginning at one that depends on the position. One of no faces if none is due.
 */
static size_t rolls_due(const struct game_state *state, struct possible_roll rolls[DIFFERENT_ROLLS_MAX])
{
    if (game_needs(state) != NEEDS_ROLL) {
        rolls[0] = (struct possible_roll){0};
        return 1;
    }
    struct possible_roll all[DIFFERENT_ROLLS_MAX];
    size_t count = possible_rolls(state->variant, all);
    for (size_t i = 0; i < count; i++)
        rolls[i] = all[(game_position_key(state) % count + i) % count];
    return count;
}

static struct game_state after_roll_due(const struct game_state *state, struct possible_roll roll)
{
    return roll.dice[0] ? state_after_roll(state, roll) : *state;
}

/* The opponent's roll and turn after which the goal is not certain. */
static bool find_spoiling_reply(const struct puzzle *puzzle, const struct game_state *after,
                                struct puzzle_reply *reply)
{
    struct turn_search search = {puzzle, puzzle_proof(puzzle, JUDGING_NODES), .target = CERTAIN};
    /* Show a turn that wins, and not one that merely might. */
    if (puzzle->goal == GOAL_SAVE) search.target = 1;
    struct possible_roll rolls[DIFFERENT_ROLLS_MAX];
    size_t count = rolls_due(after, rolls);
    for (size_t i = 0; i < count; i++) {
        struct game_state rolled = after_roll_due(after, rolls[i]);
        bool has_steps = game_needs(&rolled) == NEEDS_STEP && rolled.turns == after->turns;
        if (has_steps ? !find_turn(&search, &rolled) : reaches_target(&search, &rolled)) continue;
        *reply = (struct puzzle_reply){{rolls[i].dice[0], rolls[i].dice[1]}, search.found};
        return !proof_gave_up(&search.proof);
    }
    return false;
}

/* Rolls for the solver, and finds the rest of the solution. False if no roll leaves anything to solve. */
static bool resume(const struct puzzle *puzzle, struct puzzle_try *try)
{
    const struct puzzle_reply *reply = &try->reply;
    struct puzzle *rest = &try->rest;
    struct game_state state = try->after;
    if (reply->dice[0]) game_roll(&state, reply->dice[0], reply->dice[1], NULL, NULL);
    turn_steps_play(&state, &reply->turn, NULL);
    struct possible_roll rolls[DIFFERENT_ROLLS_MAX];
    size_t count = rolls_due(&state, rolls);
    for (size_t i = 0; i < count; i++) {
        *rest = *puzzle;
        rest->turns--;
        rest->state = after_roll_due(&state, rolls[i]);
        if (game_needs(&rest->state) != NEEDS_STEP || rest->state.turns != puzzle->state.turns + 2) continue;
        struct turn_search search = {rest, puzzle_proof(rest, JUDGING_NODES), CERTAIN, .should_reach = true};
        if (!find_turn(&search, &rest->state)) return false;
        rest->solution = search.found;
        return true;
    }
    return false;
}

/* After a right turn, the defence that holds out longest: what would spoil it, were fewer turns allowed. */
static bool find_defence(const struct puzzle *puzzle, struct puzzle_try *try)
{
    if (game_needs(&try->after) == NEEDS_NOTHING) return false;
    for (struct puzzle shorter = *puzzle; --shorter.turns >= 1;) {
        if (!find_spoiling_reply(&shorter, &try->after, &try->reply)) continue;
        shorter.turns++;
        return resume(&shorter, try);
    }
    return false;
}

/* A reply says something only where it answers a threat or a check, or wins. */
static bool is_worth_a_reply(const struct puzzle *puzzle, const struct game_state *after)
{
    if (game_needs(after) == NEEDS_NOTHING || puzzle->goal == GOAL_CHANCE) return false;
    return puzzle->goal == GOAL_SAVE || puzzle->turns > 1 || game_royal_attackers(after, game_colour(after));
}

static const char *position_of_rest(struct arena *arena, const struct puzzle *puzzle,
                                    const struct turn_steps *turn, const struct puzzle_try *try)
{
    struct buffer text = {.arena = arena};
    buffer_add_text(&text, puzzle->position);
    turn_steps_write(&text, turn);
    roll_write(&text, try->reply.dice);
    turn_steps_write(&text, &try->reply.turn);
    roll_write(&text, try->rest.state.dice);
    return buffer_text(&text);
}

struct puzzle_try puzzle_judge(struct arena *arena, const struct puzzle *puzzle,
                               const struct turn_steps *turn)
{
    struct puzzle_try try = {.after = puzzle->state};
    turn_steps_play(&try.after, turn, NULL);
    struct turn_search search = {puzzle, puzzle_proof(puzzle, JUDGING_NODES),
                                 .target = puzzle_target(puzzle)};
    if (!reaches_target(&search, &try.after) || proof_gave_up(&search.proof)) {
        try.verdict = PUZZLE_WRONG;
        try.has_reply =
            is_worth_a_reply(puzzle, &try.after) && find_spoiling_reply(puzzle, &try.after, &try.reply);
        return try;
    }
    try.has_reply = puzzle->goal == GOAL_WIN && find_defence(puzzle, &try);
    try.verdict = try.has_reply ? PUZZLE_GOES_ON : PUZZLE_SOLVED;
    if (try.has_reply) try.rest.position = position_of_rest(arena, puzzle, turn, &try);
    return try;
}
