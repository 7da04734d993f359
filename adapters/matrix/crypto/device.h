/* The bot's own device: its keys, and what the server holds of them. */
#pragma once

#include "adapters/matrix/bot.h"
#include "adapters/matrix/crypto/ratchet.h"

extern const char device_cure[], identity_cure[];

struct crypto;

struct own_device {
    struct olm_account *account; /* NULL if the store has none for this device */
    struct device_keys keys;
    struct json_object *description; /* its public keys, signed */
    int64_t fallback_changed_at;     /* 0 once the key before it has been forgotten */
    int64_t upload_failed_at;        /* in steady time, or 0 */
};

void device_load(struct crypto *crypto);
void device_save(struct crypto *crypto);
void device_unload(struct crypto *crypto);
void device_sign(struct crypto *crypto, struct json_object *object);

struct device_standing {
    const char *unfit; /* why this device must never be used again, or NULL */
    bool is_published;
    enum { IDENTITY_NONE, IDENTITY_OURS, IDENTITY_FOREIGN } identity;
    bool is_cross_signed;
};

/* Without `standing`, the server could not be asked, and `why` says why. */
typedef void device_inspected(void *context, const struct device_standing *standing, const char *why);

/* Compares the store with the server, and changes neither. */
void device_inspect(struct crypto *crypto, device_inspected *done, void *context);

/* Makes, publishes and cross-signs whatever is missing. It is refused if the device is unfit, and `done` may
 * then free the crypto. */
void device_prepare(struct crypto *crypto, result_callback *done, void *context);
