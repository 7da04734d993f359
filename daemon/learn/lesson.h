/*
 * Lessons: small positions that each teach one rule by having it played. They are data, in lessons/. A try
 * that breaks a rule is explained by the referee's refusal, and a legal one that misses the point by its
 * lesson.
 *
 * A pattern is the beginning of a step in the referee's notation, with ? for any character: "e1" is any move
 * from e1, and "??c6" any to c6. A turn fits "A B" if it has a step for each, and "A|B" if it fits either.
 */
#pragma once

#include "common/sentence.h"
#include "daemon/learn/set_position.h"

enum { LESSON_MISTAKES_MAX = 2 };

struct lesson_mistake {
    const char *pattern, *why;
};

/* Its words are templates with no slots. */
struct lesson {
    const char *title, *task;
    const char *position; /* as in set_position.h */
    const char *solution; /* one right turn */
    const char *right;    /* optional: the pattern that a turn must fit */
    bool must_win;
    const char *hint; /* for any other wrong turn; NULL if every legal turn is right */
    struct lesson_mistake mistakes[LESSON_MISTAKES_MAX];
    const char *afterword; /* optional */
};

struct lessons {
    const struct lesson *items;
    size_t count;
};

/* In the order in which they are taught. */
struct lessons lessons_of(const struct variant *variant);

/* `turn` is a whole legal turn from the lesson's `state`. NULL if it is right, or else a template of why not.
 */
const char *lesson_judge(const struct lesson *lesson, const struct game_state *state,
                         const struct turn_steps *turn);
