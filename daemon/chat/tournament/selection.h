/* Which tournament a command means. */
#pragma once

#include "daemon/chat/commands.h"
#include "daemon/tournament/contest.h"

/* What a command without a name may mean. Its handler must still check that the tournament fits. */
enum wanted { WANT_JOINABLE, WANT_MINE, WANT_UNSTARTED, WANT_UNFINISHED, WANT_ANY };

/* Reads a name, or a button's =NUMBER, if there is one. `keyword` is NULL, or the option that may follow.
 * NULL refuses the command. Only WANT_ANY gives one that is over. */
struct contest *take_tournament(struct request *request, enum wanted wanted, const char *keyword);
/* Those of the channel; in a direct chat, the sender's. */
struct listed_tournaments tournaments_in_sight(const struct request *request);
/* Reads `KEYWORD N` if it is there. False refuses the command. */
bool take_count(struct request *request, const char *keyword, int least, int most, int *count);
/* Refuses anyone but its creator and moderators. */
bool expect_manager(const struct request *request, const struct contest *contest);
/* Refuses a message that may become the seed, if the host knew of it when it made the commitment. */
bool expect_commitment_posted(const struct request *request, const struct contest *contest);

void suggest_tournaments(struct request *request, struct suggestions *found);
