/*
 * A shrinking set of candidates: at first every perfect matching of a graph, then only the best by one
 * criterion, of those the best by the next, and so on.
 *
 * The usual way to rank criteria is to stack them in one very long weight. Here each is solved alone, in 64
 * bits, and the duals of its solution describe exactly the matchings that tie on it. A criterion that the
 * current matching already meets in full, as most do, needs no search at all.
 */
#pragma once

#include "daemon/tournament/formats/swiss/blossom.h"

struct matching;

/* Takes over the graph. Returns NULL, having freed it, if it has no perfect matching. */
struct matching *matching_open(struct graph graph);
void matching_close(struct matching *matching);

/* The partner of a vertex in one surviving candidate. */
int matching_mate(const struct matching *matching, int vertex);

/*
 * Keeps the candidates of least total cost, and returns it. Only edges whose smaller end is below `limit` are
 * priced; the rest are free.
 */
int64_t matching_minimise(struct matching *matching, int limit, struct edge_cost cost);
/* The same, where only the edges of one vertex are priced. */
int64_t matching_prefer(struct matching *matching, int vertex, struct edge_cost cost);
