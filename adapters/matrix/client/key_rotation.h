/* After `chancellor rotate-key`, gives up the device and token that a stolen backup may hold. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* Call it after each sign-in. It may sign in again, and `done` may run before it returns. It is refused if
 * only the operator can supply the next token. */
void key_rotation_apply(struct bot *bot, result_callback *done, void *context);
