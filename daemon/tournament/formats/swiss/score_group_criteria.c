/* Each criterion counts faults edge by edge. An edge's `a` is its higher player. */
#include "daemon/tournament/formats/swiss/score_group.h"

enum { ANY_SCORE = -1 };

struct criterion {
    const struct score_group *group;
    int end;   /* the first vertex below the score group that is being judged */
    int score; /* count only players on this score */
    int ago;   /* index into a player's floats */
};

typedef int64_t fault_counter(const void *criterion, int a, int b);

static bool on_score(const struct criterion *q, int player)
{
    return q->score == ANY_SCORE || q->group->players[player].score == q->score;
}

static int64_t downfloater(const void *criterion, int a, int b)
{
    const struct criterion *q = criterion;
    return b >= q->end && on_score(q, a);
}

static int64_t bye_after_unplayed_rounds(const void *criterion, int a, int b)
{
    const struct criterion *q = criterion;
    return b == q->group->count ? q->group->players[a].unplayed_rounds : 0;
}

static int64_t colour_refused(const void *criterion, int a, int b)
{
    const struct criterion *q = criterion;
    return b < q->end && want_same_colour(&q->group->players[a], &q->group->players[b]);
}

static int64_t imbalance_beyond_two(const void *criterion, int a, int b)
{
    const struct swiss_player *players = ((const struct criterion *)criterion)->group->players;
    return colour_refused(criterion, a, b) && players[a].imbalance >= 2 && players[b].imbalance >= 2;
}

static int64_t third_colour_running(const void *criterion, int a, int b)
{
    const struct score_group *group = ((const struct criterion *)criterion)->group;
    const struct swiss_player *players = group->players;
    if (!colour_refused(criterion, a, b) || players[a].strength != WANTS_ABSOLUTELY ||
        players[b].strength != WANTS_ABSOLUTELY)
        return 0;
    int refused = colour_of_higher(group->table, &players[a], &players[b]) == players[a].wants ? b : a;
    return players[refused].repeated == seat_colour_other(players[refused].wants);
}

static int64_t strong_colour_refused(const void *criterion, int a, int b)
{
    const struct swiss_player *players = ((const struct criterion *)criterion)->group->players;
    return colour_refused(criterion, a, b) && players[a].strength >= WANTS_STRONGLY &&
           players[b].strength >= WANTS_STRONGLY &&
           (players[a].strength == WANTS_STRONGLY || players[b].strength == WANTS_STRONGLY);
}

static int64_t downfloat_again(const void *criterion, int a, int b)
{
    const struct criterion *q = criterion;
    return downfloater(q, a, b) && q->group->players[a].floats[q->ago] == DOWNFLOAT;
}

static int64_t upfloat_again(const void *criterion, int a, int b)
{
    const struct criterion *q = criterion;
    return a < q->group->movers_end && b < q->end && on_score(q, a) &&
           q->group->players[b].floats[q->ago] == UPFLOAT;
}

static int64_t minimise(struct criterion criterion, fault_counter *faults)
{
    return matching_minimise(criterion.group->matching, criterion.end,
                             (struct edge_cost){faults, &criterion});
}

/* The fewest faults on the highest score, then on the next, for the scores of the first `players`. */
static void minimise_by_scores(struct criterion criterion, fault_counter *faults, int players)
{
    for (int player = 0; player < players; player++) {
        if (criterion.group->players[player].score == criterion.score) continue;
        criterion.score = criterion.group->players[player].score;
        minimise(criterion, faults);
    }
}

void score_group_keep_best(const struct score_group *group)
{
    struct criterion here = {.group = group, .end = group->residents_end, .score = ANY_SCORE};
    struct criterion next = {.group = group, .end = group->next_end, .score = ANY_SCORE};
    struct criterion residents = here;
    residents.score = group->players[group->movers_end].score;

    int64_t downfloaters = minimise(here, downfloater);                                   /* C6 */
    minimise_by_scores(here, downfloater, group->movers_end);                             /* C7 */
    minimise(next, downfloater);                                                          /* C8 */
    minimise_by_scores(next, downfloater, group->residents_end);                          /* C8 */
    if (downfloaters == 1 && group->holds_bye) minimise(here, bye_after_unplayed_rounds); /* C9 */
    minimise(here, imbalance_beyond_two);                                                 /* C10 */
    minimise(here, third_colour_running);                                                 /* C11 */
    minimise(here, colour_refused);                                                       /* C12 */
    minimise(here, strong_colour_refused);                                                /* C13 */
    for (int ago = 0; ago < FLOAT_MEMORY; ago++) {
        here.ago = residents.ago = ago;
        minimise(residents, downfloat_again); /* C14, C16 */
        minimise(here, upfloat_again);        /* C15, C17 */
    }
    for (here.ago = 0; here.ago < FLOAT_MEMORY; here.ago++) {
        minimise_by_scores(here, downfloat_again, group->movers_end); /* C18, C20 */
        minimise_by_scores(here, upfloat_again, group->movers_end);   /* C19, C21 */
    }
}
