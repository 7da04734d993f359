/* Compares the bot's stored device with what the server has published for it. */
#pragma once

#include "adapters/matrix/client/bot.h"

extern const char device_cure[];
/* What the operator can do about an account that has another client's cross-signing keys. */
const char *identity_cure(const struct crypto *crypto, struct arena *arena);

struct device_status {
    const char *unfit;   /* why this device must never be used again, or NULL */
    bool is_unsupported; /* the server keeps no keys */
    bool is_published;
    enum {
        IDENTITY_NONE,
        IDENTITY_OURS,
        IDENTITY_ROTATED /* ours, from an older key */,
        IDENTITY_FOREIGN
    } identity;
    uint32_t identity_generation; /* of the state key that it comes from, or 0 */
    bool is_cross_signed;
};

/* Without `status`, the server could not be asked, and `why` says why. */
typedef void device_status_found(void *context, const struct device_status *status, const char *why);

/* Compares the store with the server, and changes neither. */
void device_status_query(struct crypto *crypto, device_status_found *done, void *context);
