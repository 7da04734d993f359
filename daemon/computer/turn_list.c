#include "daemon/computer/turn_list.h"

/* Listing steps costs about a node for every few. */
enum { STEPS_PER_NODE = 4 };
enum { SCORED_AFTER_GLANCE = 4, GLANCES_PER_NODE = 2 };

struct lister {
    struct search *search;
    struct listing listing;
    struct shortlist *list;
    uint32_t number; /* tells this listing from those before it */
    int player;
    bool complete;
    struct turn draft;
};

struct option {
    struct step step;
    int misjudgement; /* of the draft with this step */
    float outlook;
};

static bool is_wanted(const struct shortlist *list, double outlook)
{
    return list->count < list->capacity || outlook > list->turns[list->count - 1].outlook;
}

static void offer(struct shortlist *list, const struct turn *turn)
{
    if (!is_wanted(list, turn->outlook)) return;
    for (size_t i = 0; i < list->count; i++)
        if (list->turns[i].key == turn->key) return;
    if (list->count < list->capacity) list->count++;
    size_t place = list->count - 1;
    for (; place > 0 && list->turns[place - 1].outlook < turn->outlook; place--)
        list->turns[place] = list->turns[place - 1];
    list->turns[place] = *turn;
}

/* False if this listing has already made the same steps in another order. */
static bool weigh(struct lister *lister, const struct game_state *state, struct option *option)
{
    struct search *search = lister->search;
    uint64_t key = lister->listing.start + lister->draft.key + step_key(option->step);
    const struct entry *known = transposition_find(&search->table, key);
    /* With nothing listed yet, no step can be spared: it may be the only way to finish the turn. */
    if (known && known->listing == lister->number && lister->list->count) return false;
    if (known) {
        option->outlook = known->outlook;
    } else {
        struct game_state after = *state;
        game_step_unchecked(&after, option->step, NULL, NULL);
        option->outlook = (float)search_outlook(search, &after, lister->player);
    }
    transposition_store(&search->table, key,
                        (struct entry){.outlook = option->outlook, .listing = lister->number});
    option->misjudgement = lister->listing.misjudges
                               ? lister->draft.misjudgement + search_misjudgement(search, option->step)
                               : 0;
    option->outlook = (float)misjudged(option->outlook, option->misjudgement);
    return true;
}

static struct option take_best(struct option *options, size_t count)
{
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (options[i].outlook > options[best].outlook) best = i;
    struct option taken = options[best];
    options[best] = options[count - 1];
    return taken;
}

/* Leaves in `steps` the likeliest few, and all that end the game or deny the opponent a roll. Returns how
 * many. `options` is room to work in. */
static size_t keep_likeliest(struct lister *lister, const struct game_state *state, struct step *steps,
                             size_t count, struct option *options)
{
    size_t forcing = 0;
    for (size_t i = 0; i < count; i++) {
        struct game_state after = *state;
        game_step_unchecked(&after, steps[i], NULL, NULL);
        bool is_forcing = game_needs(&after) != NEEDS_ROLL && !game_mid_turn(&after);
        forcing += is_forcing;
        int score = is_forcing ? SCORE_MAX
                               : lister->search->evaluation->glance(&after) *
                                     (game_player(&after) == lister->player ? 1 : -1);
        options[i] = (struct option){.step = steps[i], .outlook = (float)score};
    }
    lister->search->nodes += (int64_t)count / GLANCES_PER_NODE;
    size_t kept = 0;
    for (; kept < forcing + SCORED_AFTER_GLANCE && kept < count; kept++)
        steps[kept] = take_best(options, count - kept).step;
    return kept;
}

static size_t find_options(struct lister *lister, const struct game_state *state,
                           struct option options[GAME_STEPS_USUAL])
{
    struct step steps[GAME_STEPS_USUAL];
    size_t listed = game_list_steps(state, steps, GAME_STEPS_USUAL), count = 0;
    lister->search->nodes += 1 + (int64_t)listed / STEPS_PER_NODE;
    if (listed > GAME_STEPS_USUAL) listed = GAME_STEPS_USUAL;
    if (lister->listing.glances && listed > 2 * (size_t)SCORED_AFTER_GLANCE) {
        listed = keep_likeliest(lister, state, steps, listed, options);
    }
    for (size_t i = 0; i < listed; i++) {
        options[count].step = steps[i];
        count += weigh(lister, state, &options[count]);
    }
    return count;
}

static void extend(struct lister *lister, const struct game_state *state);

static void follow(struct lister *lister, const struct game_state *after, struct option option)
{
    struct turn *draft = &lister->draft;
    draft->steps[draft->count++] = option.step;
    draft->key += step_key(option.step);
    int misjudgement = draft->misjudgement;
    draft->misjudgement = option.misjudgement;
    /* Steps that were weighed in mid-turn may end the game when they are the last. */
    draft->outlook =
        game_result(after).reason ? search_outlook(lister->search, after, lister->player) : option.outlook;
    if (game_mid_turn(after))
        extend(lister, after);
    else
        offer(lister->list, draft);
    draft->count--;
    draft->misjudgement = misjudgement;
    draft->key -= step_key(option.step);
}

static void extend(struct lister *lister, const struct game_state *state)
{
    struct option options[GAME_STEPS_USUAL];
    size_t count = find_options(lister, state, options), followed = 0;
    for (; count > 0; count--) {
        struct option option = take_best(options, count);
        struct game_state after = *state;
        game_step_unchecked(&after, option.step, NULL, NULL);
        follow(lister, &after, option);
        if (!game_mid_turn(&after)) {
            if (!followed && !is_wanted(lister->list, option.outlook)) return;
        } else if (++followed == lister->listing.width ||
                   search_past(lister->search, lister->listing.limit)) {
            lister->complete &= count == 1;
            return;
        }
    }
}

bool turns_list(struct search *search, const struct game_state *state, struct listing listing,
                struct shortlist *list)
{
    struct lister lister = {.search = search,
                            .listing = listing,
                            .list = list,
                            .number = (uint32_t)++search->nodes,
                            .player = game_player(state),
                            .complete = true};
    extend(&lister, state);
    return lister.complete;
}

struct game_state turn_played(const struct game_state *state, const struct turn *turn)
{
    struct game_state after = *state;
    for (size_t i = 0; i < turn->count; i++)
        game_step_unchecked(&after, turn->steps[i], NULL, NULL);
    return after;
}
