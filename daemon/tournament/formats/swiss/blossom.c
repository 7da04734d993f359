/*
 * One alternating tree is grown at a time, from one unmatched vertex until it reaches another, so a matching
 * that is nearly right already costs little to finish. Costs are doubled to keep every dual whole.
 */
#include "daemon/tournament/formats/swiss/blossom.h"

#include <stdlib.h>

#include "common/memory.h"

#define UNBOUNDED INT64_MAX

enum label { UNREACHED, OUTER, INNER };

struct edge {
    int from, to;
};

/* A vertex (the first `size` nodes) or a blossom: an odd ring of nodes. */
struct node {
    int parent;         /* the blossom around it, or NO_VERTEX */
    int base;           /* its one vertex that is not matched inside it; NO_VERTEX in a spare node */
    int first;          /* the child that holds the base */
    int next, previous; /* in the parent's ring */
    struct edge link;   /* to `next` */
    struct edge entry;  /* by which the tree reached an inner node */
    enum label label;
    unsigned visit;
    int64_t dual; /* of a blossom */
};

struct vertex {
    int64_t dual;  /* its own and that of every blossom around it */
    int64_t slack; /* the least on any edge from an outer vertex, which is `nearest` */
    int nearest;
};

struct solver {
    struct graph *graph;
    struct edge_cost cost;
    int size;
    int *mate;
    int *top; /* by vertex: the outermost node around it */
    struct node *nodes;
    struct vertex *vertices;
    int *queue, scanned, queued; /* outer vertices */
    int *spare, spare_count;     /* blossom nodes not in use */
    unsigned visit;
};

struct odd_sets odd_sets_make(int vertices)
{
    return (struct odd_sets){.count = 1,
                             .innermost = allocate((size_t)vertices, sizeof(int)),
                             .sets = allocate((size_t)vertices / 2 + 1, sizeof(struct odd_set))};
}

void odd_sets_free(struct odd_sets *family)
{
    free(family->innermost);
    free(family->sets);
}

static int64_t slack_of(const struct solver *s, int a, int b)
{
    int64_t cost = a < b ? s->cost.of(s->cost.context, a, b) : s->cost.of(s->cost.context, b, a);
    return 2 * cost - s->vertices[a].dual - s->vertices[b].dual;
}

static enum label label_at(const struct solver *s, int vertex)
{
    return s->nodes[s->top[vertex]].label;
}

static bool is_outermost_blossom(const struct solver *s, int node)
{
    return s->nodes[node].base != NO_VERTEX && s->nodes[node].parent == NO_VERTEX;
}

/* Walks the vertices of a node without recursion: blossoms can nest as deep as half the field. */
static int first_vertex(const struct solver *s, int node)
{
    while (node >= s->size)
        node = s->nodes[node].first;
    return node;
}

static int next_vertex(const struct solver *s, int within, int node)
{
    for (; node != within; node = s->nodes[node].parent)
        if (s->nodes[node].next != s->nodes[s->nodes[node].parent].first)
            return first_vertex(s, s->nodes[node].next);
    return NO_VERTEX;
}

static void set_top(struct solver *s, int node, int top)
{
    for (int v = first_vertex(s, node); v != NO_VERTEX; v = next_vertex(s, node, v))
        s->top[v] = top;
}

static void label_outer(struct solver *s, int node)
{
    s->nodes[node].label = OUTER;
    for (int v = first_vertex(s, node); v != NO_VERTEX; v = next_vertex(s, node, v))
        s->queue[s->queued++] = v;
}

static void label_inner(struct solver *s, int node, struct edge entry)
{
    s->nodes[node].label = INNER;
    s->nodes[node].entry = entry;
}

static struct edge reversed(struct edge edge)
{
    return (struct edge){edge.to, edge.from};
}

/* The tree's edge from a node towards the root. At the root it leads to NO_VERTEX. */
static struct edge edge_upward(const struct solver *s, int node)
{
    const struct node *n = &s->nodes[node];
    return n->label == INNER ? reversed(n->entry) : (struct edge){n->base, s->mate[n->base]};
}

static int node_above(const struct solver *s, int node)
{
    int vertex = edge_upward(s, node).to;
    return vertex == NO_VERTEX ? NO_VERTEX : s->top[vertex];
}

static int common_ancestor(struct solver *s, int a, int b)
{
    s->visit++;
    for (; a != NO_VERTEX; a = node_above(s, a))
        s->nodes[a].visit = s->visit;
    while (s->nodes[b].visit != s->visit)
        b = node_above(s, b);
    return b;
}

static void link_ring(struct solver *s, struct edge edge)
{
    int from = s->top[edge.from];
    int to = s->top[edge.to];
    s->nodes[from].next = to;
    s->nodes[from].link = edge;
    s->nodes[to].previous = from;
}

/* An edge between two outer nodes closes an odd ring, which becomes one outer node. */
static void shrink(struct solver *s, struct edge edge)
{
    int stem = common_ancestor(s, s->top[edge.from], s->top[edge.to]);
    for (int node = s->top[edge.from]; node != stem; node = node_above(s, node))
        link_ring(s, reversed(edge_upward(s, node)));
    link_ring(s, edge);
    for (int node = s->top[edge.to]; node != stem; node = node_above(s, node))
        link_ring(s, edge_upward(s, node));

    int blossom = s->spare[--s->spare_count];
    s->nodes[blossom] =
        (struct node){.parent = NO_VERTEX, .base = s->nodes[stem].base, .first = stem, .label = OUTER};
    int child = stem;
    do {
        if (s->nodes[child].label == INNER) label_outer(s, child);
        set_top(s, child, blossom);
        s->nodes[child].parent = blossom;
        child = s->nodes[child].next;
    } while (child != stem);
}

static int child_holding(const struct solver *s, int blossom, int node)
{
    while (s->nodes[node].parent != blossom)
        node = s->nodes[node].parent;
    return node;
}

/* A ring is odd, so just one way round it from a child to the base has an even number of steps. */
static bool even_way_is_forward(const struct solver *s, int blossom, int child)
{
    bool even = true;
    for (; child != s->nodes[blossom].first; child = s->nodes[child].next)
        even = !even;
    return even;
}

/* Moves `child` one place round its ring, and returns the edge that it took. */
static struct edge step_round(const struct solver *s, int *child, bool forward)
{
    const struct node *from = &s->nodes[*child];
    *child = forward ? from->next : from->previous;
    return forward ? from->link : reversed(s->nodes[*child].link);
}

static void match_edge(struct solver *s, int from_node, int to_node, struct edge edge);

/* Rematches the inside of a node so that `vertex` is the one left over. */
static void make_base(struct solver *s, int node, int vertex)
{
    if (s->nodes[node].base == vertex) return;
    int holder = child_holding(s, node, vertex);
    make_base(s, holder, vertex);
    bool forward = even_way_is_forward(s, node, holder);
    for (int child = holder; child != s->nodes[node].first;) {
        step_round(s, &child, forward);
        int from = child;
        struct edge edge = step_round(s, &child, forward);
        match_edge(s, from, child, edge);
    }
    s->nodes[node].first = holder;
    s->nodes[node].base = vertex;
}

static void match_edge(struct solver *s, int from_node, int to_node, struct edge edge)
{
    make_base(s, from_node, edge.from);
    make_base(s, to_node, edge.to);
    s->mate[edge.from] = edge.to;
    s->mate[edge.to] = edge.from;
}

/* Flips the path from an unmatched node, through `edge`, up to the root. */
static void augment(struct solver *s, struct edge edge)
{
    for (;;) {
        int inner = node_above(s, s->top[edge.from]);
        match_edge(s, s->top[edge.from], s->top[edge.to], edge);
        if (inner == NO_VERTEX) return;
        edge = s->nodes[inner].entry;
    }
}

/* Opens an inner blossom whose dual has run out. The even way round it stays in the tree. */
static void expand(struct solver *s, int blossom)
{
    struct node *opened = &s->nodes[blossom];
    int child = opened->first;
    do {
        s->nodes[child].parent = NO_VERTEX;
        s->nodes[child].label = UNREACHED;
        set_top(s, child, child);
        child = s->nodes[child].next;
    } while (child != opened->first);

    child = s->top[opened->entry.to];
    bool forward = even_way_is_forward(s, blossom, child);
    label_inner(s, child, opened->entry);
    while (child != opened->first) {
        step_round(s, &child, forward);
        label_outer(s, child);
        struct edge entry = step_round(s, &child, forward);
        label_inner(s, child, entry);
    }
    opened->base = NO_VERTEX;
    s->spare[s->spare_count++] = blossom;
}

static bool is_unmatched(const struct solver *s, int vertex)
{
    return s->mate[s->nodes[s->top[vertex]].base] == NO_VERTEX;
}

/* Uses an edge without slack from an outer vertex. Returns true if the matching grew. */
static bool take_edge(struct solver *s, struct edge edge)
{
    int node = s->top[edge.to];
    if (s->nodes[node].label == OUTER) {
        shrink(s, edge);
    } else if (s->nodes[node].label == UNREACHED) {
        if (is_unmatched(s, edge.to)) {
            augment(s, edge);
            return true;
        }
        label_inner(s, node, edge);
        label_outer(s, s->top[s->mate[s->nodes[node].base]]);
    }
    return false;
}

static void note_slack(struct vertex *vertex, int outer, int64_t slack)
{
    if (slack < vertex->slack) {
        vertex->slack = slack;
        vertex->nearest = outer;
    }
}

/* Tries an edge straight to an unmatched vertex first. In a dense graph the tree would otherwise take in most
 * of the field before it found one. */
static bool reach_unmatched(struct solver *s, int outer)
{
    for (struct neighbours n = graph_neighbours(s->graph, outer, 0); neighbours_next(&n);)
        if (s->mate[n.vertex] == NO_VERTEX && label_at(s, n.vertex) == UNREACHED &&
            slack_of(s, outer, n.vertex) == 0)
            return take_edge(s, (struct edge){outer, n.vertex});
    return false;
}

static bool scan(struct solver *s, int outer)
{
    if (reach_unmatched(s, outer)) return true;
    for (struct neighbours n = graph_neighbours(s->graph, outer, 0); neighbours_next(&n);) {
        if (s->top[n.vertex] == s->top[outer]) continue;
        int64_t slack = slack_of(s, outer, n.vertex);
        note_slack(&s->vertices[n.vertex], outer, slack);
        if (slack == 0 && take_edge(s, (struct edge){outer, n.vertex})) return true;
    }
    return false;
}

/* Whether a vertex's cheapest edge from the tree now lies inside a blossom. */
static bool nearest_is_inside(const struct solver *s, int vertex)
{
    return s->vertices[vertex].slack != UNBOUNDED && s->top[s->vertices[vertex].nearest] == s->top[vertex];
}

static void find_nearest(struct solver *s, int vertex)
{
    s->vertices[vertex].slack = UNBOUNDED;
    for (struct neighbours n = graph_neighbours(s->graph, vertex, 0); neighbours_next(&n);)
        if (s->top[n.vertex] != s->top[vertex] && label_at(s, n.vertex) == OUTER)
            note_slack(&s->vertices[vertex], n.vertex, slack_of(s, vertex, n.vertex));
}

/* How far the duals can move before an edge loses its slack or an inner blossom its dual. */
static int64_t largest_shift(struct solver *s)
{
    int64_t shift = UNBOUNDED;
    for (int v = 0; v < s->size; v++) {
        if (nearest_is_inside(s, v)) find_nearest(s, v);
        const struct node *top = &s->nodes[s->top[v]];
        int64_t room = s->vertices[v].slack;
        if (top->label == INNER)
            room = s->top[v] == v ? UNBOUNDED : top->dual;
        else if (top->label == OUTER && room != UNBOUNDED)
            room /= 2;
        if (room < shift) shift = room;
    }
    return shift;
}

static void shift_duals(struct solver *s, int64_t shift)
{
    static const int direction[] = {[UNREACHED] = 0, [OUTER] = 1, [INNER] = -1};
    for (int v = 0; v < s->size; v++) {
        struct node *top = &s->nodes[s->top[v]];
        int64_t change = direction[top->label] * shift;
        s->vertices[v].dual += change;
        if (s->vertices[v].slack != UNBOUNDED) s->vertices[v].slack -= shift + change;
        if (s->top[v] != v && top->base == v) top->dual += change;
    }
}

/* Acts on what a shift has made possible. Returns true if the matching grew. */
static bool use_shift(struct solver *s)
{
    for (int v = 0; v < s->size; v++) {
        const struct vertex *vertex = &s->vertices[v];
        if (vertex->slack == 0 && !nearest_is_inside(s, v) && take_edge(s, (struct edge){vertex->nearest, v}))
            return true;
    }
    for (int node = s->size; node < s->size + s->size / 2; node++)
        if (is_outermost_blossom(s, node) && s->nodes[node].label == INNER && s->nodes[node].dual == 0)
            expand(s, node);
    return false;
}

static bool match_vertex(struct solver *s, int root)
{
    for (int v = 0; v < s->size; v++) {
        s->nodes[s->top[v]].label = UNREACHED;
        s->vertices[v].slack = UNBOUNDED;
    }
    s->scanned = s->queued = 0;
    label_outer(s, s->top[root]);
    do {
        while (s->scanned < s->queued)
            if (scan(s, s->queue[s->scanned++])) return true;
        int64_t shift = largest_shift(s);
        if (shift == UNBOUNDED) return false;
        shift_duals(s, shift);
    } while (!use_shift(s));
    return true;
}

/* Only a blossom with a dual constrains the other cheapest matchings. */
static void collect_sets(const struct solver *s, int node, int around, struct odd_sets *binding)
{
    if (node < s->size) {
        binding->innermost[node] = around;
        return;
    }
    const struct node *blossom = &s->nodes[node];
    if (blossom->dual > 0) {
        const struct odd_set *outer = &binding->sets[around];
        binding->sets[binding->count] =
            (struct odd_set){around, outer->depth + 1, outer->dual + blossom->dual};
        around = binding->count++;
    }
    int child = blossom->first;
    do {
        collect_sets(s, child, around, binding);
        child = s->nodes[child].next;
    } while (child != blossom->first);
}

static void keep_tight_edges(const struct solver *s, struct odd_sets *binding)
{
    binding->count = 1;
    for (int v = 0; v < s->size; v++)
        if (s->nodes[s->top[v]].base == v) collect_sets(s, s->top[v], 0, binding);
    for (int a = 0; a < s->size; a++)
        for (struct neighbours n = graph_neighbours(s->graph, a, a); neighbours_next(&n);)
            if (slack_of(s, a, n.vertex) + 2 * odd_sets_around(binding, a, n.vertex)->dual != 0)
                graph_cut(s->graph, a, n.vertex);
}

static void solver_open(struct solver *s)
{
    size_t size = (size_t)s->size;
    s->top = allocate(size, sizeof *s->top);
    s->nodes = allocate(size + size / 2, sizeof *s->nodes);
    s->vertices = allocate(size, sizeof *s->vertices);
    s->queue = allocate(size, sizeof *s->queue);
    s->spare = allocate(size, sizeof *s->spare);
    for (int v = 0; v < s->size; v++) {
        s->top[v] = v;
        s->nodes[v] = (struct node){.parent = NO_VERTEX, .base = v};
    }
    for (int node = s->size; node < s->size + s->size / 2; node++) {
        s->nodes[node].base = NO_VERTEX;
        s->spare[s->spare_count++] = node;
    }
}

static void solver_close(struct solver *s)
{
    free(s->top);
    free(s->nodes);
    free(s->vertices);
    free(s->queue);
    free(s->spare);
}

bool blossom_solve(struct graph *graph, struct edge_cost cost, int *mate, struct odd_sets *binding)
{
    struct solver s = {.graph = graph, .cost = cost, .size = graph->size};
    s.mate = mate;
    solver_open(&s);
    bool perfect = true;
    for (int v = 0; v < s.size && perfect; v++)
        if (mate[v] == NO_VERTEX) perfect = match_vertex(&s, v);
    if (perfect) keep_tight_edges(&s, binding);
    solver_close(&s);
    return perfect;
}
