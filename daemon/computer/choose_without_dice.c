/* Scores every move statically, and then by alpha-beta to one depth after another until the budget is spent.
 */
#include "daemon/computer/choose_without_dice.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "daemon/computer/alpha_beta.h"

struct candidate {
    struct step step;
    int misjudgement;
    int score, depth;
};

struct root {
    struct tree tree;
    const struct game_state *state;
    struct candidate candidates[MOST_OPTIONS]; /* the best first */
    size_t count;
};

/* No level mistakes a win or a loss that it has seen. */
static int perceived_score(const struct candidate *candidate)
{
    if (abs(candidate->score) > SCORE_MAX) return candidate->score;
    return larger(-SCORE_MAX, smaller(SCORE_MAX, candidate->score + candidate->misjudgement));
}

static void move_up(struct root *root, size_t from, size_t to)
{
    struct candidate moved = root->candidates[from];
    memmove(&root->candidates[to + 1], &root->candidates[to], (from - to) * sizeof moved);
    root->candidates[to] = moved;
}

static void list_candidates(struct root *root)
{
    struct search *search = root->tree.search;
    const struct game_state *state = root->state;
    struct options options;
    options_find(&options, search, &root->tree.ordering, state,
                 (struct option_filter){.least_gain = -SCORE_BEYOND});
    for (size_t i = 0; i < options.count; i++) {
        struct step step = options.items[i].step;
        struct candidate candidate = {.step = step,
                                      .misjudgement = search_misjudgement(search, step),
                                      .score = static_step_score(search, state, step)};
        size_t place = 0;
        while (place < i && perceived_score(&root->candidates[place]) >= perceived_score(&candidate))
            place++;
        root->candidates[root->count++] = candidate;
        move_up(root, i, place);
    }
}

/* The score that this candidate has to beat to seem better than the best, given both their misjudgements. */
static int score_to_beat(const struct root *root, const struct candidate *candidate)
{
    int best = perceived_score(&root->candidates[0]);
    return abs(best) > SCORE_MAX ? best
                                 : larger(-SCORE_MAX, smaller(SCORE_MAX, best - candidate->misjudgement));
}

static void look_ahead(struct root *root, int depth)
{
    struct tree *tree = &root->tree;
    for (size_t i = 0; i < root->count; i++) {
        struct candidate *candidate = &root->candidates[i];
        int alpha = i ? score_to_beat(root, candidate) : -SCORE_BEYOND;
        struct window narrow = {alpha, alpha + 1}, wide = {alpha, SCORE_BEYOND};
        int score = i ? alpha_beta(tree, root->state, candidate->step, narrow, depth, 0) : SCORE_BEYOND;
        if (score > alpha) score = alpha_beta(tree, root->state, candidate->step, wide, depth, 0);
        if (search_spent(tree->search)) return;
        if (score <= alpha) continue;
        candidate->score = score;
        candidate->depth = depth;
        move_up(root, i, 0);
    }
}

static void deepen(struct root *root)
{
    struct search *search = root->tree.search;
    root->tree.path[0] = game_position_key(root->state);
    /* A depth that is begun late would not get past the move that is already best. */
    for (int depth = 0; depth < search->level->turns && !search_past(search, search->budget * 2 / 3);
         depth++) {
        if (SCORE_WIN - abs(root->candidates[0].score) <= depth) return;
        look_ahead(root, depth);
        if (root->count == 1) return;
    }
}

static struct root *search_root(struct search *search, const struct game_state *state,
                                struct chosen_turn *chosen)
{
    struct root *root = allocate(1, sizeof *root);
    root->tree.search = search;
    root->state = state;
    list_candidates(root);
    if (!search->level->careless) deepen(root);
    const struct candidate *best = &root->candidates[0];
    *chosen = (struct chosen_turn){.steps = {best->step},
                                   .count = root->count > 0,
                                   .score = larger(-SCORE_MAX, smaller(SCORE_MAX, best->score))};
    return root;
}

static void free_root(struct root *root)
{
    ordering_free(&root->tree.ordering);
    free(root);
}

void choose_without_dice(struct search *search, const struct game_state *state, struct chosen_turn *chosen)
{
    free_root(search_root(search, state, chosen));
}

static double outlook_of_search(int score)
{
    return abs(score) > SCORE_MAX ? copysign(1, score) : outlook_of_score(score);
}

/* As deep as the best step was searched, if the budget allows. */
static int score_of_played(struct root *root, struct step step)
{
    const struct candidate *best = &root->candidates[0];
    struct search *search = root->tree.search;
    if (step_equal(step, best->step)) return best->score;
    int score = static_step_score(search, root->state, step);
    search_renew_half_budget(search);
    /* A quick win ends the search early, but a slower win is no error. */
    int deepest = abs(best->score) > SCORE_MAX ? search->level->turns - 1 : best->depth;
    for (int depth = 0; depth <= deepest && abs(score) <= SCORE_MAX; depth++) {
        int deeper = alpha_beta(&root->tree, root->state, step, (struct window){-SCORE_BEYOND, SCORE_BEYOND},
                                depth, 0);
        if (search_spent(search)) break;
        score = deeper;
    }
    return score;
}

void judge_without_dice(struct search *search, const struct game_state *state,
                        const struct chosen_turn *played, struct judgement *judgement)
{
    struct root *root = search_root(search, state, &judgement->best);
    judgement->outlook = outlook_of_search(root->candidates[0].score);
    judgement->played_outlook =
        played ? outlook_of_search(score_of_played(root, played->steps[0])) : judgement->outlook;
    free_root(root);
}
