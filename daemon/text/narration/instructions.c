#include "daemon/text/narration/instructions.h"

#include <stdlib.h>
#include <string.h>

#include "common/sentence.h"
#include "common/strings.h"
#include "daemon/text/narration/variant_texts.h"
#include "daemon/text/narration/words.h"
#include "rules/games/evolved.h"

enum { ATTACKERS_NAMED = 2 };

bool orders_are_plain(const struct orders *orders)
{
    return orders->type == ORDER_MOVE && orders->cause == CAUSE_NONE && orders->targets;
}

bool is_in_danger(const struct game_state *state)
{
    return game_endangered(state) & state->position.colours[game_colour(state)];
}

static bool kind_can_move(const struct game_state *state, const struct orders *orders, char letter)
{
    for (uint64_t rest = orders->movable; rest;)
        if (piece_letter(game_piece_at(state, squares_pop(&rest))) == letter) return true;
    return false;
}

static void order_move(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    if (!orders->targets) {
        styled_add(out,
                   "none of your pieces can move. Propose a house ability with {house}, or offer a {draw}.");
        return;
    }
    const char *colour = colour_name(orders->colour);
    switch (orders->cause) {
    case CAUSE_DOUBLE: styled_add(out, "a double, so move *any piece*."); break;
    case CAUSE_AFTER_EFFECT: styled_add(out, "now make a move with *%s*.", colour); break;
    case CAUSE_HANDED_BACK:
        styled_add(out, "answer the check again with *%s*. There is no roll.", colour);
        break;
    case CAUSE_IN_CHECK:
        if (state->dice[0])
            styled_add(out, "those dice cannot answer the check, so *any piece* may.");
        else
            styled_add(out, "answer the check with *%s*. There is no roll.", colour);
        break;
    case CAUSE_NOTHING_BESIDE_KING:
        styled_add(out, "none of your pieces is next to your king, so make one move with *your own* (%s).",
                   colour);
        break;
    case CAUSE_NONE_CAN_LEAVE:
        styled_add(out, "no piece next to your king can leave it, so make one move with *your own* (%s).",
                   colour);
        break;
    default: styled_add(out, "make a move with %s.", colour);
    }
}

static void order_kinds(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    char able[2], stuck = '\0';
    size_t count = 0;
    for (const char *letter = orders->letters; *letter; letter++) {
        if (kind_can_move(state, orders, *letter))
            able[count++] = *letter;
        else
            stuck = *letter;
    }
    styled_add(out, "move ");
    for (size_t i = 0; i < count; i++) {
        add_separator(out, i, count, "or");
        styled_add(out, "%s *%s*", strchr("KQ", able[i]) ? "your" : "a", piece_name(state, able[i]));
    }
    if (stuck == 'K')
        styled_add(out, " (your king cannot move)");
    else if (stuck)
        styled_add(out, " (no %s can move)", piece_name(state, stuck));
    styled_add(out, ".");
    if (!strchr(orders->letters, 'K') && kind_can_move(state, orders, 'K'))
        styled_add(out, " You may castle.");
}

static void add_distance(struct buffer *out, const struct orders *orders)
{
    int least = orders->squares_left_min, most = orders->squares_left_max;
    if (least == most)
        styled_add(out, "%d square%s", most, plural(most));
    else
        styled_add(out, "%d %s %d squares", least, most == least + 1 ? "or" : "to", most);
}

static void offer_king_turn(struct buffer *out, const struct game_state *state, struct travel_left left)
{
    if (left.pieces == 1 && game_mid_turn(state))
        say(out, WORDS("Or finish with a step of your king."));
    else if (left.pieces == 1)
        say(out, WORDS("Or just step your king."));
    else if (left.squares_min == left.squares_max)
        say(out, PLURAL("Or move your king and {count} other piece, {squares} squares in all.",
                        "Or move your king and {count} other pieces, {squares} squares in all.",
                        left.pieces - 1, NUMBER("squares", left.squares_max)));
    else
        say(out,
            PLURAL("Or move your king and {count} other piece, {least} to {most} squares in all.",
                   "Or move your king and {count} other pieces, {least} to {most} squares in all.",
                   left.pieces - 1, NUMBER("least", left.squares_min), NUMBER("most", left.squares_max)));
}

static void order_travel(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    int pieces = orders->pieces_left;
    styled_add(out, "move %d %spiece%s, ", pieces, game_mid_turn(state) ? "more " : "", plural(pieces));
    if (pieces > 1 && orders->squares_left_max == pieces) {
        styled_add(out, "1 square each");
    } else {
        add_distance(out, orders);
        if (pieces > 1) styled_add(out, " in all");
    }
    styled_add(out, ".");
    if (orders->king_must_step) say(out, WORDS("Your *king* still has to step."));
    if (orders->with_king.pieces) offer_king_turn(out, state, orders->with_king);
    if (game_mid_turn(state)) return;
    if (orders->cut_short) styled_add(out, " The board can take no more of that roll.");
    if (kind_can_move(state, orders, 'N'))
        styled_add(out, " Knights may jump, counting %s.", orders->one_square_each ? "1" : "1, 2 or 3");
}

static void order_series(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    bool own = orders->colour == game_colour(state);
    if (orders->cause == CAUSE_OPPONENT_CANNOT_MOVE && !game_mid_turn(state))
        styled_add(out,
                   orders->pieces == 1 ? "your opponent's pieces cannot move, so "
                                       : "your opponent's pieces cannot make %d moves, so ",
                   orders->pieces);
    styled_add(out, "move %d %sof *your %s* pieces (%s)%s.", orders->pieces_left,
               game_mid_turn(state) ? "more " : "", own ? "own" : "opponent's", colour_name(orders->colour),
               own || game_mid_turn(state) ? "" : ", not the king");
}

static void order_placement(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    const char *name = piece_name(state, orders->piece);
    if (piece_colour(orders->piece) == game_colour(state))
        styled_add(out, "place a new *%s %s* on an empty square in your half%s",
                   colour_adjective(orders->colour), name,
                   piece_letter(orders->piece) == 'P' ? " (not the back rank)" : "");
    else
        styled_add(out, "put your opponent's captured *%s* back, on an empty square where it gives no check",
                   name);
}

static void order_scatter(struct buffer *out, const struct orders *orders)
{
    styled_add(out,
               "move *your own* pieces (%s) away from your king, until no more can leave. Next, the one on ",
               colour_name(orders->colour));
    size_t count = (size_t)squares_count(orders->movable);
    uint64_t rest = orders->movable;
    for (size_t i = 0; i < count; i++) {
        add_separator(out, i, count, "or");
        styled_add(out, "%s", square_text(squares_pop(&rest)).text);
    }
    styled_add(out, ".");
}

void add_orders(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    const char *colour = colour_name(orders->colour);
    switch (orders->type) {
    case ORDER_NONE: break;
    case ORDER_MOVE: order_move(out, state, orders); break;
    case ORDER_MOVE_KINDS: order_kinds(out, state, orders); break;
    case ORDER_TRAVEL: order_travel(out, state, orders); break;
    case ORDER_SERIES: order_series(out, state, orders); break;
    case ORDER_SCATTER: order_scatter(out, orders); break;
    case ORDER_PLACE: order_placement(out, state, orders); break;
    case ORDER_TELEPORT: styled_add(out, "send your *king* (%s) to any safe empty square", colour); break;
    case ORDER_REMOVE: styled_add(out, "*remove* one of your own pieces (%s), not the king", colour); break;
    }
    if (orders_ask_for_a_square(orders))
        styled_add(out, "%s.", orders->move_follows ? ", then make a move" : "");
}

void add_orders_apart(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    size_t start = out->length;
    add_orders(out, state, orders);
    capitalise(out, start);
}

static void warn_of_leader(struct buffer *out, const struct game_state *state)
{
    uint64_t attackers = evolved_leader_attackers(state, colour_other(game_colour(state)));
    size_t count = (size_t)squares_count(attackers);
    styled_add(out, " *Your Leader is in danger* from ");
    if (count > ATTACKERS_NAMED) add_squares(out, attackers);
    for (size_t i = 0; count <= ATTACKERS_NAMED && i < count; i++) {
        int square = squares_pop(&attackers);
        add_separator(out, i, count, "and");
        styled_add(out, "the %s on %s", piece_name(state, game_piece_at(state, square)),
                   square_text(square).text);
    }
    styled_add(out, ".");
}

void add_warnings(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    bool says_check = orders->cause == CAUSE_IN_CHECK || orders->cause == CAUSE_HANDED_BACK;
    if (state->variant->uses_armies && is_in_danger(state))
        warn_of_leader(out, state);
    else if (orders->in_check && !says_check)
        styled_add(out, " *You are in check*%s.", orders->pieces_left > 1 ? ": answer that first" : "");
    if (state->variant->has_check && (game_endangered(state) & orders->targets))
        styled_add(out, " *You can take the king* and win.");

    enum ending claim = game_mid_turn(state) ? ENDING_NONE : game_draw_claim(state);
    if (claim == ENDING_REPETITION)
        styled_add(out, " This position has come three times: {draw} claims a draw.");
    if (claim == ENDING_QUIET)
        styled_add(out, " 100 turns with no %s: {draw} claims a draw.", progress_words(state));
}

static bool moves_king(const struct game_state *state, struct step step)
{
    return step.type == STEP_MOVE && piece_letter(game_piece_at(state, step.from)) == 'K';
}

/* The middle of the list is nearer the middle of the board, which makes a likelier example. A king's walk
 * would be a bad one to copy. */
static struct step sample_step(const struct game_state *state)
{
    struct steps steps = legal_steps(state);
    struct step step = steps.items[steps.count / 2];
    for (size_t i = 1; i < steps.count && moves_king(state, step); i++)
        step = steps.items[(steps.count / 2 + i) % steps.count];
    free(steps.items);
    return step;
}

static void add_sample_turn(struct buffer *out, const struct game_state *state)
{
    struct buffer turn = {0};
    struct game_state draft = *state;
    size_t count = 0;
    do {
        struct step step = sample_step(&draft);
        buffer_format(&turn, "%s%s", count++ > 0 ? " " : "", step_san(&draft, step).text);
        game_step_unchecked(&draft, step, NULL, NULL);
    } while (game_mid_turn(&draft));
    if (count > 1)
        styled_add_typing(out, " Type the steps together, like `%s`, or one at a time.", turn.data);
    else
        styled_add_typing(out, " Type a move, like `%s`.", turn.data);
    buffer_free(&turn);
}

void add_coaching(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    bool is_first_turn = game_turn_number(state) <= 2 && !game_mid_turn(state);
    const char *tip = voice_of(state->variant)->tip;
    if (is_first_turn && tip) styled_add(out, " %s", tip);
    if (orders_ask_for_a_square(orders))
        styled_add_typing(out, " Name the square, like `%s`.", square_text(sample_step(state).to).text);
    else if (is_first_turn && orders->targets)
        add_sample_turn(out, state);
}
