/* Lists the likeliest turns, and then looks further and further ahead from fewer and fewer of them. */
#include "daemon/computer/with_dice.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "daemon/computer/expectimax.h"
#include "daemon/computer/turns.h"

enum { MOST_CANDIDATES = 256, FEWEST_COMPARED = 4, REPETITIONS_TO_DRAW = 4 };

/* A candidate that is this far behind after one round is dropped; after two, half as far, and so on. */
static const double hopeless_lag = 0.2;
/* Above this outlook it has seen a win that no roll can spoil, or as good as one. */
static const double won = 0.99;

struct candidate {
    const struct turn *turn;
    int times_seen; /* of the position that it leads to */
    double outlook; /* as the search found it */
    double appeal;  /* as this level sees it */
};

struct contest {
    struct search *search;
    const struct game_state *state;
    struct turn turns[MOST_CANDIDATES];
    struct candidate candidates[MOST_CANDIDATES]; /* the most appealing first */
    size_t count;
};

static void judge(struct candidate *candidate, double outlook)
{
    /* Each repetition is a step toward a draw. */
    int repeats = fabs(outlook) < 1 ? smaller(candidate->times_seen, REPETITIONS_TO_DRAW) : 0;
    candidate->outlook = outlook * (REPETITIONS_TO_DRAW - repeats) / REPETITIONS_TO_DRAW;
    candidate->appeal = misjudged(candidate->outlook, candidate->turn->misjudgement);
}

static int by_appeal(const void *first, const void *second)
{
    const struct candidate *a = first, *b = second;
    if (a->appeal != b->appeal) return a->appeal < b->appeal ? 1 : -1;
    return (a->turn > b->turn) - (a->turn < b->turn);
}

static void rank(struct contest *contest, size_t count)
{
    contest->count = count;
    qsort(contest->candidates, count, sizeof *contest->candidates, by_appeal);
}

static size_t list_turns(struct contest *contest)
{
    static const size_t widths[] = {1, 3, 8, GAME_STEPS_USUAL};
    struct search *search = contest->search;
    struct shortlist list = {contest->turns, 0, MOST_CANDIDATES};
    struct listing listing = {.limit = search->listing_budget, .misjudges = true};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        listing.width = widths[i];
        if (turns_list(search, contest->state, listing, &list)) break;
        if (list.turns[0].outlook == 1 || search_past(search, listing.limit)) break;
    }
    return list.count;
}

static void enter_candidates(struct contest *contest)
{
    size_t count = list_turns(contest);
    for (size_t i = 0; i < count; i++) {
        const struct turn *turn = &contest->turns[i];
        struct game_state after = turn_played(contest->state, turn);
        contest->candidates[i] = (struct candidate){
            .turn = turn, .times_seen = search_times_seen(contest->search, game_position_key(&after))};
        judge(&contest->candidates[i], search_outlook(contest->search, &after, game_player(contest->state)));
    }
    rank(contest, count);
}

static void drop_laggards(struct contest *contest, double margin)
{
    while (contest->candidates[contest->count - 1].appeal < contest->candidates[0].appeal - margin)
        contest->count--;
}

/* Whether the budget would take so many candidates one turn further than a round that cost `each` for one. */
static bool affords(const struct search *search, int64_t each, int candidates)
{
    return candidates * each * search->evaluation->growth < search->budget - search->nodes;
}

/* Judges the leaders again, and drops those that there was no time for. Returns the cost of one. */
static int64_t look_further(struct contest *contest, int turns)
{
    struct search *search = contest->search;
    int64_t start = search->nodes, left = search->budget - start, each = 0;
    size_t done = 0;
    while (done < contest->count) {
        struct candidate *candidate = &contest->candidates[done];
        struct game_state after = turn_played(contest->state, candidate->turn);
        double outlook = expectimax(search, &after, game_player(contest->state), turns);
        if (search_spent(search)) break;
        judge(candidate, outlook);
        each = (search->nodes - start) / (int64_t)++done + 1;
        /* Leave most of the budget to the next round, if that can compare a few candidates. */
        if (done >= FEWEST_COMPARED && search->nodes - start > left / 4 &&
            affords(search, each, FEWEST_COMPARED))
            break;
    }
    rank(contest, done ? done : 1);
    return each;
}

static void deepen(struct contest *contest)
{
    struct search *search = contest->search;
    for (int turns = 1; turns < search->level->turns && contest->count > 1; turns++) {
        int64_t each = look_further(contest, turns);
        if (!affords(search, each, 2) || contest->candidates[0].outlook > won) return;
        drop_laggards(contest, hopeless_lag / turns);
    }
}

void choose_with_dice(struct search *search, const struct game_state *state, struct chosen_turn *chosen)
{
    struct contest *contest = allocate(1, sizeof *contest);
    contest->search = search;
    contest->state = state;
    enter_candidates(contest);
    const struct candidate *best = &contest->candidates[0];
    if (best->outlook < 1) deepen(contest);
    memcpy(chosen->steps, best->turn->steps, sizeof chosen->steps);
    chosen->count = best->turn->count;
    chosen->score = score_of_outlook(best->outlook);
    free(contest);
}
