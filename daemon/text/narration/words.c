#include "daemon/text/narration/words.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rules/army/army.h"

const struct person *person_of(const struct players *players, int player)
{
    return &players->people[player == 2];
}

const char *kind_name(const struct game_state *state, char piece)
{
    static const char *const names[KIND_COUNT + 1] = {"pawn", "knight", "bishop", "rook", "queen", "king"};
    if (!state || !state->variant->has_own_pieces) return names[kind_of_letter(piece_letter(piece))];
    const struct army_kind *kind = game_army_kind(state, piece);
    return kind ? kind->name : NULL;
}

const char *piece_name(const struct game_state *state, char piece)
{
    const char *name = kind_name(state, piece);
    return name ? name : "piece";
}

const char *piece_words(const struct game_state *state, char piece)
{
    if (!state->variant->has_own_pieces) return kind_words(kind_of_letter(piece_letter(piece)));
    const char *name = kind_name(state, piece);
    return name ? name : kind_words(KIND_COUNT);
}

const char *owned_piece_words(struct arena *arena, const struct game_state *state, char piece)
{
    return coloured_piece_words(arena, piece_colour(piece), piece_words(state, piece));
}

const char *progress_words(const struct game_state *state)
{
    return state->variant->quiet_reset == RESET_BY_CHANGE_OF_KIND ? UNWORDED("capture or change of kind")
                                                                  : UNWORDED("capture or pawn move");
}

const char *face_glyph(int face)
{
    static const char *const glyphs[] = {"", "⚀", "⚁", "⚂", "⚃", "⚄", "⚅"};
    return glyphs[face];
}

struct short_text faces_text(int first, int second)
{
    struct short_text faces;
    snprintf(faces.text, sizeof faces.text, "%s%s%s", face_glyph(first), second ? " " : "",
             face_glyph(second));
    return faces;
}

const char *square_ranges(struct arena *arena, uint64_t squares)
{
    struct buffer ranges = {.arena = arena};
    add_squares(&ranges, squares);
    return buffer_text(&ranges);
}

void list_squares(struct buffer *list, uint64_t squares)
{
    while (squares)
        list_add_text(list, square_text(squares_pop(&squares)).text);
}

void add_separator(struct buffer *out, size_t index, size_t count, const char *conjunction)
{
    if (index == 0) return;
    if (index + 1 < count)
        buffer_add_text(out, ", ");
    else
        buffer_format(out, " %s ", conjunction);
}

void add_squares(struct buffer *out, uint64_t squares)
{
    for (const char *comma = ""; squares; comma = ", ") {
        int first = squares_pop(&squares), last = first;
        while (square_file(last) < 7 && squares_have(squares, last + 1))
            last = squares_pop(&squares);
        buffer_format(out, "%s%s", comma, square_text(first).text);
        if (last > first) buffer_format(out, "%s%s", last == first + 1 ? ", " : "–", square_text(last).text);
    }
}

void break_line(struct buffer *out, size_t start)
{
    if (out->length > start) buffer_add_char(out, '\n');
}

void add_marked(struct buffer *out, const char *words)
{
    assert(!strchr(words, '%'));
    /* Compilers distrust a format with no argument unless it is a literal. */
    styled_add(out, words, "");
}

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
    for (size_t i = 0; i < count; i++) {
        list_next(list);
        styled_add_code(list, step_san(state, steps[i]).text);
    }
}

void add_sans(struct buffer *out, struct game_state state, const struct step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_format(out, "%s%s", i > 0 ? " " : "", step_san(&state, steps[i]).text);
        game_step_unchecked(&state, steps[i], NULL, NULL);
    }
}

const struct rule_event *find_event(const struct rule_event *items, size_t count, enum rule_event_type type)
{
    for (size_t i = 0; i < count; i++)
        if (items[i].type == type) return &items[i];
    return NULL;
}
