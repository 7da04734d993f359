/* The growing time without new games that repeated aborts and no-shows earn. Each community counts its own.
 * Players read of it as a wait, but in the code that word belongs to games/clocks.h. */
#pragma once

#include "common/moment.h"
#include "daemon/host/people/refusals.h"

/* All strikes lapse this long after the last. */
#define STRIKES_LAST (30 * DAY)

/* How long until the person may begin or join anything with other people there; 0 if they may now. */
int64_t cooldown_left(struct host *host, const char *community, const char *person);
/* Not where the operator has turned them off. */
bool cooldowns_apply_to(const struct host *host, const struct actor *actor);
/* Changes nothing. */
struct host_result cooldown_check(struct host *host, const struct actor *actor, const char *community);

/* Counts a strike, and runs the follow-ups of PERSON_STAYED_AWAY. The ends of games are counted already. */
void no_show_note(struct host *host, struct host_events *events, const char *community, struct person person);
/* Takes one strike off, for a game that was played out. */
void no_show_forgive(struct host *host, const char *community, const char *person);
