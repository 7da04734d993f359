/* A player's dispute, and what an arbiter may decide about one pairing. `fixture` is its number. */
#pragma once

#include "daemon/host/games/events.h"
#include "daemon/host/tournaments/arbiters.h"

/* Calls the arbiters. It stops nothing, so it cannot be used to stall. */
struct host_result host_dispute(struct loaded_tournament *tournament, const struct actor *actor, int fixture,
                                const char *reason);

struct arbiter_ruling {
    int fixture;
    enum fixture_result result; /* FIXTURE_PENDING: the game or its result stands */
    bool was_played_elsewhere;  /* and so is not rated */
    bool rates_again;           /* a finished game is rated by this result, in place of its own */
    const char *reason;
};

/* Ends an open game with that result, or changes what a finished one counts as. */
struct host_result host_rule(struct loaded_tournament *tournament, const struct actor *actor,
                             struct arbiter_ruling ruling);
/* Sets up a new game for a forfeited pairing. */
struct host_result host_reopen(struct loaded_tournament *tournament, const struct actor *actor, int fixture,
                               const char *reason);

/* A follow-up of GAME_ENDED: a moderator's `adjudicate` or `abort` goes in the record as a ruling. */
void tournament_record_adjudication(struct host *host, struct host_events *events,
                                    const struct game_event *event);
