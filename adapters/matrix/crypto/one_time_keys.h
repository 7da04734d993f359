/* The one-time keys and the fallback key that others need to open an Olm session to this device. */
#pragma once

#include "adapters/matrix/client/bot.h"

#define SIGNED_KEY "signed_curve25519"

enum { ONE_TIME_KEYS_KEPT = 50 };

/* The device's first upload: its own keys and a full set of these. */
void one_time_keys_publish_device(struct crypto *crypto, result_callback *done, void *context);

/* Replaces the keys that a sync response shows to be used up. False, with no call of `done`, if none is. */
bool one_time_keys_top_up(struct crypto *crypto, struct json_object *response, void (*done)(void *context),
                          void *context);
