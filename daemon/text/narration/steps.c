/* Steps that have been, or could be, made. */
#include "daemon/text/narration/steps.h"

#include <string.h>

#include "daemon/text/narration/instructions.h"
#include "daemon/text/narration/words.h"

/* A turn takes from one side only: its six kinds, and a pawn en passant. */
enum { MOST_KINDS_TAKEN = KIND_COUNT + 1 };

static struct game_state make_steps(struct game_state state, const struct step *steps, size_t count,
                                    struct rule_events *log)
{
    if (log) log->count = 0;
    for (size_t i = 0; i < count; i++)
        game_step_unchecked(&state, steps[i], NULL, log);
    return state;
}

void narrate_steps(struct buffer *out, const struct game_state *before, const struct step *steps,
                   size_t count)
{
    styled_add(out, "*");
    add_sans(out, *before, steps, count);
    styled_add(out, "*");
}

static void add_square_deed(struct buffer *out, const struct game_state *state, const struct rule_event *it)
{
    const char *name = piece_name(state, it->piece);
    const char *colour = colour_adjective(piece_colour(it->piece));
    struct short_text square = square_text(it->to);
    switch (it->type) {
    case EVENT_TELEPORT: styled_add(out, "sent the king to *%s*", square.text); break;
    case EVENT_REMOVE: styled_add(out, "removed the %s on *%s*", name, square.text); break;
    case EVENT_RETURN: styled_add(out, "put the %s %s back on *%s*", colour, name, square.text); break;
    default: styled_add(out, "placed a %s on *%s*", name, square.text);
    }
}

static bool is_taking(const struct rule_event *it)
{
    return it->type == EVENT_CAPTURE || it->type == EVENT_SHOT;
}

struct victims {
    const struct rule_event *first;
    int count;
    bool is_en_passant;
};

/* Pieces of one kind that are taken in one turn are told together. */
static size_t gather_victims(const struct rule_events *log, struct victims groups[MOST_KINDS_TAKEN])
{
    size_t count = 0;
    for (const struct rule_event *it = log->items + 1; it < log->items + log->count; it++) {
        if (!is_taking(it)) continue;
        size_t i = 0;
        while (i < count && (groups[i].first->piece != it->piece || groups[i].is_en_passant))
            i++;
        if (i == count)
            groups[count++] = (struct victims){it, 0, it->type == EVENT_CAPTURE && it->to != it[-1].to};
        groups[i].count++;
    }
    return count;
}

static void add_victim(struct buffer *out, const struct game_state *state, const struct victims *group)
{
    const struct rule_event *it = group->first;
    const char *name = piece_name(state, it->piece);
    /* Nobody can tell whether a home-made name takes "a" or "an". */
    bool is_definite = state->variant->uses_armies || strchr("KQ", piece_letter(it->piece));
    if (group->count > 1)
        styled_add(out, "%d %ss", group->count, name);
    else
        styled_add(out, "%s %s", is_definite ? "the" : "a", name);
    if (group->is_en_passant) styled_add(out, " en passant");
    if (it->type == EVENT_SHOT) styled_add(out, " on %s", square_text(it->to).text);
}

static bool add_victims(struct buffer *out, const struct game_state *state, const struct rule_events *log)
{
    struct victims groups[MOST_KINDS_TAKEN];
    size_t count = gather_victims(log, groups);
    for (size_t i = 0; i < count; i++) {
        if (i == 0) styled_add(out, ", %s ", groups->first->type == EVENT_SHOT ? "shooting" : "taking");
        add_separator(out, i, count, "and");
        add_victim(out, state, &groups[i]);
    }
    return count > 0;
}

bool add_deeds(struct buffer *out, const struct players *players, const struct game_state *before,
               const struct step *steps, size_t count)
{
    struct rule_events log;
    struct game_state state = *before;
    for (; count > 0 && steps->type != STEP_MOVE; steps++, count--) {
        state = make_steps(state, steps, 1, &log);
        add_square_deed(out, before, &log.items[0]);
        if (count > 1) styled_add(out, " and ");
    }
    if (count == 0) return false;

    styled_add(out, "played ");
    narrate_steps(out, &state, steps, count);
    if (piece_colour(game_piece_at(&state, steps->from)) != game_colour(&state))
        styled_add(out, " with %p's pieces", person_of(players, game_opponent(&state)));
    make_steps(state, steps, count, &log);
    return add_victims(out, before, &log);
}

void narrate_draft(struct buffer *out, const struct players *players, const struct game_state *before,
                   const struct step *steps, size_t count)
{
    struct game_state draft = make_steps(*before, steps, count, NULL);
    if (count == 0) {
        narrate_prompt(out, players, before, false);
        return;
    }
    styled_add(out, "So far %p has ", person_of(players, game_player(before)));
    add_deeds(out, players, before, steps, count);
    styled_add(out, ".");
    if (!game_mid_turn(&draft)) return;

    struct orders orders = game_orders(&draft);
    styled_add(out, "\n");
    add_orders_apart(out, &draft, &orders);
    add_warnings(out, &draft, &orders);
    styled_add_typing(out, " {undo} starts the turn again.");
}

void narrate_surplus(struct buffer *out, const struct game_state *before, const struct step *steps,
                     size_t count)
{
    struct buffer turn = {0};
    add_sans(&turn, *before, steps, count);
    styled_add(out,
               "That is too many steps: your turn ends after `%s`. Nothing was played. Send just that, or "
               "another turn.",
               buffer_text(&turn));
    buffer_free(&turn);
}

void narrate_step_plainly(struct buffer *out, const struct game_state *state, struct step step)
{
    struct rule_events log;
    make_steps(*state, &step, 1, &log);
    size_t start = out->length;
    for (const struct rule_event *it = log.items; it < log.items + log.count; it++) {
        const char *name = piece_name(state, it->piece);
        switch (it->type) {
        case EVENT_MOVE:
        case EVENT_TELEPORT:
            buffer_format(out, "%s from %s to %s", name, square_text(it->from).text,
                          square_text(it->to).text);
            break;
        case EVENT_PLACE:
        case EVENT_RETURN: buffer_format(out, "place the %s on %s", name, square_text(it->to).text); break;
        case EVENT_REMOVE: buffer_format(out, "remove the %s on %s", name, square_text(it->to).text); break;
        case EVENT_CAPTURE: buffer_format(out, ", taking the %s", name); break;
        case EVENT_SHOT: buffer_format(out, ", shooting the %s on %s", name, square_text(it->to).text); break;
        case EVENT_CASTLE: buffer_add_text(out, ", castling"); break;
        case EVENT_PROMOTION: buffer_format(out, ", promoting to %s", piece_name(state, it->other)); break;
        default: break;
        }
    }
    capitalise(out, start);
}

static void add_house_piece(struct buffer *out, const struct game_state *state, const char *verb, char piece)
{
    styled_add(out, "%s %s %s", verb, colour_adjective(piece_colour(piece)), piece_name(state, piece));
}

/* The board is followed here, since the rules judge only a whole list of changes. */
static void add_house_change(struct buffer *out, const struct game_state *state, char board[SQUARE_COUNT],
                             struct step change)
{
    struct short_text to = square_text(change.to);
    char victim = board[change.to];
    if (change.type == STEP_PLACE) {
        add_house_piece(out, state, "place a", change.letter);
        styled_add(out, " on %s", to.text);
        board[change.to] = change.letter;
    } else if (change.type == STEP_REMOVE) {
        add_house_piece(out, state, "remove the", victim);
        styled_add(out, " from %s", to.text);
        board[change.to] = '\0';
    } else {
        add_house_piece(out, state, "move the", board[change.from]);
        styled_add(out, " from %s to %s", square_text(change.from).text, to.text);
        if (victim) styled_add(out, " (taking the %s)", piece_name(state, victim));
        board[change.to] = board[change.from];
        board[change.from] = '\0';
    }
}

void narrate_house_changes(struct buffer *out, const struct game_state *state, const struct step *changes,
                           size_t count)
{
    char board[SQUARE_COUNT];
    for (int square = 0; square < SQUARE_COUNT; square++)
        board[square] = game_piece_at(state, square);
    for (size_t i = 0; i < count; i++) {
        add_separator(out, i, count, "and");
        add_house_change(out, state, board, changes[i]);
    }
}
