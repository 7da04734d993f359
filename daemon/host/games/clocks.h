/* An open game waits for one thing: an answer to its challenge, `ready`, or a turn. So it has one pending
 * deadline, and one timer for it. */
#pragma once

#include "common/moment.h"
#include "daemon/host/actor.h"
#include "daemon/host/host.h"
#include "storage/tables/games.h"

#define GAME_TIMER "game"
/* A clock starts when its prompt is shown, or this long after the wait began, whichever is first. */
#define PROMPT_GRACE (10 * SECOND)
/* The most that one turn is forgiven for its way from another server, which may lie about it. */
#define LAG_ALLOWANCE (2 * SECOND)
#define IDLE_LIMIT (90 * DAY)
/* A pause that nobody ends must not hold a game for ever. */
#define LONGEST_OFFICIAL_PAUSE (30 * DAY)
/* How long vacations may stop one player's clock in one round. */
#define LONGEST_TOURNAMENT_PAUSE (7 * DAY)

/* The reading of the clock that the current wait is measured by. */
int64_t wait_clock(struct host *host, const struct game_row *game);
/* Begins the wait for a new revision. A pause goes on. */
void wait_begin(struct host *host, struct game_row *game);
/* Starts its time, with PROMPT_GRACE. */
void wait_run(struct host *host, struct game_row *game);
/* Ends what is left of the grace. */
void wait_prompt_shown(struct host *host, struct game_row *game);
/* Stops the players' clocks, and begins the time that a moderator has. */
void wait_for_moderator(struct host *host, struct game_row *game);
/* Hands back what a vacation had been granted and has not used. Call it before the awaited seats change. */
void wait_resume(struct game_row *game, int64_t now);
/* Charges the seat to act for the time until `received`. */
void wait_end(struct game_row *game, int64_t received);

/* A crowd's two windows are the grace of its wait, so they cost it no time, and stop when a clock would. */
bool vote_window_is_open(const struct game_row *game);
int64_t vote_window_end(const struct game_row *game);
/* Goes on from the first window to the second, or from that to the clock. */
void wait_extend_vote(struct game_row *game);

/* Marks the actor's seat, if their messages come through another server. */
void seat_note_relay(struct game_seat *seat, const struct actor *actor);
/* The moment that a request counts from. */
int64_t request_counts_from(const struct actor *actor);

/* Whether no turn can be played until an official acts. */
static inline bool wait_is_stopped(const struct game_row *game)
{
    return game->wait == WAIT_PAUSED || game->wait == WAIT_FOR_MODERATOR;
}

/* Whether it ends by a clock or by the timeout for an answer, and not by the limit on idle games. */
bool wait_is_timed(const struct game_row *game);
int64_t wait_deadline(const struct game_row *game);
/* When to act on the deadline: a turn from another server may still be on its way. */
int64_t wait_expiry(const struct game_row *game);
/* When to remind or warn; the expiry, if there is no more to be said before it. */
int64_t wait_warning(const struct game_row *game);
/* What a seat's clock shows. */
int64_t clock_left(struct host *host, const struct game_row *game, enum seat seat);
/* How much longer a vacation stops the clock that is running. */
int64_t clock_stopped_for(struct host *host, const struct game_row *game);

/* Makes the current wait fit the players' vacations as they now are. */
void wait_follow_vacations(struct host *host, struct game_row *game);

/* Stores the game's progress, and sets its timer. */
void game_save_waiting(struct host *host, struct game_row *game);
