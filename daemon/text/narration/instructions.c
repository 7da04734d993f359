#include "daemon/text/narration/instructions.h"

#include <stdlib.h>
#include <string.h>

#include "daemon/text/chess_words.h"
#include "daemon/text/narration/step_lists.h"
#include "daemon/text/narration/variant_texts.h"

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

static const char *move_template(const struct game_state *state, const struct orders *orders)
{
    /* Translators: an instruction follows "ada rolled ⚁ ⚄:", and is given a capital where it stands alone. */
    if (!orders->targets)
        return TEMPLATE(
            "none of your pieces can move. Propose a house ability with <house>, or offer a <draw>.");
    switch (orders->cause) {
    case CAUSE_DOUBLE: return TEMPLATE("a double, so move *any piece*.");
    case CAUSE_AFTER_EFFECT: return TEMPLATE("now make a move with *{side}*.");
    case CAUSE_HANDED_BACK: return TEMPLATE("answer the check again with *{side}*. There is no roll.");
    case CAUSE_IN_CHECK:
        return state->dice[0] ? TEMPLATE("those dice cannot answer the check, so *any piece* may.")
                              : TEMPLATE("answer the check with *{side}*. There is no roll.");
    case CAUSE_NOTHING_BESIDE_KING:
        return TEMPLATE(
            "none of your pieces is next to your king, so make one move with *your own* ({side}).");
    case CAUSE_NONE_CAN_LEAVE:
        return TEMPLATE(
            "no piece next to your king can leave it, so make one move with *your own* ({side}).");
    default: return TEMPLATE("make a move with {side}.");
    }
}

static void ask_for_kinds(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    struct buffer able = {0};
    char stuck = '\0';
    for (const char *letter = orders->letters; *letter; letter++) {
        if (!kind_can_move(state, orders, *letter))
            stuck = *letter;
        else if (strchr("KQ", *letter))
            list_add(&able, WORDS_IN("what to move", "your *{piece}*", PIECE("piece", state, *letter)));
        else
            list_add(&able, WORDS_IN("what to move", "a *{piece}*", PIECE("piece", state, *letter)));
    }
    if (stuck == 'K')
        say(out, WORDS("move {pieces} (your king cannot move).", ONE_OF("pieces", &able)));
    else if (stuck)
        say(out, WORDS("move {pieces} (no {other} can move).", ONE_OF("pieces", &able),
                       PIECE("other", state, stuck)));
    else
        say(out, WORDS("move {pieces}.", ONE_OF("pieces", &able)));
    buffer_free(&able);
    if (!strchr(orders->letters, 'K') && kind_can_move(state, orders, 'K'))
        say(out, WORDS("You may castle."));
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

static void add_travel(struct buffer *out, const struct orders *orders, bool has_begun)
{
    int pieces = orders->pieces_left, least = orders->squares_left_min, most = orders->squares_left_max;
    const struct sentence *distance =
        least == most ? PLURAL("{count} square", "{count} squares", most)
        : least + 1 == most
            ? PLURAL("{least} or {count} square", "{least} or {count} squares", most, NUMBER("least", least))
            : PLURAL("{least} to {count} square", "{least} to {count} squares", most, NUMBER("least", least));
    if (pieces > 1 && most == pieces)
        say(out, has_begun ? PLURAL("move {count} more piece, 1 square.",
                                    "move {count} more pieces, 1 square each.", pieces)
                           : PLURAL("move {count} piece, 1 square.", "move {count} pieces, 1 square each.",
                                    pieces));
    else if (has_begun)
        say(out,
            PLURAL("move {count} more piece, {distance}.", "move {count} more pieces, {distance} in all.",
                   pieces, PHRASE("distance", distance)));
    else
        say(out, PLURAL("move {count} piece, {distance}.", "move {count} pieces, {distance} in all.", pieces,
                        PHRASE("distance", distance)));
}

static void ask_for_travel(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    add_travel(out, orders, game_mid_turn(state));
    if (orders->king_must_step) say(out, WORDS("Your *king* still has to step."));
    if (orders->with_king.pieces) offer_king_turn(out, state, orders->with_king);
    if (game_mid_turn(state)) return;
    if (orders->cut_short) say(out, WORDS("The board can take no more of that roll."));
    if (kind_can_move(state, orders, 'N'))
        say(out, orders->one_square_each ? WORDS("Knights may jump, counting 1.")
                                         : WORDS("Knights may jump, counting 1, 2 or 3."));
}

static void ask_for_series(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    const char *side = colour_words(orders->colour);
    int count = orders->pieces_left;
    bool is_own = orders->colour == game_colour(state);
    if (game_mid_turn(state) && is_own)
        say(out, PLURAL("move {count} more of *your own* pieces ({side}).",
                        "move {count} more of *your own* pieces ({side}).", count, STYLED("side", side)));
    else if (game_mid_turn(state))
        say(out,
            PLURAL("move {count} more of *your opponent's* pieces ({side}).",
                   "move {count} more of *your opponent's* pieces ({side}).", count, STYLED("side", side)));
    else if (is_own)
        say(out, PLURAL("your opponent's pieces cannot move, so move {count} of *your own* pieces ({side}).",
                        "your opponent's pieces cannot make {count} moves, so move {count} of *your own* "
                        "pieces ({side}).",
                        count, STYLED("side", side)));
    else
        say(out, PLURAL("move {count} of *your opponent's* pieces ({side}), not the king.",
                        "move {count} of *your opponent's* pieces ({side}), not the king.", count,
                        STYLED("side", side)));
}

static const char *square_template(const struct game_state *state, const struct orders *orders)
{
    bool moves = orders->move_follows;
    if (orders->type == ORDER_TELEPORT)
        return moves ? TEMPLATE("send your *king* ({side}) to any safe empty square, then make a move.")
                     : TEMPLATE("send your *king* ({side}) to any safe empty square.");
    if (orders->type == ORDER_REMOVE)
        return moves ? TEMPLATE("*remove* one of your own pieces ({side}), not the king, then make a move.")
                     : TEMPLATE("*remove* one of your own pieces ({side}), not the king.");
    if (piece_colour(orders->piece) != game_colour(state))
        return TEMPLATE(
            "put your opponent's captured *{kind}* back, on an empty square where it gives no check.");
    if (piece_letter(orders->piece) == 'P')
        return moves ? TEMPLATE("place a new *{piece}* on an empty square in your half (not the back rank), "
                                "then make a move.")
                     : TEMPLATE("place a new *{piece}* on an empty square in your half (not the back rank).");
    return moves ? TEMPLATE("place a new *{piece}* on an empty square in your half, then make a move.")
                 : TEMPLATE("place a new *{piece}* on an empty square in your half.");
}

static void ask_for_square(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    struct arena arena = {0};
    const char *kind = piece_words(state, orders->piece);
    say(out, WORDS_FROM(square_template(state, orders), STYLED("side", colour_words(orders->colour)),
                        STYLED("kind", kind),
                        STYLED("piece", coloured_piece_words(&arena, orders->colour, kind))));
    arena_free(&arena);
}

static void ask_for_scatter(struct buffer *out, const struct orders *orders)
{
    struct buffer squares = {0};
    list_squares(&squares, orders->movable);
    say(out,
        WORDS(
            "move *your own* pieces ({side}) away from your king, until no more can leave. Next, the one on "
            "{squares}.",
            STYLED("side", colour_words(orders->colour)), ONE_OF("squares", &squares)));
    buffer_free(&squares);
}

const char *instruction_words(struct arena *arena, const struct game_state *state,
                              const struct orders *orders)
{
    struct buffer out = {.arena = arena};
    switch (orders->type) {
    case ORDER_NONE: break;
    case ORDER_MOVE:
        say(&out, WORDS_FROM(move_template(state, orders), STYLED("side", colour_words(orders->colour))));
        break;
    case ORDER_MOVE_KINDS: ask_for_kinds(&out, state, orders); break;
    case ORDER_TRAVEL: ask_for_travel(&out, state, orders); break;
    case ORDER_SERIES: ask_for_series(&out, state, orders); break;
    case ORDER_SCATTER: ask_for_scatter(&out, orders); break;
    case ORDER_PLACE:
    case ORDER_TELEPORT:
    case ORDER_REMOVE: ask_for_square(&out, state, orders); break;
    }
    return buffer_text(&out);
}

void add_instruction(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    struct arena arena = {0};
    say(out, WORDS_IN("standing alone", "{Instruction}",
                      STYLED("instruction", instruction_words(&arena, state, orders))));
    arena_free(&arena);
}

static void warn_of_leader(struct buffer *out, const struct game_state *state)
{
    uint64_t attackers = game_royal_attackers(state, game_colour(state));
    struct arena arena = {0};
    struct buffer list = {.arena = &arena};
    if (squares_count(attackers) > ATTACKERS_NAMED) {
        list_add_text(&list, square_ranges(&arena, attackers));
    } else {
        while (attackers) {
            int square = squares_pop(&attackers);
            list_add(&list,
                     WORDS("the {piece} on {square}", PIECE("piece", state, game_piece_at(state, square)),
                           SQUARE("square", square)));
        }
    }
    say(out, WORDS("*Your Leader is in danger* from {attackers}.", ALL_OF("attackers", &list)));
    arena_free(&arena);
}

void add_warnings(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    bool says_check = orders->cause == CAUSE_IN_CHECK || orders->cause == CAUSE_HANDED_BACK;
    if (state->variant->royal == ROYAL_LEADER && is_in_danger(state))
        warn_of_leader(out, state);
    else if (orders->in_check && !says_check)
        say(out, orders->pieces_left > 1 ? WORDS("*You are in check*: answer that first.")
                                         : WORDS("*You are in check*."));
    if (state->variant->has_check && (game_endangered(state) & orders->targets))
        say(out, WORDS("*You can take the king* and win."));

    enum ending claim = game_mid_turn(state) ? ENDING_NONE : game_draw_claim(state);
    if (claim == ENDING_REPETITION)
        say(out, WORDS("This position has come three times: <draw> claims a draw."));
    if (claim == ENDING_QUIET)
        say(out, WORDS("100 turns with no {progress}: <draw> claims a draw.",
                       STYLED("progress", progress_words(state))));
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
        if (count++ > 0) buffer_add_char(&turn, ' ');
        add_san(&turn, &draft, step);
        game_step_unchecked(&draft, step, NULL, NULL);
    } while (game_mid_turn(&draft));
    if (count > 1)
        say_typing(out, WORDS("Type the steps together, like `{moves}`, or one at a time.",
                              STYLED("moves", turn.data)));
    else
        say_typing(out, WORDS("Type a move, like `{move}`.", STYLED("move", turn.data)));
    buffer_free(&turn);
}

void add_coaching(struct buffer *out, const struct game_state *state, const struct orders *orders)
{
    bool is_first_turn = game_turn_number(state) <= 2 && !game_mid_turn(state);
    const char *tip = texts_of(state->variant)->tip;
    if (is_first_turn && tip) say(out, WORDS_FROM(tip));
    if (orders_ask_for_a_square(orders))
        say_typing(out, WORDS("Name the square, like `{square}`.", SQUARE("square", sample_step(state).to)));
    else if (is_first_turn && orders->targets)
        add_sample_turn(out, state);
}
