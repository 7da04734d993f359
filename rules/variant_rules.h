/* Private to rules/: the functions that a game supplies, and the shared turn logic that it may call. */
#pragma once

#include "rules/board/position.h"
#include "rules/game.h"

/* Where a roll or step records positions and events. The trace is never NULL; either member may be. */
struct trace {
    struct repetitions *repetitions;
    struct rule_events *events;
};

/* The most that a game may add to a saved state. */
enum { VARIANT_SAVE_MAX = 128 };

struct variant_rules {
    /*
     * Optional. Finishes the setup, or says why it is refused. The board is already set from the FEN, unless
     * the game uses armies: then it is empty, and the state has its armies and house_rules.
     */
    enum setup_fault (*start)(struct game_state *state);

    /*
     * Judges the game's own endings, with game_end. `needs` is already a roll, or a step in a game without
     * dice, and may be changed. The automatic draws and the limit on length are judged afterwards.
     */
    void (*begin_turn)(struct game_state *state, const struct trace *trace);

    /* begin_turn sometimes asks for a step in place of the roll. */
    bool may_skip_roll;

    /* Optional: whether the game is drawn by `material`. */
    bool (*is_dead)(const struct position *position);

    /* Games with dice. state->dice is set and `needs` is a step; it may call turn_end or game_end. */
    void (*take_roll)(struct game_state *state, const struct trace *trace);

    /* These four are called only while the game needs a step. */
    void (*list_steps)(const struct game_state *state, struct step_sink *sink);
    /*
     * The step's squares are on the board, and `refusal` already holds its piece, square and target. Returns
     * REFUSED_NOTHING exactly for the steps that list_steps gives.
     */
    enum refusal_reason (*judge_step)(const struct game_state *state, struct step step,
                                      struct refusal *refusal);
    /* Sets turn_has_move and turn_has_progress, and calls turn_end or game_end when it is time. */
    void (*make_step)(struct game_state *state, struct step step, const struct trace *trace);
    /*
     * Optional. `orders` starts as one move with the player's own colour; movable and targets are filled in
     * afterwards.
     */
    void (*give_orders)(const struct game_state *state, struct orders *orders);

    /* Optional: see game_cannot_win. Without it, anyone can always win. */
    bool (*cannot_win)(const struct game_state *state, enum colour colour);

    /*
     * Optional: the game's own part of a saved state. `save` returns its length. `load` comes after the
     * common part (and the armies) and refuses anything that the other functions could not cope with.
     */
    size_t (*save)(const struct game_state *state, uint8_t bytes[VARIANT_SAVE_MAX]);
    bool (*load)(struct game_state *state, const uint8_t *bytes, size_t length);

    /* Only for a game with pieces of its own; the defaults read the standard position. Keys are stored. */
    char (*piece_at)(const struct game_state *state, int square);
    uint64_t (*endangered)(const struct game_state *state);
    uint64_t (*royal_attackers)(const struct game_state *state, enum colour colour);
    uint64_t (*position_key)(const struct game_state *state);

    /* Optional: see game_find_quick_win. */
    struct quick_win (*find_quick_win)(const struct army *white, const struct army *black, bool is_glance);

    /* Optional: see game_house. It is given a copy of the state; if it refuses, it notes nothing. */
    enum refusal_reason (*house)(struct game_state *state, const struct step *changes, size_t count,
                                 bool spend, const struct trace *trace, struct refusal *refusal);
};

extern const struct variant_rules rules_standard, rules_dice, rules_dice_classic, rules_extreme, rules_chaos,
    rules_sade, rules_evolved;

extern const struct evaluation evaluation_standard, evaluation_dice, evaluation_dice_classic,
    evaluation_extreme, evaluation_chaos, evaluation_sade, evaluation_evolved;

enum turn_end {
    TURN_PLAYED,    /* the next turn counts toward repetition */
    TURN_UNCOUNTED, /* a pass, or a turn handed back: it does not */
};

/* Runs the checks with which a turn begins. */
void turn_begin(struct game_state *state, enum turn_end previous, const struct trace *trace);

/* Ends the turn, updates the quiet count, and begins the other colour's turn with all its checks. */
void turn_end(struct game_state *state, enum turn_end how, const struct trace *trace);

/* Notes the pass, closes en passant and ends the turn. */
void turn_pass(struct game_state *state, enum rule_cause cause, const struct trace *trace);

/* `winner` is a player, or 0. */
void game_end(struct game_state *state, int winner, enum ending ending, const struct trace *trace);

/* Call after a step that no later event can reverse: no earlier position can come again. */
static inline void trace_forget_positions(const struct trace *trace)
{
    if (trace->repetitions) trace->repetitions->count = 0;
}

/* Appends an event, and fills in its player. */
static inline void trace_note(const struct trace *trace, const struct game_state *state,
                              struct rule_event event)
{
    struct rule_events *events = trace->events;
    if (!events || events->count == MOST_RULE_EVENTS) return;
    event.player = (uint8_t)game_player(state);
    events->items[events->count++] = event;
}

/* Notes each attack on either king. */
void trace_note_checks(const struct game_state *state, const struct trace *trace);

static inline struct rule_event rule_event_travel(enum rule_event_type type, char piece, int from, int to)
{
    return (struct rule_event){.type = type, .piece = piece, .from = (uint8_t)from, .to = (uint8_t)to};
}

static inline struct rule_event rule_event_on(enum rule_event_type type, char piece, int square)
{
    return rule_event_travel(type, piece, NO_SQUARE, square);
}

static inline struct rule_event rule_event_with(enum rule_event_type type, char piece, int square, char other)
{
    struct rule_event event = rule_event_on(type, piece, square);
    event.other = other;
    return event;
}

static inline struct rule_event rule_event_plain(enum rule_event_type type, enum rule_cause cause, int number)
{
    return (struct rule_event){
        .type = type, .cause = cause, .from = NO_SQUARE, .to = NO_SQUARE, .number = (uint8_t)number};
}

/* A refusal that names no piece and no square. */
static inline struct refusal refusal_of(enum refusal_reason reason)
{
    return (struct refusal){
        .reason = reason, .square = NO_SQUARE, .other_square = NO_SQUARE, .target = NO_SQUARE};
}

/* Whether this is a roll of the game's dice, with 0 for each die that it does not have. */
bool variant_takes_faces(const struct variant *variant, int first, int second);

/* The orders without movable and targets, which take a listing of the steps. */
struct orders game_bare_orders(const struct game_state *state);

/* Eight saved bytes, the lowest first. */
void word_store(uint8_t *bytes, uint64_t word);
uint64_t word_load(const uint8_t *bytes);
