/* The options and acts of an arbiter's powers, points and tie-breaks. The verifier cannot know who moderates
 * a channel, but it does check that no player judged their own tournament. */
#include "common/strings.h"
#include "daemon/tournament/arbitration.h"
#include "daemon/tournament/record/kinds.h"
#include "daemon/tournament/record/record.h"
#include "daemon/tournament/teams.h"

static const char *fault_of_judge(const struct tournament_state *state, const struct act *act)
{
    if (!state_has_started(state)) return NULL;
    if (entrant_of_person(state, act->by)) return "its author plays in this tournament";
    return state->format->most_teams && acts_by(state, ACT_ENTER_TEAM, act->by, 0) > 0
               ? "its author entered a team in this tournament"
               : NULL;
}

static struct fixture *fixture_of(const struct tournament_state *state, const struct act *act)
{
    int64_t number = act->numbers[0];
    struct fixture *fixture =
        number >= 1 && number <= state->fixture_count ? &state->fixtures[number - 1] : NULL;
    return fixture && fixture->black != NOBODY ? fixture : NULL;
}

static const char *fault_of_appointment(const struct tournament_state *state, const struct act *act)
{
    if (is_appointed(state, act->words[0])) return "this person is an arbiter already";
    return arbiters_of(state).count == MOST_ARBITERS ? "there are too many arbiters" : NULL;
}

static const char *fault_of_dismissal(const struct tournament_state *state, const struct act *act)
{
    return is_appointed(state, act->words[0]) ? fault_of_judge(state, act) : "this person is no arbiter";
}

static const char *fault_of_dispute(const struct tournament_state *state, const struct act *act)
{
    const struct fixture *fixture = fixture_of(state, act);
    const struct entrant *author = entrant_of_person(state, act->by);
    return fixture && author && fixture_has(fixture, author->number) ? NULL
                                                                     : "that is no game of its author's";
}

static const char *fault_of_game_act(const struct tournament_state *state, const struct act *act)
{
    return fixture_of(state, act) ? fault_of_judge(state, act) : "there is no such game";
}

static const char *fault_of_clock_act(const struct tournament_state *state, const struct act *act)
{
    const struct fixture *fixture = fixture_of(state, act);
    return fixture && fixture->result == FIXTURE_PENDING ? fault_of_judge(state, act)
                                                         : "that game is not open";
}

static const char *fault_of_ruling(const struct tournament_state *state, const struct act *act)
{
    for (enum fixture_result result = FIXTURE_WHITE_WON; result <= FIXTURE_VOID; result++)
        if (same_text(act->words[0], recorded_results[result])) return fault_of_game_act(state, act);
    return "the result is unknown";
}

static const char *fault_of_reopening(const struct tournament_state *state, const struct act *act)
{
    const struct fixture *fixture = fixture_of(state, act);
    return fixture && can_be_reopened(state, fixture) ? fault_of_judge(state, act)
                                                      : "that is no forfeit which can still be played";
}

static void reopen(struct tournament_state *state, const struct act *act)
{
    struct fixture *fixture = &state->fixtures[act->numbers[0] - 1];
    fixture->result = FIXTURE_PENDING;
    fixture->game = act->numbers[1];
}

static const char *fault_of_pause(const struct tournament_state *state, const struct act *act)
{
    if (state->format->is_timed) return "this system cannot be paused";
    return tournament_is_paused(state) == same_text(act->kind, ACT_PAUSE) ? "it changes nothing"
                                                                          : fault_of_judge(state, act);
}

static const char *fault_of_hold(const struct tournament_state *state, const struct act *act)
{
    (void)act;
    return option_number(state->options, OPTION_REVIEW, 0) > 0 ? NULL : "its pairings are not reviewed";
}

static const char *fault_of_release(const struct tournament_state *state, const struct act *act)
{
    return round_is_held(state) ? fault_of_judge(state, act) : "no round is held";
}

static const char *fault_of_swap(const struct tournament_state *state, const struct act *act)
{
    if (judge_swap(state, act->words[0], act->words[1]) != SWAP_IS_GOOD)
        return "those two cannot change places";
    return fault_of_release(state, act);
}

static int *place_of(const struct tournament_state *state, const char *person)
{
    const struct entrant *entrant = entrant_of_person(state, person);
    struct fixture *fixture = unplayed_fixture_of(state, entrant);
    return fixture->white == entrant->number ? &fixture->white : &fixture->black;
}

static void swap(struct tournament_state *state, const struct act *act)
{
    int *one = place_of(state, act->words[0]), *other = place_of(state, act->words[1]), number = *one;
    *one = *other;
    *other = number;
}

static const char *fault_of_parting(const struct tournament_state *state, const struct act *act)
{
    if (!format_pairs_freely(state->format)) return "this system fixes who meets";
    bool is_so = are_kept_apart(state, act->words[0], act->words[1]) == same_text(act->kind, ACT_APART);
    return is_so || same_text(act->words[0], act->words[1]) ? "it changes nothing"
                                                            : fault_of_judge(state, act);
}

static const char *fault_of_bye(const struct tournament_state *state, const struct act *act)
{
    int64_t round = act->numbers[0];
    bool asks = same_text(act->kind, ACT_ASK_BYE);
    if (!format_pairs_freely(state->format)) return "this system has no byes on request";
    if (round <= state->rounds_paired || round >= MOST_ROUNDS) return "no bye can be had in that round";
    if (has_asked_for_bye(state, act->by, (int)round) == asks) return "it changes nothing";
    return asks && byes_asked_by(state, act->by) >= option_number(state->options, OPTION_BYES, USUAL_BYES)
               ? "its author has no bye left"
               : NULL;
}

static bool pairs_freely(const struct tournament_format *format, const char *value)
{
    (void)value;
    return format_pairs_freely(format);
}

static bool ranks_by_points(const struct tournament_format *format)
{
    return !format->elimination && !format->is_timed && !format->most_teams;
}

static bool allows_points(const struct tournament_format *format, const char *value)
{
    return ranks_by_points(format) && point_system_read(value, &(struct point_system){0});
}

static bool allows_tie_breaks(const struct tournament_format *format, const char *value)
{
    return ranks_by_points(format) && tie_breaks_read(value, &(struct tie_breaks){0}, &(struct problem){0});
}

enum { UNTIL_END = BEFORE_START | IN_PLAY, FROM_START = IN_PLAY | AFTER_END, ALWAYS = UNTIL_END | AFTER_END };

const struct record_kinds arbiter_kinds = {
    .options =
        (const struct tournament_option_kind[]){
            {OPTION_READY, SHORTEST_READY_TIME, LONGEST_READY_TIME, .can_change = true},
            {OPTION_REVIEW, 0, LONGEST_REVIEW, pairs_freely, .can_change = true},
            {OPTION_BYES, 0, MOST_ROUNDS, pairs_freely, .can_change = true, .is_fixed_at_start = true},
            {OPTION_LEAST_RATING, 0, HIGHEST_RATING, .can_change = true, .is_fixed_at_start = true},
            {OPTION_MOST_RATING, 0, HIGHEST_RATING, .can_change = true, .is_fixed_at_start = true},
            {OPTION_LEAST_GAMES, 0, MOST_GAMES_REQUIRED, .can_change = true, .is_fixed_at_start = true},
            {OPTION_POINTS, .allows = allows_points, .can_change = true, .is_fixed_at_start = true},
            {OPTION_TIE_BREAKS, .allows = allows_tie_breaks, .can_change = true, .is_fixed_at_start = true},
            {0},
        },
    .acts =
        (const struct act_kind[]){
            {ACT_APPOINT, "p", ALWAYS, .has_author = true, .fault = fault_of_appointment},
            {ACT_DISMISS, "p", ALWAYS, .has_author = true, .fault = fault_of_dismissal},
            {ACT_REMOVE, "p", UNTIL_END, .has_author = true, .fault = fault_of_judge},
            {ACT_READMIT, "p", UNTIL_END, .has_author = true, .fault = fault_of_judge},
            {ACT_DISPUTE, "n", FROM_START, .has_author = true, .fault = fault_of_dispute},
            {ACT_UPHOLD, "n", FROM_START, .has_author = true, .fault = fault_of_game_act},
            {ACT_RULE, "nw", FROM_START, .has_author = true, .fault = fault_of_ruling},
            {ACT_ELSEWHERE, "nw", FROM_START, .has_author = true, .fault = fault_of_ruling},
            {ACT_RERATE, "n", FROM_START, .has_author = true, .fault = fault_of_game_act},
            {ACT_REOPEN, "nn", IN_PLAY, .has_author = true, .fault = fault_of_reopening, .apply = reopen},
            {ACT_ADD_TIME, "nwn", IN_PLAY, .has_author = true, .fault = fault_of_clock_act},
            {ACT_PAUSE_GAME, "n", IN_PLAY, .has_author = true, .fault = fault_of_clock_act},
            {ACT_RESUME_GAME, "n", IN_PLAY, .has_author = true, .fault = fault_of_clock_act},
            {ACT_PAUSE, "", IN_PLAY, .has_author = true, .fault = fault_of_pause},
            {ACT_RESUME, "", IN_PLAY, .fault = fault_of_pause},
            {ACT_HOLD, "", IN_PLAY, .fault = fault_of_hold},
            {ACT_RELEASE, "", IN_PLAY, .fault = fault_of_release},
            {ACT_SWAP, "pp", IN_PLAY, .has_author = true, .fault = fault_of_swap, .apply = swap},
            {ACT_APART, "pp", UNTIL_END, .has_author = true, .fault = fault_of_parting},
            {ACT_MAY_MEET, "pp", UNTIL_END, .has_author = true, .fault = fault_of_parting},
            {ACT_ASK_BYE, "n", UNTIL_END, .has_author = true, .fault = fault_of_bye},
            {ACT_CANCEL_BYE, "n", UNTIL_END, .has_author = true, .fault = fault_of_bye},
            {ACT_CHANGE, "ww", BEFORE_START, .has_author = true},
            {0},
        },
};
