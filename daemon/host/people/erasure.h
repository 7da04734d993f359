/* Erasing a person. It cannot be undone, so it counts only from someone who has just been told what it does.
 * Otherwise anyone who tapped another person's button would lose their own things. */
#pragma once

#include "daemon/host/people/refusals.h"
#include "storage/tables/schedule.h"

/* Someone with very many games is taken out of them a part at a time. The job has no work, and only holds
 * the place between two parts. */
#define ERASURE_JOB "erasure"

/* What the host holds on a person. Open games go on after an erasure, without their name. */
struct holdings {
    size_t armies, ratings, open_games;
};

/* Notes that the actor is being warned, and gives what to warn them of. */
struct holdings host_warn_of_erasure(struct host *host, const struct actor *actor);
/* Removes the actor's settings, armies and ratings, and their name from every game and tournament. Signed
 * records keep their id. They leave their tournaments, and the events tell of that. */
struct host_result host_erase(struct host *host, const struct actor *actor);
/* The same with no warning: for the operator, who may act on a request made outside chat. */
struct host_result host_erase_person(struct host *host, const char *person);
struct host_result host_continue_erasure(struct host *host, const struct job *job, struct bytes result);
