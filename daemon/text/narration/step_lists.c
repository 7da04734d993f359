#include "daemon/text/narration/step_lists.h"

#include <stdlib.h>
#include <string.h>

#include "common/language.h"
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

static void add_notation(struct buffer *out, const struct game_state *state, const char *notation)
{
    if (state->variant->has_own_pieces || !strpbrk(notation, ENGLISH_PIECE_LETTERS))
        buffer_add_text(out, notation);
    else
        add_moves(out, notation);
}

const char *notation_words(struct arena *arena, const struct game_state *state, const char *notation)
{
    struct buffer words = {.arena = arena};
    add_notation(&words, state, notation);
    return buffer_text(&words);
}

const char *san_words(struct arena *arena, const struct game_state *state, struct step step)
{
    return notation_words(arena, state, step_san(state, step).text);
}

void add_san(struct buffer *out, const struct game_state *state, struct step step)
{
    add_notation(out, state, step_san(state, step).text);
}

void list_steps(struct buffer *list, const struct game_state *state, const struct step *steps, size_t count)
{
    struct arena arena = {0};
    for (size_t i = 0; i < count; i++)
        list_add(list, WORDS("`{code}`", STYLED("code", san_words(&arena, state, steps[i]))));
    arena_free(&arena);
}

void add_sans(struct buffer *out, struct game_state state, const struct step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i > 0) buffer_add_char(out, ' ');
        add_san(out, &state, steps[i]);
        game_step_unchecked(&state, steps[i], NULL, NULL);
    }
}
