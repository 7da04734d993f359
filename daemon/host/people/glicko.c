#include "daemon/host/people/glicko.h"

#include <math.h>

#define SCALE 173.7178
#define TAU 0.5 /* how fast volatility may change */
#define TOLERANCE 0.000001

/* What a period's games say about a player, on Glicko-2's own scale. */
struct evidence {
    double variance; /* the paper's v */
    double surprise; /* the sum of g (s - E) */
};

static double square(double value)
{
    return value * value;
}

static struct evidence weigh(struct strength player, const struct encounter *games, size_t count)
{
    double information = 0, surprise = 0;
    for (size_t i = 0; i < count; i++) {
        const struct strength *opponent = &games[i].opponent;
        double weight = 1 / sqrt(1 + 3 * square(opponent->deviation / SCALE / M_PI));
        double lead = weight * (player.points - opponent->points) / SCALE;
        double expected = 1 / (1 + exp(-lead));
        /* 1 - expected, in a form that does not round to nothing after a great lead. */
        information += square(weight) * expected / (1 + exp(lead));
        surprise += weight * (games[i].score - expected);
    }
    return (struct evidence){1 / information, surprise};
}

/* The paper's f, whose root is the logarithm of the new volatility's square. */
struct volatility_equation {
    double before;   /* a */
    double expected; /* phi squared, plus v */
    double observed; /* delta squared */
};

static double misfit(const struct volatility_equation *equation, double x)
{
    double spread = equation->expected + exp(x);
    return exp(x) * (equation->observed - spread) / (2 * square(spread)) -
           (x - equation->before) / square(TAU);
}

static double other_bound(const struct volatility_equation *equation)
{
    if (equation->observed > equation->expected) return log(equation->observed - equation->expected);
    double bound = equation->before - TAU;
    while (misfit(equation, bound) < 0)
        bound -= TAU;
    return bound;
}

/* By the Illinois method. */
static double solve_for_volatility(const struct volatility_equation *equation)
{
    double a = equation->before, b = other_bound(equation);
    double at_a = misfit(equation, a), at_b = misfit(equation, b);
    while (fabs(b - a) > TOLERANCE) {
        double c = a + (a - b) * at_a / (at_b - at_a), at_c = misfit(equation, c);
        if (at_c * at_b <= 0) {
            a = b;
            at_a = at_b;
        } else {
            at_a /= 2;
        }
        b = c;
        at_b = at_c;
    }
    return exp(a / 2);
}

struct strength glicko_rate(struct strength player, const struct encounter *games, size_t count)
{
    struct evidence evidence = weigh(player, games, count);
    double doubt = square(player.deviation / SCALE);
    double volatility = solve_for_volatility(&(struct volatility_equation){
        .before = log(square(player.volatility)),
        .expected = doubt + evidence.variance,
        .observed = square(evidence.variance * evidence.surprise),
    });
    doubt = 1 / (1 / (doubt + square(volatility)) + 1 / evidence.variance);
    return (struct strength){player.points + SCALE * doubt * evidence.surprise, SCALE * sqrt(doubt),
                             volatility};
}

double glicko_idle_growth(double periods)
{
    return periods * square(SCALE);
}

struct strength glicko_idle(struct strength player, double periods)
{
    double grown = sqrt(square(player.deviation) + glicko_idle_growth(periods) * square(player.volatility));
    player.deviation = fmin(grown, NEWCOMER_STRENGTH.deviation);
    return player;
}
