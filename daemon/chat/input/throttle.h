/* The limit on each person's commands in a minute, and who has been told of a limit already. */
#pragma once

#include "daemon/chat/input/request.h"

/* Counts each person's commands. It is all that chat keeps in memory, and losing it is harmless. */
struct throttle;
struct throttle *throttle_new(void);
void throttle_free(struct throttle *throttle);
/* Call one of these after each transaction. */
void throttle_commit(struct throttle *throttle);
void throttle_roll_back(struct throttle *throttle);

/* Counts the command. Past the limit, while too many answers wait for its sender, or if it asks for a file
 * past their allowance, it gives false, and says so once. */
bool throttle_admits(const struct request *request);
/* Outside a transaction: a file has been sent at that person's request. */
void throttle_count_file(struct throttle *throttle, const char *person, size_t bytes, int64_t date);
/* Counts what someone does on the page with their commands. False past the limit. */
bool throttle_counts_action(struct throttle *throttle, struct host *host, const struct actor *actor);
/* Counts a message that might have been a command. Talk gets no answer, so it never says anything. */
void throttle_count_talk(const struct request *request);
/* Whether the sender is past the limit and knows it, so that their talk need not be read. */
bool throttle_has_told(const struct request *request);

/* Whether to tell the sender that they are at a limit on open games or challenges: once in a minute, unless
 * they have had room since. `name` is a constant. */
bool throttle_tells_limit(const struct request *request, const char *name);
void throttle_note_room(const struct request *request);

/* Whether the sender has been given that tournament's files in this minute already. */
bool throttle_is_repeat(const struct request *request, int64_t export);
