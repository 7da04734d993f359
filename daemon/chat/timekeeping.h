/* What happens in a game when nobody speaks: clocks start, reminders go out, and time runs out. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/loaded_game.h"
#include "storage/tables/schedule.h"

void ring_for_game(struct host *host, const struct timer *timer);
/* Ends a game whose wait is over. `cause` is a move that came too late, or NULL. */
void tell_time_out(struct host *host, struct loaded_game *loaded, const struct origin *origin);

/* The name of the message that a draft keeps updating, in the turn with that stamp. */
const char *draft_slot(struct host *host, int64_t game, int64_t revision);
