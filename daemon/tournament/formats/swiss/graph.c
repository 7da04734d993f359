#include "daemon/tournament/formats/swiss/graph.h"

#include <stdlib.h>

#include "common/memory.h"

struct graph graph_make(int size)
{
    int words = size / 64 + 1;
    return (struct graph){size, words, allocate((size_t)size * (size_t)words, sizeof(uint64_t))};
}

void graph_free(struct graph *graph)
{
    free(graph->bits);
}

void graph_join(struct graph *graph, int a, int b)
{
    graph_row(graph, a)[b / 64] |= UINT64_C(1) << (b % 64);
    graph_row(graph, b)[a / 64] |= UINT64_C(1) << (a % 64);
}

void graph_cut(struct graph *graph, int a, int b)
{
    graph_row(graph, a)[b / 64] &= ~(UINT64_C(1) << (b % 64));
    graph_row(graph, b)[a / 64] &= ~(UINT64_C(1) << (a % 64));
}
