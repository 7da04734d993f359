/* An undirected graph as one row of bits a vertex: pairing graphs are dense, so this is the compact form. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NO_VERTEX = -1 };

struct graph {
    int size;
    int words; /* in one row */
    uint64_t *bits;
};

/* A graph with no edges. The caller frees it. */
struct graph graph_make(int size);
void graph_free(struct graph *graph);
void graph_join(struct graph *graph, int a, int b);
void graph_cut(struct graph *graph, int a, int b);

static inline uint64_t *graph_row(const struct graph *graph, int vertex)
{
    return graph->bits + (size_t)vertex * (size_t)graph->words;
}

static inline bool graph_has(const struct graph *graph, int a, int b)
{
    return (graph_row(graph, a)[b / 64] >> (b % 64) & 1) != 0;
}

/* Walks a vertex's neighbours upwards. The edge to the one just given may be cut on the way. */
struct neighbours {
    const uint64_t *row;
    uint64_t pending;
    int word, words;
    int vertex;
};

static inline struct neighbours graph_neighbours(const struct graph *graph, int vertex, int lowest)
{
    const uint64_t *row = graph_row(graph, vertex);
    return (struct neighbours){row, row[lowest / 64] & ~UINT64_C(0) << (lowest % 64), lowest / 64,
                               graph->words, NO_VERTEX};
}

static inline bool neighbours_next(struct neighbours *walk)
{
    while (walk->pending == 0) {
        if (++walk->word == walk->words) return false;
        walk->pending = walk->row[walk->word];
    }
    walk->vertex = walk->word * 64 + __builtin_ctzll(walk->pending);
    walk->pending &= walk->pending - 1;
    return true;
}
