#include "daemon/chat/output/results.h"

#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/tournament_announcements.h"
#include "daemon/chat/output/tournament_refusals.h"

void announce_events(struct host *host, struct host_events events, const struct origin *origin)
{
    for (size_t i = 0; i < events.count; i++) {
        const struct game_event *event = events.items[i].game;
        if (!event)
            announce_tournament_event(host, events.items[i].tournament, origin);
        else if (event->cause)
            announce_game_event(
                host, event, why_tournament_ended_game(host, event->cause, event->loaded->game.number), NULL);
        else
            announce_game_event(host, event, NULL, origin);
    }
}

void announce_result(struct host *host, struct host_result result, const struct origin *origin)
{
    announce_events(host, result.events, origin);
    if (result.refusal.tournament) announce_tournament_refusal(host, result.refusal.tournament, origin);
}
