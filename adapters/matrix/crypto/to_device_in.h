/* To-device events, by which room keys come. One from a device that cannot be looked up yet is held in the
 * store, since the server will not send it again. */
#pragma once

#include "adapters/matrix/client/bot.h"

struct to_device_inbox *to_device_inbox_new(struct crypto *crypto);
void to_device_inbox_free(struct to_device_inbox *inbox);

/* Updates the device lists of those who sent encrypted events in a sync response. True if the sync should
 * wait for `done`, which it need do only briefly. */
bool to_device_query_senders(struct crypto *crypto, struct json_object *response, void (*done)(void *context),
                             void *context);
void to_device_receive(struct crypto *crypto, struct json_object *response);

/* Opens a new Olm session to the device that sent this room event, which makes it share its key again. */
void to_device_unwedge_sender(struct crypto *crypto, struct json_object *event);
