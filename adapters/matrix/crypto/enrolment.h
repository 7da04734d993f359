/* Readies the bot's device at each sign-in: makes, publishes and cross-signs whatever is missing. */
#pragma once

#include "adapters/matrix/bot.h"

enum enrolment_result {
    ENROLLED,
    ENROLMENT_INTERRUPTED,
    ENROLMENT_NEEDS_NEW_DEVICE,
    ENROLMENT_IMPOSSIBLE, /* the server will not have it */
};

/* `why` is NULL on success. It may free the crypto. */
typedef void device_enrolled(void *context, enum enrolment_result result, const char *why);

void enrol_device(struct crypto *crypto, device_enrolled *done, void *context);
