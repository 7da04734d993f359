/* What one part of the host does about another's events. */
#include "common/memory.h"
#include "daemon/host/community/alerts.h"
#include "daemon/host/community/followers.h"
#include "daemon/host/community/ladder.h"
#include "daemon/host/games/events.h"
#include "daemon/host/games/no_shows.h"
#include "daemon/host/tournaments/disputes.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/logged_acts.h"
#include "daemon/host/tournaments/round_deadlines.h"
#include "daemon/host/tournaments/series.h"
#include "daemon/host/tournaments/timed_start.h"

static const struct follow_up {
    enum game_event_type after;
    /* It may add events, and saves what it changes. */
    void (*run)(struct host *host, struct host_events *events, const struct game_event *event);
} follow_ups[] = {
    {GAME_ENDED, tournament_record_adjudication}, {GAME_ENDED, tournament_follow_game_end},
    {GAME_ENDED, no_shows_follow_game_end},       {TURN_PLAYED, round_deadlines_follow_turn},
    {CHALLENGE_MADE, ladder_follow_challenge},    {CHALLENGE_CLOSED, ladder_follow_game_end},
    {GAME_ENDED, ladder_follow_game_end},         {VACATION_CHANGED, ladder_follow_vacation},
    {CHALLENGE_MADE, alerts_follow_challenge},    {TURN_PLAYED, followers_follow_game},
    {GAME_ENDED, followers_follow_game},          {.run = NULL},
};

/* Each is given every event of a tournament. */
static void (*const tournament_follow_ups[])(struct host *host, struct host_events *events,
                                             const struct tournament_event *event) = {
    timed_start_follow, round_deadlines_follow, series_follow, logged_acts_follow};

struct host_result host_finish(struct host *host, struct host_events *events)
{
    for (size_t i = 0; i < events->count && db_trouble(host->db) == DB_FINE; i++) {
        const struct game_event *event = events->items[i].game;
        for (const struct follow_up *it = follow_ups; event && it->run; it++)
            if (it->after == event->type) it->run(host, events, event);
        for (size_t j = 0; events->items[i].tournament && j < COUNT_OF(tournament_follow_ups); j++)
            tournament_follow_ups[j](host, events, events->items[i].tournament);
    }
    return db_trouble(host->db) == DB_FINE ? (struct host_result){.events = *events} : NOT_REFUSED;
}
