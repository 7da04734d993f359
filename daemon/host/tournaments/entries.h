/* Joining and leaving a tournament. */
#pragma once

#include "daemon/host/tournaments/refusals.h"

/* Someone who names no army keeps the one that they entered with, or else gets the standard one. */
struct army_choice {
    bool is_named;
    const char *text; /* NULL for the standard army */
};

/* Enters the actor, brings them back after a withdrawal, or changes their army before the start. */
struct host_result host_join_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                        struct army_choice choice);
/* Their games that have not begun are forfeited. */
struct host_result host_leave_tournament(struct loaded_tournament *tournament, const struct actor *actor);

/* For managers. Removal forfeits all the person's open games, and bars them until they are readmitted. */
struct host_result host_remove_entrant(struct loaded_tournament *tournament, const struct actor *actor,
                                       const struct person *person);
struct host_result host_readmit_entrant(struct loaded_tournament *tournament, const struct actor *actor,
                                        const struct person *person);
