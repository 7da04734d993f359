/* The Olm sessions to each device, as they are stored. The one that last decrypted comes first. */
#pragma once

#include "adapters/matrix/crypto/device_list.h"

bool olm_sessions_exist(const struct crypto *crypto, const struct device *device);
/* Opens one, which is used from now on. False if the key is malformed. */
bool olm_sessions_open(struct crypto *crypto, const struct device *device, const char *one_time_key);

/* The body is NULL if there is no Olm session. */
struct olm_message olm_sessions_encrypt(struct crypto *crypto, struct arena *arena,
                                        const struct device *device, const char *plain);
/* NULL if no Olm session, old or new, opens it. */
const char *olm_sessions_decrypt(struct crypto *crypto, struct arena *arena, const struct device *device,
                                 struct olm_message message);

/* Whether a new Olm session may be forced on this device now. It may be once an hour, and this counts. */
bool olm_sessions_claim_unwedging(struct crypto *crypto, const struct device *device);

/* For when our own device is a new one. */
void olm_sessions_forget_all(struct crypto *crypto);
void olm_sessions_forget(struct crypto *crypto, const struct device *device);
