/* Playing lessons and puzzles. A person has one open at a time, so a move can never go to the wrong one:
 * beginning another closes it, at no cost. */
#pragma once

#include "daemon/host/learning/daily_puzzles.h"
#include "daemon/host/learning/puzzle_ratings.h"
#include "daemon/learn/lesson.h"
#include "daemon/learn/puzzle.h"

#define EXERCISE_KEPT (7 * DAY)

struct exercise {
    struct exercise_row row;
    const struct variant *variant;
    const struct lesson *lesson; /* NULL for a puzzle */
    struct puzzle puzzle;        /* of a lesson: its position, state and solution alone */
    struct turn_steps draft;

    /* For a daily puzzle. */
    struct daily_puzzle daily;
    struct daily_score score;
};

/* NULL if they have none, or it can no longer be read. One that is over stays until the next begins. */
struct exercise *exercise_of(struct host *host, const char *person);
struct game_state exercise_after_draft(const struct exercise *exercise, struct rule_events *events);

enum exercise_refusal {
    EXERCISE_NOT_REFUSED,
    EXERCISE_NO_ACCESS, /* `access` says why */
    EXERCISE_NONE_OPEN,
    EXERCISE_STALE, /* the actor's position_seen is not its revision */
    EXERCISE_ILLEGAL_STEPS,
    EXERCISE_NO_SUCH_LESSON,
    EXERCISE_NO_PUZZLE,
    EXERCISE_NO_DAILY,
    EXERCISE_DAILY_DONE,    /* solved, or out of tries */
    EXERCISE_DAILY_PAST,    /* a newer edition has come */
    EXERCISE_DAILY_IN_OPEN, /* others would see the answer */
    EXERCISE_LAST_TRY,      /* and a hint would use it up */
};

/* What a use case did. A refusal changes nothing. */
struct exercise_result {
    enum exercise_refusal refusal;
    struct host_result access;
    struct exercise *exercise; /* as it now is, if there is one */

    /* If a whole turn was judged. */
    const struct exercise *before;
    struct turn_steps turn;
    const char *why_wrong; /* in a lesson, as from lesson_judge() */
    struct puzzle_try try; /* in a puzzle */

    struct puzzle_rating_change rating; /* both are 0 unless the puzzle has just counted */
};

/* `index` is from 0. */
struct exercise_result host_begin_lesson(struct host *host, const struct actor *actor,
                                         const struct variant *variant, int64_t index);
/* With a NULL variant: the game of their last lesson or puzzle, or else the channel's. */
struct exercise_result host_begin_puzzle(struct host *host, const struct actor *actor,
                                         const struct variant *variant);

/* In the rest, `is_private` says that nobody else sees the request or its answer. */

/* Unless it is private, the puzzle is to be shown in the actor's direct chat. */
struct exercise_result host_begin_daily_puzzle(struct host *host, const struct actor *actor, bool is_private);

/* Changes nothing. The actor's open exercise, if they may play it here and now. */
struct exercise_result exercise_check(struct host *host, const struct actor *actor, bool is_private);
/* `steps` are from the start of the turn. A whole turn is judged, and less becomes the draft. */
struct exercise_result host_play_exercise(struct host *host, const struct actor *actor, bool is_private,
                                          const struct turn_steps *steps);
/* Moves it to where the actor is. `asked` is a message that could mean several steps, to keep; or NULL. */
struct exercise_result host_resume_exercise(struct host *host, const struct actor *actor, bool is_private,
                                            const char *asked);
/* In a puzzle, a hint costs what a wrong try does, and the solution ends it. In a lesson both are free. */
struct exercise_result host_hint_exercise(struct host *host, const struct actor *actor, bool is_private);
struct exercise_result host_reveal_exercise(struct host *host, const struct actor *actor, bool is_private);
/* False if none was open. */
bool host_stop_exercise(struct host *host, const struct actor *actor);
