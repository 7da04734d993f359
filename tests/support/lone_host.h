/* A host with no front end: a temporary database, simulated time, and timers and jobs that run when asked.
 * Tests named host_*_test are linked without chat, the engine or any adapter. */
#pragma once

#include "daemon/host/result.h"

#define LONE_CHANNEL "console:hall"

/* For cmocka. The state is a `struct host *`, whose arena lasts for the whole test. */
int lone_host_open(void **state);
int lone_host_close(void **state);

/* `console:HANDLE`, with a new message in LONE_CHANNEL that was sent just now. */
struct actor *lone_actor(struct host *host, const char *handle);
struct actor *lone_moderator(struct host *host, const char *handle);

/* These return the events of all that they ran. */
struct host_events lone_host_run_jobs(struct host *host);
/* Moves time on, and rings each timer at its moment. It runs no job. */
struct host_events lone_host_wait(struct host *host, int64_t span);

/* Its `enum game_refusal_code`, or -1 if it is no refusal about a game. */
int game_refusal_of(struct host_result result);
