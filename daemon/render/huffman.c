#include "daemon/render/huffman.h"

#include <stdbool.h>
#include <stdlib.h>

struct node {
    uint32_t weight;
    uint16_t symbol, parent;
};

static int lighter_first(const void *a, const void *b)
{
    const struct node *x = a, *y = b;
    return x->weight != y->weight ? (x->weight > y->weight) - (x->weight < y->weight) : x->symbol - y->symbol;
}

/* The leaves are sorted and the joins come out sorted, so the lightest node is at the head of one or the
 * other. */
static void join_nodes(struct node *nodes, size_t leaves)
{
    size_t next_leaf = 0, next_join = leaves;
    for (size_t join = leaves; join < 2 * leaves - 1; join++) {
        nodes[join].weight = 0;
        for (int child = 0; child < 2; child++) {
            bool take_leaf = next_leaf < leaves &&
                             (next_join == join || nodes[next_leaf].weight <= nodes[next_join].weight);
            struct node *taken = &nodes[take_leaf ? next_leaf++ : next_join++];
            taken->parent = (uint16_t)join;
            nodes[join].weight += taken->weight;
        }
    }
}

/* False if a code would be too long. */
static bool find_lengths(struct node *nodes, size_t leaves, struct code *codes)
{
    join_nodes(nodes, leaves);
    uint8_t depths[2 * HUFFMAN_SYMBOLS_MAX] = {0};
    for (size_t i = 2 * leaves - 2; i-- > 0;) {
        depths[i] = depths[nodes[i].parent] + 1;
        if (depths[i] > HUFFMAN_BITS_MAX) return false;
        if (i < leaves) codes[nodes[i].symbol].length = depths[i];
    }
    return true;
}

static void assign_bits(struct code *codes, size_t count)
{
    unsigned of_length[HUFFMAN_BITS_MAX + 1] = {0}, next[HUFFMAN_BITS_MAX + 1] = {0};
    for (size_t i = 0; i < count; i++)
        of_length[codes[i].length]++;
    for (int length = 2; length <= HUFFMAN_BITS_MAX; length++)
        next[length] = (next[length - 1] + of_length[length - 1]) << 1;
    for (struct code *code = codes; code < codes + count; code++) {
        unsigned number = next[code->length]++;
        for (int bit = 0; bit < code->length; bit++)
            code->bits = (uint16_t)((unsigned)code->bits << 1 | (number >> bit & 1));
    }
}

void huffman_codes(const uint32_t *frequencies, size_t count, struct code *codes)
{
    struct node nodes[2 * HUFFMAN_SYMBOLS_MAX] = {0};
    size_t leaves = 0;
    for (size_t i = 0; i < count; i++) {
        codes[i] = (struct code){0};
        if (frequencies[i]) nodes[leaves++] = (struct node){.weight = frequencies[i], .symbol = (uint16_t)i};
    }
    qsort(nodes, leaves, sizeof *nodes, lighter_first);
    /* Evening out the weights makes the tree shallower, and keeps their order. */
    while (!find_lengths(nodes, leaves, codes))
        for (size_t i = 0; i < leaves; i++)
            nodes[i].weight = nodes[i].weight / 2 + 1;
    assign_bits(codes, count);
}
