/* Steps that have been, or could be, made. */
#include "daemon/text/narration/steps.h"

#include <assert.h>
#include <string.h>

#include "daemon/text/chess_words.h"
#include "daemon/text/narration/instructions.h"
#include "daemon/text/narration/step_lists.h"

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
    styled_toggle(out, STYLE_BOLD);
    add_sans(out, *before, steps, count);
    styled_toggle(out, STYLE_BOLD);
}

const char *steps_words(struct arena *arena, const struct game_state *before, const struct step *steps,
                        size_t count)
{
    struct buffer words = {.arena = arena};
    narrate_steps(&words, before, steps, count);
    return buffer_text(&words);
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

static void list_several(struct buffer *list, enum kind kind, int count)
{
    /* A turn can take only one king, and in a game with armies only one piece. */
    list_add(list, kind == PAWN     ? PLURAL("{count} pawn", "{count} pawns", count)
                   : kind == KNIGHT ? PLURAL("{count} knight", "{count} knights", count)
                   : kind == BISHOP ? PLURAL("{count} bishop", "{count} bishops", count)
                   : kind == ROOK   ? PLURAL("{count} rook", "{count} rooks", count)
                                    : PLURAL("{count} queen", "{count} queens", count));
}

static void list_victim(struct buffer *list, const struct game_state *state, const struct victims *group)
{
    const struct rule_event *it = group->first;
    const char *piece = piece_words(state, it->piece);
    if (group->count > 1)
        list_several(list, kind_of_letter(piece_letter(it->piece)), group->count);
    else if (it->type == EVENT_SHOT)
        list_add(list, WORDS("the {piece} on {square}", STYLED("piece", piece), SQUARE("square", it->to)));
    else if (group->is_en_passant)
        list_add(list, WORDS_IN("what was captured", "a pawn en passant"));
    /* Nobody can tell whether a home-made name takes "a" or "an". */
    else if (state->variant->has_own_pieces || strchr("KQ", piece_letter(it->piece)))
        list_add(list, WORDS_IN("what was captured", "the {piece}", STYLED("piece", piece)));
    else
        list_add(list, WORDS_IN("what was captured", "a {piece}", STYLED("piece", piece)));
}

/* How a turn's moves ended. The tables below have a template for each. */
enum sequel { NO_MOVE, QUIET_MOVE, CAPTURE, SHOT, SEQUEL_COUNT };

static const char *const own_moves[SEQUEL_COUNT] = {
    [QUIET_MOVE] = TEMPLATE("{player} played {moves}."),
    [CAPTURE] = TEMPLATE("{player} played {moves}, taking {victims}."),
    [SHOT] = TEMPLATE("{player} played {moves}, shooting {victims}."),
};
static const char *const opponents_moves[SEQUEL_COUNT] = {
    [QUIET_MOVE] = TEMPLATE("{player} played {moves} with {opponent}'s pieces."),
    [CAPTURE] = TEMPLATE("{player} played {moves} with {opponent}'s pieces, taking {victims}."),
};
static const char *const teleports[SEQUEL_COUNT] = {
    [NO_MOVE] = TEMPLATE("{player} sent the king to *{square}*."),
    [QUIET_MOVE] = TEMPLATE("{player} sent the king to *{square}* and played {moves}."),
    [CAPTURE] = TEMPLATE("{player} sent the king to *{square}* and played {moves}, taking {victims}."),
};
static const char *const removals[SEQUEL_COUNT] = {
    [NO_MOVE] = TEMPLATE("{player} removed the {piece} on *{square}*."),
    [QUIET_MOVE] = TEMPLATE("{player} removed the {piece} on *{square}* and played {moves}."),
    [CAPTURE] = TEMPLATE("{player} removed the {piece} on *{square}* and played {moves}, taking {victims}."),
};
static const char *const placements[SEQUEL_COUNT] = {
    [NO_MOVE] = TEMPLATE("{player} placed a {piece} on *{square}*."),
    [QUIET_MOVE] = TEMPLATE("{player} placed a {piece} on *{square}* and played {moves}."),
    [CAPTURE] = TEMPLATE("{player} placed a {piece} on *{square}* and played {moves}, taking {victims}."),
};
static const char *const returns[SEQUEL_COUNT] = {
    [NO_MOVE] = TEMPLATE("{player} put the {piece} back on *{square}*."),
};

static const char *const *templates_after(const struct rule_event *opening)
{
    switch (opening->type) {
    case EVENT_TELEPORT: return teleports;
    case EVENT_REMOVE: return removals;
    case EVENT_RETURN: return returns;
    default: return placements;
    }
}

static enum sequel list_victims(struct buffer *list, const struct game_state *state, const struct step *steps,
                                size_t count)
{
    if (count == 0) return NO_MOVE;
    struct rule_events log;
    make_steps(*state, steps, count, &log);
    struct victims groups[MOST_KINDS_TAKEN];
    size_t kinds = gather_victims(&log, groups);
    for (size_t i = 0; i < kinds; i++)
        list_victim(list, state, &groups[i]);
    return kinds == 0 ? QUIET_MOVE : groups->first->type == EVENT_SHOT ? SHOT : CAPTURE;
}

bool add_played(struct buffer *out, const struct players *players, const struct game_state *before,
                const struct step *steps, size_t count)
{
    struct arena arena = {0};
    struct game_state state = *before;
    const char *const *templates = own_moves, *piece = NULL;
    int square = steps->to;
    if (steps->type != STEP_MOVE) {
        struct rule_events log;
        state = make_steps(state, steps++, 1, &log);
        count--;
        templates = templates_after(log.items);
        square = log.items->to;
        piece = templates == returns ? owned_piece_words(&arena, before, log.items->piece)
                                     : piece_words(before, log.items->piece);
    } else if (piece_colour(game_piece_at(&state, steps->from)) != game_colour(&state)) {
        templates = opponents_moves;
    }
    struct buffer moves = {.arena = &arena}, victims = {.arena = &arena};
    narrate_steps(&moves, &state, steps, count);
    enum sequel sequel = list_victims(&victims, &state, steps, count);
    assert(templates[sequel]);
    say(out, WORDS_FROM(templates[sequel], PERSON("player", person_of(players, game_player(before))),
                        PERSON("opponent", person_of(players, game_opponent(before))), STYLED("piece", piece),
                        SQUARE("square", square), STYLED("moves", moves.data), ALL_OF("victims", &victims)));
    arena_free(&arena);
    return sequel >= CAPTURE;
}

void narrate_draft(struct buffer *out, const struct players *players, const struct game_state *before,
                   const struct step *steps, size_t count)
{
    if (count == 0) {
        narrate_prompt(out, players, before, false);
        return;
    }
    say(out, WORDS_IN("before what a player has played in an unfinished turn", "So far:"));
    add_played(out, players, before, steps, count);
    struct game_state draft = make_steps(*before, steps, count, NULL);
    if (!game_mid_turn(&draft)) return;

    struct orders orders = game_orders(&draft);
    buffer_add_char(out, '\n');
    add_instruction(out, &draft, &orders);
    add_warnings(out, &draft, &orders);
    say_typing(out, WORDS("<undo> starts the turn again."));
}

void narrate_surplus(struct buffer *out, const struct game_state *before, const struct step *steps,
                     size_t count)
{
    struct buffer turn = {0};
    add_sans(&turn, *before, steps, count);
    say(out,
        WORDS(
            "That is too many steps: your turn ends after `{moves}`. Nothing was played. Send just that, or "
            "another turn.",
            STYLED("moves", turn.data)));
    buffer_free(&turn);
}

static const char *event_label(enum rule_event_type type)
{
    switch (type) {
    case EVENT_MOVE:
    case EVENT_TELEPORT: return TEMPLATE("{Piece} from {from} to {to}");
    case EVENT_PLACE:
    case EVENT_RETURN: return TEMPLATE("Place the {piece} on {to}");
    case EVENT_REMOVE: return TEMPLATE("Remove the {piece} on {to}");
    /* Translators: this and the next three follow "Knight from g1 to f3", in a list. */
    case EVENT_CAPTURE: return TEMPLATE("taking the {piece}");
    case EVENT_SHOT: return TEMPLATE("shooting the {piece} on {to}");
    case EVENT_CASTLE: return TEMPLATE("castling");
    case EVENT_PROMOTION: return TEMPLATE("promoting to {piece}");
    default: return NULL;
    }
}

void narrate_step_plainly(struct buffer *out, const struct game_state *state, struct step step)
{
    struct rule_events log;
    make_steps(*state, &step, 1, &log);
    struct buffer parts = {0};
    for (const struct rule_event *it = log.items; it < log.items + log.count; it++) {
        const char *template = event_label(it->type);
        if (!template) continue;
        list_add(&parts,
                 WORDS_FROM(template,
                            PIECE("piece", state, it->type == EVENT_PROMOTION ? it->other : it->piece),
                            SQUARE("from", it->from % SQUARE_COUNT), SQUARE("to", it->to)));
    }
    sentence_add(out, WORDS_IN("a whole list", "{items}", SERIES("items", &parts)));
    buffer_free(&parts);
}

/* The board is followed here, since the rules judge only a whole list of changes. */
static void list_house_change(struct buffer *list, const struct game_state *state, char board[SQUARE_COUNT],
                              struct step change)
{
    char victim = board[change.to], piece = change.letter;
    const char *template = TEMPLATE("place a {piece} on {to}");
    if (change.type == STEP_REMOVE) {
        piece = victim;
        template = TEMPLATE("remove the {piece} from {to}");
    } else if (change.type != STEP_PLACE) {
        piece = board[change.from];
        board[change.from] = '\0';
        template = victim ? TEMPLATE("move the {piece} from {from} to {to} (taking the {victim})")
                          : TEMPLATE("move the {piece} from {from} to {to}");
    }
    board[change.to] = change.type == STEP_REMOVE ? '\0' : piece;
    list_add(list, WORDS_FROM(template, STYLED("piece", owned_piece_words(list->arena, state, piece)),
                              SQUARE("from", change.from % SQUARE_COUNT), SQUARE("to", change.to),
                              STYLED("victim", victim ? piece_words(state, victim) : NULL)));
}

void narrate_house_changes(struct buffer *out, const struct game_state *state, const struct step *changes,
                           size_t count)
{
    char board[SQUARE_COUNT];
    for (int square = 0; square < SQUARE_COUNT; square++)
        board[square] = game_piece_at(state, square);
    struct arena arena = {0};
    struct buffer list = {.arena = &arena};
    for (size_t i = 0; i < count; i++)
        list_house_change(&list, state, board, changes[i]);
    sentence_add(out, WORDS_IN("a whole list", "{items}", ALL_OF("items", &list)));
    arena_free(&arena);
}
