/* Vote chess: who votes in a game, and the turns that they have proposed. */
#pragma once

#include "common/seat.h"
#include "common/styled.h"
#include "storage/db.h"

/* One turn's vote. Its number is the last part of the game's record, so anything that adds to the record
 * leaves earlier votes behind, and a pause does not. */
struct poll {
    int64_t game, number;
};

/* What a crowd may vote for besides a turn. The numbers are stored. */
enum motion { MOTION_NONE = 0, MOTION_RESIGN = 1, MOTION_DRAW = 2, MOTION_ABORT = 3, MOTION_COUNT };

struct voter {
    struct person person;
    bool has_side; /* from their first vote on */
    enum seat side;
    bool is_sponsor; /* they put a crowd in this game */

    /* In the poll that was asked about. */
    int64_t choice; /* a proposal's number, or 0 */
    enum motion motion;
    int64_t proposals_made;
    const char *draft; /* as in `struct game_row` */
};

/* All zero but for the person, if they have no row. */
struct voter voter_of(struct db *db, struct poll poll, struct person person);
void voter_store(struct db *db, struct poll poll, const struct voter *voter);

struct proposed_turn {
    int64_t number; /* from 1, in the order of proposal; 0 if there is none */
    const char *steps;
    const char *message; /* that first proposed it */
    int64_t votes;       /* only in a tally */
};

struct proposed_turn proposed_turn_with_steps(struct db *db, struct poll poll, const char *steps);
struct proposed_turn proposed_turn_numbered(struct db *db, struct poll poll, int64_t number);
/* Returns its number. */
int64_t proposed_turn_add(struct db *db, struct poll poll, const char *steps, const char *message);

enum { TALLY_LEADERS = 5 };

struct vote_tally {
    struct proposed_turn leaders[TALLY_LEADERS]; /* most votes first, and then the earlier proposal */
    size_t leader_count;
    int64_t turn_votes;
    int64_t motion_votes[MOTION_COUNT];
    int64_t recent_voters; /* in this poll, or for that side's last turn */
};

struct vote_tally poll_tally(struct db *db, struct poll poll, enum seat side);

struct voter_score {
    struct person person;
    int64_t turns;  /* in which they voted for a turn */
    int64_t agreed; /* in which that turn was played */
};

struct voter_scores {
    struct voter_score *items;
    size_t count;
};

struct voter_scores voters_for(struct db *db, struct poll poll, int64_t choice);
/* Those who most often chose the turn that was played. */
struct voter_scores voters_most_followed(struct db *db, int64_t game, enum seat side, int64_t most);

void poll_drop_motions(struct db *db, struct poll poll);
/* Scores the side's voters, and deletes the proposals. */
void poll_close(struct db *db, struct poll poll, enum seat side, int64_t played);

/* Takes back the votes that a person has standing for crowds of that community. */
void votes_withdraw(struct db *db, const char *person, const char *community);
/* Their side stays, or they could vote for the other. */
void voters_forget(struct db *db, const char *person);
