#include "daemon/host/tournaments/team_entries.h"

#include "common/strings.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/tournament/arbitration.h"
#include "storage/tables/teams.h"

/* Or one captain could fill the record by entering and withdrawing. */
enum { MOST_ENTRIES_EACH = 10 };

enum tournament_reason tournament_enter_team(struct loaded_tournament *tournament, const char *team,
                                             const char *captain)
{
    const struct tournament_state *state = &tournament->state;
    if (team_is_entered(state, team)) return TEAM_ENTRY_IS_MADE;
    if (!team_may_enter(state, team)) return TEAM_ENTRY_IS_FOR_OTHERS;
    if (entrant_is_barred(tournament->host->db, tournament->row.number, captain)) return ENTRY_IS_BARRED;
    if (acts_by(state, ACT_ENTER_TEAM, captain, 0) >= MOST_ENTRIES_EACH) return TEAM_ENTRY_TOO_OFTEN;
    if (teams_entered(state).count == state->format->most_teams) return TEAM_ENTRY_ONE_TOO_MANY;
    return tournament_act(tournament, (struct act){ACT_ENTER_TEAM, {team}, .by = captain});
}

enum tournament_reason tournament_take_team_of(struct loaded_tournament *tournament, const char *person,
                                               const char **team)
{
    const struct tournament_state *state = &tournament->state;
    struct host *host = tournament->host;
    struct team_row row;
    if (!state->format->most_teams) return TOURNAMENT_ALLOWS;
    if (!team_of_member(host->db, tournament->row.venue.community, person, &row)) return ENTRY_NEEDS_TEAM;
    *team = row.name;
    if (!team_may_enter(state, row.name)) return TEAM_ENTRY_IS_FOR_OTHERS;
    /* The limit is for each team, so that none can take another's places. */
    if (team_is_entered(state, row.name))
        return players_of_team(state, row.name) < tournament->row.most_players ? TOURNAMENT_ALLOWS
                                                                               : TEAM_ENTRY_IS_FULL;
    struct team_people people = team_people_of(host->db, row.number, host->date);
    bool is_captain = people.count > 0 && same_text(people.items[0].person.id, person);
    return is_captain ? tournament_enter_team(tournament, row.name, person) : TEAM_ENTRY_IS_MISSING;
}

bool takes_side(const struct loaded_tournament *tournament, const char *person)
{
    return entrant_of_person(&tournament->state, person) ||
           (tournament->state.format->most_teams > 0 &&
            has_team_in_tournament(tournament->host->db, tournament->row.number, person));
}
