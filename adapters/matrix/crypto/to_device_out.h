/* Sends one event to many devices, encrypted for each: claim keys, encrypt, commit, and only then send. */
#pragma once

#include "adapters/matrix/crypto/device_list.h"

struct to_device_event {
    const char *type;
    struct json_object *content; /* taken */
    struct devices recipients;
    bool needs_new_sessions;
};

/* `reached` leaves out the devices to which no Olm session could be opened, and is empty on failure. */
typedef void to_device_sent(void *context, enum result result, const char *why, struct devices reached);

/* `done` never runs before this returns. */
void to_device_send(struct crypto *crypto, const struct to_device_event *event, to_device_sent *done,
                    void *context);

/* Whether it is worth trying: there is an Olm session, or no key has been claimed in vain just now. */
bool to_device_may_reach(const struct crypto *crypto, const struct device *device);
