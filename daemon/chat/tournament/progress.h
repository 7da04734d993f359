/* How a tournament runs by itself. Each of these saves the contest. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/tournament/contest.h"

/* From a field that can play that many rounds, and with `it.seed` set. `post` may hold words to go first;
 * `cause` may be NULL. */
void start_tournament(struct contest *contest, int rounds, struct message_builder *builder,
                      const struct origin *origin);
/* The rounds asked for, or else those that suit the field. */
int rounds_wanted(const struct contest *contest);

/* Closing a game tells its tournament, which is loaded afresh for that. So after these three the contest is
 * out of date, and must not be saved again. */

/* Forfeits a withdrawn entrant's games: those that have not begun, or all. */
void forfeit_games_of(const struct contest *contest, int entrant, bool even_begun);
/* Aborts every game that has not begun. */
void cancel_tournament(struct contest *contest, struct message_builder *builder, const struct origin *origin);
/* Aborts the replay of a match that a correction has settled. */
void drop_needless_replay(const struct contest *contest, const struct fixture *corrected);
