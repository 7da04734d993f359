/* The answer to a typed step that cannot be played: a question, or the fault and what would work. */
#include <stdlib.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/text/narration/instructions.h"
#include "daemon/text/narration/refusals.h"
#include "daemon/text/narration/words.h"

enum { CHOICES_SHOWN = 6, SAMPLES_SHOWN = 3, QUOTED_MOST = 24 };

static void add_quoted(struct buffer *out, const struct reading *reading)
{
    char *typed = copy_bytes(reading->text, reading->length);
    size_t length = utf8_prefix(typed, QUOTED_MOST);
    styled_add(out, "`%.*s%s`", (int)length, typed, typed[length] ? "…" : "");
    free(typed);
}

/* A long list is sampled evenly, so that the choices are not all one piece's. */
static size_t thin_out(struct steps *steps)
{
    if (steps->count <= CHOICES_SHOWN) return steps->count;
    for (size_t i = 0; i < SAMPLES_SHOWN; i++)
        steps->items[i] = steps->items[(2 * i + 1) * steps->count / SAMPLES_SHOWN / 2];
    return SAMPLES_SHOWN;
}

static void offer_steps_of(struct buffer *out, const struct game_state *state, int square)
{
    struct steps steps = legal_steps(state);
    keep_steps_from(&steps, square_bit(square));
    size_t shown = thin_out(&steps);
    styled_add(out, " The %s can play ", piece_name(state, game_piece_at(state, square)));
    add_choices(out, state, steps.items, shown);
    if (shown < steps.count) styled_add(out, ", and more: {moves %s}", square_text(square).text);
    styled_add(out, ".");
    free(steps.items);
}

static void offer_any_step(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    if (!orders_are_plain(orders)) {
        styled_add(out, " ");
        add_orders_apart(out, state, orders);
    }
    if (!orders->targets) return;
    if (orders_ask_for_a_square(orders)) {
        styled_add(out, " Name one of these squares: ");
        add_squares(out, orders->targets);
        styled_add(out, ".");
        return;
    }
    struct steps steps = legal_steps(state);
    size_t shown = thin_out(&steps);
    styled_add(out, " You can play ");
    add_choices(out, state, steps.items, shown);
    styled_add(out, shown < steps.count ? ", and more: {moves}." : ".");
    free(steps.items);
}

static void offer_alternatives(struct buffer *out, const struct game_state *state, int square)
{
    if (game_needs(state) != NEEDS_STEP) return;
    struct orders orders = game_orders(state);
    if (square < SQUARE_COUNT && squares_have(orders.movable, square) && !orders_ask_for_a_square(&orders))
        offer_steps_of(out, state, square);
    else
        offer_any_step(out, state, &orders);
}

static void ask_which(struct buffer *out, const struct game_state *state, const struct reading *reading)
{
    if (reading->type == READ_PROMOTION) {
        styled_add(out, "Which piece should the %s become? Send ",
                   piece_name(state, game_piece_at(state, reading->candidates[0].from)));
    } else {
        styled_add(out, "Which do you mean by ");
        add_quoted(out, reading);
        styled_add(out, "? Send ");
    }
    add_choices(out, state, reading->candidates, reading->candidate_count);
    styled_add(out, ".");
}

void narrate_reading(struct buffer *out, const struct game_state *state, const struct reading *reading,
                     size_t earlier)
{
    if (earlier > 0) {
        styled_add(out, "Step %zu, ", earlier + 1);
        add_quoted(out, reading);
        styled_add(out, ": ");
    }
    switch (reading->type) {
    case READ_STEP: break;
    case READ_AMBIGUOUS:
    case READ_PROMOTION: ask_which(out, state, reading); break;
    case READ_REFUSED:
        add_fault(out, state, &reading->refusal);
        offer_alternatives(out, state, reading->refusal.square);
        break;
    case READ_END:
        styled_add(out, "Say which move.");
        offer_alternatives(out, state, NO_SQUARE);
        break;
    case READ_NOT_A_STEP:
        styled_add(out, "I cannot read ");
        add_quoted(out, reading);
        styled_add(out, " as a move.");
        offer_alternatives(out, state, NO_SQUARE);
        break;
    }
    if (earlier > 0)
        styled_add(out, "\nNothing in that message was played, so send the earlier step%s again too.",
                   plural((int64_t)earlier));
}
