#include "daemon/tournament/teams.h"

#include <stdlib.h>

#include "common/strings.h"
#include "daemon/tournament/rounds.h"

/* The count, if it is not there. */
static int index_of(const struct team_names *names, const char *name)
{
    int index = 0;
    while (index < names->count && !same_text(names->items[index], name))
        index++;
    return index;
}

static void add_name(struct team_names *names, const char *name)
{
    if (index_of(names, name) == names->count && names->count < MOST_TEAMS)
        names->items[names->count++] = name;
}

struct team_names teams_entered(const struct tournament_state *state)
{
    struct team_names names = {0};
    for (int i = 0; i < state->acts.count; i++) {
        const struct act *act = &state->acts.items[i];
        if (same_text(act->kind, ACT_ENTER_TEAM)) add_name(&names, act->words[0]);
        int index = same_text(act->kind, ACT_WITHDRAW_TEAM) ? index_of(&names, act->words[0]) : names.count;
        if (index < names.count) names.items[index] = names.items[--names.count];
    }
    return names;
}

bool team_is_entered(const struct tournament_state *state, const char *name)
{
    struct team_names names = teams_entered(state);
    return index_of(&names, name) < names.count;
}

bool team_may_enter(const struct tournament_state *state, const char *name)
{
    return !is_team_challenge(state) || same_text(name, option_text(state->options, OPTION_CHALLENGER)) ||
           same_text(name, option_text(state->options, OPTION_CHALLENGED));
}

int players_of_team(const struct tournament_state *state, const char *name)
{
    int count = 0;
    for (int i = 0; i < state->entrant_count; i++)
        count += same_text(state->entrants[i].team, name);
    return count;
}

int field_size(const struct tournament_state *state)
{
    if (!state->format->most_teams) return state->entrant_count;
    struct team_names names = {0};
    for (int i = 0; i < state->entrant_count; i++)
        add_name(&names, state->entrants[i].team);
    return names.count;
}

static int boards_for(const struct tournament_state *state, const struct teams *teams)
{
    int fewest = MOST_BOARDS;
    for (int i = 0; i < teams->count; i++)
        if (teams->items[i].player_count < fewest) fewest = teams->items[i].player_count;
    return (int)option_number(state->options, OPTION_BOARDS, fewest);
}

static int rating_of(const struct tournament_state *state, const struct team *team, int boards)
{
    int count = team->player_count < boards ? team->player_count : boards, total = 0;
    for (int i = 0; i < count; i++)
        total += entrant_numbered(state, team->players[i])->rating;
    return count > 0 ? total / count : 0;
}

static int by_seeding(const void *left, const void *right)
{
    const struct team *a = left, *b = right;
    return a->rating != b->rating ? b->rating - a->rating : a->best_rank - b->best_rank;
}

struct teams teams_of(const struct tournament_state *state)
{
    struct seeding seeding = seeding_of(state);
    struct team_names names = {0};
    struct teams teams = {.team_of =
                              arena_allocate(state->arena, (size_t)state->entrant_count + 1, sizeof(int))};
    for (int rank = 1; rank <= state->entrant_count; rank++) {
        const struct entrant *entrant = entrant_numbered(state, seeding.entrant_at[rank]);
        add_name(&names, entrant->team);
        struct team *team = &teams.items[index_of(&names, entrant->team)];
        if (team->player_count == 0) *team = (struct team){entrant->team, .best_rank = rank};
        team->players = arena_make_room(state->arena, team->players, (size_t)team->player_count, sizeof(int));
        team->players[team->player_count++] = entrant->number;
    }
    teams.count = names.count;
    teams.boards = boards_for(state, &teams);
    for (int i = 0; i < teams.count; i++)
        teams.items[i].rating = rating_of(state, &teams.items[i], teams.boards);
    qsort(teams.items, (size_t)teams.count, sizeof *teams.items, by_seeding);
    teams.team_of[NOBODY] = NO_TEAM;
    for (int i = 0; i < teams.count; i++)
        for (int player = 0; player < teams.items[i].player_count; player++)
            teams.team_of[teams.items[i].players[player]] = i;
    return teams;
}

struct team_matches team_matches_due(const struct tournament_state *state, const struct teams *teams,
                                     int round)
{
    struct board_pair pairs[MOST_TEAMS];
    int count = berger_pair(teams->count, berger_round(state, teams->count, round), pairs);
    struct team_matches matches = {arena_allocate(state->arena, (size_t)count, sizeof *matches.items), count};
    _Static_assert(NOBODY - 1 == NO_TEAM, "a start rank less 1 is an index");
    for (int i = 0; i < count; i++)
        matches.items[i] = (struct team_match){round, .teams = {pairs[i].white - 1, pairs[i].black - 1}};
    return matches;
}

int fixture_halves_of(const struct fixture *fixture, int entrant)
{
    if (entrant == NOBODY) return 0;
    return fixture->result == FIXTURE_DRAWN ? 1 : fixture_winner(fixture) == entrant ? HALVES_PER_WIN : 0;
}

/* Gives the match its fixtures, from that index on. Returns the index of the next match's first. */
static int take_boards(struct team_match *match, const struct tournament_state *state,
                       const struct teams *teams, int next)
{
    match->is_over = true;
    for (; next < state->fixture_count; next++) {
        const struct fixture *fixture = &state->fixtures[next];
        int team = teams->team_of[fixture->white];
        if (fixture->round != match->round || (team != match->teams[0] && team != match->teams[1])) break;
        if (match->board_count++ == 0) match->boards = fixture;
        match->halves[team != match->teams[0]] += fixture_halves_of(fixture, fixture->white);
        match->halves[team == match->teams[0]] += fixture_halves_of(fixture, fixture->black);
        match->is_over &= fixture->result != FIXTURE_PENDING;
    }
    return next;
}

struct team_matches team_matches_of(const struct tournament_state *state, const struct teams *teams)
{
    struct team_matches all = {0};
    for (int round = 1, next = 0; round <= state->rounds_paired; round++) {
        struct team_matches due = team_matches_due(state, teams, round);
        for (int i = 0; i < due.count; i++) {
            next = take_boards(&due.items[i], state, teams, next);
            all.items = arena_make_room(state->arena, all.items, (size_t)all.count, sizeof *all.items);
            all.items[all.count++] = due.items[i];
        }
    }
    return all;
}
