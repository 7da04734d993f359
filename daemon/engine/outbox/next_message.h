/* Chooses what a lane sends next when more replies wait in it than its budget has room for.
 *
 * The most urgent reply goes first, and within an urgency owners take turns. Others that
 * fit go with it. Nothing overtakes an earlier turn, commitment or result of its own game. */
#pragma once

#include "common/table.h"
#include "daemon/engine/outbox/send_batch.h"

/* After this many messages of more urgent replies, the one that has waited longest goes. */
enum { MOST_PASSED_OVER = 5 };

/* Who has been served in a lane. `{0}` is nobody; losing it is harmless. */
struct service_order {
    struct table served_at; /* by owner */
    int64_t served;
    int passed_over;
};

void service_order_free(struct service_order *order);

/* Removes the replies that later ones have made needless, and merges those that go next. None of the lane's
 * replies may have been offered to the network. */
void next_message_choose(struct db *db, const char *network, const char *lane, struct service_order *order,
                         struct draw_defaults draw_defaults);
