/* What can befall a person, and that other parts of the host must act on. */
#pragma once

#include "daemon/host/result.h"

enum person_event_type {
    PERSON_BANNED,      /* the ban is stored. It comes again if they are banned again */
    PERSON_FORGOTTEN,   /* only their name has been erased so far */
    PERSON_STAYED_AWAY, /* or aborted a game. The strike is stored */
};

struct person_event {
    enum person_event_type type;
    struct person person;   /* with no name, if they are being forgotten */
    const char *community;  /* NULL for every one */
    const struct actor *by; /* PERSON_BANNED: the moderator, who must gain nothing by it */
};

/* Runs the rows of dispatch/person_follow_ups.c. The caller ends with host_finish(). */
void person_follow_up(struct host *host, struct host_events *events, const struct person_event *event);
