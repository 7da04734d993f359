/* What the adapter itself tells people about encryption. The caller commits. */
#pragma once

#include "adapters/matrix/rooms/choices.h"

/* These three reply to an event that cannot be acted on. */
void notices_ask_to_resend(struct bot *bot, const struct room *room, struct json_object *event);
void notices_ask_to_verify(struct bot *bot, const struct room *room, struct json_object *event);
void notices_explain_bridge(struct bot *bot, const struct room *room, struct json_object *event);

/* Answers a reaction that cannot count, once for each person and message. */
void notices_ask_to_type(struct bot *bot, const struct room *room, const struct choice *choice);

/* Tells the room, once, if this person's cross-signing identity has changed. */
void notices_announce_identity(struct bot *bot, const struct room *room, const char *user);
/* For when `content` is being sent encrypted: announces changed identities, and tells those who cannot read
 * it on an unverified device. */
void notices_review_readers(struct bot *bot, const struct room *room, struct json_object *content);
