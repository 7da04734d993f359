/* To-device events, by which room keys come. One from a device that cannot be looked up yet is held in the
 * store, since the server will not send it again. */
#pragma once

#include "adapters/matrix/bot.h"

struct mailbox *mailbox_new(struct crypto *crypto);
void mailbox_free(struct mailbox *mailbox);

/* Looks up the unknown devices that wrote in a sync's answer. True if the sync should wait for `done`, which
 * it need do only briefly. */
bool mail_meet_senders(struct crypto *crypto, struct json_object *answer, void (*done)(void *context),
                       void *context);
void mail_take(struct crypto *crypto, struct json_object *answer);

/* Opens a new channel to the device that sent this room event, which makes it share its key again. */
void mail_solicit_key(struct crypto *crypto, struct json_object *event);
