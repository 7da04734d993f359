/* The narrowing of matchings, against a search of every perfect matching of small random graphs. */
#include <string.h>

#include "daemon/tournament/formats/swiss/matching.h"
#include "tests/support/simulated_swiss.h"
#include "tests/support/unit.h"

enum { MOST_VERTICES = 12, CRITERIA = 6, TRIALS = 1500 };

struct trial {
    int size;
    bool joined[MOST_VERTICES][MOST_VERTICES];
    int costs[CRITERIA][MOST_VERTICES][MOST_VERTICES];
    int only_vertex[CRITERIA];
    bool found;
    int64_t best[CRITERIA];
};

static int64_t table_cost(const void *costs, int a, int b)
{
    return ((const int *)costs)[a * MOST_VERTICES + b];
}

static void total_costs(const struct trial *trial, const int *mate, int64_t *totals)
{
    for (int c = 0; c < CRITERIA; c++) {
        totals[c] = 0;
        for (int v = 0; v < trial->size; v++)
            if (v < mate[v]) totals[c] += trial->costs[c][v][mate[v]];
    }
}

static void search(struct trial *trial, int *mate, int a)
{
    while (a < trial->size && mate[a] != NO_VERTEX)
        a++;
    if (a == trial->size) {
        int64_t totals[CRITERIA];
        total_costs(trial, mate, totals);
        int c = 0;
        while (c < CRITERIA - 1 && totals[c] == trial->best[c])
            c++;
        if (!trial->found || totals[c] < trial->best[c]) memcpy(trial->best, totals, sizeof totals);
        trial->found = true;
    }
    for (int b = a + 1; b < trial->size; b++) {
        if (mate[b] != NO_VERTEX || !trial->joined[a][b]) continue;
        mate[a] = b;
        mate[b] = a;
        search(trial, mate, a + 1);
        mate[a] = mate[b] = NO_VERTEX;
    }
}

static struct graph invent(struct trial *trial, uint64_t *random)
{
    *trial = (struct trial){.size = 2 + 2 * simulated_draw(random, MOST_VERTICES / 2)};
    struct graph graph = graph_make(trial->size);
    int density = 25 + simulated_draw(random, 60);
    int spread = simulated_draw(random, 2) == 0 ? 2 : 2 + simulated_draw(random, 20);
    for (int c = 0; c < CRITERIA; c++)
        trial->only_vertex[c] =
            simulated_draw(random, 3) == 0 ? simulated_draw(random, trial->size) : NO_VERTEX;
    for (int a = 0; a < trial->size; a++) {
        for (int b = a + 1; b < trial->size; b++) {
            trial->joined[a][b] = simulated_draw(random, 100) < density;
            if (trial->joined[a][b]) graph_join(&graph, a, b);
            /* Cheap edges within threes make odd rings, and so blossoms. */
            for (int c = 0; c < CRITERIA; c++) {
                int only = trial->only_vertex[c];
                if (only == NO_VERTEX || only == a || only == b)
                    trial->costs[c][a][b] =
                        simulated_draw(random, spread) + ((a + c) / 3 != (b + c) / 3) * spread;
            }
        }
    }
    return graph;
}

static void check_narrowing(const struct trial *trial, struct matching *matching)
{
    for (int c = 0; c < CRITERIA; c++) {
        struct edge_cost cost = {table_cost, trial->costs[c]};
        int only = trial->only_vertex[c];
        assert_int_equal(only == NO_VERTEX ? matching_minimise(matching, trial->size, cost)
                                           : matching_prefer(matching, only, cost),
                         trial->best[c]);
    }
    int mate[MOST_VERTICES];
    for (int v = 0; v < trial->size; v++) {
        mate[v] = matching_mate(matching, v);
        assert_int_equal(matching_mate(matching, mate[v]), v);
        assert_true(trial->joined[v][mate[v]] || trial->joined[mate[v]][v]);
    }
    int64_t totals[CRITERIA];
    total_costs(trial, mate, totals);
    assert_memory_equal(totals, trial->best, sizeof totals);
}

static void criteria_apply_in_order(void **state)
{
    (void)state;
    uint64_t random = 1;
    int impossible = 0;
    for (int i = 0; i < TRIALS; i++) {
        struct trial trial;
        struct matching *matching = matching_open(invent(&trial, &random));
        int mate[MOST_VERTICES];
        memset(mate, 0xFF, sizeof mate);
        search(&trial, mate, 0);
        assert_int_equal(matching != NULL, trial.found);
        impossible += matching == NULL;
        if (matching == NULL) continue;
        check_narrowing(&trial, matching);
        matching_close(matching);
    }
    assert_in_range(impossible, 1, TRIALS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(criteria_apply_in_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
