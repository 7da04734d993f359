/* The bot's own device and its keys. */
#pragma once

#include "adapters/matrix/client/bot.h"
#include "adapters/matrix/crypto/libolm.h"

struct crypto;

struct own_device {
    struct olm_account *account; /* NULL if the store has none for this device */
    struct device_keys keys;
    struct json_object *description; /* its public keys, signed */
    int64_t fallback_changed_at;     /* 0 once the key before it has been forgotten */
    int64_t upload_failed_at;        /* in steady time, or 0 */
};

void own_device_load(struct crypto *crypto);
/* Makes new keys. Only for a device that has never published any. */
void own_device_create(struct crypto *crypto);
void own_device_save(struct crypto *crypto);
void own_device_unload(struct crypto *crypto);
void own_device_sign(struct crypto *crypto, struct json_object *object);

/* A restored device may have used its keys since the backup, so it is never used again. */
void own_device_mark_restored(struct store *store);
bool own_device_is_restored(const struct store *store);
