/* Sends one event to many devices, encrypted for each: claim keys, encrypt, commit, and only then send. */
#pragma once

#include "adapters/matrix/crypto/directory.h"

struct parcel {
    const char *type;
    struct json_object *content; /* taken */
    struct devices recipients;
    bool needs_new_channels;
};

/* `reached` leaves out the devices to which no channel could be opened, and is empty on failure. */
typedef void parcel_sent(void *context, enum result result, const char *why, struct devices reached);

/* `done` never runs before this returns. */
void courier_send(struct crypto *crypto, const struct parcel *parcel, parcel_sent *done, void *context);

/* Whether it is worth trying: there is a channel, or no key has been claimed in vain just now. */
bool courier_may_reach(const struct crypto *crypto, const struct device *device);
