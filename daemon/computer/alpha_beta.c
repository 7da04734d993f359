#include "daemon/computer/alpha_beta.h"

#include <stdlib.h>

enum { FUTILE_MARGIN = 110, CAPTURE_MARGIN = 180, SHALLOW = 3, PLIES_OF_THREATS = 4 };

struct node {
    const struct game_state *state;
    struct window window;
    int depth, ply;
    bool after_skip;
    bool threatened;
    int standing; /* the evaluation */
    int best;
    struct step best_step;
};

static int visit(struct tree *tree, struct node node);

static bool is_decided(int score)
{
    return abs(score) > SCORE_MAX;
}

static bool is_narrow(struct window window)
{
    return window.beta == window.alpha + 1;
}

static int score_of_result(const struct game_state *state, int player, int ply)
{
    int winner = game_result(state).winner;
    return !winner ? 0 : winner == player ? SCORE_WIN - ply : ply - SCORE_WIN;
}

int static_step_score(struct search *search, const struct game_state *state, struct step step)
{
    struct game_state after = *state;
    game_step_unchecked(&after, step, NULL, NULL);
    search->nodes++;
    if (game_result(&after).reason) return score_of_result(&after, game_player(state), 0);
    return -search->evaluation->score(&search->tables, &after);
}

int alpha_beta(struct tree *tree, const struct game_state *state, struct step step, struct window window,
               int depth, int ply)
{
    struct game_state after = *state;
    game_step_unchecked(&after, step, NULL, NULL);
    tree->search->nodes++;
    if (game_result(&after).reason) return score_of_result(&after, game_player(state), ply);
    return -visit(
        tree, (struct node){
                  .state = &after, .window = {-window.beta, -window.alpha}, .depth = depth, .ply = ply + 1});
}

/* A line that comes back to a position is taken for a draw: neither side has made anything of it. */
static bool repeats(const struct tree *tree, const struct node *node)
{
    uint64_t key = tree->path[node->ply];
    int quiet = node->state->quiet;
    for (int back = 4; back <= smaller(node->ply, quiet); back += 2)
        if (tree->path[node->ply - back] == key) return true;
    return quiet >= 4 && quiet >= node->ply && search_times_seen(tree->search, key);
}

/* The table counts the plies to a win from the position itself. */
static int shifted(int score, int plies)
{
    return !is_decided(score) ? score : score > 0 ? score + plies : score - plies;
}

/* True if the table settles the node. */
static bool probe_table(const struct tree *tree, struct node *node)
{
    const struct entry *known = transposition_find(&tree->search->table, tree->path[node->ply]);
    if (!known) return false;
    node->best_step = known->best;
    node->best = shifted(known->score, -node->ply);
    enum bound needed = node->best >= node->window.beta ? BOUND_LOWER : BOUND_UPPER;
    return known->depth >= node->depth && is_narrow(node->window) && (known->bound & needed);
}

static void store_in_table(struct tree *tree, const struct node *node, int first_alpha)
{
    enum bound bound = node->best >= node->window.beta ? BOUND_LOWER
                       : node->best > first_alpha      ? BOUND_EXACT
                                                       : BOUND_UPPER;
    transposition_store(&tree->search->table, tree->path[node->ply],
                        (struct entry){.score = (int16_t)shifted(node->best, node->ply),
                                       .depth = (int8_t)node->depth,
                                       .bound = (uint8_t)bound,
                                       .best = node->best_step});
}

/* True if the score is too good for the opponent to allow. */
static bool take_score(struct node *node, struct step step, int score)
{
    node->best = larger(node->best, score);
    if (score <= node->window.alpha) return false;
    node->window.alpha = score;
    node->best_step = step;
    return score >= node->window.beta;
}

/* Past the full depth, a player may accept the static evaluation or capture. */
static int quiescence_search(struct tree *tree, struct node *node)
{
    node->best = -SCORE_BEYOND;
    struct option_filter filter = {.ply = node->ply, .least_gain = -SCORE_BEYOND};
    if (!node->threatened) {
        if (take_score(node, node->best_step, node->standing)) return node->best;
        /* Never prune a capture that may win the game. */
        filter.least_gain = larger(1, smaller(node->window.alpha - node->standing - CAPTURE_MARGIN, 900));
    }
    struct options options;
    options_find(&options, tree->search, &tree->ordering, node->state, filter);
    for (size_t place = 0; place < options.count; place++) {
        struct ranked_step option = options_next(&options, place);
        if (option.gain <= 0 && node->best >= -SCORE_MAX) break;
        int score = alpha_beta(tree, node->state, option.step, node->window, node->depth - 1, node->ply);
        if (take_score(node, option.step, score) || search_spent(tree->search)) break;
    }
    if (node->threatened) return options.count ? node->best : node->standing;
    /* The captures that were left out might have come near alpha. */
    return larger(node->best, smaller(node->window.alpha, node->standing + filter.least_gain));
}

/* Null-move pruning: whether the score would reach beta even after a pass. */
static bool null_move_cuts_off(struct tree *tree, const struct node *node)
{
    int beta = node->window.beta;
    if (node->threatened || !is_narrow(node->window) || is_decided(beta) || node->standing < beta)
        return false;
    if (node->depth <= SHALLOW && node->standing - FUTILE_MARGIN * node->depth >= beta) return true;
    struct game_state skipped = *node->state;
    if (node->depth < 2 || node->after_skip || !tree->search->evaluation->skip_turn(&skipped)) return false;
    struct node reply = {.state = &skipped,
                         .window = {-beta, 1 - beta},
                         .depth = larger(0, node->depth - 4 - node->depth / 4),
                         .ply = node->ply + 1,
                         .after_skip = true};
    return -visit(tree, reply) >= beta;
}

/* Near the horizon, a late step that wins nothing is not tried. */
static bool is_futile(const struct node *node, struct ranked_step option, size_t place)
{
    if (node->depth > SHALLOW || option.gain > 0 || node->threatened || node->best < -SCORE_MAX) return false;
    if (!is_narrow(node->window) || is_decided(node->window.alpha)) return false;
    return (int)place > 5 + 3 * node->depth * node->depth ||
           node->standing + FUTILE_MARGIN * (node->depth + 1) <= node->window.alpha;
}

static int reduction_of(const struct node *node, struct ranked_step option, size_t place)
{
    if (node->depth < SHALLOW || place < 3 || option.gain > 0 || node->threatened) return 0;
    int plies = is_narrow(node->window) + (place >= 8) + (node->depth >= 6 && place >= 5);
    return smaller(plies, node->depth - 2);
}

/* Later steps are first searched with a null window, and less deeply. */
static int try_option(struct tree *tree, const struct node *node, struct ranked_step option, size_t place)
{
    int depth = node->depth - 1, alpha = node->window.alpha, reduction = reduction_of(node, option, place);
    if (place > 0 && (reduction || !is_narrow(node->window))) {
        struct window narrow = {alpha, alpha + 1};
        int score = alpha_beta(tree, node->state, option.step, narrow, depth - reduction, node->ply);
        if (score <= alpha) return score;
    }
    return alpha_beta(tree, node->state, option.step, node->window, depth, node->ply);
}

static int try_options(struct tree *tree, struct node *node)
{
    struct options options;
    options_find(&options, tree->search, &tree->ordering, node->state,
                 (struct option_filter){node->best_step, node->ply, -SCORE_BEYOND});
    /* A player with no step is not stalemated if a house ability might serve. */
    if (!options.count) return 0;
    int first_alpha = node->window.alpha;
    node->best = -SCORE_BEYOND;
    for (size_t place = 0; place < options.count; place++) {
        struct ranked_step option = options_next(&options, place);
        if (is_futile(node, option, place)) break;
        int score = try_option(tree, node, option, place);
        if (search_spent(tree->search)) return 0;
        if (!take_score(node, option.step, score)) continue;
        ordering_learn(&tree->ordering, &options, place, game_colour(node->state), node->ply, node->depth);
        break;
    }
    store_in_table(tree, node, first_alpha);
    return node->best;
}

static int visit(struct tree *tree, struct node node)
{
    struct search *search = tree->search;
    const struct evaluation *evaluation = search->evaluation;
    if (node.ply == MOST_PLIES - 1) return evaluation->score(&search->tables, node.state);
    if (node.depth >= 0) {
        tree->path[node.ply] = game_position_key(node.state);
        if (repeats(tree, &node)) return 0;
        if (probe_table(tree, &node)) return node.best;
    }
    if (node.depth > -PLIES_OF_THREATS) {
        node.threatened = evaluation->is_threatened(node.state);
        search->nodes += search->tables.threat_cost;
    }
    node.standing = evaluation->score(&search->tables, node.state);
    if (node.depth <= 0) return quiescence_search(tree, &node);
    if (null_move_cuts_off(tree, &node)) return node.window.beta;
    if (node.threatened && node.ply < MOST_PLIES / 2) node.depth++;
    return try_options(tree, &node);
}
