/* Edmonds' blossom method: a cheapest perfect matching, with the dual solution that proves it cheapest. */
#pragma once

#include "daemon/tournament/formats/swiss/graph.h"

/* The cost of an edge: never negative, and always asked with a < b. */
struct edge_cost {
    int64_t (*of)(const void *context, int a, int b);
    const void *context;
};

/* Nested sets of an odd number of vertices, as a tree. Set 0 is its root, and stands for no set. */
struct odd_sets {
    int count;
    int *innermost; /* by vertex */
    struct odd_set {
        int parent, depth;
        int64_t dual; /* its own and that of all around it */
    } * sets;
};

/* Room for the sets of a graph of this size, with none in it. The caller frees it. */
struct odd_sets odd_sets_make(int vertices);
void odd_sets_free(struct odd_sets *family);

/* The innermost set that holds both vertices. */
static inline const struct odd_set *odd_sets_around(const struct odd_sets *family, int a, int b)
{
    int x = family->innermost[a];
    int y = family->innermost[b];
    while (x != y) { /* a parent always has the smaller number */
        if (x > y)
            x = family->sets[x].parent;
        else
            y = family->sets[y].parent;
    }
    return &family->sets[x];
}

/*
 * Extends `mate`, whose pairs must all cost 0, to a cheapest perfect matching. Returns false if there is
 * none.
 *
 * Otherwise it cuts from `graph` every edge that the duals rule out, and fills `binding` so that the cheapest
 * matchings are exactly the perfect matchings of what is left that have one edge out of each of those sets.
 * `binding` may not be one that `cost` reads.
 */
bool blossom_solve(struct graph *graph, struct edge_cost cost, int *mate, struct odd_sets *binding);
