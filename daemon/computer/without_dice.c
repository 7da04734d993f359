/* Judges every move at sight, and then by alpha-beta to one depth after another until the budget is spent. */
#include "daemon/computer/without_dice.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "daemon/computer/alpha_beta.h"

struct candidate {
    struct step step;
    int misjudgement;
    int score;
};

struct contest {
    struct tree tree;
    const struct game_state *state;
    struct candidate candidates[MOST_OPTIONS]; /* the best first */
    size_t count;
};

/* No level mistakes a win or a loss that it has seen. */
static int appeal_of(const struct candidate *candidate)
{
    if (abs(candidate->score) > SCORE_MAX) return candidate->score;
    return larger(-SCORE_MAX, smaller(SCORE_MAX, candidate->score + candidate->misjudgement));
}

static void move_up(struct contest *contest, size_t from, size_t to)
{
    struct candidate moved = contest->candidates[from];
    memmove(&contest->candidates[to + 1], &contest->candidates[to], (from - to) * sizeof moved);
    contest->candidates[to] = moved;
}

static void enter_candidates(struct contest *contest)
{
    struct search *search = contest->tree.search;
    const struct game_state *state = contest->state;
    struct options options;
    options_find(&options, search, &contest->tree.ordering, state,
                 (struct wishes){.least_gain = -SCORE_BEYOND});
    for (size_t i = 0; i < options.count; i++) {
        struct step step = options.items[i].step;
        struct candidate candidate = {step, search_misjudgement(search, step),
                                      score_at_sight(search, state, step)};
        size_t place = 0;
        while (place < i && appeal_of(&contest->candidates[place]) >= appeal_of(&candidate))
            place++;
        contest->candidates[contest->count++] = candidate;
        move_up(contest, i, place);
    }
}

/* The score that this candidate has to beat if it is to have more appeal than the best. */
static int score_to_beat(const struct contest *contest, const struct candidate *candidate)
{
    int best = appeal_of(&contest->candidates[0]);
    return abs(best) > SCORE_MAX ? best
                                 : larger(-SCORE_MAX, smaller(SCORE_MAX, best - candidate->misjudgement));
}

static void look_ahead(struct contest *contest, int depth)
{
    struct tree *tree = &contest->tree;
    for (size_t i = 0; i < contest->count; i++) {
        struct candidate *candidate = &contest->candidates[i];
        int alpha = i ? score_to_beat(contest, candidate) : -SCORE_BEYOND;
        struct window narrow = {alpha, alpha + 1}, wide = {alpha, SCORE_BEYOND};
        int score = i ? alpha_beta(tree, contest->state, candidate->step, narrow, depth, 0) : SCORE_BEYOND;
        if (score > alpha) score = alpha_beta(tree, contest->state, candidate->step, wide, depth, 0);
        if (search_spent(tree->search)) return;
        if (score <= alpha) continue;
        candidate->score = score;
        move_up(contest, i, 0);
    }
}

static void deepen(struct contest *contest)
{
    struct search *search = contest->tree.search;
    contest->tree.path[0] = game_position_key(contest->state);
    /* A depth that is begun late would not get past the move that is already best. */
    for (int depth = 0; depth < search->level->turns && !search_past(search, search->budget * 2 / 3);
         depth++) {
        if (SCORE_WIN - abs(contest->candidates[0].score) <= depth) return;
        look_ahead(contest, depth);
        if (contest->count == 1) return;
    }
}

void choose_without_dice(struct search *search, const struct game_state *state, struct chosen_turn *chosen)
{
    struct contest *contest = allocate(1, sizeof *contest);
    contest->tree.search = search;
    contest->state = state;
    enter_candidates(contest);
    if (!search->level->careless) deepen(contest);
    const struct candidate *best = &contest->candidates[0];
    *chosen = (struct chosen_turn){.steps = {best->step},
                                   .count = contest->count > 0,
                                   .score = larger(-SCORE_MAX, smaller(SCORE_MAX, best->score))};
    ordering_free(&contest->tree.ordering);
    free(contest);
}
