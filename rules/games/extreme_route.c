/* Extreme Chess is the one game whose pieces turn. */
#include "rules/travel_route.h"

#include <limits.h>
#include <stdlib.h>

#include "rules/games/extreme_reach.h"

enum { HEADINGS = 8, NO_HEADING = -1, COST_OF_HIDDEN_SQUARE = 20 };

/* Clockwise from north, so the odd ones are diagonal. */
static const int file_change[HEADINGS] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int rank_change[HEADINGS] = {1, 1, 0, -1, -1, -1, 0, 1};

struct route_search {
    int to;
    bool is_bishop;
    uint64_t filled_later; /* a route through these is lawful, but is drawn under a piece */
    struct bends best;
    int best_cost;
};

struct route_so_far {
    int square, heading, squares_left, cost;
    uint64_t open;
    struct bends bends;
};

/* Few and gentle turns are the easiest to follow. */
static int cost_of_turn(int from, int to)
{
    static const int by_angle[HEADINGS] = {0, 2, 3, 6, 6, 6, 3, 2};
    return by_angle[(to - from + HEADINGS) % HEADINGS];
}

static void extend(struct route_search *search, struct route_so_far route)
{
    int file = square_file(route.square), rank = square_rank(route.square);
    if (route.cost >= search->best_cost || abs(file - square_file(search->to)) > route.squares_left ||
        abs(rank - square_rank(search->to)) > route.squares_left)
        return;
    if (route.squares_left == 0) {
        search->best = route.bends;
        search->best_cost = route.cost;
        return;
    }
    for (int heading = search->is_bishop; heading < HEADINGS; heading += 1 + search->is_bishop) {
        int next_file = file + file_change[heading], next_rank = rank + rank_change[heading];
        if (next_file < 0 || next_file > 7 || next_rank < 0 || next_rank > 7) continue;
        struct route_so_far next = route;
        next.square = square_at(next_file, next_rank);
        next.heading = heading;
        if (--next.squares_left > 0 && !squares_have(route.open, next.square)) continue;
        next.open &= ~square_bit(next.square);
        if (squares_have(search->filled_later, next.square)) next.cost += COST_OF_HIDDEN_SQUARE;
        if (route.heading != NO_HEADING && route.heading != heading) {
            next.bends.squares[next.bends.count++] = (uint8_t)route.square;
            next.cost += cost_of_turn(route.heading, heading);
        }
        extend(search, next);
    }
}

static bool is_travel(const struct rule_event *event)
{
    return event->type == EVENT_MOVE && event->number;
}

static bool may_turn(const struct rule_event *move)
{
    return piece_letter(move->piece) == 'B' || piece_letter(move->piece) == 'Q';
}

struct turn_moves {
    const struct rule_event *items[LONGEST_TRAVEL];
    size_t count;
};

static struct turn_moves turn_around(const struct rule_events *events, size_t index)
{
    struct turn_moves turn = {0};
    for (size_t i = 0; i < events->count && turn.count < LONGEST_TRAVEL; i++) {
        const struct rule_event *event = &events->items[i];
        if (!is_travel(event)) continue;
        turn.items[turn.count++] = event;
        if (!event->second_number) continue;
        if (i >= index) break;
        turn.count = 0;
    }
    return turn;
}

/* Each turning piece in order takes the fewest squares that the others can make up to the turn's total. */
static int length_of(const struct turn_moves *turn, const struct rule_event *move)
{
    unsigned counts[LONGEST_TRAVEL], total = 0;
    for (size_t i = 0; i < turn->count; i++) {
        counts[i] = turn->items[i]->number;
        total = 1U << turn->items[i]->second_number;
    }
    for (size_t i = 0; i < turn->count; i++) {
        if (!may_turn(turn->items[i])) continue;
        unsigned left = total;
        for (size_t other = 0; other < turn->count; other++)
            if (other != i) left = counts_subtract(left, counts[other]);
        int length = counts_least(counts[i] & left ? counts[i] & left : counts[i]);
        if (turn->items[i] == move) return length;
        counts[i] = 1U << length;
    }
    return counts_least(move->number);
}

struct bends travel_route(const struct rule_events *events, size_t index)
{
    const struct rule_event *move = &events->items[index];
    if (!is_travel(move) || !may_turn(move)) return (struct bends){0};
    struct turn_moves turn = turn_around(events, index);
    struct route_search search = {move->to, piece_letter(move->piece) == 'B', .best_cost = INT_MAX};
    for (size_t i = 0; i < turn.count; i++)
        if (turn.items[i] > move) search.filled_later |= square_bit(turn.items[i]->to);
    extend(&search, (struct route_so_far){.square = move->from,
                                          .heading = NO_HEADING,
                                          .squares_left = length_of(&turn, move),
                                          .open = move->open & ~square_bit(move->to)});
    return search.best;
}
