/* FIDE chess. The search plays out the captures, so the score need not foresee them. */
#include "rules/evaluation/shared_terms.h"

enum { TEMPO = 12 };

static const int worth[KIND_COUNT + 1] = {100, 325, 335, 510, 980, 0, 0};

static void prepare(struct score_tables *tables, const struct game_state *state)
{
    (void)state;
    tables->nodes_per_effort = 1750;
    tables->listing_cost = 1;
    prepare_placement(tables, worth);
}

static int score(const struct score_tables *tables, const struct game_state *state)
{
    struct attack_map maps[2];
    map_attacks(maps, &state->position);
    return scaled_for_quiet_turns(chess_score(tables, &state->position, maps) + TEMPO, state);
}

/* What `colour` can win by capturing on a square, cheapest piece first, when either side may stop. */
static int exchange(const struct position *position, int square, enum colour colour, uint64_t occupied,
                    int prize)
{
    uint64_t attackers = position_attackers(position, square, colour, occupied) & occupied;
    if (!attackers) return 0;
    enum kind kind = PAWN;
    while (!(attackers & position->kinds[kind]))
        kind++;
    occupied ^= square_bit(squares_first(attackers & position->kinds[kind]));
    int stake = kind == KING ? SCORE_MAX : worth[kind];
    return larger(0, prize - exchange(position, square, colour_other(colour), occupied, stake));
}

static int gain(const struct score_tables *tables, const struct game_state *state, struct step step)
{
    (void)tables;
    const struct position *position = &state->position;
    if (step.letter)
        return step.letter == 'Q' ? worth[QUEEN] + worth[position_kind_at(position, step.to)] : -1;
    int victim_square = step.to == position->en_passant ? position_victim_square(position, step) : step.to;
    if (!squares_have(position_occupied(position), victim_square)) return 0;

    int prize = worth[position_kind_at(position, victim_square)],
        stake = worth[position_kind_at(position, step.from)];
    if (stake > prize + worth[PAWN] / 2) {
        uint64_t occupied = position_occupied(position) ^ square_bit(step.from);
        int balance = prize - exchange(position, step.to, colour_other(game_colour(state)), occupied, stake);
        if (balance < -worth[PAWN] / 2) return balance;
    }
    return prize - stake / 32;
}

static bool is_threatened(const struct game_state *state)
{
    return position_checkers(&state->position, game_colour(state));
}

static bool skip_turn(struct game_state *state)
{
    const struct position *position = &state->position;
    if (!(position->colours[game_colour(state)] & ~position->kinds[PAWN] & ~position->kinds[KING]))
        return false;
    pass_turn(state);
    return true;
}

const struct evaluation evaluation_standard = {.noise_percent = 20,
                                               .calibration = {1.94, 1.2},
                                               .prepare = prepare,
                                               .score = score,
                                               .gain = gain,
                                               .is_threatened = is_threatened,
                                               .skip_turn = skip_turn};
