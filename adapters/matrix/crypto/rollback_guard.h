/* Detects a store that was restored from a copy, and would use its keys a second time. A count is raised on
 * disk and then in the account data on the server, so a restored store's count is below the server's. */
#pragma once

#include "adapters/matrix/client/bot.h"

struct rollback_guard *rollback_guard_new(struct bot *bot);
void rollback_guard_free(struct rollback_guard *guard);

/* The request for the server's count, and whether its response shows the store to be old. */
struct api_request rollback_guard_request(const struct rollback_guard *guard);
bool rollback_guard_detects(const struct rollback_guard *guard, struct json_object *response);

/* Commits the store with a higher count, and uploads that. Send nothing that advanced a key before `done`. */
void rollback_guard_commit(struct rollback_guard *guard, result_callback *done, void *context);
/* The same, soon, for changes that nothing waits on. */
void rollback_guard_commit_soon(struct rollback_guard *guard);
