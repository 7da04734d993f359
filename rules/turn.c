/* What all games do between turns: the order of checks, the automatic draws, and the end. */
#include "rules/variant_rules.h"

enum {
    REPETITION_CLAIM = 3,
    REPETITION_DRAW = 5,
    QUIET_CLAIM = 100,
    QUIET_DRAW = 150,
};

void game_end(struct game_state *state, int winner, enum ending ending, const struct trace *trace)
{
    struct rule_event end = rule_event_plain(EVENT_END, CAUSE_NONE, (int)ending);
    end.second_number = (uint8_t)winner;
    trace_note(trace, state, end);
    state->needs = NEEDS_NOTHING;
    state->ending = (uint8_t)ending;
    state->winner = (uint8_t)winner;
    state->steps_made = 0;
}

/* Remembers that a turn begins from this position, and returns how often one has. */
static uint8_t count_occurrence(const struct game_state *state, struct repetitions *repetitions)
{
    uint64_t key = game_position_key(state);
    uint8_t occurrences = 1;
    for (size_t i = 0; i < repetitions->count; i++)
        if (repetitions->keys[i] == key && occurrences < REPETITION_DRAW) occurrences++;
    if (repetitions->count <= GAME_TURN_LIMIT) repetitions->keys[repetitions->count++] = key;
    return occurrences;
}

static enum ending automatic_ending(const struct game_state *state)
{
    const struct variant_rules *rules = state->variant->rules;
    if (state->variant->allows_draws) {
        if (rules->is_dead && rules->is_dead(&state->position)) return ENDING_MATERIAL;
        if (state->occurrences >= REPETITION_DRAW) return ENDING_REPETITION;
        if (state->quiet >= QUIET_DRAW) return ENDING_QUIET;
    }
    return state->turns >= GAME_TURN_LIMIT ? ENDING_LENGTH : ENDING_NONE;
}

void trace_note_checks(const struct game_state *state, const struct trace *trace)
{
    if (!trace->events) return;
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        for (uint64_t checkers = position_checkers(&state->position, colour); checkers;) {
            int from = squares_pop(&checkers), king = position_king(&state->position, colour);
            struct rule_event check = rule_event_travel(EVENT_CHECK, piece_of(colour, 'K'), from, king);
            check.other = position_piece_at(&state->position, from);
            trace_note(trace, state, check);
        }
    }
}

void turn_begin(struct game_state *state, enum turn_end previous, const struct trace *trace)
{
    const struct variant *variant = state->variant;
    bool counts = previous == TURN_PLAYED && variant->allows_draws && trace->repetitions;
    state->occurrences = counts ? count_occurrence(state, trace->repetitions) : 0;
    state->needs = variant->dice ? NEEDS_ROLL : NEEDS_STEP;
    if (variant->has_check) trace_note_checks(state, trace);

    variant->rules->begin_turn(state, trace);
    if (state->ending) return;
    enum ending ending = automatic_ending(state);
    if (ending)
        game_end(state, 0, ending, trace);
    else
        state->dice[0] = state->dice[1] = 0;
}

void turn_end(struct game_state *state, enum turn_end how, const struct trace *trace)
{
    if (state->turn_has_progress)
        state->quiet = 0;
    else if (state->turn_has_move)
        state->quiet++;
    state->turn_has_move = state->turn_has_progress = false;
    state->steps_made = 0;
    state->moved = 0;
    state->turns++;
    state->position.to_move = (uint8_t)colour_other(game_colour(state));
    turn_begin(state, how, trace);
}

void turn_pass(struct game_state *state, enum rule_cause cause, const struct trace *trace)
{
    trace_note(trace, state, rule_event_plain(EVENT_PASS, cause, 0));
    state->position.en_passant = NO_SQUARE;
    turn_end(state, TURN_UNCOUNTED, trace);
}

enum ending game_draw_claim(const struct game_state *state)
{
    if (state->ending || !state->variant->allows_draws) return ENDING_NONE;
    if (state->occurrences >= REPETITION_CLAIM) return ENDING_REPETITION;
    return state->quiet >= QUIET_CLAIM ? ENDING_QUIET : ENDING_NONE;
}
