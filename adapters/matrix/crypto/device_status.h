/* Compares the bot's stored device with what the server has published for it. */
#pragma once

#include "adapters/matrix/client/bot.h"

extern const char device_cure[], identity_cure[];

struct device_status {
    const char *unfit;   /* why this device must never be used again, or NULL */
    bool is_unsupported; /* the server keeps no keys */
    bool is_published;
    enum { IDENTITY_NONE, IDENTITY_OURS, IDENTITY_FOREIGN } identity;
    bool is_cross_signed;
};

/* Without `status`, the server could not be asked, and `why` says why. */
typedef void device_status_found(void *context, const struct device_status *status, const char *why);

/* Compares the store with the server, and changes neither. */
void device_status_query(struct crypto *crypto, device_status_found *done, void *context);
