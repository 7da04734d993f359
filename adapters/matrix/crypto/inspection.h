/* How the bot's device stands with the server. */
#pragma once

#include "adapters/matrix/bot.h"

extern const char device_cure[], identity_cure[];

struct device_standing {
    const char *unfit;   /* why this device must never be used again, or NULL */
    bool is_unsupported; /* the server keeps no keys */
    bool is_published;
    enum { IDENTITY_NONE, IDENTITY_OURS, IDENTITY_FOREIGN } identity;
    bool is_cross_signed;
};

/* Without `standing`, the server could not be asked, and `why` says why. */
typedef void device_inspected(void *context, const struct device_standing *standing, const char *why);

/* Compares the store with the server, and changes neither. */
void device_inspect(struct crypto *crypto, device_inspected *done, void *context);
