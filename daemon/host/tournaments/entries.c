#include "daemon/host/tournaments/entries.h"

#include "common/strings.h"
#include "daemon/host/games/live_capacity.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/cooldowns.h"
#include "daemon/host/people/ratings.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/arbiters.h"
#include "daemon/host/tournaments/games.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/host/tournaments/matches.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/host/tournaments/team_entries.h"
#include "daemon/host/tournaments/timed.h"
#include "daemon/tournament/record/limits.h"

static enum tournament_reason check_comeback(const struct loaded_tournament *tournament, const char *person)
{
    switch (record_limit_on_comeback(tournament_record(tournament), person)) {
    case WITHIN_LIMITS: return TOURNAMENT_ALLOWS;
    case RECORD_IS_FULL: return TOURNAMENT_RECORD_IS_FULL;
    default: return ENTRY_TOO_MANY_COMEBACKS;
    }
}

static enum tournament_reason check_conditions(const struct loaded_tournament *tournament, const char *person)
{
    struct tournament_options options = tournament->state.options;
    int points = tournament_rating_of(tournament, person);
    struct rating rating =
        rating_now(tournament->host, tournament->row.venue.community, tournament->variant, person);
    if (has_judged(&tournament->state, person)) return ENTRY_AFTER_JUDGING;
    if (points < option_number(options, OPTION_LEAST_RATING, 0)) return ENTRY_RATING_TOO_LOW;
    if (points > option_number(options, OPTION_MOST_RATING, HIGHEST_RATING)) return ENTRY_RATING_TOO_HIGH;
    return tally_games(rating.tally) < option_number(options, OPTION_LEAST_GAMES, 0) ? ENTRY_TOO_FEW_GAMES
                                                                                     : TOURNAMENT_ALLOWS;
}

/* With teams, the organiser's limit is for each of them. */
static int places_in_field(const struct loaded_tournament *tournament)
{
    const struct tournament_format *format = tournament->state.format;
    if (!format->most_teams) return tournament->row.most_players;
    return tournament->row.plays_together ? format->most_playing_together : format->most_entrants;
}

/* `entrant` is NULL for a newcomer. */
static enum tournament_reason check_place(const struct loaded_tournament *tournament, const char *person,
                                          const struct entrant *entrant)
{
    const struct tournament_state *state = &tournament->state;
    bool has_started = tournament->row.stage != STAGE_OPEN;
    if (entrant_is_barred(tournament->host->db, tournament->row.number, person)) return ENTRY_IS_BARRED;
    if (!match_admits(tournament, person)) return MATCH_IS_FOR_OTHERS;
    if (!entrant && has_started && !state->format->takes_late_entries) return ENTRY_TOO_LATE;
    if (has_started && !state->format->has_more_pairings(state)) return ENTRY_NO_GAME_LEFT;
    if (entrants_present(state) >= places_in_field(tournament)) return ENTRY_FIELD_FULL;
    if (entrant) return check_comeback(tournament, person);
    if (state->entrant_count == state->format->most_entrants) return ENTRY_FIELD_FULL;
    return record_takes_id(person) ? check_conditions(tournament, person) : ENTRY_ID_TOO_LONG;
}

static enum tournament_reason check_entry(const struct loaded_tournament *tournament, const char *person,
                                          const struct entrant *entrant, const char *army)
{
    if (!entrant) return check_place(tournament, person, NULL);
    bool keeps_army = same_text(army, entrant->army);
    if (!keeps_army && tournament->row.stage != STAGE_OPEN) return ENTRY_ARMY_IS_FIXED;
    if (entrant->presence != REMOVED && entrant_is_eliminated(&tournament->state, entrant->number))
        return ENTRY_IS_ELIMINATED;
    if (entrant->presence != PRESENT) return check_place(tournament, person, entrant);
    return keeps_army ? ENTRY_IS_IN_ALREADY : TOURNAMENT_ALLOWS;
}

static enum tournament_reason check_army(const struct loaded_tournament *tournament, const char *text,
                                         const struct army **army)
{
    if (!tournament->variant->uses_armies) return TOURNAMENT_ALLOWS;
    *army = host_army(tournament->host, text, NULL);
    if (!*army) return ENTRY_ARMY_UNREADABLE;
    if ((*army)->has_house) return ENTRY_ARMY_HAS_HOUSE_ABILITY;
    return (*army)->price <= tournament->row.army_price ? TOURNAMENT_ALLOWS : ENTRY_ARMY_TOO_DEAR;
}

/* Before the start nothing is recorded. */
static void enter(struct loaded_tournament *tournament, const struct actor *actor, struct entrant *entrant,
                  const char *army, const char *team)
{
    const char *id = actor->person.id;
    bool is_new = !entrant;
    if (is_new)
        entrant = entrant_add(
            &tournament->state,
            (struct entrant){.person = id, .team = team, .rating = tournament_rating_of(tournament, id)});
    entrant->name = actor->person.name;
    entrant->army = army;
    entrant->presence = PRESENT;
    entrant_store(tournament->host->db, tournament->row.number, entrant);
    if (tournament->row.stage != STAGE_OPEN)
        (is_new ? tournament_write_entrant : tournament_write_presence)(&tournament->lines, entrant);
}

/* A start by the clock could only be called off, and nobody could be refused at a match's or when a timed
 * format pairs, so the field is kept to what the network can carry. */
static bool outgrows_network(const struct loaded_tournament *tournament)
{
    const struct tournament_row *row = &tournament->row;
    int games = (entrants_present(&tournament->state) + 1) / 2;
    if (timed_is_running(tournament)) {
        int more = games - fixtures_pending(&tournament->state);
        return more > 0 &&
               live_room_for(tournament->host, row->control, &row->venue, true, more) != LIVE_ROOM_ENOUGH;
    }
    bool starts_by_itself = match_guest(tournament) ? games > 0 : row->starts && games > 1;
    return starts_by_itself && row->stage == STAGE_OPEN && !tournament->state.format->plays_by_appointment &&
           live_room_for(tournament->host, row->control, &row->venue, true, games) != LIVE_ROOM_ENOUGH;
}

static struct host_result check_conduct(const struct loaded_tournament *tournament, const struct actor *actor,
                                        bool is_new)
{
    const char *community = tournament->row.venue.community;
    struct host_result result = ban_check(tournament->host, community, actor->person.id);
    return host_refused(result) || !is_new ? result : cooldown_check(tournament->host, actor, community);
}

struct host_result host_join_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                        struct army_choice choice)
{
    struct entrant *entrant = entrant_of_person(&tournament->state, actor->person.id);
    const char *army = choice.is_named ? choice.text : entrant ? entrant->army : NULL;
    struct tournament_refusal refusal = {may_act_in_tournament(tournament, actor), tournament,
                                         .person = actor->person};
    struct host_result conduct = refusal.reason ? NOT_REFUSED : check_conduct(tournament, actor, !entrant);
    if (host_refused(conduct)) return conduct;
    if (!refusal.reason && choice.is_named && !tournament->variant->uses_armies)
        refusal.reason = ENTRY_TAKES_NO_ARMY;
    if (!refusal.reason) refusal.reason = check_entry(tournament, actor->person.id, entrant, army);
    if (!refusal.reason) refusal.reason = check_army(tournament, army, &refusal.army);
    if (!refusal.reason && entries_are_closed(tournament)) refusal.reason = ENTRIES_ARE_CLOSED;
    if (!refusal.reason && !entrant && outgrows_network(tournament)) refusal.reason = ENTRY_NETWORK_TOO_SLOW;
    const char *team = NULL;
    if (!refusal.reason && !entrant)
        refusal.reason = tournament_take_team_of(tournament, actor->person.id, &team);
    if (refusal.reason) return tournament_refuse(tournament->host, refusal);

    struct tournament_event event = {ENTRANT_JOINED, .person = actor->person, .army = refusal.army};
    if (entrant) event.type = entrant->presence == PRESENT ? ENTRANT_CHANGED_ARMY : ENTRANT_RETURNED;
    struct host_events events = {0};
    enter(tournament, actor, entrant, army, team);
    tournament_add_event(tournament, &events, event);
    match_follow_entry(tournament, actor, &events);
    return tournament_finish(tournament, &events);
}

void tournament_strike_out(struct loaded_tournament *tournament, struct entrant *entrant, enum presence why)
{
    struct tournament_state *state = &tournament->state;
    entrant->presence = why;
    entrant_drop(tournament->host->db, tournament->row.number, entrant);
    for (int i = entrant->number; i < state->entrant_count; i++) {
        state->entrants[i - 1] = state->entrants[i];
        state->entrants[i - 1].number = i;
    }
    state->entrant_count--;
}

static void take_out(struct loaded_tournament *tournament, struct host_events *events,
                     struct entrant *entrant, enum presence why, struct tournament_event event)
{
    int number = entrant->number;
    tournament_set_up_games_of(tournament, events, number);
    (tournament->row.stage == STAGE_OPEN ? tournament_strike_out : tournament_withdraw)(tournament, entrant,
                                                                                        why);
    const struct tournament_event *cause = tournament_add_event(tournament, events, event);
    tournament_forfeit_games(tournament, events, number, cause);
    timed_follow_change(tournament);
    if (entries_are_closed(tournament)) tournament_close_entries_again(tournament, events);
    loaded_tournament_save(tournament);
}

static struct host_result withdraw(struct loaded_tournament *tournament, struct entrant *entrant,
                                   enum presence why, struct tournament_event event)
{
    if (entries_are_closed(tournament))
        return tournament_refuse(tournament->host,
                                 (struct tournament_refusal){ENTRIES_ARE_CLOSED, .tournament = tournament});
    struct host_events events = {0};
    take_out(tournament, &events, entrant, why, event);
    return host_finish(tournament->host, &events);
}

struct host_result host_leave_tournament(struct loaded_tournament *tournament, const struct actor *actor)
{
    struct entrant *entrant = entrant_of_person(&tournament->state, actor->person.id);
    struct tournament_refusal refusal = {may_act_in_tournament(tournament, actor), .tournament = tournament};
    if (!refusal.reason && (!entrant || entrant->presence != PRESENT)) refusal.reason = ENTRY_ACTOR_NOT_IN;
    if (refusal.reason) return tournament_refuse(tournament->host, refusal);
    return withdraw(
        tournament, entrant, LEFT,
        (struct tournament_event){ENTRANT_LEFT, .person = actor->person,
                                  .going_on = tournament_games_begun(tournament, entrant->number)});
}

static enum tournament_reason may_judge_entry(const struct loaded_tournament *tournament,
                                              const struct actor *actor)
{
    enum tournament_reason reason = may_act_in_tournament(tournament, actor);
    return reason ? reason : may_judge(tournament, actor);
}

/* It is done even if the record has no room to say by whom. */
static enum tournament_reason record_author(struct loaded_tournament *tournament, struct act act)
{
    return tournament_act(tournament, act) == ACT_REASON_TOO_LONG ? ACT_REASON_TOO_LONG : TOURNAMENT_ALLOWS;
}

struct host_result host_remove_entrant(struct loaded_tournament *tournament, const struct actor *actor,
                                       const struct person *person, const char *reason)
{
    struct entrant *entrant = entrant_of_person(&tournament->state, person->id);
    struct tournament_refusal refusal = {may_judge_entry(tournament, actor), tournament, .person = *person};
    if (!refusal.reason && (!entrant || entrant->presence == REMOVED)) refusal.reason = ENTRY_PERSON_NOT_IN;
    struct act act = {ACT_REMOVE, {person->id}, .by = actor->person.id, .reason = reason};
    if (!refusal.reason) refusal.reason = record_author(tournament, act);
    if (refusal.reason) return tournament_refuse(tournament->host, refusal);
    return withdraw(tournament, entrant, REMOVED,
                    (struct tournament_event){ENTRANT_REMOVED, .person = entrant_person(entrant),
                                              .by = actor->person, .act = act});
}

struct host_result host_readmit_entrant(struct loaded_tournament *tournament, const struct actor *actor,
                                        const struct person *person, const char *reason)
{
    struct db *db = tournament->host->db;
    struct tournament_refusal refusal = {may_judge_entry(tournament, actor), tournament, .person = *person};
    if (!refusal.reason && !entrant_is_barred(db, tournament->row.number, person->id))
        refusal.reason = ENTRY_PERSON_NOT_BARRED;
    if (!refusal.reason) refusal.reason = check_comeback(tournament, person->id);
    struct act act = {ACT_READMIT, {person->id}, .by = actor->person.id, .reason = reason};
    if (!refusal.reason) refusal.reason = record_author(tournament, act);
    if (refusal.reason) return tournament_refuse(tournament->host, refusal);

    struct entrant *entrant = entrant_of_person(&tournament->state, person->id);
    if (entrant)
        tournament_withdraw(tournament, entrant, LEFT);
    else
        entrant_unbar(db, tournament->row.number, person->id);
    struct host_events events = {0};
    tournament_add_event(
        tournament, &events,
        (struct tournament_event){ENTRANT_READMITTED, .person = *person, .by = actor->person, .act = act});
    return tournament_finish(tournament, &events);
}

/* NULL if it is over. */
static struct loaded_tournament *tournament_to_leave(struct host *host,
                                                     const struct listed_tournament *listed)
{
    return stage_is_over(listed->stage) ? NULL : loaded_tournament_read(host, listed->number);
}

void tournaments_follow_ban(struct host *host, struct host_events *events, const struct person_event *ban)
{
    struct listed_tournaments entered = tournaments_listed(host->db, NULL, ban->person.id);
    for (size_t i = 0; i < entered.count; i++) {
        struct loaded_tournament *tournament = tournament_to_leave(host, &entered.items[i]);
        if (!tournament || !same_text(tournament->row.venue.community, ban->community)) continue;
        struct entrant *entrant = entrant_of_person(&tournament->state, ban->person.id);
        bool is_moderators_rival =
            tournament->row.stage != STAGE_OPEN && takes_side(tournament, ban->by->person.id);
        if (!entrant || entrant->presence == REMOVED || is_moderators_rival) continue;
        struct act act = {ACT_REMOVE, {ban->person.id}, .by = ban->by->person.id};
        record_author(tournament, act);
        take_out(tournament, events, entrant, REMOVED,
                 (struct tournament_event){ENTRANT_REMOVED, .person = entrant_person(entrant),
                                           .by = ban->by->person, .act = act});
    }
}

void tournaments_follow_erasure(struct host *host, struct host_events *events,
                                const struct person_event *erasure)
{
    struct listed_tournaments entered = tournaments_listed(host->db, NULL, erasure->person.id);
    for (size_t i = 0; i < entered.count; i++) {
        struct loaded_tournament *tournament =
            entered.items[i].has_person ? tournament_to_leave(host, &entered.items[i]) : NULL;
        struct entrant *entrant =
            tournament ? entrant_of_person(&tournament->state, erasure->person.id) : NULL;
        if (!entrant || entrant_is_eliminated(&tournament->state, entrant->number)) continue;
        take_out(tournament, events, entrant, LEFT,
                 (struct tournament_event){ENTRANT_LEFT, .person = erasure->person,
                                           .going_on = tournament_games_begun(tournament, entrant->number)});
    }
}
