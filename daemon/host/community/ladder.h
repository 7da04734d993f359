/* Use cases for the ladder of the actor's channel. A challenge for a rung is an ordinary challenge that has
 * MARK_LADDER, so its dice, armies and clocks are those of any other. */
#pragma once

#include "daemon/host/community/events.h"
#include "daemon/host/community/loaded_ladder.h"
#include "daemon/host/people/armies.h"
#include "storage/tables/schedule.h"

#define LADDER_TIMER "ladder" /* weekly, while anyone is on it */

/* The first to join opens the ladder. */
struct host_result host_ladder_join(struct host *host, const struct actor *actor);
/* Whoever is challenging the actor takes their place first. */
struct host_result host_ladder_leave(struct host *host, const struct actor *actor);
struct host_result host_ladder_challenge(struct host *host, const struct actor *actor,
                                         const struct person *defender, struct army_choice army);
/* For a moderator. Challenges that have been made keep their terms. */
struct host_result host_ladder_set_terms(struct host *host, const struct actor *actor,
                                         const struct variant *variant, struct time_control control,
                                         bool is_rated);
struct host_result host_ladder_week_over(struct host *host, const struct timer *timer);

struct ladder_wins {
    struct won_challenge *items;
    size_t count;
    size_t kept; /* others, by which the moderator would climb */
    const char *community, *cheat;
};

/* The challenges that the cheat has won since that date, on the ladders of the moderator's community that
 * they are still on. Changes nothing. */
struct ladder_wins ladder_wins_to_void(struct host *host, const struct actor *moderator, const char *cheat,
                                       int64_t since);
/* For each win the cheat goes back below the defender, by no more rungs than a challenge can reach. */
void ladder_void_wins(struct host *host, struct host_events *events, struct ladder_wins wins);

/* Follow-ups: to CHALLENGE_MADE; to CHALLENGE_CLOSED and GAME_ENDED; to VACATION_CHANGED. */
void ladder_follow_challenge(struct host *host, struct host_events *events, const struct game_event *event);
void ladder_follow_game_end(struct host *host, struct host_events *events, const struct game_event *event);
void ladder_follow_vacation(struct host *host, struct host_events *events, const struct game_event *event);
