/*
 * These check what is the same in every game, and leave the rest to the game's variant_rules.
 */
#include "rules/game.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "rules/army/army.h"
#include "rules/board/position.h"
#include "rules/fen.h"
#include "rules/variant_rules.h"

static enum setup_fault set_armies(struct game_state *state, const struct game_setup *setup)
{
    if (!setup->armies[WHITE] || !setup->armies[BLACK]) return SETUP_NEEDS_ARMIES;
    state->position.en_passant = NO_SQUARE;
    state->armies[WHITE] = setup->armies[WHITE];
    state->armies[BLACK] = setup->armies[BLACK];
    state->house_rules = setup->house_rules;
    return SETUP_OK;
}

static enum setup_fault set_board(struct game_state *state, const struct game_setup *setup)
{
    int halfmoves = 0;
    enum setup_fault fault = fen_read(setup->fen ? setup->fen : FEN_START, &state->position, &halfmoves);
    state->quiet = (uint16_t)halfmoves;
    return fault;
}

enum setup_fault game_start(struct game_state *state, const struct variant *variant,
                            const struct game_setup *setup, struct repetitions *repetitions)
{
    static const struct game_setup usual;
    if (!setup) setup = &usual;
    if (setup->fen && !variant->takes_fen) return SETUP_TAKES_NO_FEN;

    memset(state, 0, sizeof *state);
    state->variant = variant;
    state->edition = (uint8_t)(setup->edition ? setup->edition : variant->edition);
    state->white_player = 1;
    enum setup_fault fault = variant->uses_armies ? set_armies(state, setup) : set_board(state, setup);
    if (!fault && variant->rules->start) fault = variant->rules->start(state);
    if (fault) return fault;

    struct trace trace = {.repetitions = repetitions};
    trace_forget_positions(&trace);
    turn_begin(state, TURN_PLAYED, &trace);
    return SETUP_OK;
}

enum setup_fault game_check_fen(const struct variant *variant, const char *fen)
{
    struct game_state state;
    return game_start(&state, variant, &(struct game_setup){.fen = fen}, NULL);
}

const struct army *game_army(const struct game_state *state, enum colour colour)
{
    return state->armies[colour];
}

const struct army_kind *game_army_kind(const struct game_state *state, char piece)
{
    const struct army *army = game_army(state, piece_colour(piece));
    return army ? army_find_kind(army, piece) : NULL;
}

uint64_t game_royal_attackers(const struct game_state *state, enum colour colour)
{
    const struct variant_rules *rules = state->variant->rules;
    return rules->royal_attackers ? rules->royal_attackers(state, colour)
                                  : position_checkers(&state->position, colour);
}

static struct quick_win find_quick_win(const struct variant *variant, const struct army *white,
                                       const struct army *black, bool is_glance)
{
    const struct variant_rules *rules = variant->rules;
    return rules->find_quick_win ? rules->find_quick_win(white, black, is_glance)
                                 : (struct quick_win){.verdict = QUICK_WIN_NONE};
}

struct quick_win game_find_quick_win(const struct variant *variant, const struct army *white,
                                     const struct army *black)
{
    return find_quick_win(variant, white, black, false);
}

struct quick_win game_glance_for_quick_win(const struct variant *variant, const struct army *white,
                                           const struct army *black)
{
    return find_quick_win(variant, white, black, true);
}

char game_piece_at(const struct game_state *state, int square)
{
    if (state->variant->rules->piece_at) return state->variant->rules->piece_at(state, square);
    return position_piece_at(&state->position, square);
}

uint64_t game_endangered(const struct game_state *state)
{
    if (state->variant->rules->endangered) return state->variant->rules->endangered(state);
    uint64_t kings = 0;
    for (enum colour colour = WHITE; colour <= BLACK; colour++)
        if (position_checkers(&state->position, colour))
            kings |= position_pieces(&state->position, colour, KING);
    return kings;
}

uint64_t game_position_key(const struct game_state *state)
{
    if (state->variant->rules->position_key) return state->variant->rules->position_key(state);
    return key_mix(position_key(&state->position), state->white_player);
}

bool game_cannot_win(const struct game_state *state, int player)
{
    const struct variant_rules *rules = state->variant->rules;
    return rules->cannot_win && rules->cannot_win(state, game_colour_of(state, player));
}

bool variant_takes_faces(const struct variant *variant, int first, int second)
{
    bool first_fits = variant->dice >= 1 ? first >= 1 && first <= 6 : first == 0;
    bool second_fits = variant->dice == 2 ? second >= 1 && second <= 6 : second == 0;
    return first_fits && second_fits;
}

bool game_roll(struct game_state *state, int first, int second, struct repetitions *repetitions,
               struct rule_events *events)
{
    if (state->needs != NEEDS_ROLL || !variant_takes_faces(state->variant, first, second)) return false;
    struct trace trace = {repetitions, events};
    struct rule_event roll = rule_event_plain(EVENT_ROLL, CAUSE_NONE, first);
    roll.second_number = (uint8_t)second;
    trace_note(&trace, state, roll);
    state->dice[0] = (uint8_t)first;
    state->dice[1] = (uint8_t)second;
    state->needs = NEEDS_STEP;
    state->variant->rules->take_roll(state, &trace);
    return true;
}

size_t game_list_steps(const struct game_state *state, struct step *steps, size_t capacity)
{
    struct step_sink sink = {steps, capacity, 0};
    if (state->needs == NEEDS_STEP) state->variant->rules->list_steps(state, &sink);
    return sink.count;
}

static uint64_t name_order(int square)
{
    return square == NO_SQUARE ? 0 : (uint64_t)(1 + 8 * square_file(square) + square_rank(square));
}

/* Rises as the referee's notation does in byte order: placements, then moves, then removals. */
static uint64_t text_order(struct step step)
{
    if (step.type == STEP_PLACE) return (uint64_t)step.letter << 8 | name_order(step.to);
    uint64_t from = step.type == STEP_MOVE ? name_order(step.from) : UINT8_MAX;
    uint64_t fifth_character = step.letter ? (uint64_t)step.letter : step.shot != NO_SQUARE ? 'X' : 0;
    return from << 24 | name_order(step.to) << 16 | fifth_character << 8 | name_order(step.shot);
}

static int compare_steps(const void *a, const void *b)
{
    uint64_t first = text_order(*(const struct step *)a), second = text_order(*(const struct step *)b);
    return (first > second) - (first < second);
}

struct listing {
    struct game_state state;
    size_t count; /* it may be more than fit */
    struct step steps[GAME_STEPS_USUAL];
};

/* One message asks for a position's steps many times, and on a crowded board Extreme Chess has to search for
 * them. So each thread remembers the last list, and the last for a step later. A state with armies is never
 * taken as known, since another army may have come to the same address. */
static _Thread_local struct listing remembered[2];

static struct listing *place_for(const struct game_state *state)
{
    return &remembered[state->steps_made % COUNT_OF(remembered)];
}

/* Unequal padding only costs a second listing. */
static bool is_remembered(const struct game_state *state)
{
    return !state->variant->uses_armies &&
           memcmp((const char *)&place_for(state)->state, (const char *)state, sizeof *state) == 0;
}

static const struct listing *listing_of(const struct game_state *state)
{
    struct listing *listing = place_for(state);
    if (is_remembered(state)) return listing;
    memcpy(&listing->state, state, sizeof *state);
    listing->count = game_list_steps(state, listing->steps, GAME_STEPS_USUAL);
    return listing;
}

bool game_allows_step(const struct game_state *state, struct step step)
{
    const struct listing *listing = place_for(state);
    if (!is_remembered(state) || listing->count > GAME_STEPS_USUAL) return game_check_step(state, step, NULL);
    for (size_t i = 0; i < listing->count; i++)
        if (step_equal(listing->steps[i], step)) return true;
    return false;
}

static struct step *list_on_heap(const struct game_state *state, size_t *count)
{
    const struct listing *listing = listing_of(state);
    *count = listing->count;
    struct step *steps = allocate(*count + 1, sizeof *steps);
    if (*count <= GAME_STEPS_USUAL)
        memcpy(steps, listing->steps, *count * sizeof *steps);
    else
        game_list_steps(state, steps, *count);
    return steps;
}

struct step *game_all_steps(const struct game_state *state, size_t *count)
{
    struct step *steps = list_on_heap(state, count);
    qsort(steps, *count, sizeof *steps, compare_steps);
    return steps;
}

static bool is_well_formed(struct step step)
{
    bool has_letter = step.letter >= 'A' && step.letter <= 'Z';
    if (step.to >= SQUARE_COUNT) return false;
    if (step.type == STEP_MOVE)
        return step.from < SQUARE_COUNT && step.shot <= NO_SQUARE && (has_letter || !step.letter);
    if (step.type == STEP_PLACE) return has_letter && step_equal(step, step_place(step.letter, step.to));
    return step_equal(step, step_remove(step.to));
}

static enum refusal_reason judge(const struct game_state *state, struct step step, struct refusal *refusal)
{
    if (state->needs != NEEDS_STEP)
        return state->needs == NEEDS_ROLL ? REFUSED_ROLL_FIRST : REFUSED_GAME_OVER;
    if (!is_well_formed(step)) return REFUSED_WRONG_STEP_TYPE;
    refusal->target = step.to;
    refusal->square = step.type == STEP_MOVE ? step.from : step.to;
    if (step.type == STEP_PLACE)
        refusal->piece = piece_of(game_colour(state), step.letter);
    else
        refusal->piece = game_piece_at(state, refusal->square);
    return state->variant->rules->judge_step(state, step, refusal);
}

bool game_check_step(const struct game_state *state, struct step step, struct refusal *refusal)
{
    struct refusal verdict = refusal_of(REFUSED_NOTHING);
    verdict.reason = judge(state, step, &verdict);
    if (refusal) *refusal = verdict;
    return verdict.reason == REFUSED_NOTHING;
}

void game_step_unchecked(struct game_state *state, struct step step, struct repetitions *repetitions,
                         struct rule_events *events)
{
    struct trace trace = {repetitions, events};
    state->steps_made++;
    state->variant->rules->make_step(state, step, &trace);
}

bool game_step(struct game_state *state, struct step step, struct repetitions *repetitions,
               struct rule_events *events, struct refusal *refusal)
{
    if (!game_check_step(state, step, refusal)) return false;
    game_step_unchecked(state, step, repetitions, events);
    return true;
}

bool game_house(struct game_state *state, const struct step *changes, size_t count, bool spend,
                struct repetitions *repetitions, struct rule_events *events, struct refusal *refusal)
{
    const struct variant_rules *rules = state->variant->rules;
    struct trace trace = {repetitions, events};
    struct game_state changed = *state;
    struct refusal verdict = refusal_of(REFUSED_NO_HOUSE_ABILITY);
    if (state->ending)
        verdict.reason = REFUSED_GAME_OVER;
    else if (rules->house)
        verdict.reason = rules->house(&changed, changes, count, spend, &trace, &verdict);
    if (refusal) *refusal = verdict;
    if (verdict.reason) return false;
    *state = changed;
    return true;
}

struct orders game_bare_orders(const struct game_state *state)
{
    struct orders orders = {.type = ORDER_NONE, .colour = game_colour(state), .moved = state->moved};
    orders.in_check = state->variant->has_check && position_checkers(&state->position, orders.colour);
    if (state->needs != NEEDS_STEP) return orders;
    orders.type = ORDER_MOVE;
    orders.pieces = orders.pieces_left = 1;
    if (state->variant->rules->give_orders) state->variant->rules->give_orders(state, &orders);
    return orders;
}

static void mark_squares(struct orders *orders, const struct step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        orders->targets |= square_bit(steps[i].to);
        if (steps[i].type != STEP_PLACE)
            orders->movable |= square_bit(steps[i].type == STEP_MOVE ? steps[i].from : steps[i].to);
    }
}

struct orders game_orders(const struct game_state *state)
{
    struct orders orders = game_bare_orders(state);
    size_t count;
    struct step *steps = list_on_heap(state, &count);
    mark_squares(&orders, steps, count);
    free(steps);
    if (orders.type == ORDER_TELEPORT)
        orders.movable = position_pieces(&state->position, orders.colour, KING);
    return orders;
}
