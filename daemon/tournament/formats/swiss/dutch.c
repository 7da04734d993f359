#include "daemon/tournament/formats/swiss/dutch.h"

#include <stdlib.h>

#include "common/memory.h"
#include "daemon/tournament/formats/swiss/score_group.h"

enum { ANY_BYE_SCORE = -1 };

struct pair {
    struct swiss_player higher, lower;
};

struct partial_round {
    const struct crosstable *table;
    struct graph met;             /* by start rank, with the forbidden pairs */
    struct swiss_player *waiting; /* the unpaired, in order */
    int waiting_count;
    int movers; /* so many of the waiting have come down from higher score groups */
    int bye_score;
    struct pair *pairs;
    int pair_count;
};

static struct graph pairs_ruled_out(const struct crosstable *table)
{
    struct graph met = graph_make(table->player_count + 1);
    for (int player = 1; player <= table->player_count; player++) {
        for (int round = 1; round <= table->rounds; round++) {
            struct round_entry entry = crosstable_entry(table, player, round);
            if (round_result_is_played(entry.result)) graph_join(&met, player, entry.opponent);
        }
    }
    for (int i = 0; i < table->forbidden_count; i++) {
        struct forbidden_pair pair = table->forbidden[i];
        if (pair.first_round <= table->rounds + 1 && table->rounds < pair.last_round)
            graph_join(&met, pair.a, pair.b);
    }
    return met;
}

/* C1 and C3. */
static bool may_meet(const struct partial_round *r, const struct swiss_player *a,
                     const struct swiss_player *b)
{
    bool both_insist =
        want_same_colour(a, b) && a->strength == WANTS_ABSOLUTELY && b->strength == WANTS_ABSOLUTELY;
    return !graph_has(&r->met, a->rank, b->rank) && (!both_insist || a->topscorer || b->topscorer);
}

/* Every way to pair all who are waiting (C4), or NULL if there is none. */
static struct matching *complete_pairings(const struct partial_round *r)
{
    int count = r->waiting_count;
    struct graph graph = graph_make(count + count % 2);
    for (int a = 0; a < count; a++) {
        const struct swiss_player *player = &r->waiting[a];
        for (int b = a < r->movers ? r->movers : a + 1; b < count; b++)
            if (may_meet(r, player, &r->waiting[b])) graph_join(&graph, a, b);
        if (count % 2 == 1 && player->may_have_bye &&
            (r->bye_score == ANY_BYE_SCORE || player->score == r->bye_score))
            graph_join(&graph, a, count);
    }
    return matching_open(graph);
}

static int64_t score_of_receiver(const void *waiting, int receiver, int bye)
{
    (void)bye;
    return ((const struct swiss_player *)waiting)[receiver].score;
}

/* C5. Returns false if the round cannot be paired at all. */
static bool find_bye_score(struct partial_round *r)
{
    struct matching *matching = complete_pairings(r);
    if (matching == NULL) return false;
    if (r->waiting_count % 2 == 1)
        r->bye_score = (int)matching_prefer(matching, r->waiting_count,
                                            (struct edge_cost){score_of_receiver, r->waiting});
    matching_close(matching);
    return true;
}

static int end_of_score_group(const struct partial_round *r, int start)
{
    int end = start;
    while (end < r->waiting_count && r->waiting[end].score == r->waiting[start].score)
        end++;
    return end;
}

/* Fixes the pairs inside the score group. Those left over become the next one's movers. */
static void take_pairs(struct partial_round *r, const struct score_group *group)
{
    int kept = 0;
    for (int player = 0; player < group->count; player++) {
        int mate = matching_mate(group->matching, player);
        if (player >= group->residents_end || mate >= group->residents_end)
            r->waiting[kept++] = r->waiting[player];
        else if (player < mate)
            r->pairs[r->pair_count++] = (struct pair){r->waiting[player], r->waiting[mate]};
    }
    r->movers = group->residents_end - (group->count - kept);
    r->waiting_count = kept;
}

static void pair_next_group(struct partial_round *r)
{
    int residents_end = end_of_score_group(r, r->movers);
    struct score_group group = {.table = r->table,
                                .players = r->waiting,
                                .matching = complete_pairings(r),
                                .movers_end = r->movers,
                                .residents_end = residents_end,
                                .next_end = end_of_score_group(r, residents_end),
                                .count = r->waiting_count,
                                .holds_bye = r->waiting[r->movers].score <= r->bye_score};
    score_group_keep_best(&group);
    score_group_keep_earliest(&group);
    take_pairs(r, &group);
    matching_close(group.matching);
}

static int by_board_order(const void *left, const void *right)
{
    const struct pair *a = left;
    const struct pair *b = right;
    if (a->higher.score != b->higher.score) return b->higher.score - a->higher.score;
    if (a->lower.score != b->lower.score) return b->lower.score - a->lower.score;
    return a->higher.rank - b->higher.rank;
}

static int list_boards(struct partial_round *r, struct board_pair *boards)
{
    qsort(r->pairs, (size_t)r->pair_count, sizeof *r->pairs, by_board_order);
    for (int i = 0; i < r->pair_count; i++) {
        const struct pair *pair = &r->pairs[i];
        boards[i] = colour_of_higher(r->table, &pair->higher, &pair->lower) == SEAT_WHITE
                        ? (struct board_pair){pair->higher.rank, pair->lower.rank}
                        : (struct board_pair){pair->lower.rank, pair->higher.rank};
    }
    if (r->waiting_count == 1) boards[r->pair_count] = (struct board_pair){r->waiting[0].rank, NOBODY};
    return r->pair_count + r->waiting_count;
}

bool dutch_pair(const struct crosstable *table, struct board_pair *boards, int *board_count)
{
    struct partial_round r = {.table = table, .met = pairs_ruled_out(table), .bye_score = ANY_BYE_SCORE};
    r.waiting = swiss_players_to_pair(table, &r.waiting_count);
    r.pairs = allocate((size_t)r.waiting_count / 2 + 1, sizeof *r.pairs);
    bool possible = find_bye_score(&r);
    while (possible && r.movers < r.waiting_count)
        pair_next_group(&r);
    *board_count = possible ? list_boards(&r, boards) : 0;
    graph_free(&r.met);
    free(r.waiting);
    free(r.pairs);
    return possible;
}
