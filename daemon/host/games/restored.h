/* Games after the database has been restored from a backup. Their players may have seen links that the backup
 * has yet to reveal, so a game first takes only messages that the bot had already confirmed, and then gets a
 * fresh chain. */
#pragma once

#include "daemon/host/games/new_game.h"
#include "daemon/host/games/refusals.h"
#include "storage/tables/restore.h"
#include "storage/tables/schedule.h"

/* For the reply to the actor's message to carry: a hash of that message's id and of the game as it found it.
 * Ask before the game is changed. 0 if restore_check() refuses the message. */
uint32_t host_confirmation(struct host *host, const struct loaded_game *loaded, const struct actor *actor);

/* Refuses a message that could have been sent knowing a link, or for a position that the restore has undone.
 */
struct host_result restore_check(struct host *host, const struct loaded_game *loaded,
                                 const struct actor *actor);
/* For a step that binds nobody, such as part of a turn, whose reply has since been edited. The confirmation
 * of the message that completes it covers it too. */
struct host_result restore_check_provisional(struct host *host, const struct loaded_game *loaded,
                                             const struct actor *actor);

/* The fresh commitment of a game in play, while it has yet to reach the channel; or else NULL. */
const struct signed_commitment *commitment_unannounced(struct host *host, const struct loaded_game *loaded);

/* RESTORED_TIMER: all that was missed has been read. Gives the game its fresh chain, and begins its wait
 * again. */
struct host_result host_resume_restored(struct host *host, const struct timer *timer);
