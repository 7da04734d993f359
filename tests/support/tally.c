#include "tests/support/tally.h"

#include "daemon/computer/expectimax.h"

static const double normal_95 = 1.96;

/* The search is a little too sure of itself. This was fixed before the matches in the manual were played. */
static const double trust = 0.8;

void tally_add(struct tally *tally, double points, double luck)
{
    tally->games++;
    tally->draws += points == 0.5;
    tally->points += points;
    tally->fair_points += points - luck;
    tally->fair_squares += (points - luck) * (points - luck);
}

void tally_merge(struct tally *tally, const struct tally *other)
{
    tally->games += other->games;
    tally->draws += other->draws;
    tally->points += other->points;
    tally->fair_points += other->fair_points;
    tally->fair_squares += other->fair_squares;
}

struct interval tally_score(const struct tally *tally)
{
    double games = tally->games, mean = tally->points / games, pull = normal_95 * normal_95 / games;
    double middle = (mean + pull / 2) / (1 + pull);
    double radius = sqrt(pull * mean * (1 - mean) + pull * pull / 4) / (1 + pull);
    return (struct interval){mean, fmax(0, middle - radius), fmin(1, middle + radius)};
}

static double student_95(int freedom)
{
    static const double few[] = {0, 12.71, 4.30, 3.18, 2.78, 2.57};
    return freedom <= 5 ? few[freedom] : normal_95 + 2.37 / freedom + 3.3 / (freedom * freedom);
}

struct interval tally_fair_score(const struct tally *tally)
{
    double games = tally->games, mean = tally->fair_points / games;
    double variance = fmax(0, tally->fair_squares - games * mean * mean) / (games - 1);
    double radius = student_95(tally->games - 1) * sqrt(variance / games);
    return (struct interval){fmax(0, fmin(1, mean)), fmax(0, mean - radius), fmin(1, mean + radius)};
}

static double outlook_after(struct search *search, const struct game_state *state, int first, int second)
{
    struct game_state rolled = *state;
    game_roll(&rolled, first, second, NULL, NULL);
    return expectimax(search, &rolled, 1, rolled.turns == state->turns);
}

double luck_of_roll(const struct game_state *state, int first, int second)
{
    static const struct level shallow = {.effort = 4};
    struct search *search = search_begin(state, &shallow, 0);
    search->budget = INT64_MAX;
    double luck = 0;
    for (int high = 1; high <= 6; high++) {
        for (int low = second ? 1 : 0; low <= (second ? high : 0); low++) {
            double chance = !second ? 1.0 / 6 : low == high ? 1.0 / 36 : 2.0 / 36;
            bool came = high == larger(first, second) && low == smaller(first, second);
            luck += (came - chance) * outlook_after(search, state, high, low);
        }
    }
    search_end(search);
    return trust * luck / 2;
}
