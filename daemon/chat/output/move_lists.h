/* `history` and `pgn`. Both play the whole game again, which can take a second, so a worker does it. */
#pragma once

#include <stdatomic.h>

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/loaded_game.h"
#include "storage/tables/schedule.h"

/* These answer the origin later. Page 0 is the latest. */
void history_order(struct host *host, const struct loaded_game *loaded, int page, const char *asker,
                   const struct origin *origin);
void pgn_order(struct host *host, const struct loaded_game *loaded, const char *asker,
               const struct origin *origin);

#define HISTORY_JOB "history"
void history_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void history_finish(struct host *host, const struct job *job, struct bytes result);

#define PGN_JOB "pgn"
void pgn_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void pgn_finish(struct host *host, const struct job *job, struct bytes result);
/* Its Event tag, or NULL for a casual game. */
const char *pgn_event_of(const struct game_row *game);
