/* Typed messages, handed to the host in each channel's order, and read back from Discord if they were missed.
 *
 * A channel is followed once a command or a game has been in it; talk anywhere else goes no further than
 * here. The id of the last message read in each is stored along with that message's effects. */
#pragma once

#include "adapters/discord/api/bot.h"

/* The prefix of its keys in the adapter's state. */
#define HISTORY_STATE "read/"

struct history *history_new(struct bot *bot, const struct state_entry *state, size_t count);
/* After a restore, what is read back comes with its confirmations, until the first batch that is caught up.
 */
void history_mark_restored(struct history *history);
void history_end_restore(struct history *history, struct batch *batch);
/* Hands over nothing more. What is left is read after the next start. */
void history_stop(struct history *history);
/* Only once `rest` has been freed. */
void history_free(struct history *history);

/* Takes any Gateway event that bears on it, after the guilds have. */
void history_notice(struct history *history, const char *event, struct json_object *data);
/* The host has stored something, so there may be room for more. */
void history_resume(struct history *history);

/* Follows a place, if it does not yet, from after this message. */
void history_follow(struct history *history, struct batch *batch, struct place place, uint64_t message);
/* Where a followed channel or thread is, even if it has since been archived or deleted. Otherwise all 0. */
struct place history_place(const struct history *history, uint64_t id);
/* Adds how far it has read where that is not yet stored, having brought the host nothing. */
void history_save(struct history *history, struct batch *batch);

/* For when the Gateway has delivered all that it has. Returns whether every message has been handed over; if
 * not, it sees to that, and should be asked again. */
bool history_catch_up(struct history *history);
