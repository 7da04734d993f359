/* Readies the bot's device at each sign-in: makes, publishes and cross-signs whatever is missing. */
#pragma once

#include "adapters/matrix/client/bot.h"

enum setup_result {
    SETUP_DONE,
    SETUP_INTERRUPTED,
    SETUP_NEEDS_NEW_DEVICE,
    SETUP_IMPOSSIBLE, /* the server refuses device keys */
};

/* `why` is NULL on success. It may free the crypto. */
typedef void device_setup_done(void *context, enum setup_result result, const char *why);

void device_setup(struct crypto *crypto, device_setup_done *done, void *context);
