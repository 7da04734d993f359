#include "daemon/tournament/swiss.h"

#include <stdlib.h>

#include "common/memory.h"
#include "daemon/tournament/bracket.h"

enum { ANY_BYE_SCORE = -1 };

struct duel {
    struct contender higher, lower;
};

struct round_in_making {
    const struct crosstable *table;
    struct graph met;          /* by start rank */
    struct contender *waiting; /* the unpaired, in order */
    int waiting_count;
    int movers; /* so many of the waiting have come down from higher brackets */
    int bye_score;
    struct duel *duels;
    int duel_count;
};

static struct graph games_played(const struct crosstable *table)
{
    struct graph met = graph_make(table->player_count + 1);
    for (int player = 1; player <= table->player_count; player++) {
        for (int round = 1; round <= table->rounds; round++) {
            struct round_entry entry = crosstable_entry(table, player, round);
            if (round_result_is_played(entry.result)) graph_join(&met, player, entry.opponent);
        }
    }
    return met;
}

/* C1 and C3. */
static bool may_meet(const struct round_in_making *r, const struct contender *a, const struct contender *b)
{
    bool both_insist =
        contenders_clash(a, b) && a->strength == WANTS_ABSOLUTELY && b->strength == WANTS_ABSOLUTELY;
    return !graph_has(&r->met, a->rank, b->rank) && (!both_insist || a->topscorer || b->topscorer);
}

/* Every way to pair all who are waiting (C4), or NULL if there is none. */
static struct matching *complete_pairings(const struct round_in_making *r)
{
    int count = r->waiting_count;
    struct graph graph = graph_make(count + count % 2);
    for (int a = 0; a < count; a++) {
        const struct contender *player = &r->waiting[a];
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
    return ((const struct contender *)waiting)[receiver].score;
}

/* C5. Returns false if the round cannot be paired at all. */
static bool find_bye_score(struct round_in_making *r)
{
    struct matching *matching = complete_pairings(r);
    if (matching == NULL) return false;
    if (r->waiting_count % 2 == 1)
        r->bye_score = (int)matching_prefer(matching, r->waiting_count,
                                            (struct edge_cost){score_of_receiver, r->waiting});
    matching_close(matching);
    return true;
}

static int end_of_score_group(const struct round_in_making *r, int start)
{
    int end = start;
    while (end < r->waiting_count && r->waiting[end].score == r->waiting[start].score)
        end++;
    return end;
}

/* Fixes the pairs inside the bracket. Those left over become the next one's movers. */
static void take_pairs(struct round_in_making *r, const struct bracket *bracket)
{
    int kept = 0;
    for (int player = 0; player < bracket->count; player++) {
        int mate = matching_mate(bracket->matching, player);
        if (player >= bracket->residents_end || mate >= bracket->residents_end)
            r->waiting[kept++] = r->waiting[player];
        else if (player < mate)
            r->duels[r->duel_count++] = (struct duel){r->waiting[player], r->waiting[mate]};
    }
    r->movers = bracket->residents_end - (bracket->count - kept);
    r->waiting_count = kept;
}

static void pair_next_bracket(struct round_in_making *r)
{
    int residents_end = end_of_score_group(r, r->movers);
    struct bracket bracket = {.table = r->table,
                              .players = r->waiting,
                              .matching = complete_pairings(r),
                              .movers_end = r->movers,
                              .residents_end = residents_end,
                              .next_end = end_of_score_group(r, residents_end),
                              .count = r->waiting_count,
                              .holds_bye = r->waiting[r->movers].score <= r->bye_score};
    bracket_keep_best(&bracket);
    bracket_keep_earliest(&bracket);
    take_pairs(r, &bracket);
    matching_close(bracket.matching);
}

static int by_board_order(const void *left, const void *right)
{
    const struct duel *a = left;
    const struct duel *b = right;
    if (a->higher.score != b->higher.score) return b->higher.score - a->higher.score;
    if (a->lower.score != b->lower.score) return b->lower.score - a->lower.score;
    return a->higher.rank - b->higher.rank;
}

static int list_boards(struct round_in_making *r, struct board_pair *boards)
{
    qsort(r->duels, (size_t)r->duel_count, sizeof *r->duels, by_board_order);
    for (int i = 0; i < r->duel_count; i++) {
        const struct duel *duel = &r->duels[i];
        boards[i] = contender_colour(r->table, &duel->higher, &duel->lower) == SEAT_WHITE
                        ? (struct board_pair){duel->higher.rank, duel->lower.rank}
                        : (struct board_pair){duel->lower.rank, duel->higher.rank};
    }
    if (r->waiting_count == 1) boards[r->duel_count] = (struct board_pair){r->waiting[0].rank, NOBODY};
    return r->duel_count + r->waiting_count;
}

bool swiss_pair(const struct crosstable *table, struct board_pair *boards, int *board_count)
{
    struct round_in_making r = {.table = table, .met = games_played(table), .bye_score = ANY_BYE_SCORE};
    r.waiting = contenders_list(table, &r.waiting_count);
    r.duels = allocate((size_t)r.waiting_count / 2 + 1, sizeof *r.duels);
    bool possible = find_bye_score(&r);
    while (possible && r.movers < r.waiting_count)
        pair_next_bracket(&r);
    *board_count = possible ? list_boards(&r, boards) : 0;
    graph_free(&r.met);
    free(r.waiting);
    free(r.duels);
    return possible;
}
