/* Matrix's signed JSON, and its base64. */
#pragma once

#include "common/json.h"

enum base64_alphabet { BASE64_STANDARD, BASE64_URL_SAFE };

/* Writes no padding. */
const char *base64_write(struct arena *arena, struct bytes bytes, enum base64_alphabet alphabet);
/* Padding is optional. False for NULL, and unless the text holds exactly `size` bytes. */
bool base64_read(const char *text, enum base64_alphabet alphabet, uint8_t *out, size_t size);
/* Whether it is a public key in its usual form. */
bool is_key_text(const char *text);

/* What a signature covers: the object's canonical form, without `signatures` and `unsigned`. */
struct bytes signed_part(struct arena *arena, struct json_object *object);

/* `key_id` is what follows "ed25519:". */
void add_signature(struct json_object *object, const char *user, const char *key_id, const char *signature);
/* Any of the arguments may be NULL. */
bool has_signature(struct json_object *object, const char *user, const char *key_id, const char *public_key);
