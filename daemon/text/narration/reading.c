/* The answer to a typed step that cannot be played: a question, or the fault and what would work. */
#include <stdlib.h>

#include "common/utf8.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/instructions.h"
#include "daemon/text/narration/refusals.h"
#include "daemon/text/narration/step_lists.h"

enum { CHOICES_SHOWN = 6, SAMPLES_SHOWN = 3, QUOTED_MOST = 24 };

static const char *typed_text(struct arena *arena, const struct reading *reading)
{
    const char *typed = arena_bytes(arena, reading->text, reading->length);
    size_t length = utf8_prefix(typed, QUOTED_MOST);
    return arena_format(arena, "%.*s%s", (int)length, typed, typed[length] ? "…" : "");
}

/* Returns whether some were left out. A long list is sampled evenly, so that it is not all one piece's. */
static bool list_some_steps(struct buffer *list, const struct game_state *state, struct steps steps)
{
    bool is_long = steps.count > CHOICES_SHOWN;
    for (size_t i = 0; is_long && i < SAMPLES_SHOWN; i++)
        steps.items[i] = steps.items[(2 * i + 1) * steps.count / SAMPLES_SHOWN / 2];
    list_steps(list, state, steps.items, is_long ? SAMPLES_SHOWN : steps.count);
    return is_long;
}

static void offer_steps_of(struct buffer *out, const struct game_state *state, int square)
{
    struct steps steps = legal_steps(state);
    keep_steps_from(&steps, square_bit(square));
    struct buffer moves = {0};
    const char *piece = piece_words(state, game_piece_at(state, square));
    if (list_some_steps(&moves, state, steps))
        say(out, WORDS("The {piece} can play {moves}, and more: <moves {square}>.", STYLED("piece", piece),
                       ONE_OF("moves", &moves), SQUARE("square", square)));
    else
        say(out, WORDS("The {piece} can play {moves}.", STYLED("piece", piece), ONE_OF("moves", &moves)));
    buffer_free(&moves);
    free(steps.items);
}

static void offer_any_step(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    if (!orders_are_plain(orders)) add_instruction(out, state, orders);
    if (!orders->targets) return;
    struct arena arena = {0};
    if (orders_ask_for_a_square(orders)) {
        say(out, WORDS("Name one of these squares: {squares}.",
                       TEXT("squares", square_ranges(&arena, orders->targets))));
    } else {
        struct steps steps = legal_steps(state);
        struct buffer moves = {.arena = &arena};
        if (list_some_steps(&moves, state, steps))
            say(out, WORDS("You can play {moves}, and more: <moves>.", ONE_OF("moves", &moves)));
        else
            say(out, WORDS("You can play {moves}.", ONE_OF("moves", &moves)));
        free(steps.items);
    }
    arena_free(&arena);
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

static void ask_which(struct buffer *out, const struct game_state *state, const struct reading *reading,
                      const char *typed)
{
    if (reading->type == READ_PROMOTION)
        say(out, WORDS("Which piece should the {piece} become?",
                       PIECE("piece", state, game_piece_at(state, reading->candidates[0].from))));
    else
        say(out, WORDS("Which do you mean by `{typed}`?", TEXT("typed", typed)));
    struct buffer moves = {0};
    list_steps(&moves, state, reading->candidates, reading->candidate_count);
    say(out, WORDS("Send {moves}.", ONE_OF("moves", &moves)));
    buffer_free(&moves);
}

void narrate_reading(struct buffer *out, const struct game_state *state, const struct reading *reading,
                     size_t earlier)
{
    struct arena arena = {0};
    const char *typed = typed_text(&arena, reading);
    if (earlier > 0)
        say(out, WORDS("Step {number}, `{typed}`:", NUMBER("number", earlier + 1), TEXT("typed", typed)));
    switch (reading->type) {
    case READ_STEP: break;
    case READ_AMBIGUOUS:
    case READ_PROMOTION: ask_which(out, state, reading, typed); break;
    case READ_OFFER:
        say(out, WORDS("Did you mean `{move}` by `{typed}`?",
                       STYLED("move", san_words(&arena, state, reading->step)), TEXT("typed", typed)));
        break;
    case READ_NO_FIT:
        say(out, WORDS("No move that can be played now fits `{typed}`.", TEXT("typed", typed)));
        offer_alternatives(out, state, NO_SQUARE);
        break;
    case READ_REFUSED:
        add_fault(out, state, &reading->refusal);
        offer_alternatives(out, state, reading->refusal.square);
        break;
    case READ_END:
        say(out, WORDS("Say which move."));
        offer_alternatives(out, state, NO_SQUARE);
        break;
    case READ_NOT_A_STEP:
        say(out, WORDS("I cannot read `{typed}` as a move.", TEXT("typed", typed)));
        offer_alternatives(out, state, NO_SQUARE);
        break;
    }
    if (earlier > 0)
        say_line(out,
                 PLURAL("Nothing in that message was played, so send the earlier step again too.",
                        "Nothing in that message was played, so send the earlier steps again too.", earlier));
    arena_free(&arena);
}
