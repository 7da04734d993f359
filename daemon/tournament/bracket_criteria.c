/* Each criterion counts faults edge by edge. An edge's `a` is its higher player. */
#include "daemon/tournament/bracket.h"

enum { ANY_SCORE = -1 };

struct question {
    const struct bracket *bracket;
    int end;   /* the first vertex below the bracket that is being judged */
    int score; /* count only players on this score */
    int ago;   /* index into a contender's floats */
};

typedef int64_t fault_counter(const void *question, int a, int b);

static bool on_score(const struct question *q, int player)
{
    return q->score == ANY_SCORE || q->bracket->players[player].score == q->score;
}

static int64_t downfloater(const void *question, int a, int b)
{
    const struct question *q = question;
    return b >= q->end && on_score(q, a);
}

static int64_t bye_after_unplayed_rounds(const void *question, int a, int b)
{
    const struct question *q = question;
    return b == q->bracket->count ? q->bracket->players[a].unplayed_rounds : 0;
}

static int64_t colour_refused(const void *question, int a, int b)
{
    const struct question *q = question;
    return b < q->end && contenders_clash(&q->bracket->players[a], &q->bracket->players[b]);
}

static int64_t imbalance_beyond_two(const void *question, int a, int b)
{
    const struct contender *players = ((const struct question *)question)->bracket->players;
    return colour_refused(question, a, b) && players[a].imbalance >= 2 && players[b].imbalance >= 2;
}

static int64_t third_colour_running(const void *question, int a, int b)
{
    const struct bracket *bracket = ((const struct question *)question)->bracket;
    const struct contender *players = bracket->players;
    if (!colour_refused(question, a, b) || players[a].strength != WANTS_ABSOLUTELY ||
        players[b].strength != WANTS_ABSOLUTELY)
        return 0;
    int refused = contender_colour(bracket->table, &players[a], &players[b]) == players[a].wants ? b : a;
    return players[refused].repeated == seat_colour_other(players[refused].wants);
}

static int64_t strong_colour_refused(const void *question, int a, int b)
{
    const struct contender *players = ((const struct question *)question)->bracket->players;
    return colour_refused(question, a, b) && players[a].strength >= WANTS_STRONGLY &&
           players[b].strength >= WANTS_STRONGLY &&
           (players[a].strength == WANTS_STRONGLY || players[b].strength == WANTS_STRONGLY);
}

static int64_t downfloat_again(const void *question, int a, int b)
{
    const struct question *q = question;
    return downfloater(q, a, b) && q->bracket->players[a].floats[q->ago] == DOWNFLOAT;
}

static int64_t upfloat_again(const void *question, int a, int b)
{
    const struct question *q = question;
    return a < q->bracket->movers_end && b < q->end && on_score(q, a) &&
           q->bracket->players[b].floats[q->ago] == UPFLOAT;
}

static int64_t minimise(struct question question, fault_counter *faults)
{
    return matching_minimise(question.bracket->matching, question.end, (struct edge_cost){faults, &question});
}

/* The fewest faults on the highest score, then on the next, for the scores of the first `players`. */
static void minimise_by_scores(struct question question, fault_counter *faults, int players)
{
    for (int player = 0; player < players; player++) {
        if (question.bracket->players[player].score == question.score) continue;
        question.score = question.bracket->players[player].score;
        minimise(question, faults);
    }
}

void bracket_keep_best(const struct bracket *bracket)
{
    struct question here = {.bracket = bracket, .end = bracket->residents_end, .score = ANY_SCORE};
    struct question next = {.bracket = bracket, .end = bracket->next_end, .score = ANY_SCORE};
    struct question residents = here;
    residents.score = bracket->players[bracket->movers_end].score;

    int64_t downfloaters = minimise(here, downfloater);                                     /* C6 */
    minimise_by_scores(here, downfloater, bracket->movers_end);                             /* C7 */
    minimise(next, downfloater);                                                            /* C8 */
    minimise_by_scores(next, downfloater, bracket->residents_end);                          /* C8 */
    if (downfloaters == 1 && bracket->holds_bye) minimise(here, bye_after_unplayed_rounds); /* C9 */
    minimise(here, imbalance_beyond_two);                                                   /* C10 */
    minimise(here, third_colour_running);                                                   /* C11 */
    minimise(here, colour_refused);                                                         /* C12 */
    minimise(here, strong_colour_refused);                                                  /* C13 */
    for (int ago = 0; ago < FLOAT_MEMORY; ago++) {
        here.ago = residents.ago = ago;
        minimise(residents, downfloat_again); /* C14, C16 */
        minimise(here, upfloat_again);        /* C15, C17 */
    }
    for (here.ago = 0; here.ago < FLOAT_MEMORY; here.ago++) {
        minimise_by_scores(here, downfloat_again, bracket->movers_end); /* C18, C20 */
        minimise_by_scores(here, upfloat_again, bracket->movers_end);   /* C19, C21 */
    }
}
