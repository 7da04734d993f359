/* Warnings that an army can take the other's Leader at once. Ordinary armies are searched on the spot. Those
 * with very many moves go to a worker, and any warning follows in a message of its own. */
#pragma once

#include <stdatomic.h>

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/loaded_game.h"
#include "storage/tables/schedule.h"

/* "ada's Iron Siege", or the name alone while nobody has the seat. */
const char *side_words(struct arena *arena, const struct loaded_game *loaded, enum seat seat);

void add_forced_wins(struct host *host, struct message_builder *builder, const struct loaded_game *loaded);
void add_forced_wins_against_standard(struct host *host, struct message_builder *builder,
                                      const struct army *army, const struct origin *origin);

#define MATCHUP_JOB "matchup"
#define ARMY_ADVICE_JOB "army advice"
void forced_wins_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void matchup_finish(struct host *host, const struct job *job, struct bytes result);
void army_advice_finish(struct host *host, const struct job *job, struct bytes result);
