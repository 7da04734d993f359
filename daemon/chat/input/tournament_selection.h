/* Which tournament a command means. */
#pragma once

#include "daemon/chat/input/command.h"
#include "daemon/host/tournaments/refusals.h"

/* What a command without a name may mean. The host still checks that the tournament fits. */
enum wanted { WANT_JOINABLE, WANT_MINE, WANT_UNSTARTED, WANT_TEAMS, WANT_UNFINISHED, WANT_ANY };

/* What follows that name, or a button's =NUMBER, if it is next; otherwise NULL. */
const char *after_named(const struct request *request, const char *name, int64_t number);

/* Reads a name, or a button's =NUMBER, if there is one. `keyword` is NULL, or the option that may follow.
 * Returns NULL after refusing the command. Only WANT_ANY gives one that is over. */
struct loaded_tournament *take_tournament(struct request *request, enum wanted wanted, const char *keyword);
/* The same, if the sender may manage it. */
struct loaded_tournament *take_managed_tournament(struct request *request, enum wanted wanted,
                                                  const char *keyword);
/* Reads `KEYWORD N` if it is there. Returns false after refusing the command. */
bool take_count(struct request *request, const char *keyword, int least, int most, int *count);
/* Refuses the command, if the host has given a reason to. `tournament` is NULL for one not yet created. */
bool expect_allowed_by_host(const struct request *request, const struct loaded_tournament *tournament,
                            enum tournament_reason reason);

void suggest_tournaments(struct request *request, struct suggestions *found);
