#include "daemon/tournament/formats/team_formats.h"

#include "common/sentence.h"
#include "daemon/tournament/rounds.h"
#include "daemon/tournament/teams.h"

_Static_assert(2 * (MOST_TEAMS - 1) <= MOST_ROUNDS && MOST_TEAMS * MOST_BOARDS <= MOST_ENTRANTS,
               "a round robin of teams could outgrow the largest record");

/* The next player who has not withdrawn, from `*next` on; or NOBODY. So a reserve comes in at the bottom. */
static int next_player(const struct tournament_state *state, const struct team *team, int *next)
{
    while (*next < team->player_count) {
        int player = team->players[(*next)++];
        if (entrant_is_present(state, player)) return player;
    }
    return NOBODY;
}

static void add_boards(const struct tournament_state *state, const struct teams *teams,
                       const struct team_match *match, struct fixtures *round)
{
    int next[2] = {0, 0};
    for (int board = 0; board < teams->boards; board++) {
        int white = next_player(state, &teams->items[match->teams[board % 2]], &next[board % 2]);
        int black = next_player(state, &teams->items[match->teams[1 - board % 2]], &next[1 - board % 2]);
        if (white == NOBODY && black == NOBODY) return;
        bool is_unopposed = white == NOBODY || black == NOBODY;
        round->items[round->count] = (struct fixture){.round = match->round,
                                                      .board = round->count + 1,
                                                      .white = white != NOBODY ? white : black,
                                                      .black = is_unopposed ? NOBODY : black,
                                                      .result = is_unopposed ? FIXTURE_BYE : FIXTURE_PENDING};
        round->count++;
    }
}

static bool next_round(const struct tournament_state *state, struct fixtures *round)
{
    struct teams teams = teams_of(state);
    struct team_matches due = team_matches_due(state, &teams, state->rounds_paired + 1);
    *round = (struct fixtures){
        arena_allocate(state->arena, (size_t)state->entrant_count, sizeof *round->items), 0};
    for (int i = 0; i < due.count; i++)
        if (due.items[i].teams[1] != NO_TEAM) add_boards(state, &teams, &due.items[i], round);
    return true;
}

/* The last team takes its forfeits, so that a team in the lead gains nothing by walking out. */
static bool anyone_is_present(const struct tournament_state *state)
{
    return entrants_present(state) > 0;
}

/* Each player has their team's place, and their own game points. */
static struct standings standings_by_team(const struct tournament_state *state)
{
    struct teams teams = teams_of(state);
    struct team_standings table = team_standings_of(state, &teams);
    struct standings standings = {
        arena_allocate(state->arena, (size_t)state->entrant_count, sizeof *standings.rows), 0};
    struct standing **row_of = arena_allocate(state->arena, (size_t)state->entrant_count + 1, sizeof(void *));
    struct standing *row = standings.rows;
    for (int i = 0; i < table.count; i++) {
        const struct team *team = &teams.items[table.rows[i].team];
        for (int player = 0; player < team->player_count; player++, row++) {
            *row = (struct standing){.player = team->players[player], .place = table.rows[i].place};
            row_of[row->player] = row;
        }
        if (i < table.winners) standings.winners += team->player_count;
    }
    for (int i = 0; i < 2 * state->fixture_count; i++) {
        const struct fixture *fixture = &state->fixtures[i / 2];
        int player = i % 2 == 0 ? fixture->white : fixture->black;
        if (player == NOBODY || fixture->result == FIXTURE_PENDING) continue;
        row_of[player]->score += fixture_halves_of(fixture, player);
        row_of[player]->games++;
    }
    return standings;
}

static struct crosstable crosstable_of(const struct tournament_state *state, struct seeding seeding)
{
    return crosstable_of_rounds(state, seeding, SYSTEM_TEAMS);
}

#define ANY_TEAM_FORMAT(teams)                                                                               \
    .most_teams = (teams), .most_entrants = (teams)*MOST_BOARDS, .bye = BYE_WINS_BOARD,                      \
    .on_result = withdraw_absentees, .is_over = last_round_is_finished, .is_due = round_is_finished,         \
    .has_more_pairings = rounds_are_left, .has_players = anyone_is_present, .next_pairings = next_round,     \
    .standings = standings_by_team, .crosstable = crosstable_of

enum { MOST_PLAYING_TOGETHER = 2 * MOST_BOARDS };

const struct tournament_format team_match_format = {
    .code = 20,
    .name = "team-match",
    .aliases = "team match",
    .title = TEMPLATE("team match"),
    .rounds = rounds_of_one_cycle,
    .most_playing_together = MOST_PLAYING_TOGETHER,
    .doubled = &double_team_match_format,
    ANY_TEAM_FORMAT(2),
};

const struct tournament_format double_team_match_format = {
    .code = 21,
    .name = "double-team-match",
    .aliases = "double team match",
    .title = TEMPLATE("double team match"),
    .rounds = rounds_of_two_cycles,
    .most_playing_together = MOST_PLAYING_TOGETHER,
    .doubled = &double_team_match_format,
    ANY_TEAM_FORMAT(2),
};

const struct tournament_format team_round_robin_format = {
    .code = 22,
    .name = "team-roundrobin",
    .aliases = "team round robin, team roundrobin",
    .title = TEMPLATE("team round robin"),
    .rounds = rounds_of_one_cycle,
    .most_playing_together = MOST_PLAYING_TOGETHER,
    .doubled = &double_team_round_robin_format,
    ANY_TEAM_FORMAT(MOST_TEAMS),
};

const struct tournament_format double_team_round_robin_format = {
    .code = 23,
    .name = "double-team-roundrobin",
    .aliases = "double team round robin, double team roundrobin",
    .title = TEMPLATE("double team round robin"),
    .rounds = rounds_of_two_cycles,
    .most_playing_together = MOST_PLAYING_TOGETHER,
    .doubled = &double_team_round_robin_format,
    ANY_TEAM_FORMAT(MOST_TEAMS),
};

const struct tournament_format team_league_format = {
    .code = 24,
    .name = "team-league",
    .aliases = "team league",
    .title = TEMPLATE("team league"),
    .plays_by_appointment = true,
    .rounds = rounds_of_one_cycle,
    ANY_TEAM_FORMAT(MOST_TEAMS),
};
