/* The list of what is legal. A list that would not fit a message gives way to a shorter form. */
#include <stdlib.h>

#include "common/utf8.h"
#include "common/wording.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/instructions.h"
#include "daemon/text/narration/refusals.h"
#include "daemon/text/narration/step_lists.h"

/* Beyond this, even the shortest SAN would overflow a message, so it is not worked out. */
enum { MOST_STEPS_LISTED = NARRATION_PAGE / 4 };

/* Keeps what was added since `mark` only if all that was added since `start` fits a message. */
static bool keep_if_it_fits(struct buffer *out, size_t start, size_t mark)
{
    struct buffer english = {0};
    word_styled(&english, NULL, out->data + start);
    bool fits = utf8_count(english.data, english.length) <= NARRATION_PAGE;
    buffer_free(&english);
    if (!fits) buffer_truncate(out, mark);
    return fits;
}

static void add_sans_from(struct buffer *out, const struct game_state *state, struct steps steps,
                          uint64_t from)
{
    for (size_t i = 0; i < steps.count; i++) {
        if (!squares_have(from, steps.items[i].from)) continue;
        buffer_add_char(out, ' ');
        add_san(out, state, steps.items[i]);
    }
}

static void list_by_piece(struct buffer *out, const struct game_state *state, struct steps steps,
                          uint64_t movable)
{
    uint64_t pawns = movable & state->position.kinds[PAWN];
    for (uint64_t rest = movable & ~pawns; rest;) {
        int square = squares_pop(&rest);
        say_line(out, WORDS_IN("before its moves",
                               "*{Piece} {square}*:", PIECE("piece", state, game_piece_at(state, square)),
                               SQUARE("square", square)));
        add_sans_from(out, state, steps, square_bit(square));
    }
    if (!pawns) return;
    say_line(out, WORDS_IN("before their moves", "*Pawns*:"));
    add_sans_from(out, state, steps, pawns);
}

static void list_all(struct buffer *out, size_t start, const struct game_state *state,
                     const struct orders *orders, struct steps steps)
{
    bool are_steps = state->variant->several_steps;
    size_t mark = out->length;
    if (steps.count <= MOST_STEPS_LISTED) {
        say_line(out, are_steps ? PLURAL("{count} legal step:", "{count} legal steps:", steps.count)
                                : PLURAL("{count} legal move:", "{count} legal moves:", steps.count));
        list_by_piece(out, state, steps, orders->movable);
        if (keep_if_it_fits(out, start, mark)) return;
    }
    say_line(out, are_steps ? PLURAL("{count} legal step: too many to list.",
                                     "{count} legal steps: too many to list.", steps.count)
                            : PLURAL("{count} legal move: too many to list.",
                                     "{count} legal moves: too many to list.", steps.count));
    struct arena arena = {0};
    say(out, WORDS("They start from {squares}. Ask for one piece, as in <moves {square}>.",
                   TEXT("squares", square_ranges(&arena, orders->movable)),
                   SQUARE("square", squares_first(orders->movable))));
    arena_free(&arena);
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
    struct arena arena = {0};
    const char *ends = square_ranges(&arena, targets);
    say_line(out, victims ? WORDS("They end on {squares}, some with a shot at {victims}.",
                                  TEXT("squares", ends), TEXT("victims", square_ranges(&arena, victims)))
                          : WORDS("They end on {squares}.", TEXT("squares", ends)));
    say(out, WORDS("One is `{move}`.", STYLED("move", san_words(&arena, state, *longest))));
    arena_free(&arena);
}

/* Follows a heading that counts the steps. */
static void list_some(struct buffer *out, size_t start, const struct game_state *state, struct steps steps)
{
    size_t mark = out->length;
    if (steps.count <= MOST_STEPS_LISTED) {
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
    say(out, WORDS("The {piece} on {square} cannot move now.",
                   PIECE("piece", state, game_piece_at(state, square)), SQUARE("square", square)));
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
            say(out, WORDS("No legal move ends on {square}.", SQUARE("square", square)));
        say(out, WORDS("<moves> lists what is legal."));
        return;
    }
    if (is_mover)
        say(out, PLURAL("The {piece} on {square} has {count} move:",
                        "The {piece} on {square} has {count} moves:", steps.count,
                        PIECE("piece", state, game_piece_at(state, square)), SQUARE("square", square)));
    else
        say(out, PLURAL("{count} move to {square}:", "{count} moves to {square}:", steps.count,
                        SQUARE("square", square)));
    list_some(out, start, state, steps);
}

static void list_open_squares(struct buffer *out, const struct orders *orders, int square)
{
    if (square != NO_SQUARE)
        say(out, squares_have(orders->targets, square)
                     ? WORDS("{square} will do.", SQUARE("square", square))
                     : WORDS("{square} will not do.", SQUARE("square", square)));
    struct arena arena = {0};
    say_line(out, WORDS("Name one of these squares: {squares}.",
                        TEXT("squares", square_ranges(&arena, orders->targets))));
    arena_free(&arena);
}

void narrate_moves(struct buffer *out, const struct game_state *state, int square)
{
    size_t start = out->length;
    struct orders orders = game_orders(state);
    if (square == NO_SQUARE || orders_ask_for_a_square(&orders)) add_instruction(out, state, &orders);
    if (orders_ask_for_a_square(&orders)) {
        list_open_squares(out, &orders, square);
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
        say(out,
            PLURAL("{count} {piece} move:", "{count} {piece} moves:", steps.count, STYLED("piece", name)));
        list_some(out, start, state, steps);
    } else {
        say(out, WORDS("No {piece} can move now.", STYLED("piece", name)));
        say(out, WORDS("<moves> lists what is legal."));
    }
    free(steps.items);
}
