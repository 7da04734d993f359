/* Other people's Megolm sessions, and reading room events with them. */
#pragma once

#include "adapters/matrix/crypto/device_list.h"

/* Takes the content of an m.room_key that came through Olm. Returns why it is refused, or NULL. */
const char *megolm_add_room_key(struct crypto *crypto, const struct device *owner,
                                struct json_object *content);

enum decryption {
    DECRYPTION_DONE,
    DECRYPTION_LACKS_KEY,
    DECRYPTION_UNVERIFIED, /* its key came from a device that is not trusted now */
    DECRYPTION_REFUSED,    /* and logged */
};

/* Gives the content, for the caller to release, if the event turns out to be a room message. */
enum decryption megolm_decrypt(struct crypto *crypto, const char *room, struct json_object *event,
                               struct json_object **content);
