#include "daemon/chat/input/turn_input.h"

#include <string.h>

#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/paraphrases.h"
#include "daemon/text/narration/narration.h"

static bool attempt_after(struct attempt *attempt, const struct loaded_game *loaded, size_t kept,
                          const char *text, const struct alphabets *alphabets)
{
    *attempt = (struct attempt){.kept = kept, .state = loaded->state};
    for (; attempt->steps.count < kept; attempt->steps.count++) {
        attempt->steps.items[attempt->steps.count] = loaded->draft.items[attempt->steps.count];
        game_step_unchecked(&attempt->state, loaded->draft.items[attempt->steps.count], NULL, NULL);
    }
    do {
        attempt->reading = step_hear(&attempt->state, &text, alphabets);
        if (attempt->reading.type != READ_STEP) return false;
        attempt->steps.items[attempt->steps.count++] = attempt->reading.step;
        game_step_unchecked(&attempt->state, attempt->reading.step, NULL, NULL);
    } while (game_mid_turn(&attempt->state) && !steps_at_end(text) &&
             attempt->steps.count < RECORD_MOST_STEPS);
    attempt->has_surplus = !steps_at_end(text);
    return !attempt->has_surplus;
}

bool attempt_turn(struct attempt *attempt, const struct loaded_game *loaded, const char *text,
                  const struct alphabets *alphabets)
{
    return attempt_after(attempt, loaded, draft_is_whole_turn(loaded) ? 0 : loaded->draft.count, text,
                         alphabets);
}

bool attempt_afresh(struct attempt *attempt, const struct loaded_game *loaded, const char *text,
                    const struct alphabets *alphabets)
{
    if (!attempt_after(attempt, loaded, 0, text, alphabets) || attempt->steps.count <= loaded->draft.count)
        return false;
    for (size_t i = 0; i < loaded->draft.count; i++)
        if (!step_equal(attempt->steps.items[i], loaded->draft.items[i])) return false;
    return true;
}

bool attempt_asks(const struct attempt *attempt)
{
    return reading_asks(&attempt->reading);
}

void add_attempt_fault(struct buffer *text, const struct request *request, const struct game_state *before,
                       const struct attempt *attempt)
{
    if (attempt->has_surplus)
        narrate_surplus(text, before, attempt->steps.items, attempt->steps.count);
    else
        narrate_reading(text, &attempt->state, reading_as_typed(request, &attempt->reading),
                        attempt->steps.count - attempt->kept);
}

const char *with_step(struct arena *arena, const char *text, const struct reading *reading, struct step step)
{
    return arena_format(arena, "%.*s%s%s", (int)(reading->text - text), text, step_text(step).text,
                        reading->text + reading->length);
}

const char *with_answer(struct arena *arena, const struct loaded_game *loaded, const char *text,
                        const struct alphabets *alphabets)
{
    const char *asked = loaded->question.about;
    struct attempt attempt;
    struct clue clue;
    if (!asked || attempt_turn(&attempt, loaded, asked, alphabets) || !attempt_asks(&attempt) ||
        !clue_read(&attempt.state, text, &clue))
        return NULL;
    struct reading *question = &attempt.reading;
    if (!attempt.state.variant->has_own_pieces) clue_use_alphabets(&clue, text, question->type, alphabets);
    clue_apply(&clue, &attempt.state, question);
    if (question->candidate_count == 0) return NULL;

    /* An answer may leave the promotion to ask about, or settle nothing. */
    struct step step = question->candidates[0];
    for (size_t i = 1; i < question->candidate_count; i++) {
        struct step other = question->candidates[i];
        if (step.from != other.from || step.to != other.to || step.shot != other.shot) return asked;
        step.letter = '\0';
    }
    return with_step(arena, asked, question, step);
}

static bool is_all_steps(const struct loaded_game *loaded, const char *text)
{
    return text_is_steps(text, loaded->variant->has_own_pieces) || text_is_spoken(&loaded->state, text);
}

const char *tidied_steps(struct arena *arena, const struct loaded_game *loaded, const char *text,
                         const struct alphabets *alphabets)
{
    /* An army may have `the` or `and` in a piece's name, so the words are first tried as they are. */
    const char *bare = without_filler(arena, text);
    char *steps =
        arena_string(arena, bare && !is_all_steps(loaded, text) && is_all_steps(loaded, bare) ? bare : text);
    for (char *at = steps; (at = strpbrk(at, "\"'`"));)
        *at = ' ';
    const char *completed = with_answer(arena, loaded, steps, alphabets);
    return completed ? completed : steps;
}
