/* Matches: the clock of their play-offs, and one person's challenge to another. */
#pragma once

#include "daemon/host/tournaments/create.h"
#include "daemon/host/tournaments/events.h"
#include "daemon/tournament/match.h"

enum { MOST_MATCHES_EACH = 3, MOST_MATCHES_AT_ONCE = 10 }; /* in a channel */

bool clock_suits_play_off(struct time_control play_off, struct time_control main);
/* The one chosen. By default a match of several games halves its time, and a single game keeps it. */
struct time_control play_off_clock(const struct loaded_tournament *tournament);
/* The tournament's, unless it is a play-off game. */
struct time_control clock_of_fixture(const struct loaded_tournament *tournament,
                                     const struct fixture *fixture);

/* How long a challenge stands. A live one lapses soon, since its challenger must be there when it is taken
 * up. */
static inline int64_t match_challenge_time(struct time_control control)
{
    return control.is_per_turn ? DAY : 15 * MINUTE;
}

/* Creates a tournament of two that only `guest` can join, and enters the actor. Anyone may. The host names
 * it. */
struct host_result host_challenge_to_match(struct host *host, const struct actor *actor,
                                           const struct person *guest, struct tournament_terms terms);
/* Who was challenged, or NULL if it is no such match. */
const char *match_guest(const struct loaded_tournament *tournament);
bool match_admits(const struct loaded_tournament *tournament, const char *person);
/* A challenge starts as soon as it is taken up, unless it has a start time. */
void match_follow_entry(struct loaded_tournament *tournament, const struct actor *actor,
                        struct host_events *events);

/* A name for a challenge that none in the list has: the word, which its terms give as their name, and a
 * number. It holds no person's name, since a record is never changed. */
const char *free_match_name(struct host *host, struct listed_tournaments list, const char *word);
