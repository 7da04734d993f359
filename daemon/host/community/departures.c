#include "daemon/host/community/departures.h"

#include "storage/tables/audience.h"
#include "storage/tables/ladders.h"

void community_follow_departure(struct host *host, struct host_events *events,
                                const struct person_event *event)
{
    (void)events;
    audience_forget(host->db, event->person.id, event->community);
    if (event->type == PERSON_FORGOTTEN) rungs_forget(host->db, event->person.id);
}
