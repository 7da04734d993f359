#include "daemon/host/teams/members.h"

#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "common/utf8.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/moderation_log.h"
#include "daemon/host/teams/entries.h"
#include "daemon/host/tournaments/create.h"

static struct host_result finish_with(const struct loaded_team *team, enum team_event_type type,
                                      const struct person *person)
{
    struct host_events events = {0};
    team_add_event(team, &events, (struct team_event){type, .person = *person});
    return host_finish(team->host, &events);
}

/* `renamed` is the team that is to have it, or 0 for a new one. */
static enum team_reason check_name(const char *name, struct team_rows teams, int64_t renamed,
                                   struct team_row *namesake)
{
    if (utf8_count(name, strlen(name)) > LONGEST_TEAM_NAME) return TEAM_NAME_TOO_LONG;
    if (check_tournament_name(name) || strchr(name, '\n')) return TEAM_NAME_UNCLEAR;
    for (size_t i = 0; i < teams.count; i++) {
        *namesake = teams.items[i];
        if (namesake->number != renamed && same_name(namesake->name, name)) return TEAM_NAME_TAKEN;
    }
    return renamed || teams.count < MOST_TEAMS_IN_COMMUNITY ? TEAM_ALLOWS : TEAM_ONE_TOO_MANY;
}

static void make_member(const struct loaded_team *team, const struct team_person *member)
{
    teams_drop_awaiting(team->host->db, team->venue.community, member->person.id);
    team_person_store(team->host->db, team->row.number, member);
}

struct host_result host_form_team(struct host *host, const struct actor *actor, const char *name)
{
    const char *community = actor->venue.community;
    struct host_result access = access_check(host, actor);
    if (host_refused(access)) return access;
    struct team_refusal refusal = {.reason = actor->is_direct ? TEAM_NEEDS_CHANNEL : TEAM_ALLOWS};
    if (!refusal.reason && team_of_member(host->db, community, actor->person.id, &refusal.team))
        refusal.reason = TEAM_ACTOR_HAS_ONE;
    if (!refusal.reason) refusal.reason = check_name(name, teams_in(host->db, community), 0, &refusal.team);
    if (refusal.reason) return team_refuse(host, refusal);

    struct team_person captain = {actor->person, ROLE_CAPTAIN, host->date};
    struct loaded_team team = {host, actor->venue, {.name = name, .members = 1}, {&captain, 1}};
    team_add(host->db, community, &team.row);
    make_member(&team, &captain);
    return finish_with(&team, TEAM_FORMED, &actor->person);
}

static int count_role(const struct loaded_team *team, enum team_role role)
{
    int count = 0;
    for (size_t i = 0; i < team->people.count; i++)
        count += team->people.items[i].role == role;
    return count;
}

/* One side's consent, as the role that it gives: ROLE_INVITED or ROLE_APPLICANT. With the other side's, the
 * person is a member. */
static struct host_result consent(struct loaded_team *team, const struct actor *actor,
                                  const struct person *person, enum team_role role)
{
    struct host *host = team->host;
    bool applies = role == ROLE_APPLICANT;
    const struct team_person *known = team_person_of(team, person->id);
    bool is_agreed = (known && known->role != role) || (applies && team->row.is_open);
    struct host_result access = access_check(host, actor);
    if (host_refused(access)) return access;
    struct team_refusal refusal = {TEAM_ALLOWS, team->row, captain_of(team), *person};
    if (team_of_member(host->db, actor->venue.community, person->id, &refusal.team))
        refusal.reason = applies ? TEAM_ACTOR_HAS_ONE : TEAM_PERSON_HAS_ONE;
    else if (team->row.members >= MOST_MEMBERS)
        refusal.reason = TEAM_IS_FULL;
    else if (!is_agreed && known)
        refusal.reason = applies ? TEAM_ACTOR_HAS_APPLIED : TEAM_PERSON_IS_INVITED;
    else if (!is_agreed && count_role(team, role) >= MOST_TEAM_OFFERS)
        refusal.reason = TEAM_OFFERS_TOO_MANY;
    if (refusal.reason) return team_refuse(host, refusal);

    team_drop_lapsed(host->db, team->row.number, host->date - TEAM_OFFER_TIME);
    if (!is_agreed) {
        team_person_store(host->db, team->row.number, &(struct team_person){*person, role, host->date});
        return finish_with(team, applies ? TEAM_APPLIED_TO : TEAM_INVITED, person);
    }
    /* Later than every other member, whatever the date does: seniority decides who follows a captain. */
    int64_t since = host->date;
    for (int i = 0; i < team->row.members; i++)
        if (team->people.items[i].since >= since) since = team->people.items[i].since + 1;
    make_member(team, &(struct team_person){*person, ROLE_MEMBER, since});
    team->row.members++;
    return finish_with(team, TEAM_JOINED, person);
}

struct host_result host_join_team(struct host *host, const struct actor *actor, int64_t number)
{
    struct loaded_team *team;
    struct team_refusal refusal = find_team(host, actor, number, &team);
    return refusal.reason ? team_refuse(host, refusal) : consent(team, actor, &actor->person, ROLE_APPLICANT);
}

struct host_result host_invite_to_team(struct host *host, const struct actor *actor,
                                       const struct person *person)
{
    struct loaded_team *team;
    struct team_refusal refusal = find_captains_team(host, actor, OWN_TEAM, &team);
    return refusal.reason ? team_refuse(host, refusal) : consent(team, actor, person, ROLE_INVITED);
}

static void disband(const struct loaded_team *team, enum team_event_type how, const struct person *by,
                    struct host_events *events)
{
    team_delete(team->host->db, team->row.number);
    team_add_event(team, events, (struct team_event){how, .person = *by});
    withdraw_team_everywhere(team, events);
}

static void drop_member(struct loaded_team *team, const struct team_person *leaver, enum team_event_type how,
                        struct host_events *events)
{
    if (team->row.members == 1) {
        disband(team, TEAM_EMPTIED, &leaver->person, events);
        return;
    }
    team_person_drop(team->host->db, team->row.number, leaver->person.id);
    team->row.members--;
    team_add_event(team, events, (struct team_event){how, .person = leaver->person});
    if (leaver == team->people.items) {
        team->people = (struct team_people){team->people.items + 1, team->people.count - 1};
        team_add_event(team, events, (struct team_event){TEAM_HANDED_OVER, .person = captain_of(team)});
    }
    drop_entries_of(team, &leaver->person, events);
}

static struct host_result take_out(struct loaded_team *team, const struct team_person *leaver,
                                   enum team_event_type how)
{
    if (leaver->role < ROLE_MEMBER) {
        team_person_drop(team->host->db, team->row.number, leaver->person.id);
        return finish_with(team, TEAM_OFFER_DROPPED, &leaver->person);
    }
    struct host_events events = {0};
    drop_member(team, leaver, how, &events);
    return host_finish(team->host, &events);
}

void teams_follow_ban(struct host *host, struct host_events *events, const struct person_event *event)
{
    struct team_row row;
    teams_drop_awaiting(host->db, event->community, event->person.id);
    if (!team_of_member(host->db, event->community, event->person.id, &row)) return;
    struct loaded_team *team = loaded_team_of(host, &event->by->venue, &row);
    if (team) drop_member(team, team_person_of(team, event->person.id), TEAM_LEFT, events);
}

struct host_result host_leave_team(struct host *host, const struct actor *actor, int64_t number)
{
    struct loaded_team *team;
    struct team_refusal refusal = find_team(host, actor, number, &team);
    if (refusal.reason) return team_refuse(host, refusal);
    const struct team_person *leaver = team_person_of(team, actor->person.id);
    refusal.reason = TEAM_ACTOR_NOT_IN;
    return leaver ? take_out(team, leaver, TEAM_LEFT) : team_refuse(host, refusal);
}

struct host_result host_decline_team(struct host *host, const struct actor *actor, int64_t number)
{
    struct loaded_team *team;
    struct team_refusal refusal = find_team(host, actor, number, &team);
    if (refusal.reason) return team_refuse(host, refusal);
    const struct team_person *known = team_person_of(team, actor->person.id);
    if (known && known->role < ROLE_MEMBER) return take_out(team, known, TEAM_OFFER_DROPPED);
    refusal.reason = known ? TEAM_ACTOR_HAS_ONE : TEAM_ACTOR_NOT_IN;
    return team_refuse(host, refusal);
}

struct host_result host_remove_from_team(struct host *host, const struct actor *actor,
                                         const struct person *person)
{
    struct loaded_team *team;
    struct team_refusal refusal = find_captains_team(host, actor, OWN_TEAM, &team);
    if (refusal.reason) return team_refuse(host, refusal);
    const struct team_person *leaver = team_person_of(team, person->id);
    if (leaver && leaver != team->people.items) return take_out(team, leaver, TEAM_MEMBER_REMOVED);
    refusal.reason = leaver ? TEAM_PERSON_IS_CAPTAIN : TEAM_PERSON_NOT_IN;
    refusal.person = *person;
    return team_refuse(host, refusal);
}

struct host_result host_open_team(struct host *host, const struct actor *actor, bool is_open)
{
    struct loaded_team *team;
    struct team_refusal refusal = find_captains_team(host, actor, OWN_TEAM, &team);
    if (refusal.reason) return team_refuse(host, refusal);
    team->row.is_open = is_open;
    team_store(host->db, &team->row);
    return finish_with(team, is_open ? TEAM_OPENED : TEAM_CLOSED, &actor->person);
}

static struct team_refusal find_managed_team(struct host *host, const struct actor *actor, int64_t number,
                                             struct loaded_team **team)
{
    return (actor->is_moderator ? find_team : find_captains_team)(host, actor, number, team);
}

static void log_unless_captain(const struct loaded_team *team, const struct actor *actor,
                               struct moderation_act act)
{
    if (!same_text(captain_of(team).id, actor->person.id)) moderation_log(team->host, actor, act);
}

struct host_result host_hand_over_team(struct host *host, const struct actor *actor,
                                       const struct person *person)
{
    struct team_row theirs = {.number = OWN_TEAM};
    if (actor->is_moderator) team_of_member(host->db, actor->venue.community, person->id, &theirs);
    struct loaded_team *team;
    struct team_refusal refusal = find_managed_team(host, actor, theirs.number, &team);
    if (refusal.reason) return team_refuse(host, refusal);
    const struct team_person *heir = team_person_of(team, person->id), *captain = team->people.items;
    refusal.person = *person;
    refusal.reason = heir == captain ? TEAM_PERSON_IS_CAPTAIN : TEAM_PERSON_NOT_IN;
    if (!heir || heir->role < ROLE_MEMBER || heir == captain) return team_refuse(host, refusal);

    team_person_store(host->db, team->row.number,
                      &(struct team_person){captain->person, ROLE_MEMBER, captain->since});
    team_person_store(host->db, team->row.number, &(struct team_person){*person, ROLE_CAPTAIN, heir->since});
    log_unless_captain(team, actor, (struct moderation_act){"team captain", .person = *person});
    return finish_with(team, TEAM_HANDED_OVER, person);
}

struct host_result host_rename_team(struct host *host, const struct actor *actor, int64_t number,
                                    const char *name)
{
    struct host_result access = access_check(host, actor);
    if (host_refused(access)) return access;
    struct loaded_team *team;
    struct team_refusal refusal = find_managed_team(host, actor, number, &team);
    if (refusal.reason) return team_refuse(host, refusal);
    const char *community = actor->venue.community;
    if (same_text(captain_of(team).id, actor->person.id) &&
        team_is_in_tournament(host->db, community, team->row.name))
        refusal.reason = TEAM_NAME_IS_ENTERED;
    else
        refusal.reason = check_name(name, teams_in(host->db, community), team->row.number, &refusal.team);
    if (refusal.reason) return team_refuse(host, refusal);

    struct host_events events = {0};
    struct loaded_team before = *team;
    log_unless_captain(team, actor, (struct moderation_act){"team rename", captain_of(team), .detail = name});
    team->row.name = name;
    team_store(host->db, &team->row);
    team_add_event(team, &events, (struct team_event){TEAM_RENAMED, .person = actor->person});
    if (!same_text(before.row.name, name)) withdraw_team_everywhere(&before, &events);
    return host_finish(host, &events);
}

struct host_result host_disband_team(struct host *host, const struct actor *actor, int64_t number)
{
    struct loaded_team *team;
    struct team_refusal refusal = find_managed_team(host, actor, number, &team);
    if (refusal.reason) return team_refuse(host, refusal);
    struct host_events events = {0};
    log_unless_captain(team, actor, (struct moderation_act){"team disband", .detail = team->row.name});
    disband(team, TEAM_DISBANDED, &actor->person, &events);
    return host_finish(host, &events);
}
