/* House abilities: changes to the board that the players agree on, within the few limits that always hold. */
#include "rules/games/evolved_board.h"

bool evolved_allows_house(const struct game_state *state)
{
    return state->house_rules && (state->armies[WHITE]->has_house || state->armies[BLACK]->has_house);
}

static bool has_house_piece(const struct game_state *state)
{
    for (uint64_t pieces = state->position.colours[game_colour(state)]; pieces;)
        if (evolved_kind_at(state, squares_pop(&pieces))->has_house) return true;
    return false;
}

void evolved_judge_stalemate(struct game_state *state, const struct trace *trace)
{
    if (!evolved_has_step(state) && !(state->house_rules && has_house_piece(state)))
        game_end(state, 0, ENDING_STALEMATE, trace);
}

static enum refusal_reason judge_removal(const struct game_state *state, int square, struct refusal *refusal)
{
    refusal->piece = state->evolved.pieces[square];
    refusal->square = (uint8_t)square;
    if (!refusal->piece) return REFUSED_NO_PIECE;
    return squares_have(state->evolved.leaders, square) ? REFUSED_HOUSE_LEADER : REFUSED_NOTHING;
}

static enum refusal_reason judge_placement(const struct game_state *state, struct step change,
                                           struct refusal *refusal)
{
    const struct army_kind *kind = evolved_kind_of(state, change.letter);
    refusal->piece = change.letter;
    refusal->square = change.to;
    if (!kind) return REFUSED_UNKNOWN_KIND;
    if (kind->leader) return REFUSED_HOUSE_LEADER;
    return refusal->other ? REFUSED_OCCUPIED : REFUSED_NOTHING;
}

/* A piece may be moved anywhere but onto a friend or a Leader. */
static enum refusal_reason judge_relocation(const struct game_state *state, struct step change,
                                            struct refusal *refusal)
{
    refusal->piece = state->evolved.pieces[change.from];
    refusal->square = change.from;
    if (!refusal->piece) return REFUSED_NO_PIECE;
    if (!refusal->other) return REFUSED_NOTHING;
    if (piece_colour(refusal->other) == piece_colour(refusal->piece)) return REFUSED_OCCUPIED;
    return judge_removal(state, change.to, refusal);
}

static enum refusal_reason judge_change(const struct game_state *state, struct step change,
                                        struct refusal *refusal)
{
    bool is_plain_move = change.from < SQUARE_COUNT && !change.letter;
    if (change.to >= SQUARE_COUNT || change.shot != NO_SQUARE || (change.type == STEP_MOVE && !is_plain_move))
        return REFUSED_WRONG_STEP_TYPE;
    refusal->target = refusal->other_square = change.to;
    refusal->other = state->evolved.pieces[change.to];
    if (change.type == STEP_MOVE) return judge_relocation(state, change, refusal);
    if (change.type == STEP_PLACE) return judge_placement(state, change, refusal);
    return judge_removal(state, change.to, refusal);
}

static void make_change(struct game_state *state, struct step change, const struct trace *trace)
{
    char victim = evolved_lift(state, change.to);
    if (victim) {
        trace_note(trace, state, rule_event_on(EVENT_REMOVE, victim, change.to));
        state->quiet = 0;
    }
    if (change.type == STEP_MOVE) {
        char piece = evolved_lift(state, change.from);
        evolved_put(state, change.to, piece);
        trace_note(trace, state, rule_event_travel(EVENT_MOVE, piece, change.from, change.to));
    } else if (change.type == STEP_PLACE) {
        evolved_put(state, change.to, change.letter);
        trace_note(trace, state, rule_event_on(EVENT_PLACE, change.letter, change.to));
    }
}

/* Tries the changes on a copy. Only the end result has to keep to the limit on Defensive pieces. */
static enum refusal_reason judge_changes(struct game_state trial, const struct step *changes, size_t count,
                                         struct refusal *refusal)
{
    for (size_t i = 0; i < count; i++) {
        enum refusal_reason reason = judge_change(&trial, changes[i], refusal);
        if (reason != REFUSED_NOTHING) return reason;
        make_change(&trial, changes[i], &(struct trace){0});
    }
    for (enum colour colour = WHITE; colour <= BLACK; colour++)
        if (evolved_defensive_count(&trial, colour) > ARMY_MAX_DEFENSIVE) return REFUSED_TOO_MANY_DEFENSIVE;
    return REFUSED_NOTHING;
}

enum refusal_reason evolved_house(struct game_state *state, const struct step *changes, size_t count,
                                  bool spend, const struct trace *trace, struct refusal *refusal)
{
    if (!evolved_allows_house(state)) return REFUSED_NO_HOUSE_ABILITY;
    enum refusal_reason reason = judge_changes(*state, changes, count, refusal);
    if (reason != REFUSED_NOTHING) return reason;
    for (size_t i = 0; i < count; i++)
        make_change(state, changes[i], trace);
    if (spend) {
        turn_end(state, TURN_PLAYED, trace);
        return REFUSED_NOTHING;
    }
    state->occurrences = 0; /* no turn has begun from this position */
    evolved_judge_stalemate(state, trace);
    return REFUSED_NOTHING;
}
