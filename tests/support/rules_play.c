#include "tests/support/rules_play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rules/army/army.h"
#include "rules/board/position.h"
#include "rules/notation/notation.h"

static void require(bool condition, const char *what, const char *detail)
{
    if (condition) return;
    fprintf(stderr, "%s: %s\n", what, detail);
    abort();
}

struct game_state state_from(const char *variant, const char *fen, struct repetitions *repetitions)
{
    static const struct army *standard_army;
    if (!standard_army) standard_army = army_parse(army_standard_text(), strlen(army_standard_text()), NULL);
    require(variant_find(variant), "no such game", variant);
    struct game_state state;
    struct game_setup setup = {.fen = fen, .armies = {standard_army, standard_army}};
    enum setup_fault fault = game_start(&state, variant_find(variant), &setup, repetitions);
    require(!fault, fen ? fen : variant, fault ? setup_fault_diagnostic(fault) : "");
    return state;
}

void play_events(struct game_state *state, const char *script, struct repetitions *repetitions,
                 struct rule_events *events)
{
    char event[16];
    for (int length; sscanf(script, "%15s%n", event, &length) == 1; script += length) {
        struct step step;
        bool played =
            step_parse(event, &step)
                ? game_step(state, step, repetitions, events, NULL)
                : game_roll(state, event[0] - '0', event[1] ? event[1] - '0' : 0, repetitions, events);
        require(played, "cannot play", script);
    }
}

struct game_state state_after(const char *variant, const char *fen, const char *script)
{
    struct game_state state = state_from(variant, fen, NULL);
    play_events(&state, script, NULL, NULL);
    return state;
}

int random_below(unsigned *seed, size_t bound)
{
    return rand_r(seed) % (int)bound;
}

/* Pieces gather near their own king, so that pins and blocked pieces are common. */
static void scatter_pieces(struct position *position, enum colour colour, int pieces, unsigned *seed)
{
    static const enum kind kinds[] = {PAWN, PAWN, PAWN, PAWN, KNIGHT, BISHOP, ROOK, QUEEN};
    uint64_t near = king_attacks(position_king(position, colour));
    while (pieces > 0) {
        int square = random_below(seed, SQUARE_COUNT);
        enum kind kind = kinds[random_below(seed, sizeof kinds / sizeof kinds[0])];
        if (squares_have(position_occupied(position), square) ||
            (kind == PAWN && squares_have(END_RANKS, square)) ||
            (!squares_have(near, square) && random_below(seed, 6)))
            continue;
        position_put(position, colour, kind, square);
        near |= king_attacks(square);
        pieces--;
    }
}

static void seat_king(struct position *position, enum colour colour, unsigned *seed)
{
    struct castling castling = castling_of(colour, random_below(seed, 2));
    if (random_below(seed, 3)) {
        position_put(position, colour, KING,
                     square_at(random_below(seed, 8), own_rank(colour, random_below(seed, 4))));
        return;
    }
    position_put(position, colour, KING, castling.king_from);
    position_put(position, colour, ROOK, castling.rook_from);
    position->castling |= (uint8_t)castling.right;
}

struct game_state random_state(const struct variant *variant, int pieces, unsigned *seed)
{
    for (;;) {
        struct game_state state = {.variant = variant, .position.en_passant = NO_SQUARE};
        state.position.to_move = (uint8_t)random_below(seed, 2);
        seat_king(&state.position, WHITE, seed);
        seat_king(&state.position, BLACK, seed);
        int white = random_below(seed, (size_t)pieces + 1);
        scatter_pieces(&state.position, WHITE, white, seed);
        scatter_pieces(&state.position, BLACK, pieces - white, seed);
        char fen[GAME_FEN_SIZE];
        game_write_fen(&state, fen);
        if (!game_start(&state, variant, &(struct game_setup){.fen = fen}, NULL) && !state.ending)
            return state;
    }
}

void play_random_event(struct game_state *state, unsigned *seed, struct repetitions *repetitions,
                       struct rule_events *events)
{
    if (game_needs(state) == NEEDS_ROLL) {
        int first = 1 + random_below(seed, 6),
            second = state->variant->dice == 2 ? 1 + random_below(seed, 6) : 0;
        require(game_roll(state, first, second, repetitions, events), "a roll is refused",
                state->variant->name);
        return;
    }
    struct step steps[GAME_STEPS_USUAL];
    size_t count = game_list_steps(state, steps, GAME_STEPS_USUAL);
    require(count > 0, "a dead end", state->variant->name);
    struct step step = steps[random_below(seed, count < GAME_STEPS_USUAL ? count : GAME_STEPS_USUAL)];
    require(game_step(state, step, repetitions, events, NULL), "a listed step is refused",
            step_text(step).text);
}
