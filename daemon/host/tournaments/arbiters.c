#include "daemon/host/tournaments/arbiters.h"

#include "common/strings.h"
#include "daemon/host/people/bans.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/matches.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/host/tournaments/team_entries.h"
#include "storage/tables/people.h"

/* A record holds no names. This is kept with the person's preferences, where `forget` finds it. */
#define ARBITER_NAME "arbiter-name"

/* Anyone can challenge to a match, so that gives no powers: not even to name a friend as its arbiter. */
static bool is_manager(const struct loaded_tournament *tournament, const struct actor *actor)
{
    return moderates_tournament(tournament, actor) ||
           (same_text(actor->person.id, tournament->row.organiser.id) && !match_guest(tournament) &&
            !is_team_challenge(&tournament->state));
}

enum tournament_reason may_arbitrate(const struct loaded_tournament *tournament, const struct actor *actor)
{
    enum tournament_reason reason = may_see_tournament(tournament, actor);
    if (reason) return reason;
    if (is_banned(tournament->host, tournament->row.venue.community, actor->person.id)) return ARBITER_NEEDED;
    return is_manager(tournament, actor) || is_appointed(&tournament->state, actor->person.id)
               ? TOURNAMENT_ALLOWS
               : ARBITER_NEEDED;
}

enum tournament_reason may_judge(const struct loaded_tournament *tournament, const struct actor *actor)
{
    enum tournament_reason reason = may_arbitrate(tournament, actor);
    if (reason || tournament->row.stage == STAGE_OPEN) return reason;
    if (entrant_of_person(&tournament->state, actor->person.id)) return ARBITER_PLAYS;
    return takes_side(tournament, actor->person.id) ? ARBITER_HAS_TEAM : TOURNAMENT_ALLOWS;
}

enum tournament_reason may_judge_play(const struct loaded_tournament *tournament, const struct actor *actor)
{
    enum tournament_reason reason = may_act_in_tournament(tournament, actor);
    if (!reason) reason = may_judge(tournament, actor);
    return !reason && tournament->row.stage == STAGE_OPEN ? ARBITER_BEFORE_START : reason;
}

bool has_judged(const struct tournament_state *state, const char *person)
{
    static const char *const kinds[] = {ACT_RULE, ACT_UPHOLD, ACT_ELSEWHERE, ACT_REOPEN,
                                        ACT_SWAP, ACT_APART,  ACT_ADD_TIME,  ACT_PAUSE_GAME};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (acts_by(state, kinds[i], person, 0) > 0) return true;
    for (const struct act *act = NULL; (act = act_before(state, ACT_REMOVE, act));)
        if (act->rounds_paired > 0 && same_text(act->by, person)) return true;
    return false;
}

struct arbiter_list arbiters_named(const struct loaded_tournament *tournament, bool can_judge)
{
    struct arbiters appointed = arbiters_of(&tournament->state);
    struct arbiter_list list = {0};
    for (int i = -1; i < appointed.count; i++) {
        struct person person = tournament->row.organiser;
        if (i >= 0) {
            const char *name = chosen_by(tournament->host, appointed.people[i], ARBITER_NAME);
            person = (struct person){appointed.people[i], name ? name : unnamed_person};
        }
        if (!can_judge || !takes_side(tournament, person.id)) list.people[list.count++] = person;
    }
    return list;
}

void arbiters_carry_over(const struct loaded_tournament *from, struct loaded_tournament *to)
{
    for (const struct act *act = NULL; (act = act_before(&from->state, ACT_APPOINT, act));) {
        const char *person = act->words[0];
        if (is_appointed(&from->state, person) && !is_appointed(&to->state, person) &&
            chosen_by(from->host, person, ARBITER_NAME))
            tournament_act(to, (struct act){ACT_APPOINT, {person}, .by = act->by});
    }
    loaded_tournament_save(to);
}

enum tournament_reason arbiter_act(struct loaded_tournament *tournament, struct tournament_event *event)
{
    event->type = ARBITER_ACTED;
    event->act.by = event->by.id;
    return tournament_act(tournament, event->act);
}

struct host_result arbiter_refuse(const struct loaded_tournament *tournament, enum tournament_reason reason,
                                  const struct tournament_event *event)
{
    return tournament_refuse(tournament->host,
                             (struct tournament_refusal){reason, tournament, .person = event->person,
                                                         .game = event->fixture.game});
}

struct host_result arbiter_finish(struct loaded_tournament *tournament, enum tournament_reason reason,
                                  struct tournament_event event)
{
    if (!reason) reason = arbiter_act(tournament, &event);
    if (reason) return arbiter_refuse(tournament, reason, &event);
    struct host_events events = {0};
    tournament_add_event(tournament, &events, event);
    return tournament_finish(tournament, &events);
}

static enum tournament_reason may_appoint(const struct loaded_tournament *tournament,
                                          const struct actor *actor)
{
    enum tournament_reason reason = may_see_tournament(tournament, actor);
    return reason || is_manager(tournament, actor) ? reason : TOURNAMENT_NEEDS_MANAGER;
}

static enum tournament_reason check_appointee(const struct loaded_tournament *tournament, const char *person)
{
    const struct tournament_state *state = &tournament->state;
    if (is_appointed(state, person) || same_text(person, tournament->row.organiser.id))
        return ARBITER_ALREADY;
    if (entrant_of_person(state, person)) return ARBITER_WOULD_PLAY;
    return arbiters_of(state).count == MOST_ARBITERS ? ARBITER_ONE_TOO_MANY : TOURNAMENT_ALLOWS;
}

struct host_result host_appoint_arbiter(struct loaded_tournament *tournament, const struct actor *actor,
                                        const struct person *person, const char *reason)
{
    enum tournament_reason why = may_appoint(tournament, actor);
    if (!why) why = check_appointee(tournament, person->id);
    struct host_result result = arbiter_finish(
        tournament, why,
        (struct tournament_event){
            .by = actor->person, .person = *person, .act = {ACT_APPOINT, {person->id}, .reason = reason}});
    if (!host_refused(result)) preference_store(tournament->host->db, person->id, ARBITER_NAME, person->name);
    return result;
}

struct host_result host_dismiss_arbiter(struct loaded_tournament *tournament, const struct actor *actor,
                                        const struct person *person, const char *reason)
{
    bool steps_down = same_text(actor->person.id, person->id);
    enum tournament_reason why = steps_down ? TOURNAMENT_ALLOWS : may_appoint(tournament, actor);
    if (!why) why = may_judge(tournament, actor);
    if (!why && !is_appointed(&tournament->state, person->id)) why = ARBITER_NOT_APPOINTED;
    return arbiter_finish(tournament, why,
                          (struct tournament_event){.by = actor->person,
                                                    .person = *person,
                                                    .act = {ACT_DISMISS, {person->id}, .reason = reason}});
}
