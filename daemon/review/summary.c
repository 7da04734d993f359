#include "daemon/review/summary.h"

#include <math.h>
#include <stdlib.h>

/* Smaller differences than these are within what the judge itself gets wrong. */
enum { EVEN_LUCK_POINTS = 10, EVEN_ERROR_POINTS = 5 };

int chance_points(double chance)
{
    return (int)lround(100 * chance);
}

static void add_to_totals(struct player_totals *totals, const struct turn_review *turn)
{
    int error = chance_points(turn->error);
    totals->turns += turn->played.count > 0;
    totals->mistakes += error >= MISTAKE_POINTS && error < BLUNDER_POINTS;
    totals->blunders += error >= BLUNDER_POINTS;
    totals->luck += turn->luck;
    totals->error += turn->error;
}

static void offer_moment(struct review_summary *summary, const struct turn_review *turn)
{
    const struct turn_review **moments = summary->moments;
    if (chance_points(turn->error) < MISTAKE_POINTS) return;
    if (summary->moment_count == REVIEW_MOMENTS) {
        size_t least = 0;
        for (size_t i = 1; i < REVIEW_MOMENTS; i++)
            if (moments[i]->error <= moments[least]->error) least = i;
        if (turn->error <= moments[least]->error) return;
        for (summary->moment_count--; least < summary->moment_count; least++)
            moments[least] = moments[least + 1];
    }
    moments[summary->moment_count++] = turn;
}

static int leader(double lead_of_first, int least_points)
{
    return abs(chance_points(lead_of_first)) < least_points ? 0 : lead_of_first > 0 ? 1 : 2;
}

struct review_summary review_summarise(const struct turn_review *turns, size_t count)
{
    struct review_summary summary = {0};
    for (size_t i = 0; i < count; i++) {
        const struct turn_review *turn = &turns[i];
        add_to_totals(&summary.players[turn->player - 1], turn);
        offer_moment(&summary, turn);
        if (abs(chance_points(turn->luck)) >= NOTABLE_LUCK_POINTS &&
            (!summary.biggest_roll || fabs(turn->luck) > fabs(summary.biggest_roll->luck)))
            summary.biggest_roll = turn;
    }
    const struct player_totals *first = &summary.players[0], *second = &summary.players[1];
    summary.luckier = leader(first->luck - second->luck, EVEN_LUCK_POINTS);
    summary.better = leader(second->error - first->error, EVEN_ERROR_POINTS);
    return summary;
}
