#include "daemon/computer/expectimax.h"

#include "daemon/computer/turn_list.h"

enum { FACES = 6, TURNS_TRIED = 3 };

/* A turn that looks this much worse than the best is not followed further. */
static const double hopeless_lag = 0.08;

/* A win that is nearer counts for a little more. */
static const double discount_per_turn = 0.998;

/* For the player to act, who has a step to make. */
static double best_turn(struct search *search, const struct game_state *state, uint64_t start, int turns)
{
    struct turn tried[TURNS_TRIED];
    struct shortlist list = {tried, 0, turns > 1 ? TURNS_TRIED : 1};
    turns_list(search, state,
               (struct listing){.start = start,
                                .width = turns > 1 ? 2 : 1,
                                .limit = search->budget,
                                .glances = search->evaluation->glance != NULL},
               &list);
    if (turns == 1 || tried[0].outlook == 1) return tried[0].outlook;
    double best = -1;
    for (size_t i = 0; i < list.count && tried[i].outlook >= tried[0].outlook - hopeless_lag; i++) {
        struct game_state after = turn_played(state, &tried[i]);
        best = fmax(best, expectimax(search, &after, game_player(state), turns - 1));
    }
    return best;
}

static double after_roll(struct search *search, const struct game_state *state, uint64_t key, int first,
                         int second, int turns)
{
    struct game_state rolled = *state;
    game_roll(&rolled, first, second, NULL, NULL);
    if (game_needs(&rolled) == NEEDS_NOTHING || rolled.turns != state->turns)
        return expectimax(search, &rolled, game_player(state), turns - 1);
    uint64_t roll = search->evaluation->scores_ignore_roll ? 0 : (uint64_t)(first * FACES + second);
    return best_turn(search, &rolled, scramble(key ^ scramble(roll)), turns);
}

static double average_of_rolls(struct search *search, const struct game_state *state, uint64_t key, int turns)
{
    bool two_dice = state->variant->dice == 2;
    double sum = 0;
    for (int first = 1; first <= FACES; first++) {
        sum += after_roll(search, state, key, first, two_dice ? first : 0, turns);
        for (int second = 1; two_dice && second < first; second++)
            sum += 2 * after_roll(search, state, key, first, second, turns);
    }
    return sum / (two_dice ? FACES * FACES : FACES);
}

/* For the player to act, who has made no step yet. */
static double look_ahead(struct search *search, const struct game_state *state, int turns)
{
    uint64_t key = game_position_key(state) + (uint64_t)(state->dice[0] * FACES + state->dice[1]);
    if (search->evaluation->hidden_state_key) key ^= scramble(search->evaluation->hidden_state_key(state));
    uint64_t slot = key ^ scramble((uint64_t)turns);
    const struct entry *known = transposition_find(&search->table, slot);
    if (known) return known->outlook;
    double outlook = game_needs(state) == NEEDS_ROLL ? average_of_rolls(search, state, key, turns)
                                                     : best_turn(search, state, scramble(key), turns);
    struct entry found = {.outlook = (float)(discount_per_turn * outlook)};
    transposition_store(&search->table, slot, found);
    return found.outlook;
}

double expectimax(struct search *search, const struct game_state *state, int player, int turns)
{
    if (turns == 0 || game_needs(state) == NEEDS_NOTHING) return search_outlook(search, state, player);
    if (search_spent(search)) return 0;
    double outlook = look_ahead(search, state, turns);
    return game_player(state) == player ? outlook : -outlook;
}
