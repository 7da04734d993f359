#include "daemon/host/learning/exercises.h"

#include <sodium.h>

#include "common/strings.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/preferences.h"
#include "storage/tables/conversations.h"

static bool read_lesson(struct arena *arena, struct exercise *exercise)
{
    struct lessons lessons = lessons_of(exercise->variant);
    if (exercise->row.lesson < 0 || exercise->row.lesson >= (int64_t)lessons.count) return false;
    const struct lesson *lesson = exercise->lesson = &lessons.items[exercise->row.lesson];
    exercise->puzzle.position = lesson->position;
    return set_position_read(arena, exercise->variant, lesson->position, &exercise->puzzle.state, NULL) &&
           turn_steps_read(lesson->solution, &exercise->puzzle.solution);
}

static bool read_draft(struct exercise *exercise)
{
    struct game_state state = exercise->puzzle.state;
    return turn_steps_read(exercise->row.draft, &exercise->draft) &&
           turn_steps_play(&state, &exercise->draft, NULL);
}

static struct exercise *exercise_from(struct host *host, struct exercise_row row)
{
    struct arena *arena = host_arena(host);
    struct exercise *exercise = arena_allocate(arena, 1, sizeof *exercise);
    exercise->row = row;
    exercise->variant = variant_find(row.variant);
    if (!exercise->variant) return NULL;
    bool is_read = row.kind == EXERCISE_LESSON
                       ? read_lesson(arena, exercise)
                       : row.line && puzzle_read(arena, exercise->variant, row.line, &exercise->puzzle);
    return is_read && read_draft(exercise) ? exercise : NULL;
}

struct exercise *exercise_of(struct host *host, const char *person)
{
    struct exercise_row row;
    return exercise_find(host->db, person, &row) ? exercise_from(host, row) : NULL;
}

struct game_state exercise_after_draft(const struct exercise *exercise, struct rule_events *events)
{
    struct game_state state = exercise->puzzle.state;
    turn_steps_play(&state, &exercise->draft, events);
    return state;
}

static const char *place_of(const struct actor *actor)
{
    if (actor->is_direct) return DIRECT_PLACE;
    return actor->venue.thread ? actor->venue.thread : actor->venue.channel;
}

static void save_at(struct host *host, const struct actor *actor, struct exercise *exercise,
                    const char *place)
{
    exercise->row.channel = actor->venue.channel;
    exercise->row.place = place;
    exercise->row.date = host->date;
    exercise_store(host->db, &exercise->row);
}

static void save(struct host *host, const struct actor *actor, struct exercise *exercise)
{
    save_at(host, actor, exercise, place_of(actor));
}

/* Random, so that a button on someone else's board fits no better than a stale one. */
static int64_t new_revision(void)
{
    return randombytes_random();
}

static struct exercise_result refused(enum exercise_refusal refusal, struct exercise *exercise)
{
    return (struct exercise_result){.refusal = refusal, .exercise = exercise};
}

static struct exercise_result unless_refused(struct host_result access)
{
    return (struct exercise_result){host_refused(access) ? EXERCISE_NO_ACCESS : EXERCISE_NOT_REFUSED,
                                    .access = access};
}

static struct exercise *exercise_new(struct host *host, const struct actor *actor, struct exercise_row row)
{
    row.person = actor->person.id;
    row.draft = "";
    row.revision = new_revision();
    return exercise_from(host, row);
}

struct exercise_result host_begin_lesson(struct host *host, const struct actor *actor,
                                         const struct variant *variant, int64_t index)
{
    struct exercise_result result = unless_refused(access_check(host, actor));
    if (result.refusal) return result;
    result.exercise = exercise_new(
        host, actor,
        (struct exercise_row){.kind = EXERCISE_LESSON, .variant = variant->name, .lesson = index});
    if (!result.exercise) return refused(EXERCISE_NO_SUCH_LESSON, NULL);
    save(host, actor, result.exercise);
    return result;
}

static const struct variant *usual_variant(struct host *host, const struct actor *actor)
{
    struct exercise_row row;
    const struct variant *last =
        exercise_find(host->db, actor->person.id, &row) ? variant_find(row.variant) : NULL;
    return last ? last : channel_settings_of(host, actor->venue.channel).game;
}

struct exercise_result host_begin_puzzle(struct host *host, const struct actor *actor,
                                         const struct variant *variant)
{
    struct exercise_result result = unless_refused(access_check(host, actor));
    if (result.refusal) return result;
    if (!variant) variant = usual_variant(host, actor);
    struct daily_puzzle daily = {0};
    daily_puzzle_for(host, actor, &daily);
    const char *line = puzzle_choose(host, actor->person.id, variant, daily.line);
    result.exercise =
        exercise_new(host, actor,
                     (struct exercise_row){
                         .kind = EXERCISE_PUZZLE, .variant = variant->name, .line = line, .is_rated = true});
    if (!result.exercise) return refused(EXERCISE_NO_PUZZLE, NULL);
    save(host, actor, result.exercise);
    return result;
}

/* Gives the exercise its daily puzzle and score. A ban holds in the direct chat too. */
static struct exercise_result admit_to_daily(struct host *host, const struct actor *actor,
                                             struct exercise *exercise)
{
    struct daily_puzzle *daily = &exercise->daily;
    if (!daily_puzzle_find(host->db, exercise->row.daily, daily)) return refused(EXERCISE_NO_DAILY, NULL);
    struct exercise_result result = unless_refused(ban_check(host, daily->community, actor->person.id));
    if (result.refusal) return result;
    if (daily->edition != exercise->row.edition) return refused(EXERCISE_DAILY_PAST, exercise);
    exercise->score = daily_score_now(host, daily, &actor->person);
    bool is_done = exercise->score.tries_left == 0 || exercise->score.last_solved == daily->edition;
    return refused(is_done ? EXERCISE_DAILY_DONE : EXERCISE_NOT_REFUSED, exercise);
}

struct exercise_result host_begin_daily_puzzle(struct host *host, const struct actor *actor, bool is_private)
{
    struct exercise_result result = unless_refused(access_check(host, actor));
    if (result.refusal) return result;
    struct daily_puzzle daily;
    if (!daily_puzzle_for(host, actor, &daily)) return refused(EXERCISE_NO_DAILY, NULL);
    struct exercise *exercise = exercise_new(host, actor,
                                             (struct exercise_row){.kind = EXERCISE_DAILY,
                                                                   .variant = daily.variant,
                                                                   .line = daily.line,
                                                                   .daily = daily.number,
                                                                   .edition = daily.edition});
    if (!exercise) return refused(EXERCISE_NO_PUZZLE, NULL);
    result = admit_to_daily(host, actor, exercise);
    if (result.refusal) return result;
    daily_score_store(host->db, &exercise->score);
    save_at(host, actor, exercise, is_private ? place_of(actor) : DIRECT_PLACE);
    return result;
}

struct exercise_result exercise_check(struct host *host, const struct actor *actor, bool is_private)
{
    struct exercise_result result = unless_refused(access_check(host, actor));
    if (result.refusal) return result;
    struct exercise *exercise = result.exercise = exercise_of(host, actor->person.id);
    if (!exercise || exercise->row.is_over) return refused(EXERCISE_NONE_OPEN, NULL);
    if (exercise->row.kind == EXERCISE_DAILY) {
        result =
            is_private ? admit_to_daily(host, actor, exercise) : refused(EXERCISE_DAILY_IN_OPEN, exercise);
        if (result.refusal) return result;
    }
    int64_t seen;
    if (actor->position_seen &&
        !(read_integer(actor->position_seen, 0, INT64_MAX, &seen) && seen == exercise->row.revision))
        return refused(EXERCISE_STALE, exercise);
    return result;
}

static void set_draft(struct host *host, struct exercise *exercise, const struct turn_steps *steps)
{
    struct buffer text = {.arena = host_arena(host)};
    turn_steps_write(&text, steps);
    exercise->draft = *steps;
    exercise->row.draft = buffer_text(&text);
    exercise->row.asked = NULL;
    exercise->row.revision = new_revision();
}

/* Only the first result of a puzzle counts. */
static void rate(struct host *host, struct exercise_result *result, bool is_solved)
{
    struct exercise *exercise = result->exercise;
    if (exercise->row.is_rated)
        result->rating =
            puzzle_rate(host, exercise->row.person, exercise->variant, exercise->puzzle.rating, is_solved);
    exercise->row.is_rated = false;
}

static void count_miss(struct host *host, struct exercise_result *result)
{
    struct exercise *exercise = result->exercise;
    rate(host, result, false);
    if (exercise->row.kind != EXERCISE_DAILY) return;
    exercise->row.is_over = --exercise->score.tries_left == 0;
    daily_score_store(host->db, &exercise->score);
}

static void judge_lesson(struct host *host, const struct actor *actor, struct exercise_result *result)
{
    struct exercise *exercise = result->exercise;
    result->why_wrong = lesson_judge(exercise->lesson, &exercise->puzzle.state, &result->turn);
    if (result->why_wrong) return;
    struct exercise_row row = exercise->row;
    row.lesson++;
    struct exercise *next = exercise_new(host, actor, row);
    exercise->row.is_over = !next;
    if (next) result->exercise = next;
}

static void judge_puzzle(struct host *host, struct exercise_result *result)
{
    struct exercise *exercise = result->exercise;
    result->try = puzzle_judge(host_arena(host), &exercise->puzzle, &result->turn);
    switch (result->try.verdict) {
    case PUZZLE_WRONG: count_miss(host, result); break;
    case PUZZLE_GOES_ON:
        exercise->puzzle = result->try.rest;
        exercise->row.line = puzzle_line(host_arena(host), &exercise->puzzle);
        break;
    case PUZZLE_SOLVED:
        exercise->row.is_over = true;
        rate(host, result, true);
        if (exercise->row.kind == EXERCISE_DAILY) daily_note_solved(host, &exercise->daily, &exercise->score);
        break;
    }
}

struct exercise_result host_play_exercise(struct host *host, const struct actor *actor, bool is_private,
                                          const struct turn_steps *steps)
{
    struct exercise_result result = exercise_check(host, actor, is_private);
    if (result.refusal) return result;
    struct exercise *exercise = result.exercise;
    struct game_state after = exercise->puzzle.state;
    if (!turn_steps_play(&after, steps, NULL)) return refused(EXERCISE_ILLEGAL_STEPS, exercise);
    bool is_whole = steps->count > 0 && !game_mid_turn(&after);
    set_draft(host, exercise, is_whole ? &(struct turn_steps){0} : steps);
    if (is_whole) {
        result.before = arena_bytes(host_arena(host), exercise, sizeof *exercise);
        result.turn = *steps;
        if (exercise->lesson)
            judge_lesson(host, actor, &result);
        else
            judge_puzzle(host, &result);
    }
    save(host, actor, result.exercise);
    return result;
}

struct exercise_result host_resume_exercise(struct host *host, const struct actor *actor, bool is_private,
                                            const char *asked)
{
    struct exercise_result result = exercise_check(host, actor, is_private);
    if (result.refusal) return result;
    result.exercise->row.asked = asked;
    save(host, actor, result.exercise);
    return result;
}

struct exercise_result host_hint_exercise(struct host *host, const struct actor *actor, bool is_private)
{
    struct exercise_result result = exercise_check(host, actor, is_private);
    if (result.refusal) return result;
    struct exercise *exercise = result.exercise;
    if (exercise->row.kind == EXERCISE_DAILY && exercise->score.tries_left == 1)
        return refused(EXERCISE_LAST_TRY, exercise);
    count_miss(host, &result);
    set_draft(host, exercise, &(struct turn_steps){0});
    save(host, actor, exercise);
    return result;
}

struct exercise_result host_reveal_exercise(struct host *host, const struct actor *actor, bool is_private)
{
    struct exercise_result result = exercise_check(host, actor, is_private);
    if (result.refusal) return result;
    struct exercise *exercise = result.exercise;
    exercise->score.tries_left = 1; /* and this uses it */
    count_miss(host, &result);
    exercise->row.is_over = !exercise->lesson;
    set_draft(host, exercise, &(struct turn_steps){0});
    save(host, actor, exercise);
    return result;
}

bool host_stop_exercise(struct host *host, const struct actor *actor)
{
    struct exercise_row row;
    if (!exercise_find(host->db, actor->person.id, &row) || row.is_over) return false;
    row.is_over = true;
    exercise_store(host->db, &row);
    return true;
}
