/* A crowd is a seat that a channel's members play by vote. This seats crowds, and says who belongs to one.
 * votes.h has the voting. */
#pragma once

#include "common/moment.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/people/person_events.h"
#include "storage/tables/votes.h"

#define SHORTEST_VOTE_WINDOW (10 * SECOND)
#define LONGEST_VOTE_WINDOW (3 * DAY)
/* With a longer window, other talk goes by meanwhile, so a vote has to be aimed at its game. */
#define LONGEST_LIVE_WINDOW (10 * MINUTE)

enum { MOST_CROWD_GAMES = 3 }; /* open in one channel */

/* Where a challenge seats the actor's channel. */
enum crowd_seating {
    CROWD_NONE,
    CROWD_PLAYS,  /* against the opponent, the computer or whoever is invited; or else against the actor */
    CROWD_HALVES, /* in both seats */
};

struct challenge;

/* Checks a challenge that has a crowd, settles its window, and puts the crowd in its seat. */
struct host_result crowd_take_seat(struct host *host, const struct actor *actor, struct challenge *challenge,
                                   struct game_seat seats[2]);
/* Who takes seat b when the actor accepts: they themselves, or their channel. */
struct person crowd_or_guest(struct host *host, const struct game_row *game, const struct actor *actor);
/* Refuses a seat for a crowd that has too many games. Any other seat passes. */
struct host_result crowd_check_room(struct host *host, const struct game_seat *seat);
/* Notes that the actor has put a crowd in the game, and so may withdraw it before play. */
void crowd_note_sponsor(struct host *host, const struct game_row *game, const struct actor *actor);
/* Refuses any other voter, but for a moderator. */
struct host_result crowd_check_sponsor(struct host *host, const struct loaded_game *loaded,
                                       const struct actor *actor);
/* The votes that a banned person has standing no longer count. */
void crowds_follow_ban(struct host *host, struct host_events *events, const struct person_event *event);

/* One seat of each open game that the channel plays. */
struct seat_summaries crowd_games_in(struct host *host, const char *channel);
/* The open games of the actor's channel in which they may vote, each with the seat that they vote for. */
struct seat_summaries crowd_seats_of(struct host *host, const struct actor *actor);

static inline struct poll poll_of(const struct game_row *game)
{
    return (struct poll){game->number, game->last_part};
}

/* The crowd that the actor votes in, or would join by voting now. False for whoever has a seat of their own.
 */
bool seat_of_voter(struct host *host, const struct game_row *game, const struct actor *actor,
                   enum seat *seat);
bool actor_is_voter(struct host *host, const struct game_row *game, const struct actor *actor);
/* As own_seat(), for an actor who may be a voter. */
enum seat seat_acted_for(struct host *host, const struct loaded_game *loaded, const struct actor *actor);
bool actor_has_voted(struct host *host, const struct game_row *game, const struct actor *actor);
/* As seat_of_voter(). Each voter has a draft of their own, which this makes the loaded game's. */
bool voter_take_up(struct host *host, struct loaded_game *loaded, const struct actor *actor, enum seat *seat);
