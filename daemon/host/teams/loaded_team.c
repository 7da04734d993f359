#include "daemon/host/teams/loaded_team.h"

#include "common/strings.h"

struct loaded_team *loaded_team_of(struct host *host, const struct venue *venue, const struct team_row *row)
{
    struct loaded_team team = {host, *venue, *row,
                               team_people_of(host->db, row->number, host->date - TEAM_OFFER_TIME)};
    return team.people.count > 0 ? arena_bytes(host_arena(host), &team, sizeof team) : NULL;
}

static bool find_row(struct host *host, const struct actor *actor, int64_t number, struct team_row *row)
{
    if (number == OWN_TEAM) return team_of_member(host->db, actor->venue.community, actor->person.id, row);
    struct team_rows teams = teams_in(host->db, actor->venue.community);
    for (size_t i = 0; i < teams.count; i++) {
        *row = teams.items[i];
        if (row->number == number) return true;
    }
    return false;
}

struct team_refusal find_team(struct host *host, const struct actor *actor, int64_t number,
                              struct loaded_team **team)
{
    struct team_row row;
    *team = !actor->is_direct && find_row(host, actor, number, &row)
                ? loaded_team_of(host, &actor->venue, &row)
                : NULL;
    if (*team) return (struct team_refusal){TEAM_ALLOWS, row, .captain = captain_of(*team)};
    return (struct team_refusal){.reason = actor->is_direct     ? TEAM_NEEDS_CHANNEL
                                           : number == OWN_TEAM ? TEAM_ACTOR_HAS_NONE
                                                                : TEAM_IS_UNKNOWN};
}

struct team_refusal find_captains_team(struct host *host, const struct actor *actor, int64_t number,
                                       struct loaded_team **team)
{
    struct team_refusal refusal = find_team(host, actor, number, team);
    if (!refusal.reason && !same_text(refusal.captain.id, actor->person.id))
        refusal.reason = TEAM_NEEDS_CAPTAIN;
    return refusal;
}

const struct team_person *team_person_of(const struct loaded_team *team, const char *person)
{
    for (size_t i = 0; i < team->people.count; i++)
        if (same_text(team->people.items[i].person.id, person)) return &team->people.items[i];
    return NULL;
}

void team_add_event(const struct loaded_team *team, struct host_events *events, struct team_event event)
{
    struct host *host = team->host;
    event.team = team->row;
    event.venue = team->venue;
    event.captain = captain_of(team);
    host_add_event(host, events,
                   (struct host_event){.team = arena_bytes(host_arena(host), &event, sizeof event)});
}
