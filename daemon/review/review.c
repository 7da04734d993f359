#include "daemon/review/review.h"

#include <stdlib.h>

#include "common/memory.h"
#include "daemon/computer/judgement.h"
#include "rules/evaluation/evaluation.h"

enum { FACES = 6, ROLLS_IN_ANY_ORDER = 21, FAR = 32, TURNS_AT_FULL_EFFORT = 120 };

int review_effort(size_t turns)
{
    return turns <= TURNS_AT_FULL_EFFORT ? REVIEW_EFFORT
                                         : (int)((size_t)REVIEW_EFFORT * TURNS_AT_FULL_EFFORT / turns);
}

static double chance_of(const struct game_state *state, double outlook)
{
    return chance_of_outlook(state->variant->evaluation->calibration, outlook);
}

/* With dice, every roll is searched to the same depth, so that none looks better for being searched less. */
static struct level level_for_chances(const struct variant *variant, int effort)
{
    int turns = effort >= 16 ? 3 : effort >= 4 ? 2 : 1;
    return (struct level){.effort = larger(effort, 1), .turns = variant->dice ? turns : FAR};
}

static double chance_at(const struct game_state *state, int player, struct level level,
                        const atomic_bool *abandoned)
{
    if (game_needs(state) != NEEDS_STEP)
        return chance_of(state, outlook_before_roll(state, player, smaller(level.turns - 1, 1)));
    struct judgement judgement;
    level_judge(state, NULL, &level, NULL, abandoned, &judgement);
    return chance_of(state, game_player(state) == player ? judgement.outlook : -judgement.outlook);
}

double review_chance(const struct game_state *state, int player, int effort)
{
    return chance_at(state, player, level_for_chances(state->variant, effort), NULL);
}

/* The roll that came is judged just as the others are, so luck averages zero however poor the judge. */
static double luck_of(const struct played_turn *turn, int effort, const atomic_bool *abandoned)
{
    const struct variant *variant = turn->before->variant;
    bool two_dice = variant->dice == 2;
    struct level level = level_for_chances(variant, effort / (two_dice ? ROLLS_IN_ANY_ORDER : FACES));
    double luck = 0;
    for (int high = 1; high <= FACES; high++) {
        for (int low = two_dice; low <= (two_dice ? high : 0); low++) {
            double share = (!two_dice ? FACES : low == high ? 1.0 : 2.0) / (FACES * FACES);
            bool came =
                high == larger(turn->dice[0], turn->dice[1]) && low == smaller(turn->dice[0], turn->dice[1]);
            struct game_state rolled = *turn->before;
            game_roll(&rolled, high, low, NULL, NULL);
            luck += (came - share) * chance_at(&rolled, game_player(turn->before), level, abandoned);
        }
    }
    return luck;
}

static struct game_state state_after(const struct game_state *state, const struct chosen_turn *turn,
                                     struct repetitions *repetitions)
{
    struct game_state after = *state;
    for (size_t i = 0; i < turn->count; i++)
        game_step_unchecked(&after, turn->steps[i], repetitions, NULL);
    return after;
}

/* `repetitions` is used up. */
static void judge_steps(struct turn_review *review, struct repetitions *repetitions, int effort,
                        const atomic_bool *abandoned)
{
    const struct game_state *state = &review->position;
    struct judgement judgement;
    level_judge(state, repetitions, &(struct level){.effort = larger(effort, 1), .turns = FAR},
                &review->played, abandoned, &judgement);
    struct game_state after = state_after(state, &review->played, repetitions);
    struct game_state instead = state_after(state, &judgement.best, NULL);
    /* The search only guesses at draws by repetition. */
    review->chance = game_needs(&after) == NEEDS_NOTHING ? review_chance(&after, review->player, 1)
                                                         : chance_of(state, judgement.played_outlook);
    bool is_the_same = game_position_key(&after) == game_position_key(&instead);
    review->error = is_the_same ? 0 : fmax(0, chance_of(state, judgement.outlook) - review->chance);
    review->best = review->error > 0 ? judgement.best : review->played;
}

void review_turn(const struct played_turn *turn, int effort, const atomic_bool *abandoned,
                 struct turn_review *review)
{
    *review = (struct turn_review){.number = game_turn_number(turn->before),
                                   .move = (game_turn_number(turn->before) + 1) / 2,
                                   .player = game_player(turn->before),
                                   .dice = {turn->dice[0], turn->dice[1]},
                                   .key = game_position_key(turn->before),
                                   .position = *turn->before};
    struct repetitions *repetitions = allocate(1, sizeof *repetitions);
    if (turn->repetitions) *repetitions = *turn->repetitions;
    if (turn->dice[0]) {
        effort /= 2;
        review->luck = luck_of(turn, effort, abandoned);
        game_roll(&review->position, turn->dice[0], turn->dice[1], repetitions, NULL);
    }
    for (; review->played.count < turn->step_count && review->played.count < COMPUTER_MOST_STEPS;
         review->played.count++)
        review->played.steps[review->played.count] = turn->steps[review->played.count];
    if (review->played.count > 0)
        judge_steps(review, repetitions, effort, abandoned);
    else
        review->chance = chance_at(&review->position, review->player,
                                   level_for_chances(review->position.variant, effort), abandoned);
    free(repetitions);
}
