/* The options and acts of teams. */
#include "daemon/tournament/record/kinds.h"
#include "daemon/tournament/teams.h"

static bool has_teams(const struct tournament_format *format, const char *value)
{
    (void)value;
    return format->most_teams > 0;
}

static bool has_two_teams(const struct tournament_format *format, const char *value)
{
    (void)value;
    return is_team_match(format);
}

/* The host strikes out a team's players when it withdraws, and records entrants only at the start. */
static const char *fault_of_withdrawal(const struct tournament_state *state, const struct act *act)
{
    if (!team_is_entered(state, act->words[0])) return "this team has not been entered";
    return players_of_team(state, act->words[0]) > 0 ? "this team has players" : NULL;
}

static const char *fault_of_entry(const struct tournament_state *state, const struct act *act)
{
    if (!state->format->most_teams) return "this system has no teams";
    if (team_is_entered(state, act->words[0])) return "this team has been entered already";
    if (!team_may_enter(state, act->words[0])) return "the challenge does not name this team";
    return teams_entered(state).count == state->format->most_teams ? "there are too many teams" : NULL;
}

const struct record_kinds team_kinds = {
    .options =
        (const struct tournament_option_kind[]){
            {OPTION_BOARDS, 1, MOST_BOARDS, has_teams, .can_change = true, .is_fixed_at_start = true},
            {OPTION_CHALLENGER, .allows = has_two_teams},
            {OPTION_CHALLENGED, .allows = has_two_teams},
            {0},
        },
    .acts =
        (const struct act_kind[]){
            {ACT_ENTER_TEAM, "w", BEFORE_START, .has_author = true, .fault = fault_of_entry},
            {ACT_WITHDRAW_TEAM, "w", BEFORE_START, .fault = fault_of_withdrawal},
            {0},
        },
};
