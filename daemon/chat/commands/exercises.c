/* `learn`, `puzzle`, and playing either. */
#include <inttypes.h>
#include <string.h>

#include "daemon/chat/input/exercise_answers.h"
#include "daemon/chat/input/exercise_moves.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/game_reference.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/host/people/ratings.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/exercise_words.h"
#include "daemon/text/narration/narration.h"

static void play(const struct request *request, const struct turn_steps *steps)
{
    struct exercise_result result =
        host_play_exercise(request->host, request_actor(request), is_in_private(request), steps);
    if (!exercise_succeeds(request, &result)) return;
    struct message_builder *builder = refusal_new(request);
    if (result.before) add_exercise_verdict(builder, &result);
    if (result.exercise->row.is_over)
        show_exercise_end(request, builder, result.exercise, steps);
    else
        show_exercise(request, builder, result.exercise);
}

static void refuse_attempt(const struct request *request, const struct exercise *exercise,
                           const struct attempt *attempt)
{
    struct arena *arena = host_arena(request->host);
    struct message_builder *builder = refusal_new(request);
    const struct reading *reading = &attempt->reading;
    add_attempt_fault(&builder->text, request, &exercise->puzzle.state, attempt);
    if (reading->type == READ_OFFER) {
        ask_to_confirm(request, builder, WORDS_IN("button", "Yes"),
                       arena_format(arena, "solve ^%" PRId64 " %s", exercise->row.revision,
                                    with_step(arena, request->rest, reading, reading->step)));
        answer_with(request, builder);
        return;
    }
    bool is_question = attempt_asks(attempt) && strlen(request->rest) <= LONGEST_BARE_MOVE;
    host_resume_exercise(request->host, request_actor(request), is_in_private(request),
                         is_question ? request->rest : NULL);
    remark_on_exercise(request, builder, exercise);
}

static void play_typed(struct request *request, const struct exercise *exercise)
{
    const struct loaded_game *board = exercise_as_game(request->host, exercise);
    request->rest =
        tidied_steps(host_arena(request->host), board, request->rest, alphabets_for(request, board));
    struct attempt attempt, again;
    if (attempt_turn(&attempt, board, request->rest, alphabets_for(request, board)))
        play(request, &attempt.steps);
    else if (attempt.kept > 0 && attempt_afresh(&again, board, request->rest, alphabets_for(request, board)))
        play(request, &again.steps);
    else
        refuse_attempt(request, exercise, &attempt);
}

static void hint(const struct request *request)
{
    struct exercise_result result =
        host_hint_exercise(request->host, request_actor(request), is_in_private(request));
    if (!exercise_succeeds(request, &result)) return;
    struct message_builder *builder = refusal_new(request);
    add_puzzle_hint(&builder->text, &result.exercise->puzzle);
    add_rating_change(builder, result.rating);
    show_exercise(request, builder, result.exercise);
}

static void list_moves(struct request *request, const struct exercise *exercise)
{
    const char *square = take_word(request);
    struct game_state state = exercise_after_draft(exercise, NULL);
    struct message_builder *builder = refusal_new(request);
    narrate_moves(&builder->text, &state, square ? square_parse(square) : NO_SQUARE);
    answer_with(request, builder);
}

static void pick(struct request *request, const struct exercise *exercise)
{
    const char *picked = take_word(request);
    struct message_builder *builder = refusal_new(request);
    add_exercise(request->host, builder, exercise, exercise_viewer_of(request), picked ? picked : "");
    send_exercise_view(request, builder, exercise);
}

static void resume(const struct request *request)
{
    struct exercise_result result =
        host_resume_exercise(request->host, request_actor(request), is_in_private(request), NULL);
    if (exercise_succeeds(request, &result)) show_exercise_anew(request, result.exercise);
}

static void stop(struct request *request)
{
    put_exercise_behind(request);
    if (host_stop_exercise(request->host, request_actor(request)))
        answer_privately(request, WORDS("Closed. <learn> and <puzzle> begin another."));
    else
        exercise_succeeds(request, &(struct exercise_result){.refusal = EXERCISE_NONE_OPEN});
}

static void solve(struct request *request)
{
    take_game_marks(request);
    struct exercise_result result =
        exercise_check(request->host, request_actor(request), is_in_private(request));
    if (!exercise_succeeds(request, &result)) return;
    if (!peek_word(request) || take_if(request, "board"))
        resume(request);
    else if (take_if(request, "undo"))
        play(request, &(struct turn_steps){0});
    else if (take_if(request, "hint"))
        hint(request);
    else if (take_if(request, "moves"))
        list_moves(request, result.exercise);
    else if (take_if(request, "pick"))
        pick(request, result.exercise);
    else
        play_typed(request, result.exercise);
}

static void solution(struct request *request)
{
    take_game_marks(request);
    if (!expect_end(request)) return;
    struct exercise_result result =
        host_reveal_exercise(request->host, request_actor(request), is_in_private(request));
    if (!exercise_succeeds(request, &result)) return;
    struct message_builder *builder = refusal_new(request);
    add_puzzle_solution(&builder->text, &result.exercise->puzzle);
    add_rating_change(builder, result.rating);
    if (result.exercise->row.is_over)
        show_exercise_end(request, builder, result.exercise, &result.exercise->puzzle.solution);
    else
        show_exercise(request, builder, result.exercise);
}

/* `variant` is left NULL if no word is there. False refuses the command. */
static bool take_game(struct request *request, const struct variant **variant)
{
    *variant = take_variant(request);
    const char *word = *variant ? NULL : take_word(request);
    if (word) *variant = variant_misspelt(word);
    if (!word || *variant) return true;
    struct buffer names = {.arena = host_arena(request->host)};
    list_variant_names(&names);
    return refuse(request, WORDS("There is no game `{typed}`. Choose {games}.",
                                 TEXT("typed", quoted(request, word)), ONE_OF("games", &names)));
}

static void list_courses(const struct request *request)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS("Each game has a few small lessons, which you play. Which will you learn?"));
    for (size_t i = 0; i < variant_count(); i++) {
        const struct variant *variant = variant_at(i);
        const char *command = arena_format(host_arena(request->host), "learn %s", variant->name);
        say_line(&builder->text, WORDS("<{command}> *{title}*.", TEXT("command", command),
                                       STYLED("title", variant_title(variant))));
        say(&builder->text, WORDS_FROM(narration_summary(variant)));
        message_add_action(builder,
                           &(struct action){variant_title(variant), command, ACTION_PLAIN, NULL, NULL});
    }
    answer_with(request, builder);
}

static void learn(struct request *request)
{
    const struct variant *variant;
    int64_t number = 1;
    if (!take_phrase(request, "to play")) take_if(request, "about");
    if (!take_game(request, &variant)) return;
    take_if(request, "lesson");
    take_integer(request, 1, INT64_MAX, &number);
    if (!expect_end(request)) return;
    if (variant) {
        struct exercise_result result =
            host_begin_lesson(request->host, request_actor(request), variant, number - 1);
        if (exercise_succeeds(request, &result)) show_exercise_anew(request, result.exercise);
        return;
    }
    const struct exercise *open = exercise_of(request->host, request->sender.id);
    if (open && open->lesson && !open->row.is_over)
        resume(request);
    else
        list_courses(request);
}

static void skip_lesson(struct request *request)
{
    take_game_marks(request);
    const struct actor *actor = request_actor(request);
    struct exercise_result open = exercise_check(request->host, actor, is_in_private(request));
    if (!expect_end(request) || !exercise_succeeds(request, &open)) return;
    if (!open.exercise->lesson) {
        refuse(request, WORDS("You have a puzzle open, not a lesson. <puzzle> gives you another."));
        return;
    }
    struct exercise_result next =
        host_begin_lesson(request->host, actor, open.exercise->variant, open.exercise->row.lesson + 1);
    if (next.exercise) {
        show_exercise(request, refusal_new(request), next.exercise);
        return;
    }
    host_stop_exercise(request->host, actor);
    show_exercise_end(request, refusal_new(request), open.exercise, &open.exercise->puzzle.solution);
}

static void puzzle(struct request *request)
{
    const struct variant *variant;
    take_one_of(request, CHOICES("next", "new", "skip", "please"));
    if (!take_game(request, &variant) || !expect_end(request)) return;
    struct exercise_result result = host_begin_puzzle(request->host, request_actor(request), variant);
    if (exercise_succeeds(request, &result)) show_exercise_anew(request, result.exercise);
}

static void puzzle_rating(struct request *request)
{
    struct puzzle_ratings ratings = puzzle_ratings_of(request->host->db, request->sender.id);
    struct message_builder *builder = refusal_new(request);
    for (const struct puzzle_rating *it = ratings.items; it < ratings.items + ratings.count; it++) {
        const struct variant *variant = variant_find(it->variant);
        if (!variant || it->solved + it->failed == 0) continue;
        say_line(&builder->text,
                 PLURAL("{game}: *{rating}*, with {solved} of {count} puzzle solved at the first try.",
                        "{game}: *{rating}*, with {solved} of {count} puzzles solved at the first try.",
                        it->solved + it->failed, STYLED("game", variant_title(variant)),
                        NUMBER("rating", whole_points(it->strength.points)), NUMBER("solved", it->solved)));
    }
    if (builder->text.length == 0)
        say(&builder->text, WORDS("You have no puzzle rating yet. <puzzle> gives you your first puzzle."));
    answer_with(request, builder);
}

const struct command exercise_commands[] = {
    {
        {"learn", "learn", TEMPLATE("Learn a game by playing a few small lessons"),
         OPTIONS(VARIANT_OPTION, {"lesson", TEMPLATE("Which lesson to begin at"), OPTION_INTEGER, .lead = "",
                                  .least = 1, .most = 10})},
        .usage = TEMPLATE("[GAME [NUMBER]]"),
        .detail = TEMPLATE("Each lesson is one turn, played as in a game, and they end in a game against the "
                           "computer at level 1."),
        .aliases = "lesson, lessons, tutorial, teach me",
        .topic = TOPIC_LEARNING,
        .run = learn,
        .suggest = suggest_variants,
    },
    {
        {"learn next", NULL, TEMPLATE("Skip a lesson"), NULL},
        .usage = "",
        .aliases = "learn skip",
        .topic = TOPIC_LEARNING,
        .run = skip_lesson,
    },
    {
        {"puzzle", "puzzle new", TEMPLATE("Get a puzzle near your puzzle rating"), OPTIONS(VARIANT_OPTION)},
        .usage = TEMPLATE("[GAME]"),
        .detail = TEMPLATE(
            "Every turn that is as good as the solution is accepted. Your first try counts toward your "
            "puzzle rating in that game, and a hint counts as a miss."),
        .aliases = "puzzles",
        .topic = TOPIC_LEARNING,
        .run = puzzle,
        .suggest = suggest_variants,
    },
    {
        {"solve", "solve", TEMPLATE("Play a move in your lesson or puzzle, or show it again"),
         OPTIONS({"steps", TEMPLATE("Such as Nf3 or e2e4"), OPTION_TEXT, .lead = ""})},
        .usage = TEMPLATE("[STEPS | undo | hint | moves]"),
        .detail = TEMPLATE("The move alone is enough. If it could be for one of your games too, I ask."),
        .topic = TOPIC_LEARNING,
        .run = solve,
    },
    {
        {"solution", "puzzle solution", TEMPLATE("Give up, and see the solution of your lesson or puzzle"),
         NULL},
        .usage = "",
        .aliases = "puzzle solution",
        .topic = TOPIC_LEARNING,
        .run = solution,
    },
    {
        {"solve stop", "puzzle stop", TEMPLATE("Close your lesson or puzzle"), NULL},
        .aliases = "learn stop, puzzle stop",
        .topic = TOPIC_LEARNING,
        .run = stop,
    },
    {
        {"puzzle rating", "puzzle rating", TEMPLATE("Show your puzzle ratings"), NULL},
        .aliases = "puzzle ratings",
        .topic = TOPIC_LEARNING,
        .run = puzzle_rating,
    },
    {.spec.name = NULL},
};
