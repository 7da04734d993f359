/* The order of teams: match points, game points, the matches between those still level, and then
 * Sonneborn-Berger. */
#include <stdlib.h>

#include "common/strings.h"
#include "daemon/tournament/teams.h"

enum { MATCH_WIN = 2, MATCH_DRAW = 1 };

/* A match in which nobody scored, as when every game was forfeited by both, is lost by both. */
static int match_points_of(const struct team_match *match, int side)
{
    int own = match->halves[side], other = match->halves[!side];
    if (!match->is_over || own == 0 || own < other) return 0;
    return own > other ? MATCH_WIN : MATCH_DRAW;
}

/* Here `rows` is by team. */
static void count_points(struct team_standing *rows, const struct team_match *match, int side)
{
    struct team_standing *row = &rows[match->teams[side]];
    int points = match_points_of(match, side);
    row->match_points += points;
    row->game_halves += match->halves[side];
    row->wins += points == MATCH_WIN;
    row->draws += points == MATCH_DRAW;
    row->losses += match->is_over && points == 0;
}

static void count_tie_breaks(struct team_standing *rows, const struct team_match *match, int side)
{
    struct team_standing *row = &rows[match->teams[side]];
    const struct team_standing *other = &rows[match->teams[!side]];
    if (row->match_points == other->match_points && row->game_halves == other->game_halves)
        row->encounter_points += match_points_of(match, side);
    row->berger_halves += other->match_points * match->halves[side];
}

static void count_each(struct team_standing *rows, struct team_matches matches,
                       void (*count)(struct team_standing *rows, const struct team_match *match, int side))
{
    for (int i = 0; i < matches.count; i++)
        for (int side = 0; side < 2 && matches.items[i].teams[1] != NO_TEAM; side++)
            count(rows, &matches.items[i], side);
}

static int compare_merit(const struct team_standing *a, const struct team_standing *b)
{
    const int leads[] = {b->match_points - a->match_points, b->game_halves - a->game_halves,
                         b->encounter_points - a->encounter_points, b->berger_halves - a->berger_halves};
    for (size_t i = 0; i < COUNT_OF(leads); i++)
        if (leads[i] != 0) return leads[i];
    return 0;
}

static int by_standing(const void *left, const void *right)
{
    const struct team_standing *a = left, *b = right;
    int order = compare_merit(a, b);
    return order != 0 ? order : a->team - b->team;
}

struct team_standings team_standings_of(const struct tournament_state *state, const struct teams *teams)
{
    struct team_standings standings = {.count = teams->count};
    struct team_standing *rows = standings.rows;
    struct team_matches matches = team_matches_of(state, teams);
    for (int i = 0; i < teams->count; i++)
        rows[i] = (struct team_standing){.team = i, .name = teams->items[i].name};
    count_each(rows, matches, count_points);
    count_each(rows, matches, count_tie_breaks);
    qsort(rows, (size_t)teams->count, sizeof *rows, by_standing);
    for (int i = 0; i < teams->count; i++) {
        rows[i].place = i > 0 && compare_merit(&rows[i - 1], &rows[i]) == 0 ? rows[i - 1].place : i + 1;
        standings.winners += rows[i].place == 1 && rows[i].match_points > 0;
    }
    return standings;
}
