#include "daemon/learn/proof.h"

#include <stdlib.h>

enum { STEPS_LISTED_PER_NODE = 4 };

size_t possible_rolls(const struct variant *variant, struct possible_roll rolls[DIFFERENT_ROLLS_MAX])
{
    const uint8_t faces = 6;
    size_t count = 0;
    for (uint8_t first = 1; first <= faces; first++) {
        if (variant->dice == 1) rolls[count++] = (struct possible_roll){{first, 0}, faces};
        for (uint8_t second = first; variant->dice == 2 && second <= faces; second++)
            rolls[count++] = (struct possible_roll){{first, second}, first == second ? 1 : 2};
    }
    return count;
}

struct game_state state_after_roll(const struct game_state *state, struct possible_roll roll)
{
    struct game_state after = *state;
    game_roll(&after, roll.dice[0], roll.dice[1], NULL, NULL);
    return after;
}

struct walk {
    struct proof *proof;
    turn_visitor *visit;
    void *context;
    struct turn_steps turn;
};

static bool extend(struct walk *walk, const struct game_state *state)
{
    struct step usual[GAME_STEPS_USUAL];
    size_t count = game_list_steps(state, usual, GAME_STEPS_USUAL);
    struct step *many = count > GAME_STEPS_USUAL ? game_all_steps(state, &count) : NULL;
    const struct step *steps = many ? many : usual;
    walk->proof->nodes_left -= (int64_t)(count / STEPS_LISTED_PER_NODE);
    if (walk->turn.count == RECORD_MOST_STEPS) walk->proof->nodes_left = -1;

    bool goes_on = true;
    for (size_t i = 0; i < count && goes_on; i++) {
        goes_on = --walk->proof->nodes_left >= 0;
        if (!goes_on) break;
        struct game_state after = *state;
        game_step_unchecked(&after, steps[i], NULL, NULL);
        walk->turn.items[walk->turn.count++] = steps[i];
        goes_on =
            game_mid_turn(&after) ? extend(walk, &after) : walk->visit(walk->context, &walk->turn, &after);
        walk->turn.count--;
    }
    free(many);
    return goes_on;
}

bool proof_visit_turns(struct proof *proof, const struct game_state *state, turn_visitor *visit,
                       void *context)
{
    return extend(&(struct walk){.proof = proof, .visit = visit, .context = context}, state);
}

struct choice {
    struct proof *proof;
    bool wants_win;
    int low, high;
};

static bool weigh_turn(void *context, const struct turn_steps *turn, const struct game_state *after)
{
    (void)turn;
    struct choice *choice = context;
    int chance = proof_chance(choice->proof, after, choice->low, choice->high);
    if (choice->wants_win && chance > choice->low) choice->low = chance;
    if (!choice->wants_win && chance < choice->high) choice->high = chance;
    return choice->low < choice->high;
}

static int chance_of_best_turn(struct proof *proof, const struct game_state *state, int low, int high)
{
    struct choice choice = {proof, game_player(state) == proof->player, low, high};
    proof_visit_turns(proof, state, weigh_turn, &choice);
    return choice.wants_win ? choice.low : choice.high;
}

/* Each roll is searched only as closely as could still bring the mean between the bounds. */
static int chance_over_rolls(struct proof *proof, const struct game_state *state, int low, int high)
{
    struct possible_roll rolls[DIFFERENT_ROLLS_MAX];
    size_t count = possible_rolls(state->variant, rolls);
    int sum = 0, weight_left = ROLLS_IN_ALL;
    for (size_t i = 0; i < count && --proof->nodes_left >= 0; i++) {
        int weight = rolls[i].weight;
        weight_left -= weight;
        int too_little = low * ROLLS_IN_ALL - sum - weight_left * CERTAIN, enough = high * ROLLS_IN_ALL - sum;
        struct game_state after = state_after_roll(state, rolls[i]);
        int share = weight * proof_chance(proof, &after, too_little / weight, (enough + weight - 1) / weight);
        if (share <= too_little) return low;
        if (share >= enough) return high;
        sum += share;
    }
    return sum / ROLLS_IN_ALL;
}

static uint64_t key_of(const struct game_state *state)
{
    uint8_t bytes[GAME_STATE_SAVE_MAX];
    uint64_t key = game_position_key(state);
    for (size_t i = 0, length = game_save(state, NULL, bytes); i < length; i++)
        key = (key ^ bytes[i]) * UINT64_C(0x100000001b3);
    return key;
}

static int remembered_chance_over_rolls(struct proof *proof, const struct game_state *state, int low,
                                        int high)
{
    uint64_t key = key_of(state);
    struct known_chance *slot = &proof->known[(key >> 32) % CHANCES_KEPT];
    struct known_chance known = slot->key == key ? *slot : (struct known_chance){key, 0, CERTAIN};
    if (known.least >= high || known.least == known.most) return known.least;
    if (known.most <= low) return known.most;
    int chance = chance_over_rolls(proof, state, low, high);
    if (chance > low) known.least = chance;
    if (chance < high) known.most = chance;
    *slot = known;
    return chance;
}

/* Some games judge mate only after the roll. */
static bool roll_may_be_fatal(const struct proof *proof, const struct game_state *state)
{
    return state->turns == proof->last_turn && game_needs(state) == NEEDS_ROLL &&
           game_player(state) != proof->player && game_royal_attackers(state, game_colour(state));
}

int proof_chance(struct proof *proof, const struct game_state *state, int low, int high)
{
    if (game_needs(state) == NEEDS_NOTHING) return game_result(state).winner == proof->player ? CERTAIN : 0;
    if (state->turns >= proof->last_turn && !roll_may_be_fatal(proof, state)) return 0;
    if (low < 0) low = 0;
    if (high > CERTAIN) high = CERTAIN;
    return game_needs(state) == NEEDS_ROLL ? remembered_chance_over_rolls(proof, state, low, high)
                                           : chance_of_best_turn(proof, state, low, high);
}
