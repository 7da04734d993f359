/* Reviews of finished games. One is made by a chain of jobs of about a second each, so that the computer's
 * turns never wait long behind it, and a restart loses little. It is then kept. */
#pragma once

#include <stdatomic.h>

#include "daemon/host/actor.h"
#include "daemon/host/games/events.h"
#include "storage/tables/schedule.h"

#define REVIEW_JOB "review"

/* For anyone who may see the game. A kept review gives REVIEW_MADE at once. Otherwise it gives REVIEW_BEGUN,
 * and later REVIEW_MADE, REVIEW_WITHHELD or REVIEW_FAILED. Each hands `reply_to` back. */
struct host_result host_ask_review(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                   struct bytes reply_to);

void review_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
struct host_result host_review_advanced(struct host *host, const struct job *job, struct bytes result);
