/* What a person's ban or erasure takes with it here. */
#pragma once

#include "daemon/host/people/person_events.h"

/* The follow-up to PERSON_BANNED and PERSON_FORGOTTEN. */
void community_follow_departure(struct host *host, struct host_events *events,
                                const struct person_event *event);
