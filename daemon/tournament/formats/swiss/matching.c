#include "daemon/tournament/formats/swiss/matching.h"

#include <stdlib.h>

#include "common/memory.h"

/* The candidates are the perfect matchings of `surviving` that have just one edge out of each binding set. */
struct matching {
    struct graph surviving;
    struct odd_sets binding, scratch;
    int *mate;
};

/* One criterion, priced so that it can never outweigh those before it. */
struct criterion {
    struct edge_cost cost;
    int limit;  /* edges whose smaller end is below this are priced, */
    int vertex; /* and so are those of this vertex */
    const struct odd_sets *binding;
    int64_t crossing_price;
};

static int crossings(const struct odd_sets *family, int a, int b)
{
    if (family->innermost[a] == family->innermost[b]) return 0;
    return family->sets[family->innermost[a]].depth + family->sets[family->innermost[b]].depth -
           2 * odd_sets_around(family, a, b)->depth;
}

/* Every perfect matching leaves each odd set at least once, so a high price on leaving keeps it to once. */
static int64_t criterion_cost(const void *context, int a, int b)
{
    const struct criterion *c = context;
    bool priced = a < c->limit || a == c->vertex || b == c->vertex;
    return (priced ? c->cost.of(c->cost.context, a, b) : 0) + c->crossing_price * crossings(c->binding, a, b);
}

static int64_t cost_between(struct edge_cost cost, int a, int b)
{
    return a < b ? cost.of(cost.context, a, b) : cost.of(cost.context, b, a);
}

static bool solve(struct matching *m, struct criterion criterion)
{
    criterion.binding = &m->binding;
    struct edge_cost cost = {criterion_cost, &criterion};
    for (int v = 0; v < m->surviving.size; v++) {
        int mate = m->mate[v];
        if (mate > v && criterion_cost(&criterion, v, mate) > 0) m->mate[v] = m->mate[mate] = NO_VERTEX;
    }
    bool solved = blossom_solve(&m->surviving, cost, m->mate, &m->scratch);
    struct odd_sets old = m->binding;
    m->binding = m->scratch;
    m->scratch = old;
    return solved;
}

struct matching *matching_open(struct graph graph)
{
    struct matching *m = allocate(1, sizeof *m);
    *m = (struct matching){.surviving = graph,
                           .binding = odd_sets_make(graph.size),
                           .scratch = odd_sets_make(graph.size),
                           .mate = allocate((size_t)graph.size, sizeof(int))};
    for (int v = 0; v < graph.size; v++)
        m->mate[v] = NO_VERTEX;
    if (solve(m, (struct criterion){.vertex = NO_VERTEX})) return m;
    matching_close(m);
    return NULL;
}

void matching_close(struct matching *matching)
{
    graph_free(&matching->surviving);
    odd_sets_free(&matching->binding);
    odd_sets_free(&matching->scratch);
    free(matching->mate);
    free(matching);
}

int matching_mate(const struct matching *matching, int vertex)
{
    return matching->mate[vertex];
}

static int64_t total_cost(const struct matching *m, int limit, struct edge_cost cost)
{
    int64_t total = 0;
    for (int v = 0; v < limit; v++)
        if (m->mate[v] > v) total += cost.of(cost.context, v, m->mate[v]);
    return total;
}

static void cut_dearer_edges(struct matching *m, int vertex, int lowest, struct edge_cost cost, int64_t most)
{
    for (struct neighbours n = graph_neighbours(&m->surviving, vertex, lowest); neighbours_next(&n);)
        if (cost_between(cost, vertex, n.vertex) > most) graph_cut(&m->surviving, vertex, n.vertex);
}

int64_t matching_minimise(struct matching *matching, int limit, struct edge_cost cost)
{
    int64_t in_hand = total_cost(matching, limit, cost);
    if (in_hand == 0) {
        for (int v = 0; v < limit; v++)
            cut_dearer_edges(matching, v, v, cost, 0);
        return 0;
    }
    solve(matching,
          (struct criterion){.cost = cost, .limit = limit, .vertex = NO_VERTEX, .crossing_price = in_hand});
    return total_cost(matching, limit, cost);
}

/* Pairs a with b, and their old partners with each other, if that is still a candidate. */
static bool swap_partners(struct matching *m, int a, int b)
{
    int c = m->mate[a];
    int d = m->mate[b];
    const struct odd_sets *sets = &m->binding;
    if (!graph_has(&m->surviving, c, d) ||
        crossings(sets, a, b) + crossings(sets, c, d) != crossings(sets, a, c) + crossings(sets, b, d))
        return false;
    m->mate[a] = b;
    m->mate[b] = a;
    m->mate[c] = d;
    m->mate[d] = c;
    return true;
}

/* A vertex with one edge left has its partner for certain, so nobody else need ask for that one. */
static void reserve_sole_partner(struct matching *m, int vertex)
{
    int mate = m->mate[vertex];
    for (struct neighbours n = graph_neighbours(&m->surviving, vertex, 0); neighbours_next(&n);)
        if (n.vertex != mate) return;
    for (struct neighbours n = graph_neighbours(&m->surviving, mate, 0); neighbours_next(&n);)
        if (n.vertex != vertex) graph_cut(&m->surviving, mate, n.vertex);
}

int64_t matching_prefer(struct matching *matching, int vertex, struct edge_cost cost)
{
    int64_t in_hand = cost_between(cost, vertex, matching->mate[vertex]);
    int64_t least = in_hand;
    int best = matching->mate[vertex];
    for (struct neighbours n = graph_neighbours(&matching->surviving, vertex, 0); neighbours_next(&n);) {
        int64_t price = cost_between(cost, vertex, n.vertex);
        if (price < least) {
            least = price;
            best = n.vertex;
        }
    }
    if (least < in_hand && !swap_partners(matching, vertex, best)) {
        solve(matching, (struct criterion){.cost = cost, .vertex = vertex, .crossing_price = in_hand});
        least = cost_between(cost, vertex, matching->mate[vertex]);
    }
    cut_dearer_edges(matching, vertex, 0, cost, least);
    reserve_sole_partner(matching, vertex);
    return least;
}
