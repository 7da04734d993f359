/* The teams of a format that has `most_teams`. Its entrants are still people, and each names their team. */
#pragma once

#include "daemon/tournament/format.h"

/* Keywords of acts. Each has the team's name. */
#define ACT_ENTER_TEAM "enter-team"
#define ACT_WITHDRAW_TEAM "withdraw-team"

/* Keys of options. A challenge to a team match has the last two, each with a team's name. */
#define OPTION_BOARDS "boards"
#define OPTION_CHALLENGER "challenger"
#define OPTION_CHALLENGED "challenged"

enum { MOST_TEAMS = 16, MOST_BOARDS = 50, USUAL_BOARDS = 4, NO_TEAM = -1 };

struct team {
    const char *name;
    int *players; /* entrants' numbers in order of start rank, those who have withdrawn included */
    int player_count;
    int rating;    /* the mean of as many of the best as there are boards */
    int best_rank; /* its first player's start rank, which orders equal ratings */
};

struct teams {
    struct team items[MOST_TEAMS]; /* those that have a player, the highest rated first */
    int count;
    int boards;   /* in a match */
    int *team_of; /* by entrant's number: an index of `items`, or NO_TEAM for NOBODY */
};

struct teams teams_of(const struct tournament_state *state);

/* Those that have been entered and not withdrawn, whether or not they have players. */
struct team_names {
    const char *items[MOST_TEAMS];
    int count;
};

struct team_names teams_entered(const struct tournament_state *state);
bool team_is_entered(const struct tournament_state *state, const char *name);
/* A challenge admits only the two teams that it names. */
bool team_may_enter(const struct tournament_state *state, const char *name);

/* How many entrants play for it. */
int players_of_team(const struct tournament_state *state, const char *name);

static inline bool is_team_match(const struct tournament_format *format)
{
    return format->most_teams == 2;
}

static inline bool is_team_challenge(const struct tournament_state *state)
{
    return option_text(state->options, OPTION_CHALLENGED) != NULL;
}

/* How many compete: the teams that have a player, or in any other format the entrants. */
int field_size(const struct tournament_state *state);

struct team_match {
    int round;
    int teams[2];  /* indexes. The first has White on odd boards. The second is NO_TEAM if the first rests */
    int halves[2]; /* game points so far */
    /* One for each board, from the first. A bye stands for a board that the other team left empty. */
    const struct fixture *boards;
    int board_count;
    bool is_over;
};

struct team_matches {
    struct team_match *items;
    int count;
};

/* The matches that the Berger tables give for a round, with no boards. */
struct team_matches team_matches_due(const struct tournament_state *state, const struct teams *teams,
                                     int round);
/* Those of every round that has been paired, in order. */
struct team_matches team_matches_of(const struct tournament_state *state, const struct teams *teams);
/* The game points that a fixture gives that entrant, in half points. */
int fixture_halves_of(const struct fixture *fixture, int entrant);

struct team_standing {
    int team;
    const char *name;
    int place; /* shared by those that nothing separates */
    int wins, draws, losses;
    /* In the order in which they decide. */
    int match_points;     /* 2 for a win and 1 for a draw, once the match is over */
    int game_halves;      /* those of matches in play included */
    int encounter_points; /* match points against the teams that are level on both of those */
    int berger_halves;    /* each opponent's match points, times the game points taken from it */
};

struct team_standings {
    struct team_standing rows[MOST_TEAMS]; /* best first */
    int count;
    int winners; /* how many at the top have won, if it is over */
};

struct team_standings team_standings_of(const struct tournament_state *state, const struct teams *teams);
