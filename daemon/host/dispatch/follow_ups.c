/* What one part of the host does about another's events. */
#include "daemon/host/games/events.h"
#include "daemon/host/tournaments/disputes.h"
#include "daemon/host/tournaments/lifecycle.h"

static const struct follow_up {
    enum game_event_type after;
    /* It may add events, and saves what it changes. */
    void (*run)(struct host *host, struct host_events *events, const struct game_event *event);
} follow_ups[] = {
    {GAME_ENDED, tournament_record_adjudication},
    {GAME_ENDED, tournament_follow_game_end},
    {.run = NULL},
};

struct host_result host_finish(struct host *host, struct host_events *events)
{
    for (size_t i = 0; i < events->count && db_trouble(host->db) == DB_FINE; i++) {
        const struct game_event *event = events->items[i].game;
        for (const struct follow_up *it = follow_ups; event && it->run; it++)
            if (it->after == event->type) it->run(host, events, event);
    }
    return db_trouble(host->db) == DB_FINE ? (struct host_result){.events = *events}
                                           : (struct host_result){0};
}
