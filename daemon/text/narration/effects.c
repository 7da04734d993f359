#include "daemon/text/narration/effects.h"

#include "daemon/text/narration/variant_texts.h"
#include "daemon/text/narration/words.h"

enum { MARCHERS_NAMED = 4 };

static void name_marchers(struct buffer *out, const struct game_state *state, struct roll_log log,
                          size_t count)
{
    size_t named = 0;
    for (const struct rule_event *it = log.items; named < count; it++) {
        if (it->type != EVENT_MARCH) continue;
        add_separator(out, named++, count, "and");
        styled_add(out, "%s %s %s %sto %s", named == 1 ? " The" : "the",
                   colour_adjective(piece_colour(it->piece)), piece_name(state, it->piece),
                   named == 1 ? "advances " : "", square_text(it->to).text);
    }
    styled_add(out, ".");
}

static void tell_march(struct buffer *out, const struct game_state *state, struct roll_log log)
{
    size_t counts[2] = {0};
    for (size_t i = 0; i < log.count; i++)
        if (log.items[i].type == EVENT_MARCH) counts[piece_colour(log.items[i].piece)]++;
    size_t total = counts[WHITE] + counts[BLACK];
    if (total <= MARCHERS_NAMED)
        name_marchers(out, state, log, total);
    else if (counts[WHITE] == 0 || counts[BLACK] == 0)
        styled_add(out, " %zu %s pieces advance one square.", total, counts[WHITE] ? "white" : "black");
    else
        styled_add(out, " %zu pieces advance one square: %zu white, %zu black.", total, counts[WHITE],
                   counts[BLACK]);
}

static void tell_promotions(struct buffer *out, struct roll_log log)
{
    uint64_t squares = 0;
    for (size_t i = 0; i < log.count; i++)
        if (log.items[i].type == EVENT_PROMOTION) squares |= square_bit(log.items[i].to);
    if (!squares) return;
    size_t count = (size_t)squares_count(squares);
    styled_add(out, " The pawn%s on ", count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++) {
        add_separator(out, i, count, "and");
        styled_add(out, "%s", square_text(squares_pop(&squares)).text);
    }
    styled_add(out, " %s.", count == 1 ? "becomes a queen" : "become queens");
}

static const char *why_nothing(enum rule_cause cause)
{
    switch (cause) {
    case CAUSE_NO_LAST_MOVE: return "there is no last move to work on";
    case CAUSE_LAST_MOVE_BY_KING: return "the king moved last, and kings cannot be copied";
    case CAUSE_NO_FREE_SQUARE: return "there is no free square for the new piece";
    default: return "it finds nothing to work on";
    }
}

static void tell_event(struct buffer *out, const struct players *players, const struct game_state *state,
                       const struct rule_event *it)
{
    const char *colour = colour_adjective(piece_colour(it->piece));
    switch (it->type) {
    case EVENT_UNDO:
        if (it[-1].type == EVENT_ROLL) styled_add(out, " The last move is undone.");
        styled_add(out, " The %s %s goes back from %s to %s.", colour, piece_name(state, it->piece),
                   square_text(it->from).text, square_text(it->to).text);
        break;
    case EVENT_RETURN:
        styled_add(out, " The %s %s returns to %s.", colour, piece_name(state, it->piece),
                   square_text(it->to).text);
        break;
    case EVENT_MIRROR:
        styled_add(out, " A %s %s appears on %s.", colour, piece_name(state, it->piece),
                   square_text(it->to).text);
        break;
    case EVENT_SWAP:
        styled_add(out, " Colours swap: %p now holds White, and %p Black.", person_of(players, it->number),
                   person_of(players, 3 - it->number));
        break;
    case EVENT_NOTHING: styled_add(out, " Nothing happens: %s.", why_nothing(it->cause)); break;
    case EVENT_CUT_BY_CHECK: styled_add(out, " That gives check, so the turn ends with no move."); break;
    case EVENT_HAND_BACK:
        styled_add(out, " That brings the check back%s.",
                   it->number > 1 ? " a second time. A third is a draw" : ", so the turn ends");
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
        styled_add(out, " %s", face->idle);
    else if (end && face->unmet)
        styled_add(out, " %s", face->unmet);
    else if (end && end->number == ENDING_CHECKMATE)
        styled_add(out, " No step on that roll answers the check.");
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
