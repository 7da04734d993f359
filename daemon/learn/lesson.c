#include "daemon/learn/lesson.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/learn/puzzle.h"
#include "rules/notation/notation.h"

extern const struct lessons lessons_standard, lessons_dice, lessons_dice_classic, lessons_extreme,
    lessons_chaos, lessons_sade, lessons_evolved;

static const struct {
    const char *variant;
    const struct lessons *lessons;
} courses[] = {
    {"standard", &lessons_standard}, {"dice", &lessons_dice},   {"dice-classic", &lessons_dice_classic},
    {"extreme", &lessons_extreme},   {"chaos", &lessons_chaos}, {"sade", &lessons_sade},
    {"evolved", &lessons_evolved},
};

struct lessons lessons_of(const struct variant *variant)
{
    for (size_t i = 0; i < COUNT_OF(courses); i++)
        if (same_text(courses[i].variant, variant->name)) return *courses[i].lessons;
    return (struct lessons){0};
}

static bool has_step(const struct turn_steps *turn, const char *pattern, size_t length)
{
    for (size_t i = 0; i < turn->count; i++) {
        struct short_text step = step_text(turn->items[i]);
        size_t same = 0;
        while (same < length && step.text[same] && (pattern[same] == '?' || pattern[same] == step.text[same]))
            same++;
        if (same == length) return true;
    }
    return false;
}

static bool fits(const struct turn_steps *turn, const char *pattern)
{
    for (bool has_all = true;; pattern++) {
        size_t length = strcspn(pattern, " |");
        has_all = has_all && has_step(turn, pattern, length);
        pattern += length;
        if (*pattern == ' ') continue;
        if (has_all || !*pattern) return has_all;
        has_all = true;
    }
}

static bool wins(const struct game_state *state, const struct turn_steps *turn)
{
    struct game_state after = *state;
    turn_steps_play(&after, turn, NULL);
    struct proof proof = {game_player(state), state->turns + 1, .nodes_left = PUZZLE_TRY_NODES};
    return proof_chance(&proof, &after, 0, CERTAIN) == CERTAIN;
}

const char *lesson_judge(const struct lesson *lesson, const struct game_state *state,
                         const struct turn_steps *turn)
{
    if ((!lesson->right || fits(turn, lesson->right)) && (!lesson->must_win || wins(state, turn)))
        return NULL;
    for (size_t i = 0; i < LESSON_MISTAKES_MAX && lesson->mistakes[i].pattern; i++)
        if (fits(turn, lesson->mistakes[i].pattern)) return lesson->mistakes[i].why;
    return lesson->hint;
}
