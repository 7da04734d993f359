/* What the parts of the host do about a ban, an erasure or a no-show. */
#include "daemon/host/community/departures.h"
#include "daemon/host/games/crowds.h"
#include "daemon/host/moderation/banning.h"
#include "daemon/host/people/person_events.h"
#include "daemon/host/teams/members.h"
#include "daemon/host/tournaments/entries.h"

static const struct person_follow_up {
    enum person_event_type after;
    /* It may add events, and saves what it changes. Rows run in this order. */
    void (*run)(struct host *host, struct host_events *events, const struct person_event *event);
} person_follow_ups[] = {
    {PERSON_BANNED, tournaments_follow_ban},
    {PERSON_BANNED, games_follow_ban},
    {PERSON_BANNED, crowds_follow_ban},
    {PERSON_BANNED, teams_follow_ban},
    {PERSON_FORGOTTEN, tournaments_follow_erasure},
    {PERSON_BANNED, community_follow_departure},
    {PERSON_FORGOTTEN, community_follow_departure},
    {.run = NULL},
};

void person_follow_up(struct host *host, struct host_events *events, const struct person_event *event)
{
    for (const struct person_follow_up *it = person_follow_ups; it->run; it++)
        if (it->after == event->type) it->run(host, events, event);
}
