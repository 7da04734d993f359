#include "daemon/chat/output/exercise_view.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/exercise_words.h"
#include "daemon/text/narration/narration.h"

enum { TABLE_ROWS = 10 };

void add_rating_change(struct message_builder *builder, struct puzzle_rating_change change)
{
    if (change.before)
        say_line(&builder->text, WORDS("Puzzle rating: {before} → *{after}*.",
                                       NUMBER("before", change.before), NUMBER("after", change.after)));
}

void add_exercise_verdict(struct message_builder *builder, const struct exercise_result *result)
{
    const struct exercise *before = result->before;
    if (before->lesson)
        add_lesson_verdict(&builder->text, before->lesson, &before->puzzle.state, &result->turn,
                           result->why_wrong);
    else
        add_puzzle_verdict(&builder->text, &before->puzzle, &result->turn, &result->try);
    add_rating_change(builder, result->rating);
}

/* It shows the steps if there are any, and otherwise what led to the position. */
static void show_board(struct host *host, struct message_builder *builder, const struct puzzle *puzzle,
                       const struct turn_steps *steps, struct exercise_viewer viewer, uint64_t selected)
{
    struct arena *arena = host_arena(host);
    struct rule_events *events = arena_allocate(arena, 1, sizeof *events);
    struct game_state state;
    set_position_read(arena, puzzle->state.variant, puzzle->position, &state, events);
    struct scene_options options = {.orientation = game_colour(&state) == WHITE ? FACING_WHITE : FACING_BLACK,
                                    .selected = selected};
    options.names[game_player(&state) - 1] = viewer.person ? viewer.person->name : NULL;
    if (steps->count > 0) events->count = 0;
    turn_steps_play(&state, steps, events);
    struct scene *scene = arena_allocate(arena, 1, sizeof *scene);
    scene_build(scene, &state, events, &options);
    message_set_scene(host, builder, scene, viewer.person ? viewer.person->id : NULL, viewer.channel);
}

void show_last_turn(struct host *host, struct message_builder *builder, const struct exercise *exercise,
                    const struct turn_steps *turn, struct exercise_viewer viewer)
{
    show_board(host, builder, &exercise->puzzle, turn, viewer, 0);
}

/* Nobody can be expected to know every army. */
static void add_armies(struct buffer *text, const struct game_state *state)
{
    if (!state->variant->uses_armies) return;
    say_line(text, WORDS("White's army is <army show {white}>, and Black's <army show {black}>.",
                         TEXT("white", army_find_shipped(game_army(state, WHITE)->name)->alias),
                         TEXT("black", army_find_shipped(game_army(state, BLACK)->name)->alias)));
}

static void add_task(struct buffer *text, const struct exercise *exercise, const struct person *person)
{
    const char *game = variant_title(exercise->variant);
    if (exercise->lesson) {
        say_line(text, WORDS("*{title}* · {game}, lesson {number} of {total}, for {player}",
                             PHRASE("title", WORDS_FROM(exercise->lesson->title)), STYLED("game", game),
                             NUMBER("number", exercise->row.lesson + 1),
                             NUMBER("total", lessons_of(exercise->variant).count), PERSON("player", person)));
        say_line(text, WORDS_FROM(exercise->lesson->task));
        return;
    }
    if (exercise->row.kind == EXERCISE_DAILY)
        say_line(text,
                 PLURAL("*Daily puzzle {number}* · {game} · {count} try left",
                        "*Daily puzzle {number}* · {game} · {count} tries left", exercise->score.tries_left,
                        NUMBER("number", exercise->row.edition), STYLED("game", game)));
    else
        say_line(text, WORDS("*Puzzle* for {player} · {game} · difficulty {rating}", PERSON("player", person),
                             STYLED("game", game), NUMBER("rating", exercise->puzzle.rating)));
    add_armies(text, &exercise->puzzle.state);
    buffer_add_char(text, '\n');
    add_puzzle_goal(text, &exercise->puzzle);
}

static void add_typing_advice(struct buffer *text, const struct exercise *exercise)
{
    if (!exercise->lesson) {
        say_typing_line(text, WORDS("Type your move, or ask for a <hint> or the <solution>."));
    } else if (exercise->row.lesson == 0) {
        struct short_text example = step_text(exercise->puzzle.solution.items[0]);
        say_typing_line(text,
                        WORDS("Type a move as the square it leaves and the one it reaches, like `{move}`. "
                              "<learn next> skips a lesson, and <learn stop> ends them.",
                              TEXT("move", example.text)));
    }
}

static void add_buttons(struct message_builder *builder, const struct exercise *exercise)
{
    int64_t revision = exercise->row.revision;
    if (exercise->draft.count > 0)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Undo"), "solve ^%" PRId64 " undo",
                           revision);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Hint"), "solve ^%" PRId64 " hint",
                       revision);
    if (exercise->lesson)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Skip"), "learn next ^%" PRId64,
                           revision);
    else
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Solution"), "solution ^%" PRId64,
                           revision);
}

void add_exercise(struct host *host, struct message_builder *builder, const struct exercise *exercise,
                  struct exercise_viewer viewer, const char *picked)
{
    struct arena *arena = host_arena(host);
    struct game_state state = exercise_after_draft(exercise, NULL);
    add_task(&builder->text, exercise, viewer.person);
    message_break_line(builder);
    if (exercise->draft.count > 0) {
        struct buffer steps = {.arena = arena};
        narrate_steps(&steps, &exercise->puzzle.state, exercise->draft.items, exercise->draft.count);
        say(&builder->text, WORDS("So far: {steps}.", STYLED("steps", steps.data)));
    }
    add_exercise_prompt(&builder->text, &state);
    if (exercise->draft.count == 0) add_typing_advice(&builder->text, exercise);

    const char *move = arena_format(arena, "solve ^%" PRId64, exercise->row.revision);
    struct tap_commands commands = {network_limits(viewer.channel), move,
                                    arena_format(arena, "%s pick", move)};
    uint64_t selected = offer_taps(host, builder, &commands, &state, picked);
    add_buttons(builder, exercise);
    show_board(host, builder, &exercise->puzzle, &exercise->draft, viewer, selected);
}

void add_next_puzzle(struct message_builder *builder, const struct variant *variant)
{
    say_typing_line(&builder->text, WORDS("<puzzle {game}> gives you another.", TEXT("game", variant->name)));
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Another puzzle"), "puzzle %s",
                       variant->name);
}

void add_daily_standing(struct message_builder *builder, const struct exercise *exercise)
{
    const struct daily_score *score = &exercise->score;
    if (score->last_solved == exercise->daily.edition)
        say_line(&builder->text,
                 PLURAL("You have solved today's puzzle, for {count} point. Your streak is {streak}.",
                        "You have solved today's puzzle, for {count} points. Your streak is {streak}.",
                        score->tries_left, NUMBER("streak", score->streak)));
    else
        say_line(&builder->text, WORDS("You have no try left at today's puzzle."));
    if (exercise->daily.is_on)
        say(&builder->text,
            WORDS("The next comes {date}.", DATE("date", daily_puzzle_next(&exercise->daily))));
    add_next_puzzle(builder, exercise->variant);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "The table"), "puzzle table");
}

bool read_edition(struct host *host, const struct daily_puzzle *daily, struct puzzle *puzzle)
{
    const struct variant *variant = daily->line ? variant_find(daily->variant) : NULL;
    return variant && puzzle_read(host_arena(host), variant, daily->line, puzzle);
}

static void add_last_edition(struct host *host, struct buffer *text, const struct daily_puzzle *before)
{
    struct puzzle puzzle;
    if (!read_edition(host, before, &puzzle)) return;
    say_line(text, PLURAL("{count} person solved the last one.", "{count} people solved the last one.",
                          before->solvers));
    add_puzzle_solution(text, &puzzle);
}

const char *daily_puzzle_slot(struct host *host, int64_t edition)
{
    return arena_format(host_arena(host), "daily puzzle %" PRId64, edition);
}

void announce_daily_puzzle(struct host *host, const struct daily_news *news, const struct origin *origin)
{
    const struct daily_puzzle *daily = &news->daily;
    struct puzzle puzzle;
    if (!news->is_new_edition || !read_edition(host, daily, &puzzle)) return;
    struct message_builder *builder = message_new(host, 0);
    struct buffer *text = &builder->text;
    add_last_edition(host, text, &news->before);
    say_line(text,
             WORDS("*Daily puzzle {number}* · {game} · difficulty {rating}", NUMBER("number", daily->edition),
                   STYLED("game", variant_title(puzzle.state.variant)), NUMBER("rating", puzzle.rating)));
    say_line(text, WORDS_FROM(narration_summary(puzzle.state.variant)));
    message_break_line(builder);
    add_puzzle_goal(text, &puzzle);
    add_exercise_prompt(text, &puzzle.state);
    say_line(text, WORDS("Do not answer here: <puzzle daily> lets you try it in private. <learn {game}> "
                         "teaches this game.",
                         TEXT("game", daily->variant)));
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Solve it"), "puzzle daily");
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "The table"), "puzzle table");
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Learn this game"), "learn %s",
                       daily->variant);
    show_board(host, builder, &puzzle, &(struct turn_steps){0},
               (struct exercise_viewer){NULL, daily->channel}, 0);
    slot_clear(host->db, daily->channel, daily_puzzle_slot(host, daily->edition - 1));
    builder->slot = daily_puzzle_slot(host, daily->edition);
    send_to_venue(host, builder, &(struct venue){daily->community, daily->channel, NULL}, origin);
}

static void add_score(struct buffer *text, const struct daily_puzzle *daily, const struct daily_score *score)
{
    say(text, PLURAL("{player}: {count} point · streak {streak}, best {best}",
                     "{player}: {count} points · streak {streak}, best {best}", score->points,
                     PERSON("player", &score->person), NUMBER("streak", daily_streak(daily, score)),
                     NUMBER("best", score->best_streak)));
}

void add_daily_table(struct host *host, struct message_builder *builder, const struct daily_puzzle *daily,
                     const struct person *viewer)
{
    struct buffer *text = &builder->text;
    say_line(text, PLURAL("*Daily puzzle {number}*: {count} person has solved it so far.",
                          "*Daily puzzle {number}*: {count} people have solved it so far.", daily->solvers,
                          NUMBER("number", daily->edition)));
    struct daily_scores leading = daily_scores_leading(host->db, daily->number, TABLE_ROWS);
    bool has_viewer = false;
    for (size_t i = 0, place = 0; i < leading.count; i++) {
        if (i == 0 || leading.items[i].points < leading.items[i - 1].points) place = i + 1;
        say_line(text, WORDS_IN("a place in a table", "{place}.", NUMBER("place", place)));
        add_score(text, daily, &leading.items[i]);
        has_viewer |= same_text(leading.items[i].person.id, viewer->id);
    }
    struct daily_score own = daily_score_now(host, daily, viewer);
    if (!has_viewer && own.points > 0) {
        message_break_line(builder);
        add_score(text, daily, &own);
    }
    say_line(text, WORDS("A solution earns 3 points at the first try, 2 at the second and 1 at the third."));
}
