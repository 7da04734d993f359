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

/* Whose device must have written the event: its sender, or a bridge in matrix.bridges that sent its key. */
const char *megolm_writer(struct crypto *crypto, struct arena *arena, const char *room,
                          struct json_object *event);
/* Whether the event's key came from this user, who is of the sender's server, as a bridge would be. */
bool megolm_key_came_from(struct crypto *crypto, const char *room, struct json_object *event,
                          const char *user);

/* Gives the content, for the caller to release, if the event turns out to be a room message. */
enum decryption megolm_decrypt(struct crypto *crypto, const char *room, struct json_object *event,
                               const char *writer, struct json_object **content);

/* These drop the keys of some rooms, which are keys of the table, and all of one person's. */
void megolm_forget_rooms(struct store *store, struct table *rooms);
void megolm_forget_user(struct store *store, const char *user);
