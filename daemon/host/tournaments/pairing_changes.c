#include "daemon/host/tournaments/pairing_changes.h"

#include "common/strings.h"
#include "daemon/host/tournaments/permissions.h"

static enum tournament_reason check_player(const struct loaded_tournament *tournament,
                                           const struct actor *actor)
{
    const struct entrant *entrant = entrant_of_person(&tournament->state, actor->person.id);
    enum tournament_reason reason = may_act_in_tournament(tournament, actor);
    if (reason) return reason;
    if (!format_pairs_freely(tournament->state.format)) return PAIRINGS_ARE_FIXED;
    return entrant && entrant->presence == PRESENT ? TOURNAMENT_ALLOWS : ENTRY_ACTOR_NOT_IN;
}

static enum tournament_reason check_bye(const struct tournament_state *state, const char *person, int round)
{
    int64_t allowed = option_number(state->options, OPTION_BYES, USUAL_BYES);
    if (allowed == 0) return BYE_NONE_GIVEN;
    if (round <= state->rounds_paired) return BYE_TOO_LATE;
    if (round >= (state->rounds ? state->rounds : MOST_ROUNDS)) return BYE_IN_LAST_ROUND;
    if (has_asked_for_bye(state, person, round)) return BYE_IS_BOOKED;
    return byes_asked_by(state, person) < allowed &&
                   acts_by(state, ACT_ASK_BYE, person, 0) < MOST_BYE_REQUESTS
               ? TOURNAMENT_ALLOWS
               : BYE_NONE_LEFT;
}

struct host_result host_ask_bye(struct loaded_tournament *tournament, const struct actor *actor, int round)
{
    if (round == 0) round = tournament->state.rounds_paired + 1;
    enum tournament_reason why = check_player(tournament, actor);
    if (!why) why = check_bye(&tournament->state, actor->person.id, round);
    return arbiter_finish(
        tournament, why,
        (struct tournament_event){.by = actor->person, .act = {ACT_ASK_BYE, .numbers = {round}}});
}

struct host_result host_cancel_bye(struct loaded_tournament *tournament, const struct actor *actor, int round)
{
    const struct tournament_state *state = &tournament->state;
    for (int next = state->rounds_paired + 1; round == 0 && next < MOST_ROUNDS; next++)
        if (has_asked_for_bye(state, actor->person.id, next)) round = next;
    enum tournament_reason why = check_player(tournament, actor);
    if (!why && (round == 0 || !has_asked_for_bye(state, actor->person.id, round))) why = BYE_IS_NOT_BOOKED;
    if (!why && round <= state->rounds_paired) why = BYE_TOO_LATE;
    return arbiter_finish(
        tournament, why,
        (struct tournament_event){.by = actor->person, .act = {ACT_CANCEL_BYE, .numbers = {round}}});
}

static struct tournament_event event_about(const char *kind, const struct actor *actor,
                                           struct two_players two)
{
    return (struct tournament_event){.by = actor->person,
                                     .person = two.one,
                                     .other = two.other,
                                     .act = {kind, {two.one.id, two.other.id}, .reason = two.reason}};
}

static enum tournament_reason check_two(const struct loaded_tournament *tournament, const struct actor *actor,
                                        struct tournament_event *event)
{
    const struct tournament_state *state = &tournament->state;
    enum tournament_reason reason = may_act_in_tournament(tournament, actor);
    if (!reason) reason = may_arbitrate(tournament, actor);
    if (reason) return reason;
    /* Even before the start, since this lasts into it. */
    if (entrant_of_person(state, actor->person.id)) return ARBITER_PLAYS;
    if (!format_pairs_freely(state->format)) return PAIRINGS_ARE_FIXED;
    if (same_text(event->person.id, event->other.id)) return PAIRINGS_NEED_TWO;
    if (!entrant_of_person(state, event->person.id)) return ENTRY_PERSON_NOT_IN;
    if (entrant_of_person(state, event->other.id)) return TOURNAMENT_ALLOWS;
    event->person = event->other;
    return ENTRY_PERSON_NOT_IN;
}

static void store_fixture_of(const struct loaded_tournament *tournament, const char *person)
{
    const struct tournament_state *state = &tournament->state;
    fixture_store(tournament->host->db, tournament->row.number,
                  unplayed_fixture_of(state, entrant_of_person(state, person)));
}

struct host_result host_swap_players(struct loaded_tournament *tournament, const struct actor *actor,
                                     struct two_players two)
{
    static const enum tournament_reason reasons[] = {[SWAP_HAS_NO_PAIRING] = PAIRINGS_LACK_PLAYER,
                                                     [SWAP_REPEATS_GAME] = PAIRINGS_WOULD_REPEAT,
                                                     [SWAP_JOINS_THOSE_APART] =
                                                         PAIRINGS_WOULD_JOIN_THOSE_APART};
    struct tournament_event event = event_about(ACT_SWAP, actor, two);
    enum tournament_reason why = check_two(tournament, actor, &event);
    if (!why && !round_is_held(&tournament->state)) why = HOLD_NO_REVIEW;
    if (!why) why = reasons[judge_swap(&tournament->state, two.one.id, two.other.id)];
    struct host_result result = arbiter_finish(tournament, why, event);
    if (host_refused(result)) return result;
    store_fixture_of(tournament, two.one.id);
    store_fixture_of(tournament, two.other.id);
    return result;
}

static struct host_result part(struct loaded_tournament *tournament, const struct actor *actor,
                               struct two_players two, bool apart)
{
    struct tournament_event event = event_about(apart ? ACT_APART : ACT_MAY_MEET, actor, two);
    enum tournament_reason why = check_two(tournament, actor, &event);
    if (!why && are_kept_apart(&tournament->state, two.one.id, two.other.id) == apart)
        why = apart ? PAIRINGS_KEEP_THEM_APART : PAIRINGS_LET_THEM_MEET;
    return arbiter_finish(tournament, why, event);
}

struct host_result host_keep_apart(struct loaded_tournament *tournament, const struct actor *actor,
                                   struct two_players two)
{
    return part(tournament, actor, two, true);
}

struct host_result host_let_meet(struct loaded_tournament *tournament, const struct actor *actor,
                                 struct two_players two)
{
    return part(tournament, actor, two, false);
}
