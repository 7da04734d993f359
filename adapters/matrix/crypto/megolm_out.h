/* Our Megolm session in each room, and who has its key. Sessions are kept in memory only: a start begins new
 * ones, so no crash or restored copy can use a message's key twice, and a turn writes no key to disk. */
#pragma once

#include "adapters/matrix/crypto/device_list.h"
#include "adapters/matrix/rooms/room.h"

/* Rotates the session if that is due, and gives its key to every member's device that can be reached. One at
 * a time for each room; `done` may run before this returns. */
void megolm_share_key(struct crypto *crypto, struct room *room, result_callback *done, void *context);
/* Only from a successful `done`. Returns the content of an m.room.encrypted, for the caller to release. */
struct json_object *megolm_encrypt(struct crypto *crypto, const struct room *room,
                                   struct json_object *content);

/* The device may have lost keys, and gets them again with the next messages. */
void megolm_reshare_with(struct crypto *crypto, const struct device *device);
void megolm_discard_session(struct crypto *crypto, const char *room);
void megolm_free_sessions(struct crypto *crypto);
