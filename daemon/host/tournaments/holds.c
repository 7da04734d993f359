#include "daemon/host/tournaments/holds.h"

#include "common/strings.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/official_clocks.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/games.h"

/* It ends just before its games would go on by themselves. */
#define LONGEST_TOURNAMENT_HOLD (LONGEST_OFFICIAL_PAUSE - MINUTE)

enum { GAMES_AT_ONCE = 8 };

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

/* A large round is done a few games at a time. The timer for the rest is on the wall clock, which tells it
 * from the one that ends a hold. A game that waits for a moderator is left to them. */
void tournament_follow_hold(const struct loaded_tournament *tournament, struct host_events *events)
{
    struct host *host = tournament->host;
    int64_t number = tournament->row.number;
    bool is_over = stage_is_over(tournament->row.stage),
         pauses = !is_over && tournament_is_paused(&tournament->state);
    struct fixtures due =
        fixtures_with_games_waiting(host->db, number, pauses ? WAIT_RUNNING : WAIT_PAUSED, GAMES_AT_ONCE);
    for (int i = 0; i < due.count; i++) {
        struct loaded_game *loaded = loaded_game_read(host, due.items[i].game);
        if (loaded) (pauses ? game_pause : game_resume)(host, events, loaded, (struct official_act){0});
    }
    if (due.count == GAMES_AT_ONCE)
        timer_set(host->db, &(struct timer){HOLD_TIMER, number, WALL_CLOCK, host->date});
    else if (pauses)
        set_timer(tournament, HOLD_TIMER, LONGEST_TOURNAMENT_HOLD);
    else if (!is_over && round_is_held(&tournament->state))
        set_timer(tournament, HOLD_TIMER, review_time(tournament));
    else
        timer_cancel(host->db, HOLD_TIMER, number);
}

/* Records an act that begins or ends a hold, and makes the games follow it. */
static enum tournament_reason change_hold(struct loaded_tournament *tournament, struct host_events *events,
                                          struct tournament_event *event)
{
    enum tournament_reason why = arbiter_act(tournament, event);
    if (why) return why;
    tournament_add_event(tournament, events, *event);
    tournament_follow_hold(tournament, events);
    return TOURNAMENT_ALLOWS;
}

struct host_result host_pause_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                         const char *reason)
{
    struct tournament_event event = {.by = actor->person, .act = {ACT_PAUSE, .reason = reason}};
    enum tournament_reason why = may_judge_play(tournament, actor);
    if (!why && tournament->state.format->is_timed) why = ARBITER_NEEDS_ROUNDS;
    if (!why && tournament_is_paused(&tournament->state)) why = HOLD_IS_PAUSED;
    struct host_events events = {0};
    if (!why) why = change_hold(tournament, &events, &event);
    if (why) return arbiter_refuse(tournament, why, &event);
    return tournament_finish(tournament, &events);
}

static struct host_result resume(struct loaded_tournament *tournament, enum tournament_reason why,
                                 struct tournament_event event)
{
    struct host_events events = {0};
    if (!why) why = change_hold(tournament, &events, &event);
    if (why) return arbiter_refuse(tournament, why, &event);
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
    struct host_events events = {0};
    if (!why) why = change_hold(tournament, &events, &event);
    if (why) return arbiter_refuse(tournament, why, &event);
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
    if (tournament && same_text(timer->clock, WALL_CLOCK)) {
        struct host_events events = {0};
        tournament_follow_hold(tournament, &events);
        return host_finish(host, &events);
    }
    if (!tournament || stage_is_over(tournament->row.stage) || !tournament_holds_games(tournament))
        return NOT_REFUSED;
    return tournament_is_paused(&tournament->state)
               ? resume(tournament, TOURNAMENT_ALLOWS, (struct tournament_event){.act.kind = ACT_RESUME})
               : release(tournament, TOURNAMENT_ALLOWS, (struct tournament_event){.act.kind = ACT_RELEASE});
}
