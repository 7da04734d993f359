/* A tournament in hand: its stored row, its event, and the lines that its record is about to gain. It lives
 * in the host's arena. Entrants and fixtures are stored as they change; whoever changed it saves the rest. */
#pragma once

#include "daemon/host/games/challenges.h"
#include "daemon/tournament/journal.h"

struct contest {
    struct host *host;
    struct tournament it;
    const struct variant *variant;
    struct event event; /* without entrants and fixtures until contest_read_event() */
    struct buffer lines;
};

/* Stores a new one, and commits to its lots. */
struct contest *contest_create(struct host *host, const struct tournament *terms,
                               struct signed_commitment *commitment);
/* NULL if there is no such tournament. One that cannot be read refuses the work in hand as well. */
struct contest *contest_load(struct host *host, int64_t number);
/* The same in two steps, since most results need only the first. */
struct contest *contest_open(struct host *host, int64_t number);
bool contest_read_event(struct contest *contest);
void contest_save(struct contest *contest);

static inline bool stage_is_over(enum tournament_stage stage)
{
    return stage >= STAGE_COMPLETE;
}

static inline struct person entrant_person(const struct entrant *entrant)
{
    return (struct person){entrant->person, entrant->name};
}

/* Enters a person, or brings back one who had withdrawn. `army` is NULL for the standard one. */
const struct entrant *contest_enter(struct contest *contest, const struct person *person, const char *army);
/* Before the start this strikes the entrant out, and other entrants' numbers change. */
void contest_withdraw(struct contest *contest, struct entrant *entrant, enum presence why);

/* Seeds the entrants, by their ratings and the first lot, which is drawn from `it.seed`. */
bool contest_start(struct contest *contest, int rounds);
/* False refuses the work in hand. */
bool contest_draw_lot(struct contest *contest, struct roll *lot);
void contest_end(struct contest *contest, enum tournament_stage how);

/* The record so far, signed afresh. Save first. */
struct buffer contest_proof(const struct contest *contest);
