/* Lets the homeserver bear witness to how far the store has got. A count is raised on disk and then in the
 * account's data, so a store whose count is below the server's has been restored from a copy, and would use
 * its keys a second time. */
#pragma once

#include "adapters/matrix/bot.h"

struct witness *witness_new(struct bot *bot);
void witness_free(struct witness *witness);

/* The request for the server's count, and whether its answer shows the store to be old. */
struct api_request witness_question(const struct witness *witness);
bool witness_accuses(const struct witness *witness, struct json_object *answer);

/* Commits the store and has that witnessed. Nothing that advanced a key may leave before `done`. */
void witness_commit(struct witness *witness, result_callback *done, void *context);
/* The same, soon, for changes that nothing waits on. */
void witness_notice_change(struct witness *witness);
