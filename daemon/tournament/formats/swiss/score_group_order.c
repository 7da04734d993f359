/*
 * FIDE lists a score group's candidates in a fixed order and takes the first of the best. The filters here
 * reach the same one without the list.
 *
 * The residents not paired with a mover are the remainder. If they make p pairs, the first p of them are S1
 * and the others S2. The higher player of a pair leads it, and an exchange is a leader from S2.
 */
#include <stdlib.h>

#include "common/memory.h"
#include "daemon/tournament/formats/swiss/score_group.h"

struct remainder {
    const struct score_group *group;
    int *number; /* by vertex of the score group: its place in the remainder from 1, or 0 */
    bool *leads; /* by vertex of the score group, once the leaders are settled */
    int pairs;
    int player; /* the one being settled */
};

typedef int64_t order_cost(const void *remainder, int a, int b);

static bool is_pair(const struct remainder *r, int b)
{
    return b < r->group->residents_end;
}

static bool is_leading(const struct remainder *r, int player)
{
    int mate = matching_mate(r->group->matching, player);
    return mate > player && is_pair(r, mate);
}

static bool in_s1(const struct remainder *r, int player)
{
    return r->number[player] >= 1 && r->number[player] <= r->pairs;
}

static int64_t player_not_leading(const void *remainder, int a, int b)
{
    const struct remainder *r = remainder;
    return a != r->player || !is_pair(r, b);
}

static int64_t player_leading(const void *remainder, int a, int b)
{
    return !player_not_leading(remainder, a, b);
}

/* Opponents who cannot be had come last, so that the first choice is nearly always the right one. */
static int64_t opponent_order(const void *remainder, int a, int b)
{
    const struct remainder *r = remainder;
    return player_not_leading(r, a, b) || r->leads[b] ? r->group->residents_end : b;
}

/* How far from the line between S1 and S2 a player is, if in the role of the other half. */
static int displacement(const struct remainder *r, int player, bool leads)
{
    if (r->number[player] == 0 || leads == in_s1(r, player)) return 0;
    return leads ? r->number[player] - r->pairs : r->pairs + 1 - r->number[player];
}

/* Each exchange displaces two players. */
static int64_t displaced_players(const void *remainder, int a, int b)
{
    const struct remainder *r = remainder;
    return (displacement(r, a, is_pair(r, b)) > 0) + (is_pair(r, b) && displacement(r, b, false) > 0);
}

/* For a given number of exchanges, this differs by a constant from the sum of the leaders' numbers. */
static int64_t total_displacement(const void *remainder, int a, int b)
{
    const struct remainder *r = remainder;
    return displacement(r, a, is_pair(r, b)) + (is_pair(r, b) ? displacement(r, b, false) : 0);
}

static int64_t minimise(const struct remainder *r, order_cost *cost)
{
    return matching_minimise(r->group->matching, r->group->residents_end, (struct edge_cost){cost, r});
}

/* Returns whether the player could have it at no cost. */
static bool prefer(struct remainder *r, int player, order_cost *cost)
{
    r->player = player;
    return matching_prefer(r->group->matching, player, (struct edge_cost){cost, r}) == 0;
}

static void give_highest_opponents(struct remainder *r, int from, int to)
{
    for (int player = from; player < to; player++)
        r->leads[player] = is_leading(r, player);
    for (int player = from; player < to; player++)
        if (r->leads[player]) prefer(r, player, opponent_order);
}

static void number_remainder(struct remainder *r)
{
    int count = 0;
    for (int player = r->group->movers_end; player < r->group->residents_end; player++) {
        if (matching_mate(r->group->matching, player) >= r->group->movers_end) r->number[player] = ++count;
        r->pairs += is_leading(r, player);
    }
}

/* The smallest exchange, nearest the line; then the lowest of S1 go down, and the highest of S2 come up. */
static void choose_leaders(struct remainder *r)
{
    int64_t exchanges = minimise(r, displaced_players) / 2;
    if (exchanges == 0) return;
    minimise(r, total_displacement);
    int64_t moved = 0;
    for (int player = r->group->residents_end - 1; player >= 0 && moved < exchanges; player--)
        if (in_s1(r, player)) moved += prefer(r, player, player_leading);
    moved = 0;
    for (int player = 0; player < r->group->residents_end && moved < exchanges; player++)
        if (r->number[player] > r->pairs) moved += prefer(r, player, player_not_leading);
}

void score_group_keep_earliest(const struct score_group *group)
{
    size_t size = (size_t)group->residents_end;
    struct remainder r = {
        .group = group, .number = allocate(size, sizeof(int)), .leads = allocate(size, sizeof(bool))};
    for (int mover = 0; mover < group->movers_end; mover++)
        prefer(&r, mover, player_not_leading);
    give_highest_opponents(&r, 0, group->movers_end);
    number_remainder(&r);
    choose_leaders(&r);
    give_highest_opponents(&r, group->movers_end, group->residents_end);
    free(r.number);
    free(r.leads);
}
