/* Lists the likeliest turns, and then looks further and further ahead from fewer and fewer of them. */
#include "daemon/computer/choose_with_dice.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "daemon/computer/expectimax.h"
#include "daemon/computer/turn_list.h"

enum { MOST_CANDIDATES = 256, FEWEST_COMPARED = 4, REPETITIONS_TO_DRAW = 4 };

/* A candidate that is this far behind after one round is dropped; after two, half as far, and so on. */
static const double hopeless_lag = 0.2;
/* Above this outlook it has seen a win that no roll can spoil, or as good as one. */
static const double won = 0.99;

struct candidate {
    const struct turn *turn;
    int times_seen;   /* of the position that it leads to */
    int depth;        /* how many further turns its outlook rests on */
    double outlook;   /* as the search found it */
    double perceived; /* as this level sees it */
};

struct root {
    struct search *search;
    const struct game_state *state;
    struct turn turns[MOST_CANDIDATES];
    struct candidate candidates[MOST_CANDIDATES]; /* the best first, as this level perceives them */
    size_t count;
};

static void judge(struct candidate *candidate, double outlook)
{
    /* Each repetition is a step toward a draw. */
    int repeats = fabs(outlook) < 1 ? smaller(candidate->times_seen, REPETITIONS_TO_DRAW) : 0;
    candidate->outlook = outlook * (REPETITIONS_TO_DRAW - repeats) / REPETITIONS_TO_DRAW;
    candidate->perceived = misjudged(candidate->outlook, candidate->turn->misjudgement);
}

static int by_perceived(const void *first, const void *second)
{
    const struct candidate *a = first, *b = second;
    if (a->perceived != b->perceived) return a->perceived < b->perceived ? 1 : -1;
    return (a->turn > b->turn) - (a->turn < b->turn);
}

static void rank(struct root *root, size_t count)
{
    root->count = count;
    qsort(root->candidates, count, sizeof *root->candidates, by_perceived);
}

static size_t list_turns(struct root *root)
{
    static const size_t widths[] = {1, 3, 8, GAME_STEPS_USUAL};
    struct search *search = root->search;
    struct shortlist list = {root->turns, 0, MOST_CANDIDATES};
    struct listing listing = {.limit = search->listing_budget, .misjudges = true};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        listing.width = widths[i];
        if (turns_list(search, root->state, listing, &list)) break;
        if (list.turns[0].outlook == 1 || search_past(search, listing.limit)) break;
    }
    return list.count;
}

static struct candidate candidate_of(struct root *root, const struct turn *turn)
{
    struct game_state after = turn_played(root->state, turn);
    struct candidate candidate = {.turn = turn,
                                  .times_seen = search_times_seen(root->search, game_position_key(&after))};
    judge(&candidate, search_outlook(root->search, &after, game_player(root->state)));
    return candidate;
}

/* False, and nothing changes, if the budget runs out. */
static bool search_candidate(struct root *root, struct candidate *candidate, int turns)
{
    struct game_state after = turn_played(root->state, candidate->turn);
    double outlook = expectimax(root->search, &after, game_player(root->state), turns);
    if (search_spent(root->search)) return false;
    judge(candidate, outlook);
    candidate->depth = turns;
    return true;
}

static void list_candidates(struct root *root)
{
    size_t count = list_turns(root);
    for (size_t i = 0; i < count; i++)
        root->candidates[i] = candidate_of(root, &root->turns[i]);
    rank(root, count);
}

static void drop_weak_candidates(struct root *root, double margin)
{
    while (root->candidates[root->count - 1].perceived < root->candidates[0].perceived - margin)
        root->count--;
}

/* Whether the budget allows searching this many candidates one turn deeper, if each cost `each` at the last
 * depth. */
static bool affords(const struct search *search, int64_t each, int candidates)
{
    return candidates * each * search->evaluation->growth < search->budget - search->nodes;
}

/* Searches the best candidates deeper, and drops those that there was no time for. Returns the cost of one.
 */
static int64_t look_further(struct root *root, int turns)
{
    struct search *search = root->search;
    int64_t start = search->nodes, left = search->budget - start, each = 0;
    size_t done = 0;
    while (done < root->count && search_candidate(root, &root->candidates[done], turns)) {
        each = (search->nodes - start) / (int64_t)++done + 1;
        /* Leave most of the budget to the next round, if that can compare a few candidates. */
        if (done >= FEWEST_COMPARED && search->nodes - start > left / 4 &&
            affords(search, each, FEWEST_COMPARED))
            break;
    }
    rank(root, done ? done : 1);
    return each;
}

static void deepen(struct root *root)
{
    struct search *search = root->search;
    for (int turns = 1; turns < search->level->turns && root->count > 1; turns++) {
        int64_t each = look_further(root, turns);
        if (!affords(search, each, 2) || root->candidates[0].outlook > won) return;
        drop_weak_candidates(root, hopeless_lag / turns);
    }
}

/* The caller frees it. */
static struct root *search_root(struct search *search, const struct game_state *state,
                                struct chosen_turn *chosen)
{
    struct root *root = allocate(1, sizeof *root);
    root->search = search;
    root->state = state;
    list_candidates(root);
    const struct candidate *best = &root->candidates[0];
    if (best->outlook < 1) deepen(root);
    memcpy(chosen->steps, best->turn->steps, sizeof chosen->steps);
    chosen->count = best->turn->count;
    chosen->score = score_of_outlook(best->outlook);
    return root;
}

void choose_with_dice(struct search *search, const struct game_state *state, struct chosen_turn *chosen)
{
    free(search_root(search, state, chosen));
}

/* Both turns are judged at the greatest depth that the budget allows both. */
static void compare(struct root *root, const struct chosen_turn *played, struct judgement *judgement)
{
    struct turn turn = {.count = played->count};
    memcpy(turn.steps, played->steps, sizeof turn.steps);
    struct candidate best = candidate_of(root, root->candidates[0].turn), other = candidate_of(root, &turn);
    /* The search stops early at a win or a lone candidate, but the turn that was played may still lose. */
    int depth = larger(root->candidates[0].depth, smaller(root->search->level->turns - 1, 2));
    search_renew_half_budget(root->search);
    do {
        judgement->outlook = best.outlook;
        judgement->played_outlook = other.outlook;
    } while (best.depth < depth && search_candidate(root, &other, other.depth + 1) &&
             search_candidate(root, &best, best.depth + 1));
}

void judge_with_dice(struct search *search, const struct game_state *state, const struct chosen_turn *played,
                     struct judgement *judgement)
{
    struct root *root = search_root(search, state, &judgement->best);
    judgement->outlook = judgement->played_outlook = root->candidates[0].outlook;
    if (played) compare(root, played, judgement);
    free(root);
}
