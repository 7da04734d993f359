#include "daemon/host/tournaments/holds.h"

#include "daemon/host/games/clocks.h"
#include "daemon/host/games/official_clocks.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/games.h"

bool tournament_holds_games(const struct loaded_tournament *tournament)
{
    return tournament_is_paused(&tournament->state) || round_is_held(&tournament->state);
}

static void set_timer(const struct loaded_tournament *tournament, const char *kind, int64_t span)
{
    struct host *host = tournament->host;
    const char *network = network_of(host, tournament->row.venue.channel);
    timer_set(host->db,
              &(struct timer){kind, tournament->row.number, network, host_clock(host, network) + span});
}

static int64_t review_time(const struct loaded_tournament *tournament)
{
    return option_number(tournament->state.options, OPTION_REVIEW, 0);
}

bool tournament_begin_review(struct loaded_tournament *tournament)
{
    bool is_held =
        round_is_held(&tournament->state) ||
        (review_time(tournament) > 0 && !tournament_act(tournament, (struct act){.kind = ACT_HOLD}));
    if (is_held) set_timer(tournament, HOLD_TIMER, review_time(tournament));
    return is_held;
}

static void pause_or_resume_games(const struct loaded_tournament *tournament, struct host_events *events,
                                  struct official_act act)
{
    const struct tournament_state *state = &tournament->state;
    bool pauses = tournament_is_paused(state);
    for (const struct fixture *it = state->fixtures; it < state->fixtures + state->fixture_count; it++) {
        struct loaded_game *loaded =
            it->result == FIXTURE_PENDING ? loaded_game_read(tournament->host, it->game) : NULL;
        if (loaded && pauses) game_pause(tournament->host, events, loaded, act);
        /* A game that waits for a moderator needs a decision of its own. */
        if (loaded && !pauses && loaded->game.wait == WAIT_PAUSED)
            game_resume(tournament->host, events, loaded, act);
    }
}

struct host_result host_pause_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                         const char *reason)
{
    struct tournament_event event = {.by = actor->person, .act = {ACT_PAUSE, .reason = reason}};
    enum tournament_reason why = may_judge_play(tournament, actor);
    if (!why && tournament->state.format->is_timed) why = ARBITER_NEEDS_ROUNDS;
    if (!why && tournament_is_paused(&tournament->state)) why = HOLD_IS_PAUSED;
    if (!why) why = arbiter_act(tournament, &event);
    if (why) return arbiter_refuse(tournament, why, &event);

    struct host_events events = {0};
    /* Just before its games would go on by themselves. */
    set_timer(tournament, HOLD_TIMER, LONGEST_OFFICIAL_PAUSE - SECOND);
    tournament_add_event(tournament, &events, event);
    pause_or_resume_games(tournament, &events, (struct official_act){actor->person, reason});
    return tournament_finish(tournament, &events);
}

static struct host_result resume(struct loaded_tournament *tournament, enum tournament_reason why,
                                 struct tournament_event event)
{
    if (!why) why = arbiter_act(tournament, &event);
    if (why) return arbiter_refuse(tournament, why, &event);

    struct host_events events = {0};
    tournament_add_event(tournament, &events, event);
    pause_or_resume_games(tournament, &events, (struct official_act){event.by, event.act.reason});
    if (round_is_held(&tournament->state))
        set_timer(tournament, HOLD_TIMER, review_time(tournament));
    else
        timer_cancel(tournament->host->db, HOLD_TIMER, tournament->row.number);
    /* A break that is still running has its timer. */
    if (!timer_exists(tournament->host->db, TOURNAMENT_TIMER, tournament->row.number))
        set_timer(tournament, TOURNAMENT_TIMER, 0);
    return tournament_finish(tournament, &events);
}

struct host_result host_resume_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                          const char *reason)
{
    enum tournament_reason why = may_judge_play(tournament, actor);
    if (!why && !tournament_is_paused(&tournament->state)) why = HOLD_IS_NOT_PAUSED;
    return resume(tournament, why,
                  (struct tournament_event){.by = actor->person, .act = {ACT_RESUME, .reason = reason}});
}

static struct host_result release(struct loaded_tournament *tournament, enum tournament_reason why,
                                  struct tournament_event event)
{
    if (!why) why = arbiter_act(tournament, &event);
    if (why) return arbiter_refuse(tournament, why, &event);

    struct host_events events = {0};
    timer_cancel(tournament->host->db, HOLD_TIMER, tournament->row.number);
    tournament_add_event(tournament, &events, event);
    if (tournament->row.stage == STAGE_PLAYING) {
        tournament_add_event(tournament, &events, (struct tournament_event){.type = TOURNAMENT_PAIRED});
        tournament_set_up_more(tournament, &events);
    }
    return tournament_finish(tournament, &events);
}

struct host_result host_release_round(struct loaded_tournament *tournament, const struct actor *actor,
                                      const char *reason)
{
    enum tournament_reason why = may_judge_play(tournament, actor);
    if (!why && !round_is_held(&tournament->state)) why = HOLD_NO_REVIEW;
    if (!why && tournament_is_paused(&tournament->state)) why = HOLD_IS_PAUSED;
    return release(tournament, why,
                   (struct tournament_event){.by = actor->person, .act = {ACT_RELEASE, .reason = reason}});
}

struct host_result host_hold_timer_due(struct host *host, const struct timer *timer)
{
    struct loaded_tournament *tournament = loaded_tournament_read(host, timer->subject);
    if (!tournament || stage_is_over(tournament->row.stage) || !tournament_holds_games(tournament))
        return NOT_REFUSED;
    return tournament_is_paused(&tournament->state)
               ? resume(tournament, TOURNAMENT_ALLOWS, (struct tournament_event){.act.kind = ACT_RESUME})
               : release(tournament, TOURNAMENT_ALLOWS, (struct tournament_event){.act.kind = ACT_RELEASE});
}
