/* Chess Evolved: no dice, home-made armies, and the game ends when a Leader is captured. */
#include <string.h>

#include "rules/games/evolved_board.h"

static enum setup_fault start(struct game_state *state)
{
    evolved_set_up(state);
    return SETUP_OK;
}

static bool changes_kind(const struct game_state *state, struct step step)
{
    return step.letter && step.letter != piece_letter(state->evolved.pieces[step.from]);
}

static void note_step(const struct game_state *state, struct step step, const struct trace *trace)
{
    const char *pieces = state->evolved.pieces;
    char piece = pieces[step.from];
    trace_note(trace, state, rule_event_travel(EVENT_MOVE, piece, step.from, step.to));
    if (pieces[step.to])
        trace_note(trace, state, rule_event_with(EVENT_CAPTURE, pieces[step.to], step.to, piece));
    if (changes_kind(state, step)) {
        char promoted = piece_of(game_colour(state), step.letter);
        trace_note(trace, state, rule_event_with(EVENT_PROMOTION, piece, step.to, promoted));
    }
    if (step.shot != NO_SQUARE) {
        struct rule_event shot = rule_event_with(EVENT_SHOT, pieces[step.shot], step.shot, piece);
        shot.from = step.to;
        trace_note(trace, state, shot);
    }
}

static void make_step(struct game_state *state, struct step step, const struct trace *trace)
{
    bool captures = state->evolved.pieces[step.to] || step.shot != NO_SQUARE;
    bool takes_leader = squares_have(state->evolved.leaders, step.to);
    state->turn_has_move = true;
    state->turn_has_progress = captures || changes_kind(state, step);
    note_step(state, step, trace);
    evolved_move_pieces(state, step);
    /* A Rookie may change back, and a house ability may bring back what was captured. */
    if (captures && !evolved_allows_house(state)) trace_forget_positions(trace);
    if (takes_leader)
        game_end(state, game_player(state), ENDING_LEADER_CAPTURED, trace);
    else
        turn_end(state, TURN_PLAYED, trace);
}

static char piece_at(const struct game_state *state, int square)
{
    return state->evolved.pieces[square];
}

static uint64_t royal_attackers(const struct game_state *state, enum colour colour)
{
    return evolved_leader_attackers(state, colour_other(colour));
}

static uint64_t endangered(const struct game_state *state)
{
    uint64_t sides = 0;
    for (enum colour colour = WHITE; colour <= BLACK; colour++)
        if (royal_attackers(state, colour)) sides |= state->position.colours[colour];
    return sides & state->evolved.leaders;
}

static uint64_t repetition_key(const struct game_state *state)
{
    uint64_t key = key_mix(key_mix(1, state->position.to_move), state->evolved.haste);
    for (int square = 0; square < SQUARE_COUNT; square += 8)
        key = key_mix(key, word_load((const uint8_t *)&state->evolved.pieces[square]));
    return key;
}

/* Saved: a letter or 0 for each square from a1, the Haste set in 8 bytes with a1 lowest, and house_rules. */
enum { SAVED_HASTE = SQUARE_COUNT, SAVED_HOUSE_RULES = SAVED_HASTE + 8, SAVED_LENGTH };

static size_t save(const struct game_state *state, uint8_t bytes[VARIANT_SAVE_MAX])
{
    memcpy(bytes, state->evolved.pieces, SQUARE_COUNT);
    word_store(bytes + SAVED_HASTE, state->evolved.haste);
    bytes[SAVED_HOUSE_RULES] = state->house_rules;
    return SAVED_LENGTH;
}

static bool is_playable(const struct game_state *state)
{
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        int leaders = squares_count(state->evolved.leaders & state->position.colours[colour]);
        if (leaders > 1 || (leaders == 0 && state->ending != ENDING_LEADER_CAPTURED) ||
            evolved_defensive_count(state, colour) > ARMY_MAX_DEFENSIVE)
            return false;
    }
    return (state->evolved.haste & ~position_occupied(&state->position)) == 0;
}

static bool load(struct game_state *state, const uint8_t *bytes, size_t length)
{
    if (length != SAVED_LENGTH || bytes[SAVED_HOUSE_RULES] > 1) return false;
    for (int square = 0; square < SQUARE_COUNT; square++) {
        char piece = (char)bytes[square];
        if (piece && !evolved_kind_of(state, piece)) return false;
        evolved_lift(state, square);
        if (piece) evolved_put(state, square, piece);
    }
    state->evolved.haste = word_load(bytes + SAVED_HASTE);
    state->house_rules = bytes[SAVED_HOUSE_RULES];
    return is_playable(state);
}

const struct variant_rules rules_evolved = {
    .start = start,
    .begin_turn = evolved_judge_stalemate,
    .list_steps = evolved_list_steps,
    .judge_step = evolved_judge_step,
    .make_step = make_step,
    .save = save,
    .load = load,
    .piece_at = piece_at,
    .endangered = endangered,
    .royal_attackers = royal_attackers,
    .position_key = repetition_key,
    .find_quick_win = evolved_find_quick_win,
    .house = evolved_house,
};
