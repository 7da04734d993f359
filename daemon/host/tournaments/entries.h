/* Joining and leaving a tournament. */
#pragma once

#include "daemon/host/people/armies.h"
#include "daemon/host/people/person_events.h"
#include "daemon/host/tournaments/refusals.h"

/* Enters the actor, brings them back after a withdrawal, or changes their army before the start. */
struct host_result host_join_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                        struct army_choice choice);
/* Their games that have not begun are forfeited. */
struct host_result host_leave_tournament(struct loaded_tournament *tournament, const struct actor *actor);

/* For managers. Removal forfeits all the person's open games, and bars them until they are readmitted. */
struct host_result host_remove_entrant(struct loaded_tournament *tournament, const struct actor *actor,
                                       const struct person *person, const char *reason);
struct host_result host_readmit_entrant(struct loaded_tournament *tournament, const struct actor *actor,
                                        const struct person *person, const char *reason);

/* Removes them from that community's tournaments, but for those under way that the moderator plays in. */
void tournaments_follow_ban(struct host *host, struct host_events *events, const struct person_event *ban);
/* They leave every tournament. */
void tournaments_follow_erasure(struct host *host, struct host_events *events,
                                const struct person_event *erasure);

/* Before the start an entrant is struck out altogether, and those who joined later move up. */
void tournament_strike_out(struct loaded_tournament *tournament, struct entrant *entrant, enum presence why);
