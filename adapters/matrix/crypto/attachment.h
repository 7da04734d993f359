/* Files in encrypted rooms: AES-256-CTR under a key that travels inside the message. */
#pragma once

#include "common/json.h"

/* Returns the message's `file` member, less its `url`, for the caller to release. */
struct json_object *attachment_encrypt(struct arena *arena, struct bytes plain, struct bytes *ciphertext);

/* Replaces `bytes` with their plain form. False if they are not the file that `secrets` describes. */
bool attachment_decrypt(struct arena *arena, struct json_object *secrets, struct bytes *bytes);
