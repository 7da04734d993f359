/* A tournament's stored row, its state, and the lines that its record is about to gain. It lives in the
 * host's arena. Entrants and fixtures are stored as they change; loaded_tournament_save() stores the rest. */
#pragma once

#include "daemon/host/host.h"
#include "daemon/tournament/format.h"
#include "rules/game.h"
#include "storage/tables/tournaments.h"

struct loaded_tournament {
    struct host *host;
    struct tournament_row row;
    const struct variant *variant;
    struct tournament_state state;
    struct buffer lines;
};

/* NULL if there is no such tournament. If it cannot be read, the transaction is marked failed as well. */
struct loaded_tournament *loaded_tournament_read(struct host *host, int64_t number);
/* The same in two steps, since most results do not need the entrants and fixtures. */
struct loaded_tournament *loaded_tournament_read_row(struct host *host, int64_t number);
bool loaded_tournament_read_state(struct loaded_tournament *tournament);
/* In place of the second step: the state without its fixtures and acts. */
bool loaded_tournament_read_entrants(struct loaded_tournament *tournament);
/* One with no entrants yet. */
NEVER_NULL struct loaded_tournament *loaded_tournament_of(struct host *host,
                                                          const struct tournament_row *row);
void loaded_tournament_save(struct loaded_tournament *tournament);

/* Those that it was created under. NULL after marking the transaction failed. */
const struct key_generation *tournament_keys(const struct loaded_tournament *tournament);
/* Gives it a fresh chain, and returns the commitment. */
struct link tournament_make_chain(struct loaded_tournament *tournament, const struct key_generation *keys);
/* These return false after marking the transaction failed. The first lot is also kept, for the seeding. */
bool tournament_draw_first_lot(struct loaded_tournament *tournament, struct roll *lot);
bool tournament_draw_lot(struct loaded_tournament *tournament, const char *message, struct roll *lot);
/* The first lot's face, or 0 before the start. */
int tournament_first_face(const struct loaded_tournament *tournament);

/* The saved record, unsigned. */
const char *tournament_record(const struct loaded_tournament *tournament);
/* The same, signed afresh. */
struct buffer tournament_proof(const struct loaded_tournament *tournament);

/* An entrant's rating in the tournament's game and community, within what a record can hold. */
int tournament_rating_of(const struct loaded_tournament *tournament, const char *person);

/* For the start, since ratings may have changed since people joined. */
void tournament_update_ratings(struct loaded_tournament *tournament);

static inline struct person entrant_person(const struct entrant *entrant)
{
    return (struct person){entrant->person, entrant->name};
}
