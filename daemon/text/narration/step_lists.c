#include "daemon/text/narration/step_lists.h"

#include <stdlib.h>

#include "common/sentence.h"

struct steps legal_steps(const struct game_state *state)
{
    struct steps steps;
    steps.items = game_all_steps(state, &steps.count);
    if (!steps.items) abort();
    return steps;
}

void keep_steps_from(struct steps *steps, uint64_t squares)
{
    size_t kept = 0;
    for (size_t i = 0; i < steps->count; i++)
        if (steps->items[i].from != NO_SQUARE && squares_have(squares, steps->items[i].from))
            steps->items[kept++] = steps->items[i];
    steps->count = kept;
}

void keep_steps_to(struct steps *steps, int square)
{
    size_t kept = 0;
    for (size_t i = 0; i < steps->count; i++)
        if (steps->items[i].to == square) steps->items[kept++] = steps->items[i];
    steps->count = kept;
}

void list_steps(struct buffer *list, const struct game_state *state, const struct step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        list_add_code(list, step_san(state, steps[i]).text);
}

void add_sans(struct buffer *out, struct game_state state, const struct step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_format(out, "%s%s", i > 0 ? " " : "", step_san(&state, steps[i]).text);
        game_step_unchecked(&state, steps[i], NULL, NULL);
    }
}
