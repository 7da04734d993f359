/* The Olm channels to each device, as they are stored. The one that last decrypted comes first. */
#pragma once

#include "adapters/matrix/crypto/directory.h"

bool channels_exist(const struct crypto *crypto, const struct device *device);
/* Opens one, which is used from now on. False if the key is malformed. */
bool channels_open(struct crypto *crypto, const struct device *device, const char *one_time_key);

/* The body is NULL if there is no channel. */
struct olm_message channels_encrypt(struct crypto *crypto, struct arena *arena, const struct device *device,
                                    const char *plain);
/* NULL if no channel, old or new, opens it. */
const char *channels_decrypt(struct crypto *crypto, struct arena *arena, const struct device *device,
                             struct olm_message message);

/* Whether a new channel may be forced on this device now. It may be once an hour, and this counts. */
bool channels_take_mending_turn(struct crypto *crypto, const struct device *device);

/* For when our own device is a new one. */
void channels_forget_all(struct crypto *crypto);
