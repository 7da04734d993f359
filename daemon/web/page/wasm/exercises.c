/* Lessons and puzzles, set and judged by the code that chat uses. */
#include <string.h>

#include "common/strings.h"
#include "daemon/learn/shipped_puzzles.h"
#include "daemon/text/narration/exercise_words.h"
#include "daemon/text/narration/narration.h"
#include "daemon/web/page/wasm/call.h"
#include "rules/notation/notation.h"

enum { POSITION_FIELDS = 4 };

static void put_roll(struct call *call, int first, int second)
{
    put_text(call, NULL,
             second ? arena_format(&call->arena, "roll %d %d", first, second)
                    : arena_format(&call->arena, "roll %d", first));
}

/* A set position as a `Game`. */
static void put_game(struct call *call, const struct variant *variant, const char *position)
{
    char *tokens = arena_string(&call->arena, position);
    struct buffer start = {.arena = &call->arena};
    for (int i = 0; i < POSITION_FIELDS; i++)
        buffer_format(&start, "%s%s", i > 0 ? " " : "", strsep(&tokens, " "));
    open_object(call, "game");
    put_text(call, "variant", variant->name);
    put_text(call, "fen", start.data);
    open_list(call, "events");
    struct step step;
    for (const char *token; (token = strsep(&tokens, " "));) {
        if (step_parse(token, &step))
            put_text(call, NULL, token);
        else
            put_roll(call, token[0] - '0', token[1] ? token[1] - '0' : 0);
    }
    close_list(call);
    close_object(call);
}

static void put_steps(struct call *call, const struct turn_steps *turn)
{
    for (size_t i = 0; i < turn->count; i++)
        put_text(call, NULL, step_text(turn->items[i]).text);
}

static void put_solution(struct call *call, const struct turn_steps *turn)
{
    open_list(call, "solution");
    put_steps(call, turn);
    close_list(call);
}

static const struct variant *take_variant(struct call *call)
{
    const struct variant *variant = variant_find(take_text(call));
    if (!variant) put_error(call, "there is no such game");
    return variant;
}

static bool take_turn(struct call *call, struct game_state state, struct turn_steps *turn)
{
    bool is_legal = turn_steps_read(take_text(call), turn) && turn_steps_play(&state, turn, NULL);
    if (!is_legal) put_error(call, "that turn is not legal");
    return is_legal;
}

/* (variant) */
PAGE_CALL(lessons)
{
    const struct variant *variant = take_variant(call);
    if (!variant) return;
    struct lessons lessons = lessons_of(variant);
    open_list(call, "lessons");
    for (const struct lesson *lesson = lessons.items; lesson < lessons.items + lessons.count; lesson++) {
        struct turn_steps solution;
        turn_steps_read(lesson->solution, &solution);
        struct game_state state;
        set_position_read(&call->arena, variant, lesson->position, &state, NULL);
        struct buffer steps = {.arena = &call->arena};
        narrate_steps(&steps, &state, solution.items, solution.count);
        open_object(call, NULL);
        put_text(call, "id", lesson->position);
        put_words(call, "title", unworded(&call->arena, WORDS_FROM(lesson->title)));
        put_spans(call, "task", unworded(&call->arena, WORDS_FROM(lesson->task)));
        put_spans(
            call, "explanation",
            unworded(&call->arena, WORDS("The solution is {steps}.", STYLED("steps", buffer_text(&steps)))));
        put_game(call, variant, lesson->position);
        put_solution(call, &solution);
        close_object(call);
    }
    close_list(call);
}

/* (variant, the lesson's index, a whole turn) */
PAGE_CALL(judge_lesson)
{
    const struct variant *variant = take_variant(call);
    if (!variant) return;
    struct lessons lessons = lessons_of(variant);
    size_t index = (size_t)take_number(call);
    struct game_state state;
    struct turn_steps turn;
    if (index >= lessons.count ||
        !set_position_read(&call->arena, variant, lessons.items[index].position, &state, NULL)) {
        put_error(call, "there is no such lesson");
        return;
    }
    if (!take_turn(call, state, &turn)) return;
    const char *why_wrong = lesson_judge(&lessons.items[index], &state, &turn);
    struct buffer words = {.arena = &call->arena};
    add_lesson_verdict(&words, &lessons.items[index], &state, &turn, why_wrong);
    put_flag(call, "isRight", !why_wrong);
    put_spans(call, "verdict", buffer_text(&words));
}

/* (variant) */
PAGE_CALL(puzzles)
{
    const struct variant *variant = take_variant(call);
    if (variant) put_text(call, "lines", shipped_puzzles(variant));
}

static bool take_puzzle(struct call *call, struct puzzle *puzzle)
{
    const struct variant *variant = take_variant(call);
    if (!variant) return false;
    bool is_read = puzzle_read(&call->arena, variant, take_text(call), puzzle);
    if (!is_read) put_error(call, "that is not a puzzle");
    return is_read;
}

static void put_puzzle_words(struct call *call, const char *key, const struct puzzle *puzzle,
                             void (*add)(struct buffer *out, const struct puzzle *puzzle))
{
    struct buffer words = {.arena = &call->arena};
    add(&words, puzzle);
    put_spans(call, key, buffer_text(&words));
}

static void put_puzzle(struct call *call, const struct puzzle *puzzle)
{
    put_text(call, "id", puzzle_line(&call->arena, puzzle));
    put_number(call, "rating", puzzle->rating);
    put_game(call, puzzle->state.variant, puzzle->position);
    put_solution(call, &puzzle->solution);
    put_puzzle_words(call, "task", puzzle, add_puzzle_goal);
    put_puzzle_words(call, "hint", puzzle, add_puzzle_hint);
    put_puzzle_words(call, "explanation", puzzle, add_puzzle_solution);
}

/* (variant, line) */
PAGE_CALL(puzzle)
{
    struct puzzle puzzle;
    if (take_puzzle(call, &puzzle)) put_puzzle(call, &puzzle);
}

/* (variant, line, a whole turn) */
PAGE_CALL(judge_puzzle)
{
    struct puzzle puzzle;
    struct turn_steps turn;
    if (!take_puzzle(call, &puzzle) || !take_turn(call, puzzle.state, &turn)) return;
    struct puzzle_try try = puzzle_judge(&call->arena, &puzzle, &turn);
    struct buffer words = {.arena = &call->arena};
    add_puzzle_verdict(&words, &puzzle, &turn, &try);
    put_flag(call, "isRight", try.verdict != PUZZLE_WRONG);
    put_spans(call, "verdict", buffer_text(&words));
    open_list(call, "reply");
    if (try.has_reply && try.reply.dice[0]) put_roll(call, try.reply.dice[0], try.reply.dice[1]);
    if (try.has_reply) put_steps(call, &try.reply.turn);
    close_list(call);
    if (try.verdict != PUZZLE_GOES_ON) return;
    open_object(call, "rest");
    put_puzzle(call, &try.rest);
    close_object(call);
}
