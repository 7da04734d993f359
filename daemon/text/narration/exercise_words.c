#include "daemon/text/narration/exercise_words.h"

#include "daemon/text/chess_words.h"
#include "daemon/text/narration/instructions.h"
#include "daemon/text/narration/variant_texts.h"

static const char *turn_words(struct arena *arena, const struct game_state *state,
                              const struct turn_steps *turn)
{
    return steps_words(arena, state, turn->items, turn->count);
}

void add_exercise_prompt(struct buffer *out, const struct game_state *state)
{
    struct orders orders = game_orders(state);
    const char *spell = face_words_of(state->variant, state->dice[0])->name;
    const char *template = !state->dice[0] ? TEMPLATE("You have *{side}*.")
                           : spell         ? TEMPLATE("You have *{side}*, and rolled {dice}: *{name}*.")
                                           : TEMPLATE("You have *{side}*, and rolled {dice}.");
    if (!game_mid_turn(state))
        say(out, WORDS_FROM(template, STYLED("side", colour_words(game_colour(state))),
                            TEXT("dice", faces_text(state->dice[0], state->dice[1]).text),
                            PHRASE("name", spell ? WORDS_FROM(spell) : NULL)));
    if (!orders_are_plain(&orders)) add_instruction(out, state, &orders);
    add_warnings(out, state, &orders);
}

void add_lesson_verdict(struct buffer *out, const struct lesson *lesson, const struct game_state *state,
                        const struct turn_steps *turn, const char *why_wrong)
{
    struct arena arena = {0};
    const char *template = why_wrong          ? TEMPLATE("Not {steps}.")
                           : lesson->must_win ? TEMPLATE("✓ {steps} wins.")
                                              : TEMPLATE("✓ {steps} is right.");
    say(out, WORDS_FROM(template, STYLED("steps", turn_words(&arena, state, turn))));
    const char *more = why_wrong ? why_wrong : lesson->afterword;
    if (more) say(out, WORDS_FROM(more));
    arena_free(&arena);
}

static void add_goal_to_win(struct buffer *out, const struct variant *variant, int turns)
{
    if (variant->dice && turns == 1)
        say(out, WORDS("*Win with this turn.*"));
    else if (variant->dice)
        say(out, PLURAL("*Win within {count} turn*, whatever is rolled.",
                        "*Win within {count} turns*, whatever is rolled.", turns));
    else if (variant->royal == ROYAL_LEADER)
        say(out,
            PLURAL("*Capture the Leader in {count} move.*", "*Capture the Leader in {count} moves.*", turns));
    else
        say(out, PLURAL("*Checkmate in {count} move.*", "*Checkmate in {count} moves.*", turns));
}

static void add_goal_to_save(struct buffer *out, const struct variant *variant, int turns)
{
    if (turns > 1)
        say(out, PLURAL("*Defend:* leave your opponent no sure win within {count} turn of theirs.",
                        "*Defend:* leave your opponent no sure win within {count} turns of theirs.", turns));
    else if (variant->dice)
        say(out, WORDS("*Defend:* leave your opponent no roll that wins in their next turn."));
    else
        say(out, WORDS("*Defend:* leave your opponent no move that wins at once."));
}

static void add_goal_of_chance(struct buffer *out, const struct puzzle *puzzle)
{
    int percent = (100 * puzzle_target(puzzle) + CERTAIN / 2) / CERTAIN;
    if (puzzle->turns == 1)
        say(out, WORDS("*Play the odds:* the best turn wins on {percent}% of your opponent's rolls. Find it.",
                       NUMBER("percent", percent)));
    else
        say(out,
            PLURAL("*Play the odds:* the best turn gives you a {percent}% chance of winning within {count} "
                   "turn of yours, against any defence. Find it.",
                   "*Play the odds:* the best turn gives you a {percent}% chance of winning within {count} "
                   "turns of yours, against any defence. Find it.",
                   puzzle->turns, NUMBER("percent", percent)));
}

void add_puzzle_goal(struct buffer *out, const struct puzzle *puzzle)
{
    switch (puzzle->goal) {
    case GOAL_WIN: add_goal_to_win(out, puzzle->state.variant, puzzle->turns); break;
    case GOAL_SAVE: add_goal_to_save(out, puzzle->state.variant, puzzle->turns); break;
    case GOAL_CHANCE: add_goal_of_chance(out, puzzle); break;
    }
}

static const char *reply_template(const struct puzzle *puzzle, const struct puzzle_try *try)
{
    bool has_roll = try->reply.dice[0];
    if (try->reply.turn.count == 0)
        return TEMPLATE("A roll of {dice} would leave your opponent no step to make.");
    if (try->verdict == PUZZLE_GOES_ON)
        return has_roll ? TEMPLATE("Your opponent rolls {dice} and plays {steps}.")
                        : TEMPLATE("Your opponent plays {steps}.");
    if (puzzle->goal != GOAL_SAVE)
        return has_roll ? TEMPLATE("Your opponent could roll {dice} and answer with {steps}.")
                        : TEMPLATE("Your opponent would answer with {steps}.");
    return has_roll ? TEMPLATE("Your opponent could roll {dice} and win with {steps}.")
                    : TEMPLATE("Your opponent would win, with {steps}.");
}

static const char *reply_words(struct arena *arena, const struct puzzle_try *try)
{
    struct game_state rolled = try->after;
    if (try->reply.dice[0]) game_roll(&rolled, try->reply.dice[0], try->reply.dice[1], NULL, NULL);
    return turn_words(arena, &rolled, &try->reply.turn);
}

static void add_reply(struct buffer *out, struct arena *arena, const struct puzzle *puzzle,
                      const struct puzzle_try *try)
{
    say(out, WORDS_FROM(reply_template(puzzle, try),
                        TEXT("dice", faces_text(try->reply.dice[0], try->reply.dice[1]).text),
                        STYLED("steps", reply_words(arena, try))));
}

static const char *verdict_template(const struct puzzle *puzzle, const struct puzzle_try *try)
{
    if (try->verdict == PUZZLE_SOLVED) return TEMPLATE("✓ {steps} solves it.");
    if (try->verdict == PUZZLE_GOES_ON) return TEMPLATE("✓ {steps} is right.");
    if (game_needs(&try->after) == NEEDS_NOTHING)
        return game_result(&try->after).winner ? TEMPLATE("✗ {steps} loses the game.")
                                               : TEMPLATE("✗ {steps} only draws the game.");
    if (puzzle->goal == GOAL_CHANCE) return TEMPLATE("✗ {steps} gives you a smaller chance than that.");
    if (puzzle->goal == GOAL_SAVE) return TEMPLATE("✗ {steps} does not hold.");
    return puzzle->turns == 1 ? TEMPLATE("✗ {steps} does not win at once.")
                              : TEMPLATE("✗ {steps} does not win in time.");
}

void add_puzzle_verdict(struct buffer *out, const struct puzzle *puzzle, const struct turn_steps *turn,
                        const struct puzzle_try *try)
{
    struct arena arena = {0};
    say(out,
        WORDS_FROM(verdict_template(puzzle, try), STYLED("steps", turn_words(&arena, &puzzle->state, turn))));
    if (try->has_reply) add_reply(out, &arena, puzzle, try);
    arena_free(&arena);
}

void add_puzzle_solution(struct buffer *out, const struct puzzle *puzzle)
{
    struct arena arena = {0};
    say(out, WORDS("The solution is {steps}.",
                   STYLED("steps", turn_words(&arena, &puzzle->state, &puzzle->solution))));
    for (struct puzzle rest = *puzzle; rest.goal == GOAL_WIN && rest.turns > 1;) {
        struct puzzle_try try = puzzle_judge(&arena, &rest, &rest.solution);
        if (try.verdict != PUZZLE_GOES_ON) break;
        rest = try.rest;
        say(out, WORDS("After {reply} comes {steps}.", STYLED("reply", reply_words(&arena, &try)),
                       STYLED("steps", turn_words(&arena, &rest.state, &rest.solution))));
    }
    arena_free(&arena);
}

void add_puzzle_hint(struct buffer *out, const struct puzzle *puzzle)
{
    struct step first = puzzle->solution.items[0];
    if (first.type == STEP_MOVE)
        say(out, WORDS("Begin with the {piece} on {square}.",
                       PIECE("piece", &puzzle->state, game_piece_at(&puzzle->state, first.from)),
                       SQUARE("square", first.from)));
    else
        say(out, WORDS("Begin with the square {square}.", SQUARE("square", first.to)));
}
