/* The list of what is legal. A list that would not fit a message gives way to a shorter form. */
#include <stdlib.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/text/narration/instructions.h"
#include "daemon/text/narration/refusals.h"
#include "daemon/text/narration/words.h"

/* Beyond this, even the shortest SAN would overflow a message, so it is not worked out. */
enum { MOST_STEPS_LISTED = NARRATION_PAGE / 4 };

/* Keeps what was added since `mark` only if all that was added since `start` fits a message. */
static bool keep_if_it_fits(struct buffer *out, size_t start, size_t mark)
{
    if (utf8_count(out->data + start, out->length - start) <= NARRATION_PAGE) return true;
    buffer_truncate(out, mark);
    return false;
}

static void add_sans_from(struct buffer *out, const struct game_state *state, struct steps steps,
                          uint64_t from)
{
    for (size_t i = 0; i < steps.count; i++)
        if (squares_have(from, steps.items[i].from))
            buffer_format(out, " %s", step_san(state, steps.items[i]).text);
}

static void add_heading(struct buffer *out, const struct game_state *state, int square)
{
    size_t start = out->length;
    styled_add(out, "\n*%s %s*:", piece_name(state, game_piece_at(state, square)), square_text(square).text);
    capitalise(out, start);
}

static void list_by_piece(struct buffer *out, const struct game_state *state, struct steps steps,
                          uint64_t movable)
{
    uint64_t pawns = movable & state->position.kinds[PAWN];
    for (uint64_t rest = movable & ~pawns; rest;) {
        int square = squares_pop(&rest);
        add_heading(out, state, square);
        add_sans_from(out, state, steps, square_bit(square));
    }
    if (!pawns) return;
    styled_add(out, "\n*Pawns*:");
    add_sans_from(out, state, steps, pawns);
}

static void list_all(struct buffer *out, size_t start, const struct game_state *state,
                     const struct orders *orders, struct steps steps)
{
    styled_add(out, "\n%zu legal %s%s:", steps.count, state->variant->several_steps ? "step" : "move",
               plural((int64_t)steps.count));
    size_t mark = out->length;
    if (steps.count <= MOST_STEPS_LISTED) {
        list_by_piece(out, state, steps, orders->movable);
        if (keep_if_it_fits(out, start, mark)) return;
    }
    styled_add(out, " too many to list. They start from ");
    add_squares(out, orders->movable);
    styled_add(out, ". Ask for one piece, as in {moves %s}.",
               square_text(squares_first(orders->movable)).text);
}

static void list_destinations(struct buffer *out, const struct game_state *state, struct steps steps)
{
    uint64_t targets = 0, victims = 0;
    const struct step *longest = &steps.items[0];
    for (const struct step *step = steps.items; step < steps.items + steps.count; step++) {
        targets |= square_bit(step->to);
        if (step->shot != NO_SQUARE) victims |= square_bit(step->shot);
        if (step->shot != NO_SQUARE || (step->letter && longest->shot == NO_SQUARE)) longest = step;
    }
    styled_add(out, " ending on ");
    add_squares(out, targets);
    if (victims) styled_add(out, ", some with a shot at ");
    add_squares(out, victims);
    styled_add(out, ". One is `%s`.", step_san(state, *longest).text);
}

/* Finishes a sentence that has counted the steps. */
static void list_some(struct buffer *out, size_t start, const struct game_state *state, struct steps steps)
{
    size_t mark = out->length;
    if (steps.count <= MOST_STEPS_LISTED) {
        styled_add(out, ":");
        add_sans_from(out, state, steps, UINT64_MAX);
        if (keep_if_it_fits(out, start, mark)) return;
    }
    list_destinations(out, state, steps);
}

/* These hold for wherever the piece might go, so they say why it cannot move at all. */
static bool stops_the_piece(enum refusal_reason reason)
{
    return reason == REFUSED_DICE || reason == REFUSED_ALREADY_MOVED || reason == REFUSED_PINNED ||
           reason == REFUSED_IN_CHECK || reason == REFUSED_OPPONENTS_KING ||
           reason == REFUSED_NOT_BESIDE_KING;
}

static void say_why_stuck(struct buffer *out, const struct game_state *state, int square)
{
    for (int to = 0; to < SQUARE_COUNT; to++) {
        struct refusal refusal;
        game_check_step(state, step_move(square, to, '\0'), &refusal);
        if (!stops_the_piece(refusal.reason)) continue;
        add_fault(out, state, &refusal);
        return;
    }
    styled_add(out, "The %s on %s cannot move now.", piece_name(state, game_piece_at(state, square)),
               square_text(square).text);
}

static void list_for_square(struct buffer *out, const struct game_state *state, const struct orders *orders,
                            struct steps steps, int square)
{
    size_t start = out->length;
    bool is_mover = squares_have(state->position.colours[orders->colour], square);
    if (is_mover)
        keep_steps_from(&steps, square_bit(square));
    else
        keep_steps_to(&steps, square);
    if (steps.count == 0) {
        if (is_mover)
            say_why_stuck(out, state, square);
        else
            styled_add(out, "No legal move ends on %s.", square_text(square).text);
        styled_add(out, " {moves} lists what is legal.");
        return;
    }
    const char *many = plural((int64_t)steps.count);
    if (is_mover)
        styled_add(out, "The %s on %s has %zu move%s", piece_name(state, game_piece_at(state, square)),
                   square_text(square).text, steps.count, many);
    else
        styled_add(out, "%zu move%s to %s", steps.count, many, square_text(square).text);
    list_some(out, start, state, steps);
}

static void list_squares(struct buffer *out, const struct orders *orders, int square)
{
    if (square != NO_SQUARE)
        styled_add(out, " %s %s.", square_text(square).text,
                   squares_have(orders->targets, square) ? "will do" : "will not do");
    styled_add(out, "\nName one of these squares: ");
    add_squares(out, orders->targets);
    styled_add(out, ".");
}

void narrate_moves(struct buffer *out, const struct game_state *state, int square)
{
    size_t start = out->length;
    struct orders orders = game_orders(state);
    if (square == NO_SQUARE || orders_ask_for_a_square(&orders)) add_orders_apart(out, state, &orders);
    if (orders_ask_for_a_square(&orders)) {
        list_squares(out, &orders, square);
        return;
    }
    struct steps steps = legal_steps(state);
    if (square != NO_SQUARE)
        list_for_square(out, state, &orders, steps, square);
    else if (steps.count > 0)
        list_all(out, start, state, &orders, steps);
    free(steps.items);
}

void narrate_moves_from(struct buffer *out, const struct game_state *state, uint64_t squares,
                        const char *name)
{
    size_t start = out->length;
    struct orders orders = game_orders(state);
    if (orders_ask_for_a_square(&orders)) {
        narrate_moves(out, state, NO_SQUARE);
        return;
    }
    struct steps steps = legal_steps(state);
    keep_steps_from(&steps, squares);
    if (steps.count > 0) {
        styled_add(out, "%zu %s move%s", steps.count, name, plural((int64_t)steps.count));
        list_some(out, start, state, steps);
    } else {
        styled_add(out, "No %s can move now. {moves} lists what is legal.", name);
    }
    free(steps.items);
}
