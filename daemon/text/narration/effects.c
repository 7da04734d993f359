#include "daemon/text/narration/effects.h"

#include "daemon/text/chess_words.h"
#include "daemon/text/narration/variant_texts.h"

enum { MARCHERS_NAMED = 4 };

const struct rule_event *find_event(const struct rule_event *items, size_t count, enum rule_event_type type)
{
    for (size_t i = 0; i < count; i++)
        if (items[i].type == type) return &items[i];
    return NULL;
}

static void name_marchers(struct buffer *out, const struct game_state *state, struct roll_log log)
{
    struct arena arena = {0};
    struct buffer advances = {.arena = &arena};
    size_t count = 0;
    for (const struct rule_event *it = log.items; it < log.items + log.count; it++) {
        if (it->type != EVENT_MARCH) continue;
        list_add(&advances, WORDS_IN("an advance", "the {piece} to {square}",
                                     STYLED("piece", owned_piece_words(&arena, state, it->piece)),
                                     SQUARE("square", it->to)));
        count++;
    }
    const struct rule_event *first = find_event(log.items, log.count, EVENT_MARCH);
    if (count == 1)
        say(out, WORDS("The {piece} advances to {square}.",
                       STYLED("piece", owned_piece_words(&arena, state, first->piece)),
                       SQUARE("square", first->to)));
    else
        say(out, WORDS("These advance: {advances}.", ALL_OF("advances", &advances)));
    arena_free(&arena);
}

static void tell_march(struct buffer *out, const struct game_state *state, struct roll_log log)
{
    size_t counts[2] = {0};
    for (size_t i = 0; i < log.count; i++)
        if (log.items[i].type == EVENT_MARCH) counts[piece_colour(log.items[i].piece)]++;
    size_t total = counts[WHITE] + counts[BLACK];
    if (total <= MARCHERS_NAMED)
        name_marchers(out, state, log);
    else if (counts[BLACK] == 0)
        say(out, PLURAL("{count} white piece advances one square.",
                        "{count} white pieces advance one square.", total));
    else if (counts[WHITE] == 0)
        say(out, PLURAL("{count} black piece advances one square.",
                        "{count} black pieces advance one square.", total));
    else
        say(out, PLURAL("{count} piece advances one square: {white} white, {black} black.",
                        "{count} pieces advance one square: {white} white, {black} black.", total,
                        NUMBER("white", counts[WHITE]), NUMBER("black", counts[BLACK])));
}

static void tell_promotions(struct buffer *out, struct roll_log log)
{
    uint64_t squares = 0;
    for (size_t i = 0; i < log.count; i++)
        if (log.items[i].type == EVENT_PROMOTION) squares |= square_bit(log.items[i].to);
    if (!squares) return;
    struct buffer names = {0};
    list_squares(&names, squares);
    say(out, PLURAL("The pawn on {squares} becomes a queen.", "The pawns on {squares} become queens.",
                    squares_count(squares), ALL_OF("squares", &names)));
    buffer_free(&names);
}

static const char *why_nothing(enum rule_cause cause)
{
    switch (cause) {
    case CAUSE_NO_LAST_MOVE: return TEMPLATE("Nothing happens: there is no last move to work on.");
    case CAUSE_LAST_MOVE_BY_KING:
        return TEMPLATE("Nothing happens: the king moved last, and kings cannot be copied.");
    case CAUSE_NO_FREE_SQUARE: return TEMPLATE("Nothing happens: there is no free square for the new piece.");
    default: return TEMPLATE("Nothing happens: it finds nothing to work on.");
    }
}

static void tell_piece_event(struct buffer *out, const char *template, const struct game_state *state,
                             const struct rule_event *it)
{
    struct arena arena = {0};
    say(out, WORDS_FROM(template, STYLED("piece", owned_piece_words(&arena, state, it->piece)),
                        SQUARE("from", it->type == EVENT_UNDO ? it->from : it->to), SQUARE("to", it->to)));
    arena_free(&arena);
}

static void tell_event(struct buffer *out, const struct players *players, const struct game_state *state,
                       const struct rule_event *it)
{
    switch (it->type) {
    case EVENT_UNDO:
        if (it[-1].type == EVENT_ROLL) say(out, WORDS("The last move is undone."));
        tell_piece_event(out, TEMPLATE("The {piece} goes back from {from} to {to}."), state, it);
        break;
    case EVENT_RETURN: tell_piece_event(out, TEMPLATE("The {piece} returns to {to}."), state, it); break;
    case EVENT_MIRROR: tell_piece_event(out, TEMPLATE("A {piece} appears on {to}."), state, it); break;
    case EVENT_SWAP:
        say(out, WORDS("Colours swap: {white} now holds White, and {black} Black.",
                       PERSON("white", person_of(players, it->number)),
                       PERSON("black", person_of(players, 3 - it->number))));
        break;
    case EVENT_NOTHING: say(out, WORDS_FROM(why_nothing(it->cause))); break;
    case EVENT_CUT_BY_CHECK: say(out, WORDS("That gives check, so the turn ends with no move.")); break;
    case EVENT_HAND_BACK:
        say(out, it->number > 1 ? WORDS("That brings the check back a second time. A third is a draw.")
                                : WORDS("That brings the check back, so the turn ends."));
        break;
    default: break;
    }
}

/* Whether the roll changed nothing and the rules give no reason, as when no piece is free to march. */
static bool is_idle(struct roll_log log)
{
    for (size_t i = 1; i < log.count; i++)
        if (log.items[i].type != EVENT_CHECK && log.items[i].type != EVENT_END) return false;
    return true;
}

static void tell_idle_roll(struct buffer *out, const struct game_state *state, struct roll_log log)
{
    const struct rule_event *roll = &log.items[0];
    const struct rule_event *end = find_event(log.items, log.count, EVENT_END);
    const struct face_words *face = face_words_of(state->variant, roll->number);
    if (face->idle)
        say(out, WORDS_FROM(face->idle));
    else if (end && face->unmet)
        say(out, WORDS_FROM(face->unmet));
    else if (end && end->number == ENDING_CHECKMATE)
        say(out, WORDS("No step on that roll answers the check."));
}

void add_effects(struct buffer *out, const struct players *players, const struct game_state *state,
                 struct roll_log log)
{
    if (is_idle(log)) tell_idle_roll(out, state, log);
    if (find_event(log.items, log.count, EVENT_MARCH)) tell_march(out, state, log);
    tell_promotions(out, log);
    for (size_t i = 0; i < log.count; i++)
        tell_event(out, players, state, &log.items[i]);
}
