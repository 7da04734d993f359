/* The host thread's side of the event streams: which subjects are being watched, which of them have changed,
 * and so who is at which board. */
#pragma once

#include "daemon/host/host.h"
#include "daemon/web/exchange.h"

struct watches;

NEVER_NULL struct watches *watches_new(void);
void watches_free(struct watches *watches);

/* After the commit: begins the watch that a request has opened, or ends the one that it closes. */
void watches_follow(struct watches *watches, const struct web_request *request);
/* As is_at_board(). */
bool watches_have_player(const struct watches *watches, const char *person, int64_t game);

/* At any time. It does no harm if the change is then rolled back. */
void watches_note_change(struct watches *watches, struct db_change change);

/* The steady time from which watches_update() has work; INT64_MAX if it has none. */
int64_t watches_due(const struct watches *watches);
/* Last in a transaction: makes the updates, as many as there is time for. If `is_serving` is false, they end
 * their streams. */
void watches_update(struct watches *watches, struct host *host, bool is_serving, int64_t until);
/* Call one of these after each transaction. The first adds its updates to the list. */
void watches_commit(struct watches *watches, struct web_updates *updates);
void watches_roll_back(struct watches *watches);
