#include "daemon/host/teams/entries.h"

#include "common/strings.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/moderation_log.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/arbiters.h"
#include "daemon/host/tournaments/entries.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/host/tournaments/matches.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/host/tournaments/team_entries.h"
#include "daemon/tournament/calendar_options.h"
#include "daemon/tournament/formats/formats.h"

static enum tournament_reason check_takes_teams(const struct loaded_tournament *tournament,
                                                const struct actor *actor)
{
    enum tournament_reason reason = may_act_in_tournament(tournament, actor);
    if (reason) return reason;
    if (!tournament->state.format->most_teams) return TEAM_ENTRY_NOT_TAKEN;
    if (tournament->row.stage != STAGE_OPEN) return START_HAS_HAPPENED;
    return entries_are_closed(tournament) ? ENTRIES_ARE_CLOSED : TOURNAMENT_ALLOWS;
}

static enum tournament_reason enter(struct loaded_tournament *tournament, const struct loaded_team *team,
                                    struct host_events *events)
{
    enum tournament_reason reason = tournament_enter_team(tournament, team->row.name, captain_of(team).id);
    if (!reason) team_add_event(team, events, (struct team_event){TEAM_ENTERED, .tournament = tournament});
    return reason;
}

static enum tournament_reason withdraw(struct loaded_tournament *tournament, const struct loaded_team *team,
                                       struct host_events *events)
{
    struct tournament_state *state = &tournament->state;
    const char *name = team->row.name;
    if (!team_may_enter(state, name)) return TEAM_ENTRY_IS_FOR_OTHERS;
    if (is_team_challenge(state)) {
        tournament_end(tournament, STAGE_CANCELLED);
        team_add_event(team, events, (struct team_event){TEAM_WITHDRAWN, .tournament = tournament});
        return TOURNAMENT_ALLOWS;
    }
    if (!team_is_entered(state, name)) return TEAM_ENTRY_IS_MISSING;
    for (int i = state->entrant_count; i-- > 0;)
        if (same_text(state->entrants[i].team, name))
            tournament_strike_out(tournament, &state->entrants[i], LEFT);
    /* With no author, it is not refused even if the record is full. */
    tournament_act(tournament, (struct act){ACT_WITHDRAW_TEAM, .words = {name}});
    team_add_event(team, events, (struct team_event){TEAM_WITHDRAWN, .tournament = tournament});
    return TOURNAMENT_ALLOWS;
}

static struct host_result act_as_captain(struct loaded_tournament *tournament, const struct actor *actor,
                                         bool enters)
{
    struct host *host = tournament->host;
    struct tournament_refusal refusal = {check_takes_teams(tournament, actor), .tournament = tournament};
    if (refusal.reason) return tournament_refuse(host, refusal);
    struct loaded_team *team;
    struct team_refusal not_captain = find_captains_team(host, actor, OWN_TEAM, &team);
    if (not_captain.reason) return team_refuse(host, not_captain);

    struct host_events events = {0};
    refusal.reason = enters ? enter(tournament, team, &events) : withdraw(tournament, team, &events);
    return refusal.reason ? tournament_refuse(host, refusal) : tournament_finish(tournament, &events);
}

struct host_result host_enter_team(struct loaded_tournament *tournament, const struct actor *actor)
{
    struct host_result access = access_check(tournament->host, actor);
    return host_refused(access) ? access : act_as_captain(tournament, actor, true);
}

struct host_result host_withdraw_team(struct loaded_tournament *tournament, const struct actor *actor)
{
    return act_as_captain(tournament, actor, false);
}

struct host_result host_remove_team(struct loaded_tournament *tournament, const struct actor *actor,
                                    const struct person *member)
{
    struct host *host = tournament->host;
    struct tournament_refusal refusal = {check_takes_teams(tournament, actor), tournament, .person = *member};
    if (!refusal.reason) refusal.reason = may_judge(tournament, actor);
    if (refusal.reason) return tournament_refuse(host, refusal);
    struct team_row row;
    bool is_entered = team_of_member(host->db, tournament->row.venue.community, member->id, &row) &&
                      team_is_entered(&tournament->state, row.name);
    const struct loaded_team *team = is_entered ? loaded_team_of(host, &tournament->row.venue, &row) : NULL;
    refusal.reason = ENTRY_PERSON_NOT_IN;
    if (!team) return tournament_refuse(host, refusal);

    struct host_events events = {0};
    withdraw(tournament, team, &events);
    moderation_log(host, actor,
                   (struct moderation_act){"team withdraw", *member, .tournament = tournament->row.number});
    return tournament_finish(tournament, &events);
}

/* So that challenges cannot take all of a channel's room for tournaments. */
static enum team_reason check_room(struct host *host, struct listed_tournaments list, const char *challenger)
{
    int all = 0, own = 0;
    for (const struct listed_tournament *it = list.items; it < list.items + list.count; it++) {
        if (stage_is_over(it->stage)) continue;
        const char *by = option_text(tournament_options_of(host->db, it->number), OPTION_CHALLENGER);
        all += by != NULL;
        own += same_text(by, challenger);
    }
    return all >= MOST_TEAM_CHALLENGES || own >= MOST_TEAM_CHALLENGES_EACH ? TEAM_CHALLENGE_ONE_TOO_MANY
                                                                           : TEAM_ALLOWS;
}

struct host_result host_challenge_team(struct host *host, const struct actor *actor, int64_t opponent,
                                       struct tournament_terms terms)
{
    struct loaded_team *own, *other;
    struct team_refusal refusal = find_captains_team(host, actor, OWN_TEAM, &own);
    if (!refusal.reason) refusal = find_team(host, actor, opponent, &other);
    if (refusal.reason) return team_refuse(host, refusal);
    struct listed_tournaments list = tournaments_in_sight(host, actor);
    refusal.reason = check_room(host, list, own->row.name);
    if (option_text(terms.options, OPTION_EVERY)) refusal.reason = TEAM_CHALLENGE_REPEATS;
    if (own->row.number == other->row.number) refusal.reason = TEAM_AGAINST_ITSELF;
    if (refusal.reason) return team_refuse(host, refusal);

    struct arena *arena = host_arena(host);
    terms.name = free_match_name(host, list, terms.name);
    /* The start is fixed, so that neither captain can choose a moment when the other's best are missing. */
    if (!terms.starts)
        terms.starts = host->date + (terms.control.is_per_turn ? TEAM_NOTICE : LIVE_TEAM_NOTICE);
    option_set(arena, &terms.options, OPTION_CHALLENGER, own->row.name);
    option_set(arena, &terms.options, OPTION_CHALLENGED, other->row.name);
    struct tournament_refusal bad_terms =
        check_new_tournament(host, actor, arena_bytes(arena, &terms, sizeof terms));
    if (bad_terms.reason) return tournament_refuse(host, bad_terms);
    struct host_result access = access_check_new_tournament(host, actor);
    if (host_refused(access)) return access;

    struct host_events created = {0}, events = {0};
    struct loaded_tournament *match = tournament_open(host, actor, &terms, &created);
    struct tournament_event event = *created.items[0].tournament;
    tournament_enter_team(match, own->row.name, actor->person.id);
    event.person = captain_of(other);
    tournament_add_event(match, &events, event);
    return tournament_finish(match, &events);
}

/* NULL once entries have closed: the teams are then as they will play. */
static struct loaded_tournament *read_if_open(struct host *host, int64_t number)
{
    struct loaded_tournament *tournament = loaded_tournament_read(host, number);
    return tournament && !entries_are_closed(tournament) ? tournament : NULL;
}

void withdraw_team_everywhere(const struct loaded_team *team, struct host_events *events)
{
    struct tournament_numbers open = open_team_tournaments(team->host->db, team->venue.community);
    for (size_t i = 0; i < open.count; i++) {
        struct loaded_tournament *tournament = read_if_open(team->host, open.items[i]);
        if (tournament && !withdraw(tournament, team, events)) loaded_tournament_save(tournament);
    }
}

void drop_entries_of(const struct loaded_team *team, const struct person *person, struct host_events *events)
{
    struct tournament_numbers open = open_team_tournaments(team->host->db, team->venue.community);
    for (size_t i = 0; i < open.count; i++) {
        struct loaded_tournament *tournament = read_if_open(team->host, open.items[i]);
        struct entrant *entrant = tournament ? entrant_of_person(&tournament->state, person->id) : NULL;
        if (!entrant || !same_text(entrant->team, team->row.name)) continue;
        tournament_strike_out(tournament, entrant, LEFT);
        team_add_event(
            team, events,
            (struct team_event){TEAM_ENTRANT_DROPPED, .person = *person, .tournament = tournament});
    }
}
